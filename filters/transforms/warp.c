#include "core/base/vector_convention.h"
#include "filters/transforms/input.h"
#include "filters/transforms/move_image.h"

enum { IN, FIELD, LIKE };

struct warp {
    vf_interpolation interpolation;
    double outside;
};

static const vf_param params[] = {
    VF_INTERPOLATION_PARAMS(struct warp),
    { 0 },
};

static vf_status find(vf_job *job, const void *args G_GNUC_UNUSED, void *user G_GNUC_UNUSED,
                      vf_transform **out)
{
    const char *convention = vf_image_meta(vf_job_input(job, FIELD), VF_VECTORS_KEY);
    double signs[3];
    if (!vf_vector_signs(convention, signs))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the field's convention is '%s', not displacements in LPS mm; give its file "
                       "to `transform` as path=. If it is an ITK field already, read it with "
                       "accept=values",
                       convention);
    return vf_job_input_transform(job, FIELD, NULL, out);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct warp *w = args;
    const vf_shape *like = vf_plan_input(plan, LIKE);
    if (like && like->grid.size[2] > 1 && vf_plan_input(plan, FIELD)->components == 2)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "a displacement field has 3 components, or 2 in 2D, but this has 2");
    VF_AUTO(vf_transform) expected = NULL;
    VF_TRY(vf_plan_input_transform(plan, FIELD, &expected));
    vf_move move = { find, .like = LIKE, .by = FIELD, .sampling = VF_SAMPLING_OF(w),
                     .remedy = "the field must hold steps in mm from the output to the input: "
                               "give the moving image of its registration" };
    return vf_plan_move(plan, &move, expected);
}

const vf_filter vf_filter_warp = {
    VF_FILTER_ABI,
    .name = "warp",
    .summary = "Resample an image through a displacement field",
    .details = "As in ITK and ANTs, a point of the output takes the input's value at that point "
               "plus its displacement, in LPS mm. The output lies on the field's grid or on that "
               "of a third input; then the field is interpolated linearly, and is zero beyond its "
               "border. A displacement that is not finite leads outside. Components are "
               "interpolated as they are, so vectors are not turned. A field that its file states "
               "in RAS is turned, and those of FSL, SPM and NiftyReg are refused. So is a field "
               "that lies beside the output, or leads nowhere into the input.",
    .reference = "sitk.Resample with sitk.DisplacementFieldTransform, exact ties aside",
    .example = "warp scan field",
    .inputs =
        VF_PORTS({ "in", VF_IMAGE, "Any image" },
                 { "field", VF_IMAGE, "Displacements along L, P and S; in 2D, S may be absent",
                   .any_grid = true },
                 { "like", VF_IMAGE, "An image on the wanted grid, if that is not the field's",
                   .optional = true, .any_grid = true, .grid_only = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The moved image, of the same type" }),
    .params = params,
    .args_size = sizeof(struct warp),
    .plan = plan,
    .run = vf_run_move,
    .label_set = vf_keep_label_set,
};
