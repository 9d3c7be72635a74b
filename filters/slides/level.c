#include "core/private/builtin.h"
#include "filters/skeletons/common.h"

struct level {
    int64_t index;
    double spacing;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct level, index), .def = "-1", .min = -1, .max = 64,
      .help = "The level: 0 is the finest, and -1 the coarsest" },
    { VF_PARAM(REAL, struct level, spacing), .min = 1e-9, .max = 1e9,
      .help = "The wanted size of a pixel in mm, in place of an index" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct level *l = args;
    if (l->index >= 0 && !isnan(l->spacing))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "give index= or spacing=, not both");
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    const struct level *l = args;
    vf_error **err = vf_job_error(job);
    vf_image *in = vf_job_input(job, 0);
    VF_AUTO(vf_image) level = NULL;
    VF_TRY(isnan(l->spacing) ? vf_image_level(in, l->index, &level, err)
                             : vf_image_at_spacing(in, l->spacing, &level, err));
    /* The levels are shared, so the metadata go on an image of this node's own. */
    VF_AUTO(vf_image) out = NULL;
    VF_TRY(vf_image_placed(level, vf_image_shape(level), &out, err));
    vf_image_inherit_meta(out, in);
    vf_job_set_output(job, 0, out);
    return VF_OK;
}

const vf_filter vf_filter_level = {
    VF_FILTER_ABI,
    .name = "level",
    .summary = "Pick one level of a pyramid, such as a slide",
    .details = "Slides, tiled TIFF, OME-Zarr without frames and large results of `stitch` have "
               "coarser levels; any other image is its own only level. With `spacing`, a level "
               "within 10% of it is taken as it is, or else a finer one is shrunk along x and y by "
               "averaging. Labels are never averaged.",
    .example = "level scan index=-1",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image", .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "That level, in the same place" }),
    .params = params,
    .args_size = sizeof(struct level),
    .flags = VF_ON_HOST,
    .check = check,
    .run = run,
    .label_set = vf_keep_label_set,
};
