#include <voxflow/filter.h>

const vf_filter vf_filter_view = {
    VF_FILTER_ABI,
    .name = "view",
    .summary = "Name what a viewer should show; `run` skips it",
    .example = "view scan mask",
    .inputs = VF_PORTS({ "layers", VF_ANY_KIND, "What to show, from the bottom up", .repeats = true,
                         .any_grid = true }),
    .flags = VF_ON_HOST | VF_VIEWER_ONLY,
};
