#include "filters/geometry/slice_heights.h"
#include "filters/geometry/transform_file.h"
#include "filters/skeletons/gather.h"

struct transform {
    const char *path;
    bool invert;
    vf_interpolation interpolation;
    double outside;
};

static const vf_param params[] = {
    { VF_PARAM(PATH, struct transform, path), .required = true,
      .help = "An ITK transform file: .tfm, .txt or .mat" },
    { VF_PARAM(BOOL, struct transform, invert), .def = "false", .help = "Apply the inverse" },
    VF_INTERPOLATION_PARAMS(struct transform),
    { 0 },
};

static bool has_inverse(const vf_affine *affine)
{
    vf_shape shape = { vf_grid_make(3, 1, 1, 1), VF_U8, 1 };
    vf_grid_place(&shape.grid, affine);
    return vf_shape_validate(&shape, NULL) == VF_OK;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct transform *t = args;
    vf_error **err = vf_plan_error(plan);
    const vf_grid *in = &vf_plan_input(plan, 0)->grid;
    const vf_grid *out = vf_plan_input(plan, 1) ? &vf_plan_input(plan, 1)->grid : in;
    vf_affine in_world;
    int dims = 0;
    VF_TRY(vf_read_transform(t->path, &in_world, &dims, err));
    if (dims == 2 && in->size[2] > 1)
        return vf_fail(err, VF_EDATA, "%s: the transform is 2D, but the image is 3D", t->path);
    if (t->invert && !has_inverse(&in_world))
        return vf_fail(err, VF_EDATA, "%s: the transform has no inverse", t->path);
    if (t->invert)
        in_world = vf_affine_invert(&in_world);
    if (dims == 2)
        VF_TRY(vf_height_between_slices(plan, in, out, &in_world.m[2][3]));

    vf_affine out_to_world = vf_grid_index_to_world(out), in_to_world = vf_grid_index_to_world(in);
    vf_affine moved = vf_affine_then(&out_to_world, &in_world);
    vf_affine world_to_in = vf_affine_invert(&in_to_world);
    vf_affine map = vf_affine_then(&moved, &world_to_in);
    return vf_plan_affine_gather(
        plan, out, &map, VF_SAMPLING_OF(t),
        "the transform must take points of the output to points of the input: give the moving "
        "image and then the fixed one, or try invert=true");
}

const vf_filter vf_filter_transform = {
    VF_FILTER_ABI,
    .name = "transform",
    .summary = "Resample an image through an affine transform from an ITK file",
    .details = "As in ITK and ANTs, the transform takes points of the output to points of the "
               "input, in LPS mm: from a registration, give the moving image and then the fixed "
               "one. The file holds an affine, Euler, versor, similarity, scale or translation "
               "transform, or a composite of those. Components are interpolated as they are, so "
               "vectors are not turned.",
    .reference = "sitk.Resample with sitk.ReadTransform, exact ties aside",
    .example = "transform scan mask path=affine.tfm",
    .inputs =
        VF_PORTS({ "in", VF_IMAGE, "Any image" },
                 { "like", VF_IMAGE, "An image on the wanted grid, if that is not the input's",
                   .optional = true, .any_grid = true, .grid_only = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The moved image, of the same type" }),
    .params = params,
    .args_size = sizeof(struct transform),
    .plan = plan,
    .run = vf_run_affine_gather,
    .label_set = vf_keep_label_set,
};
