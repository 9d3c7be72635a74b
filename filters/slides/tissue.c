#include "core/private/builtin.h"
#include "filters/skeletons/common.h"

/* Pictures from 0 to 1 overshoot a little once they are filtered. */
static const double brightest_unit_value = 2;

struct tissue {
    double threshold;
    int64_t size;
    bool black;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct tissue, threshold), .def = "60", .min = 0, .max = 442,
      .slider_max = 200, .help = "Tissue is farther from white than this, in RGB from 0 to 255" },
    { VF_PARAM(INTEGER, struct tissue, size), .def = "2048", .min = 64, .max = VF_MAX_AXIS_SIZE,
      .slider_max = 4096, .help = "The most pixels that the mask has along x or y" },
    { VF_PARAM(BOOL, struct tissue, black), .def = "false",
      .help = "Whether pure black is tissue; scanners fill what they skipped with it" },
    { 0 },
};

static double shrink_factor(const vf_grid *grid, int64_t size)
{
    int64_t factor = 1;
    while (MAX(grid->size[0], grid->size[1]) > size * factor)
        factor *= 2;
    return (double)factor;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const vf_shape *in = vf_plan_input(plan, 0);
    if (in->components == 2 || in->components > 4)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "the image must be grey, RGB or RGBA, but it has %d components",
                       in->components);
    double factor = shrink_factor(&in->grid, ((const struct tissue *)args)->size);
    vf_shape picture = *in;
    picture.grid = vf_grid_coarsened(&in->grid, (double[]){ factor, factor, 1 });
    VF_TRY(vf_plan_output(plan, 1, &picture));
    vf_shape mask = { picture.grid, VF_U8, 1, .labels = true };
    return vf_plan_output(plan, 0, &mask);
}

/* What makes white 255. */
static double scale_of(const vf_shape *shape, const void *pixels)
{
    if (!vf_type_is_float(shape->type))
        return shape->type == VF_U16 ? 1. / 257 : 1;
    for (int64_t i = 0; i < vf_shape_values(shape); i++) {
        double value = vf_type_load(shape->type, pixels, i);
        if (value > brightest_unit_value && isfinite(value))
            return 1;
    }
    return 255;
}

static bool is_tissue(const struct tissue *t, const vf_shape *shape, const void *pixels,
                      double scale, size_t index)
{
    double squares = 0;
    size_t components = (size_t)shape->components;
    bool is_black = true;
    for (size_t c = 0; c < 3; c++) {
        size_t at = index * components + (components > 1 ? c : 0);
        double value = shape->type == VF_U8 ? ((const uint8_t *)pixels)[at]
                                            : scale * vf_type_load(shape->type, pixels, at);
        squares += (255 - value) * (255 - value);
        is_black &= value == 0;
    }
    return squares > t->threshold * t->threshold && (t->black || !is_black);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct tissue *t = args;
    vf_error **err = vf_job_error(job);
    vf_image *in = vf_job_input(job, 0);
    VF_AUTO(vf_image) small = NULL;
    VF_TRY(vf_image_shrunk(in, shrink_factor(&vf_image_shape(in)->grid, t->size), &small, err));
    const void *pixels = NULL;
    void *mask = NULL;
    VF_TRY(vf_image_read(small, &pixels, err));
    VF_TRY(vf_image_write(vf_job_output(job, 0), &mask, err));
    const vf_shape *shape = vf_image_shape(small);
    double scale = scale_of(shape, pixels);
    for (size_t i = 0, count = (size_t)vf_grid_voxels(&shape->grid); i < count; i++)
        ((uint8_t *)mask)[i] = is_tissue(t, shape, pixels, scale, i);
    vf_image_inherit_meta(small, in);
    vf_job_set_output(job, 1, small);
    return VF_OK;
}

const vf_filter vf_filter_tissue = {
    VF_FILTER_ABI,
    .name = "tissue",
    .summary = "Find the tissue on a bright-field slide, as a small mask",
    .details = "The slide is halved until it fits `size`, by averaging the coarsest level that is "
               "fine enough. The mask lies on that grid, over the slide. White is 65535 in uint16, "
               "1 in floats that stay below 2, and otherwise 255; grey counts as equal red, green "
               "and blue. Follow it with "
               "`close` and `components` to join fragments and drop dust.",
    .example = "tissue scan threshold=60",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A slide, or any picture", .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask on a grid of its own" },
                        { "picture", VF_IMAGE, "The slide on that grid" }),
    .params = params,
    .args_size = sizeof(struct tissue),
    .flags = VF_ON_HOST,
    .plan = plan,
    .run = run,
};
