#include "filters/labels/label_edit.h"

static const vf_param params[] = {
    VF_NAMES_PARAM,
    { VF_PARAM(TEXT, struct vf_label_edit_args, to), .help = "The name of the merged label" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_label_edit(plan, VF_MERGE_LABELS);
}

const vf_filter vf_filter_merge_labels = {
    VF_FILTER_ABI,
    .name = "merge-labels",
    .summary = "Make one label of the listed ones",
    .details =
        "It has the value and the colour of the first. Names are found as by `pick-labels`. Labels "
        "of several layers are merged in a new one, and layers that are left empty go.",
    .reference = "numpy.isin",
    .example = "merge-labels mask names=1,2 to=organs",
    .params = params,
    .plan = plan,
    VF_LABEL_EDIT_FILTER,
};
