#include "core/private/builtin.h"
#include "core/private/engine.h"
#include "core/private/viewer.h"
#include "filters/display/view_keys.h"

static const vf_param params[] = {
    { VF_PARAM(INTEGERS, vf_view_keys, size), .def = "1200,900", .min = VF_LEAST_VIEW_SIDE,
      .max = VF_GREATEST_VIEW_SIDE, .help = "Width and height in pixels" },
    VF_VIEW_PARAMS,
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    if (((const vf_view_keys *)args)->size.count != 2)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE, "size takes a width and a height");
    return vf_view_keys_check(plan, args);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const double *size = ((const vf_view_keys *)args)->size.value;
    vf_shape picture = { vf_grid_make(2, (int64_t)size[0], (int64_t)size[1], 1), VF_U8, 3 };
    vf_plan_output_space(plan, &(vf_space){ VF_ASSUMED_SPACE });
    return vf_plan_output(plan, 0, &picture);
}

static vf_status run(vf_job *job, const void *args)
{
    const vf_viewer *viewer = NULL;
    VF_TRY(vf_private_engine.load_viewer(&viewer, vf_job_error(job)));
    vf_image_set_meta(vf_job_output(job, 0), "display_inverted", NULL);
    return viewer->render(job, args);
}

const vf_filter vf_filter_render = {
    VF_FILTER_ABI,
    .name = "render",
    .summary = "Draw the viewer's slices and 3D view into a picture",
    .details =
        "It needs no display, but the viewer module and an EGL driver with OpenGL 4.3; "
        "Mesa's runs on any CPU. `snapshot` draws slices without either. All frames of a "
        "series get the window and position of the first. Named labels have their own colours, and "
        "each slice has a legend.",
    .example = "render scan mask size=640,480",
    .inputs = VF_PORTS({ "layers", VF_IMAGE | VF_MESH, "What to draw, from the bottom up",
                         .repeats = true, .any_grid = true, .layers = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "An RGB picture" }),
    .params = params,
    .args_size = sizeof(vf_view_keys),
    .flags = VF_ON_HOST,
    .check = check,
    .plan = plan,
    .run = run,
};
