#include "clahe.cl.h"
#include "clahe_bins.cl.h"
#include "core/private/callee.h"
#include "filters/skeletons/real_type.h"
#include "helpers.cl.h"

struct clahe {
    vf_lengths tile;
    double clip_limit;
    int64_t bins;
};

/* scikit-image's grey levels, which decide where the bins' edges fall. */
enum { LEVELS = 1 << 14, DEFAULT_TILES = 8 };

static const vf_param params[] = {
    { VF_PARAM(LENGTHS, struct clahe, tile), .min = 0, .max = 1e9, .slider_max = 200,
      .help = "The size of the tiles; by default an eighth of the image" },
    { VF_PARAM(REAL, struct clahe, clip_limit), .def = "0.01", .min = 0, .max = 1,
      .slider_max = 0.1,
      .help = "The share of a tile that one bin may hold; more gives more contrast, 0 no limit" },
    { VF_PARAM(INTEGER, struct clahe, bins), .def = "256", .min = 2, .max = 4096,
      .slider_max = 1024, .help = "Bins of each tile's histogram" },
    { 0 },
};

struct tiling {
    int64_t extent[3];
    int64_t voxels;       /* in each tile */
    int64_t tiles, cells; /* a cell reaches from the middle of one tile to that of the next */
};

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct clahe *c = args;
    const vf_grid *grid = &vf_plan_input(plan, 0)->grid;
    struct tiling *t = vf_plan_new_state(plan, sizeof *t);
    if (c->tile.count)
        VF_TRY(vf_plan_box_radius(plan, "tile", &c->tile, t->extent));
    t->voxels = t->tiles = t->cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        int64_t size = grid->size[axis],
                wanted = c->tile.count ? t->extent[axis] : size / DEFAULT_TILES,
                extent = CLAMP(wanted, 1, size);
        t->extent[axis] = extent;
        t->voxels *= extent;
        t->tiles *= vf_divide_up(size, extent);
        t->cells *= vf_divide_up(size + extent / 2, extent);
    }
    if (MAX(t->voxels, t->cells) > INT32_MAX / 2)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "there may be at most 2^30 tiles, of at most 2^30 voxels; change tile=");
    vf_plan_scratch(plan, 6 + 2 * (double)(t->tiles * c->bins) / (double)vf_grid_voxels(grid));
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

/* A ushort per voxel. In float32 a few values in 100,000 would land in the next bin. */
static vf_status find_bins(vf_job *job, vf_image *in, int64_t bins, vf_buffer **out)
{
    const vf_shape *shape = vf_image_shape(in);
    vf_type real = VF_F64;
    if (!vf_job_device_info(job)->fp64)
        VF_TRY(vf_job_real_type(job, in, &real));
    int64_t count = vf_shape_values(shape), levels_per_bin = 1 + LEVELS / bins;
    double least = 0, greatest = 0;
    VF_TRY(vf_value_range_or_zero(job, in, &least, &greatest));
    vf_program *program = vf_reduction_program(job, shape->type);
    vf_program_define_type(program, "REAL", real);
    vf_program_define(program, "LEVELS", LEVELS);
    vf_program_add(program, clahe_bins_cl);
    *out = vf_job_scratch(job, count * sizeof(uint16_t));
    return VF_LAUNCH(program, "find_bins", vf_program_spans(program, count), VF_IMAGE_IN(in),
                     VF_OUT(*out), VF_LONG(count), VF_TYPED(real, least),
                     VF_TYPED(real, greatest > least ? greatest - least : 1),
                     VF_FLOAT(1 / (double)levels_per_bin));
}

static vf_status run(vf_job *job, const void *args)
{
    const struct clahe *c = args;
    const struct tiling *t = vf_plan_state(vf_job_plan(job));
    vf_image *in = vf_job_input(job, 0), *equalized = NULL, *out = NULL;
    const vf_grid *grid = &vf_image_shape(in)->grid;
    vf_buffer *bins = NULL, *maps = vf_job_scratch(job, t->tiles * c->bins * sizeof(uint16_t));
    VF_TRY(find_bins(job, in, c->bins, &bins));
    VF_TRY(vf_job_image(job, &(vf_shape){ *grid, VF_F32, 1 }, &equalized));

    double limit = (double)t->voxels * (c->clip_limit > 0 ? c->clip_limit : 1);
    vf_program *program = vf_job_program(job, 1);
    vf_program_define(program, "LEVELS", LEVELS);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, clahe_cl);
    VF_TRY(VF_LAUNCH(program, "map_tiles", vf_program_workers(program, t->tiles), VF_IN(bins),
                     VF_INT3(grid->size), VF_INT3(t->extent), VF_INT(c->bins),
                     VF_INT(MAX(limit, 1)), VF_LOCAL(c->bins * sizeof(int32_t)), VF_OUT(maps),
                     VF_TICKET(job)));
    VF_TRY(VF_LAUNCH(program, "blend_maps", vf_program_workers(program, t->cells), VF_IN(bins),
                     VF_INT3(grid->size), VF_INT3(t->extent), VF_INT(c->bins), VF_IN(maps),
                     VF_IMAGE_OUT(equalized), VF_TICKET(job)));
    vf_job_discard(job, bins);
    VF_TRY(vf_job_call_once(job, VF_BUILTIN(rescale), VF_IMAGES(equalized), NULL, &out));
    vf_job_set_output(job, 0, out);
    return VF_OK;
}

const vf_filter vf_filter_clahe = {
    VF_FILTER_ABI,
    .name = "clahe",
    .summary = "Raise local contrast by contrast-limited adaptive histogram equalization",
    .details = "The bins span the finite values, whatever their range. NaN counts as the least "
               "value, and a constant image gives 0. A tile is at least a voxel and at most the "
               "image. scikit-image cuts its result to 16,384 levels; this does not. "
               "What it measures, it measures in each frame of 4D data alone.",
    .reference = "skimage.exposure.equalize_adapthist",
    .example = "clahe scan tile=20 clip-limit=0.02",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A scalar image", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "float32 values from 0 to 1" }),
    .params = params,
    .args_size = sizeof(struct clahe),
    .plan = plan,
    .run = run,
};
