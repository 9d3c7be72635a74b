#include "core/base/affine.h"
#include "core/base/axial.h"
#include "core/private/motion.h"
#include "filters/motion/tracking.h"

#include <inttypes.h>
#include <voxflow/gather.h>

enum { IN, REFERENCE };
enum { OUT, TRANSFORM, MOTION };

/* Slices count as lying in one plane up to this share of a pixel. */
#define PLANE_SLACK 0.01

/* With fewer voxels along an axis, motion along it comes out wrong by millimetres. */
enum { LEAST_THICKNESS = 4 };

struct motion_correct {
    int interpolation;
    double outside, least_similarity;
};

static const vf_interpolation interpolations[] = { VF_INTERPOLATE_CUBIC, VF_INTERPOLATE_LINEAR,
                                                   VF_INTERPOLATE_NEAREST };

static const vf_param params[] = {
    { VF_PARAM(CHOICE, struct motion_correct, interpolation), .def = "cubic",
      .choices = VF_WORDS("cubic", "linear", "nearest"),
      .help = "How to read between voxels; linear blurs each frame by another amount" },
    { VF_PARAM(REAL, struct motion_correct, outside),
      .help = "The value where a frame has moved out of view; by default air for a CT, the floor "
              "of decibels, else 0" },
    { VF_PARAM(REAL, struct motion_correct, least_similarity), .def = "0.85", .min = 0, .max = 1,
      .help = "A frame whose edges agree less with the reference's is an error" },
    { 0 },
};

/* What lasts from frame to frame. */
struct series {
    vf_image *reference_image;
    vf_motion_reference reference;
    vf_grid frame_grid; /* whose resolution the reference's points were made for */
    vf_motion_fit fit;
    double parameters[6];
    int64_t next_frame;
};

static void free_series(void *state)
{
    struct series *series = state;
    vf_image_unref(series->reference_image);
    vf_motion_reference_clear(&series->reference);
    g_free(series);
}

static vf_table *new_table(const vf_plan *plan G_GNUC_UNUSED, const void *args G_GNUC_UNUSED)
{
    return vf_table_new(VF_WORDS("trans_x", "trans_y", "trans_z", "rot_x", "rot_y", "rot_z",
                                 "framewise_displacement", "similarity"));
}

static vf_status check(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_columns(plan, new_table);
    return VF_OK;
}

static bool is_axial_slice(const vf_grid *grid)
{
    return grid->size[2] == 1 && vf_is_axial(grid);
}

/* As for any 2D transform, the heights of axial slices do not matter. */
static vf_affine lift_to(const vf_grid *from, const vf_grid *to)
{
    vf_affine lift = VF_IDENTITY;
    if (is_axial_slice(from) && is_axial_slice(to))
        lift.m[2][3] = to->origin[2] - from->origin[2];
    return lift;
}

static bool share_plane(const vf_grid *frame, const vf_grid *reference)
{
    vf_affine to_world = vf_grid_index_to_world(frame), lift = lift_to(frame, reference),
              body = vf_body_to_world(reference), to_body = vf_affine_invert(&body);
    vf_affine map = vf_affine_then(&to_world, &lift);
    map = vf_affine_then(&map, &to_body);
    double height = fabs(map.m[2][3]), pixel = 0;
    for (int axis = 0; axis < 3; axis++) {
        height += fabs(map.m[2][axis]) * ((double)frame->size[axis] - 1);
        pixel = frame->size[axis] > 1 ? fmax(pixel, frame->spacing[axis]) : pixel;
    }
    return height <= PLANE_SLACK * pixel;
}

