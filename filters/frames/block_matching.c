#include "filters/frames/block_search.h"
#include "filters/frames/earlier_frame.h"

enum units { MILLIMETRES, VOXELS };

struct block_matching {
    vf_lengths radius, search;
    enum vf_block_metric metric;
    int64_t lag;
    bool subvoxel, reverse;
    enum units units;
};

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct block_matching, radius), .def = "5vox", .min = 0, .max = 1e4,
      .slider_max = 15, .help = "How far a block reaches from its centre" },
    { VF_PARAM(LENGTHS, struct block_matching, search), .def = "5vox", .min = 0, .max = 1e4,
      .slider_max = 15, .help = "The greatest motion along an axis that can be found" },
    { VF_PARAM(CHOICE, struct block_matching, metric), .def = "sad",
      .choices = VF_WORDS("sad", "ssd", "ncc"),
      .help = "The sum of absolute or of squared differences, or the normalised correlation, "
              "which allows for a change of brightness" },
    { VF_PARAM(INTEGER, struct block_matching, lag), .def = "1", .min = 1, .max = VF_MAX_LAG,
      .slider_max = 10, .help = "Without a second input, how many frames to look back" },
    { VF_PARAM(BOOL, struct block_matching, subvoxel), .def = "true",
      .help = "Refine a match that is not perfect, by a parabola along each axis" },
    { VF_PARAM(BOOL, struct block_matching, reverse), .def = "false",
      .help = "Point back to the match, so that `warp` brings the earlier image onto this one" },
    { VF_PARAM(CHOICE, struct block_matching, units), .def = "mm", .choices = VF_WORDS("mm", "vox"),
      .help = "mm along L, P and S, or voxels along the image's own axes" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct block_matching *b = args;
    vf_plan_history(plan, vf_plan_input_count(plan) > 1 ? 0 : b->lag);
    if (vf_plan_input_count(plan) > 1 && b->lag != 1)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "give either lag= or a second input");
    return VF_OK;
}

static vf_status measure(vf_plan *plan, const struct block_matching *b, vf_block_search *search)
{
    *search = (vf_block_search){ .metric = b->metric, .subvoxel = b->subvoxel };
    VF_TRY(vf_plan_box_radius(plan, "radius", &b->radius, search->radius));
    VF_TRY(vf_plan_box_radius(plan, "search", &b->search, search->reach));
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    for (int i = 0; i < 9; i++) {
        double step = b->units == VOXELS ? i % 4 == 0 : grid->direction[i] * grid->spacing[i % 3];
        search->per_voxel[i] = (float)(b->reverse ? step : -step);
    }
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    if (vf_plan_input_count(plan) == 1 && !vf_plan_frames(plan).count)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "the input has no frames, so give the earlier image as a second input");
    vf_block_search search;
    VF_TRY(measure(plan, args, &search));
    VF_TRY(vf_plan_block_search(plan, &search));
    return vf_plan_output(plan, 0, &(vf_shape){ vf_plan_input(plan, 0)->grid, VF_F32, 3 });
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *in = vf_job_input(job, 0), *earlier = vf_job_input(job, 1);
    vf_block_search search;
    VF_TRY(measure(vf_job_plan(job), args, &search));
    if (!earlier && !vf_earlier_frame(job, ((const struct block_matching *)args)->lag, &earlier))
        memset(search.reach, 0, sizeof search.reach);
    return vf_search_blocks(job, &search, in, earlier, vf_job_output(job, 0));
}

const vf_filter vf_filter_block_matching = {
    VF_FILTER_ABI,
    .name = "block-matching",
    .summary = "Find how far the tissue at each voxel has moved since an earlier frame",
    .details = "The block around each voxel is compared with the earlier image at every shift in "
               "the search box. Of equal matches the shortest wins, so flat areas stand still, as "
               "do the first `lag` frames. The edge voxels repeat beyond the border, and a block "
               "that holds NaN matches nothing.",
    .reference = "the least of scipy.ndimage.correlate over all shifts, near ties aside",
    .example = "block-matching scan mask radius=3vox search=2vox",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Frames, or the later image", .scalar = true },
                       { "earlier", VF_IMAGE, "What to compare with, if not an earlier frame",
                         .optional = true, .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "float32 vectors: towards left, posterior, superior" }),
    .params = params,
    .args_size = sizeof(struct block_matching),
    .flags = VF_REMEMBERS_FRAMES,
    .check = check,
    .plan = plan,
    .run = run,
};
