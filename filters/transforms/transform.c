#include "filters/transforms/input.h"
#include "filters/transforms/move_image.h"
#include "filters/transforms/move_points.h"

#include <inttypes.h>

enum { IN, LIKE, BY };

struct transform {
    const char *path;
    bool invert;
    vf_interpolation interpolation;
    double outside;
    vf_convention convention;
};

static const vf_param params[] = {
    { VF_PARAM(PATH, struct transform, path), .help = "A transform's file, in place of `by`" },
    { VF_PARAM(BOOL, struct transform, invert), .def = "false",
      .help = "Move back, from the fixed image to the moving one" },
    VF_INTERPOLATION_PARAMS(struct transform),
    { VF_PARAM(CHOICE, struct transform, convention), .def = "auto", .choices = VF_CONVENTION_NAMES,
      .help = "What the numbers of a bare matrix or of a field in `path` mean" },
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    const struct transform *t = args;
    if ((t->path != NULL) == (vf_plan_input_kind(plan, BY) != 0))
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "give exactly one of by= with a transform or a field, and path= with a "
                       "transform's file");
    if (!t->path && t->convention != VF_CONVENTION_AUTO)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "convention= is for path=; otherwise give it to `read`");
    return VF_OK;
}

static vf_status turn_round(const struct transform *t, vf_transform **transform, vf_error **err)
{
    if (!t->invert || !*transform)
        return VF_OK;
    VF_AUTO(vf_transform) forward = VF_MOVE(*transform);
    return vf_transform_invert(forward, transform, err);
}

static vf_status take_from_file(const struct transform *t, const vf_transform_file *file,
                                int64_t frame, vf_registered in, vf_registered like,
                                vf_transform **out, vf_error **err)
{
    vf_registered images[2] = {
        [VF_FIXED] = t->invert ? in : like, [VF_MOVING] = t->invert ? like : in
    };
    return vf_transform_file_get(file, vf_transform_file_frames(file) ? frame : 0, images, out,
                                 err);
}

static vf_registered planned(const vf_plan *plan, int input)
{
    const vf_shape *shape = vf_plan_input(plan, input);
    return (vf_registered){ shape ? &shape->grid : NULL };
}

static vf_status find(vf_job *job, const void *args, void *file, vf_transform **out)
{
    const struct transform *t = args;
    vf_error **err = vf_job_error(job);
    vf_space spaces[2];
    vf_registered in = vf_registered_image(vf_job_input(job, IN), &spaces[0]);
    vf_registered like = vf_registered_image(vf_job_input(job, LIKE), &spaces[1]);
    VF_TRY(file ? take_from_file(t, file, vf_job_frame(job), in, like, out, err)
                : vf_job_input_transform(job, BY, vf_job_input(job, t->invert ? LIKE : IN), out));
    return turn_round(t, out, err);
}

static void warn(void *plan, const char *message)
{
    vf_plan_warn(plan, "%s", message);
}

static vf_status open_file(vf_plan *plan, const struct transform *t, vf_transform_file **file)
{
    vf_error **err = vf_plan_error(plan);
    VF_TRY(vf_transform_file_open(t->path, t->convention, NULL, &(vf_warnings){ warn, plan }, file,
                                  err));
    vf_plan_set_files(plan, vf_transform_file_parts(*file));
    int64_t count = vf_transform_file_frames(*file), frames = vf_plan_frames(plan).count;
    if (count && count != frames)
        return vf_fail(err, VF_EDATA,
                       "%s holds a transform for each of %" PRId64 " frames, but the input has %s",
                       t->path, count, frames ? "another number" : "no frames");
    return VF_OK;
}

static void release_file(void *file)
{
    vf_transform_file_free(file);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct transform *t = args;
    vf_error **err = vf_plan_error(plan);
    VF_AUTO(vf_transform_file) file = NULL;
    VF_AUTO(vf_transform) expected = NULL;
    if (t->path)
        VF_TRY(open_file(plan, t, &file));
    const vf_shape *in = vf_plan_input(plan, IN);
    if (!in) {
        vf_plan_set_state(plan, VF_MOVE(file), release_file);
        return VF_OK;
    }
    VF_TRY(file ? take_from_file(t, file, 0, planned(plan, IN), planned(plan, LIKE), &expected, err)
                : vf_plan_input_transform(plan, BY, &expected));
    VF_TRY(turn_round(t, &expected, err));
    if (expected && vf_transform_dims(expected) == 2 && in->grid.size[2] > 1)
        return vf_fail(err, VF_EDATA, "the transform is 2D, but the image is 3D");
    bool is_list = file && vf_transform_file_frames(file);
    vf_move move = { find,
                     VF_MOVE(file),
                     release_file,
                     is_list,
                     LIKE,
                     BY,
                     VF_SAMPLING_OF(t),
                     "give the moving image and then the fixed one, or try invert=true" };
    return vf_plan_move(plan, &move, expected);
}

static vf_status run(vf_job *job, const void *args)
{
    if (vf_job_input(job, IN))
        return vf_run_move(job, args);
    VF_AUTO(vf_transform) transform = NULL;
    VF_TRY(find(job, args, vf_plan_state(vf_job_plan(job)), &transform));
    return vf_move_points(job, transform);
}

const vf_filter vf_filter_transform = {
    VF_FILTER_ABI,
    .name = "transform",
    .summary = "Move an image, a mesh or points by a transform",
    .details = "From a registration, give the moving image and then the fixed one. Without `like`, "
               "the output lies on the transform's fixed grid if that is known, else on the "
               "input's. Any chain takes one interpolation. Meshes and tables of points move as "
               "the image does. Frames take one transform, or one each. A transform is refused if "
               "its grids show that it is the wrong way round. Components are interpolated as "
               "they are, so vectors are not turned.",
    .reference = "sitk.Resample with sitk.ReadTransform, exact ties aside",
    .example = "transform scan mask path=affine.tfm",
    .inputs = VF_PORTS({ "in", VF_IMAGE | VF_MESH | VF_TABLE, "An image, a mesh or points" },
                       { "like", VF_IMAGE, "An image on the wanted grid", .optional = true,
                         .any_grid = true, .grid_only = true },
                       { "by", VF_TRANSFORM_OR_FIELD, "A transform, or a displacement field",
                         .optional = true, .any_grid = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE | VF_MESH | VF_TABLE, "The same kind and type, moved" }),
    .params = params,
    .args_size = sizeof(struct transform),
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_keep_label_set,
};
