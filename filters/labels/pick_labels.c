#include "filters/labels/label_edit.h"

static const vf_param params[] = {
    VF_NAMES_PARAM,
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_label_edit(plan, VF_PICK_LABELS);
}

const vf_filter vf_filter_pick_labels = {
    VF_FILTER_ABI,
    .name = "pick-labels",
    .summary = "Keep only the listed labels",
    .details = "They keep their values. In names, letter case does not count, and _ and - count as "
               "spaces. A name that no label has is an error. Layers that are left empty go.",
    .reference = "numpy.isin",
    .example = "pick-labels mask names=1",
    .params = params,
    .plan = plan,
    VF_LABEL_EDIT_FILTER,
};
