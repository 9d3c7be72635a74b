#include "filters/labels/label_edit.h"

static const vf_param params[] = {
    VF_NAMES_PARAM,
    { VF_PARAM(TEXT, struct vf_label_edit_args, to), .required = true,
      .help = "A new name for each item of the list" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_label_edit(plan, VF_RENAME_LABELS);
}

const vf_filter vf_filter_rename_labels = {
    VF_FILTER_ABI,
    .name = "rename-labels",
    .summary = "Give new names to the listed labels",
    .details = "Their values, colours and codes stay; `relabel` changes values. Names are found as "
               "by `pick-labels`, and a value gets a name even if it had none.",
    .example = "rename-labels mask names=1 to=liver",
    .params = params,
    .plan = plan,
    VF_LABEL_EDIT_FILTER,
};