static vf_status check_pair(const vf_shape *frame, const vf_shape *reference, vf_error **err)
{
    int axes = vf_long_axes(&frame->grid);
    if (frame->labels || reference->labels)
        return vf_fail(err, VF_EDATA,
                       "labels are no brightness to align by; correct their scan, and give its "
                       "transforms to `transform`");
    if (axes < 2 || vf_long_axes(&reference->grid) != axes)
        return vf_fail(err, VF_EDATA,
                       "the frames and the reference must be all volumes, or all slices");
    for (int axis = 0; axis < 6; axis++) {
        int64_t size = (axis < 3 ? frame : reference)->grid.size[axis % 3];
        if (size > 1 && size < LEAST_THICKNESS)
            return vf_fail(err, VF_EDATA,
                           "%" PRId64 " slices are too few to show motion across them; it takes "
                           "%d, or a single one, as from `slice`",
                           size, LEAST_THICKNESS);
    }
    if (axes == 2 && !share_plane(&frame->grid, &reference->grid))
        return vf_fail(err, VF_EDATA,
                       "a slice is aligned within its plane, but the reference lies in another");
    return VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    const vf_shape *in = vf_plan_input(plan, IN), *reference = vf_plan_input(plan, REFERENCE);
    if (!reference && !vf_plan_frames(plan).count)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "the input has no frames, so give what to align it to as `reference`");
    reference = reference ? reference : in;
    VF_TRY(check_pair(in, reference, vf_plan_error(plan)));
    vf_plan_scratch(plan, 8 * sizeof(float));
    vf_plan_effort(plan, 10);
    return vf_plan_output(plan, OUT, &(vf_shape){ reference->grid, in->type, 1 });
}

/* A frame of another size or type counts as a first frame too, but the series goes on with it. */
static struct series *series_of(vf_job *job)
{
    struct series *series = vf_plan_state(vf_job_plan(job));
    if (!series || (vf_job_is_first_frame(job) && vf_job_frame(job) != series->next_frame)) {
        series = g_new(struct series, 1);
        *series = (struct series){ .fit = VF_PERFECT_FIT };
        vf_plan_set_state(vf_job_plan(job), series, free_series);
    }
    series->next_frame = vf_job_frame(job) + 1;
    return series;
}

static bool have_one_resolution(const vf_grid *a, const vf_grid *b)
{
    bool same = true;
    for (int axis = 0; axis < 3; axis++)
        same &= a->size[axis] == b->size[axis] && a->spacing[axis] == b->spacing[axis];
    return same;
}

static vf_status update_reference(vf_job *job, struct series *series)
{
    vf_image *in = vf_job_input(job, IN), *given = vf_job_input(job, REFERENCE);
    vf_image *image = given ? given : series->reference_image ? series->reference_image : in;
    const vf_grid *grid = &vf_image_shape(in)->grid;
    VF_TRY(check_pair(vf_image_shape(in), vf_image_shape(image), vf_job_error(job)));
    if (image == series->reference_image && have_one_resolution(grid, &series->frame_grid))
        return VF_OK;
    VF_AUTO(vf_image) earlier = series->reference_image;
    series->reference_image = vf_image_ref(image);
    series->frame_grid = *grid;
    return vf_motion_reference_make(job, image, given ? "the reference" : "the first frame", grid,
                                    &series->reference);
}

static vf_status give_image(vf_job *job, const struct motion_correct *m, const vf_affine *motion)
{
    vf_image *in = vf_job_input(job, IN), *out = vf_job_output(job, OUT);
    const vf_grid *from = &vf_image_shape(out)->grid, *to = &vf_image_shape(in)->grid;
    vf_affine map = vf_grid_index_to_world(from), lift = lift_to(from, to),
              to_index = vf_grid_world_to_index(to);
    map = vf_affine_then(&map, motion);
    map = vf_affine_then(&map, &lift);
    map = vf_affine_then(&map, &to_index);
    vf_image_follow_motion(out, motion);
    double outside = m->outside;
    if (isnan(outside))
        VF_TRY(vf_image_surroundings(in, &outside, vf_job_error(job)));
    return vf_job_gather(job, VF_GATHERING(.in = in, .out = out, .map = &map, .outside = outside,
                                           .interpolation = interpolations[m->interpolation]));
}

