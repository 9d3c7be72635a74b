#include "filters/labels/label_edit.h"

static const vf_param params[] = {
    VF_NAMES_PARAM,
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_plan_label_edit(plan, VF_DROP_LABELS);
}

const vf_filter vf_filter_drop_labels = {
    VF_FILTER_ABI,
    .name = "drop-labels",
    .summary = "Turn the listed labels into background",
    .details = "Names are found as by `pick-labels`. Layers that are left empty go.",
    .reference = "numpy.isin",
    .example = "drop-labels mask names=2,3",
    .params = params,
    .plan = plan,
    VF_LABEL_EDIT_FILTER,
};