static vf_status give_transform(vf_job *job, const struct series *series, const vf_affine *motion)
{
    vf_error **err = vf_job_error(job);
    vf_image *in = vf_job_input(job, IN);
    const vf_grid *fixed = &series->reference.grid, *moving = &vf_image_shape(in)->grid;
    vf_space fixed_space = vf_image_space(series->reference_image),
             moving_space = vf_image_space(in);
    VF_AUTO(vf_transform) bare = NULL;
    VF_AUTO(vf_transform) onto = NULL;
    VF_AUTO(vf_transform) whole = NULL;
    int dims = is_axial_slice(fixed) && is_axial_slice(moving) ? 2 : 3;
    VF_TRY(vf_transform_new_affine(dims, motion, &bare, err));
    VF_TRY(vf_transform_with_grid(bare, VF_FIXED, fixed, &fixed_space, &onto, err));
    VF_TRY(vf_transform_with_grid(onto, VF_MOVING, moving, &moving_space, &whole, err));
    vf_job_set_output_value(job, TRANSFORM, (vf_value){ VF_TRANSFORM, .transform = whole });
    return VF_OK;
}

static void give_row(vf_job *job, struct series *series, bool is_first)
{
    double row[8] = { [7] = series->fit.similarity };
    vf_pose_parameters(&series->fit.pose, &series->reference.body_to_world, row);
    row[6] = is_first ? 0 : vf_framewise_displacement(series->parameters, row);
    memcpy(series->parameters, row, sizeof series->parameters);
    VF_AUTO(vf_table) table = new_table(NULL, NULL);
    vf_table_add_row(table, row);
    vf_job_set_output_table(job, MOTION, table);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct motion_correct *m = args;
    vf_image *in = vf_job_input(job, IN);
    struct series *series = series_of(job);
    bool is_first = !series->reference_image;
    VF_TRY(update_reference(job, series));
    const vf_motion_reference *reference = &series->reference;
    if (in == series->reference_image) {
        series->fit = VF_PERFECT_FIT;
    } else {
        g_autofree char *name = vf_plan_frames(vf_job_plan(job)).count
                                    ? g_strdup_printf("frame %" PRId64, vf_job_frame(job))
                                    : g_strdup("the input");
        vf_affine lift = lift_to(&reference->grid, &vf_image_shape(in)->grid);
        vf_affine body_to_world = vf_affine_then(&reference->body_to_world, &lift);
        VF_TRY(vf_track_frame(job, reference, &body_to_world, in, name, m->least_similarity,
                              &series->fit));
    }
    vf_affine motion = vf_pose_in_world(&series->fit.pose, &reference->body_to_world);
    give_row(job, series, is_first);
    VF_TRY(give_transform(job, series, &motion));
    if (in != series->reference_image)
        return give_image(job, m, &motion);
    vf_job_set_output(job, OUT, in);
    return VF_OK;
}

const vf_filter vf_filter_motion_correct = {
    VF_FILTER_ABI,
    .name = "motion-correct",
    .summary = "Align each frame rigidly to the first, or to a reference",
    .details = "Frames must have the reference's contrast, but their brightness may drift. Each "
               "is interpolated once, and a slice moves within its plane. NaN is left out. A frame "
               "that is blank or cannot be aligned is an error. `motion` says how the anatomy has "
               "moved since the reference, as `make-transform` takes it: mm along L, P and S, and "
               "degrees about the reference's middle. Framewise displacement is Power's, in mm.",
    .reference = "known motions, applied with scipy.ndimage.affine_transform",
    .example = "motion-correct series",
    .inputs =
        VF_PORTS({ "in", VF_IMAGE, "Frames, or one image", .scalar = true },
                 { "reference", VF_IMAGE, "What to align to, on any grid; else the first frame",
                   .optional = true, .any_grid = true, .scalar = true }),
    .outputs =
        VF_PORTS({ "out", VF_IMAGE, "The frames in their own type, on the reference's grid" },
                 { "transform", VF_TRANSFORM, "What moves each frame onto the reference" },
                 { "motion", VF_TABLE,
                   "trans_x, trans_y, trans_z, rot_x, rot_y, rot_z, "
                   "framewise_displacement, and the similarity to the reference" }),
    .params = params,
    .args_size = sizeof(struct motion_correct),
    .flags = VF_REMEMBERS_FRAMES | VF_ON_SECOND_GRID,
    .check = check,
    .plan = plan,
    .run = run,
};
