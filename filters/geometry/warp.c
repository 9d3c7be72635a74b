#include "core/base/vector_convention.h"
#include "filters/geometry/slice_heights.h"
#include "filters/skeletons/gather.h"

struct warp {
    vf_interpolation interpolation;
    double outside;
};

static const vf_param params[] = {
    VF_INTERPOLATION_PARAMS(struct warp),
    { 0 },
};

/* The output's grid, but a 2D field holds at any height. */
static vf_grid grid_for_field(const vf_shape *field, const vf_grid *out)
{
    vf_grid grid = *out;
    if (field->components == 2 && vf_is_axial(&field->grid) && vf_is_axial(out))
        grid.origin[2] = field->grid.origin[2];
    return grid;
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const struct warp *w = args;
    const vf_grid *in = &vf_plan_input(plan, 0)->grid;
    const vf_shape *field = vf_plan_input(plan, 1), *like = vf_plan_input(plan, 2);
    const vf_grid *out = like ? &like->grid : &field->grid;
    bool flat = field->grid.size[2] == 1 && out->size[2] == 1;
    bool is_like_fsl = field->components == 1 && vf_plan_frames(plan).count == 3;
    if (field->components != 3 && (field->components != 2 || !flat))
        return vf_fail(
            vf_plan_error(plan), VF_EDATA,
            "a displacement field has 3 components, or 2 in 2D, but this has %d%s",
            field->components,
            is_like_fsl
                ? "; three frames are how FSL stores a warp, which is in its own coordinates"
                : "");
    vf_grid start = *out;
    double height = 0;
    if (field->components == 2)
        VF_TRY(vf_height_between_slices(plan, in, out, &height));
    start.origin[2] += height;
    vf_affine map = vf_index_map(&start, in);
    VF_TRY(vf_plan_gather(plan, out, &map, VF_SAMPLING_OF(w)));

    vf_grid wanted = grid_for_field(field, out);
    vf_affine to_field = vf_index_map(&wanted, &field->grid);
    if (vf_map_meets(&to_field, wanted.size, field->grid.size))
        return VF_OK;
    g_autofree char *field_text = vf_grid_text(&field->grid), *out_text = vf_grid_text(out);
    return vf_fail(
        vf_plan_error(plan), VF_EDATA,
        "the grids of the field and the output do not meet, so nothing would move; the "
        "third input must be the fixed image of the registration\n  field:  %s\n  output: %s",
        field_text, out_text);
}

static vf_status field_on_output(vf_job *job, vf_image **field)
{
    *field = vf_job_input(job, 1);
    const vf_shape *stored = vf_image_shape(*field);
    const vf_grid *out = &vf_image_shape(vf_job_output(job, 0))->grid;
    vf_shape wanted = { grid_for_field(stored, out), VF_U8, 1 };
    if (vf_grid_matches(&wanted.grid, &stored->grid))
        return VF_OK;
    vf_image *like = NULL;
    VF_TRY(vf_job_image(job, &wanted, &like));
    if (!vf_type_is_float(stored->type))
        VF_TRY(
            vf_job_call(job, "cast", VF_IMAGES(*field), VF_SETTINGS({ "type", "float32" }), field));
    return vf_job_call(job, "resample", VF_IMAGES(*field, like),
                       VF_SETTINGS({ "interpolation", "linear" }, { "outside", "0" }), field);
}

/* The 3 x 3 matrix from the components of a displacement to the input's voxels. */
static vf_status voxels_per_mm(vf_job *job, double per_mm[9])
{
    const char *convention = vf_image_meta(vf_job_input(job, 1), VF_VECTORS_KEY);
    double signs[3];
    if (!vf_vector_signs(convention, signs))
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the field's convention is '%s', not displacements in LPS mm; apply it with "
                       "the tool that made it, or convert it to an ITK field. If it is one "
                       "already, read it with accept=values",
                       convention);
    vf_affine to_world = vf_grid_index_to_world(&vf_image_shape(vf_job_input(job, 0))->grid);
    vf_affine to_index = vf_affine_invert(&to_world);
    for (int i = 0; i < 9; i++)
        per_mm[i] = to_index.m[i / 3][i % 3] * signs[i % 3];
    return VF_OK;
}

/* Whether any displacement within `box` leads into the input. */
static vf_status leads_inside(vf_job *job, vf_image *field, const vf_region *box,
                              const double per_mm[9], bool *inside)
{
    const vf_gather *gather = vf_plan_state(vf_job_plan(job));
    const int64_t *in_size = vf_image_shape(vf_job_input(job, 0))->grid.size;
    VF_AUTO(vf_image) part = NULL;
    const void *vectors = NULL;
    VF_TRY(vf_image_region(field, box, &part, vf_job_error(job)));
    VF_TRY(vf_image_read(part, &vectors, vf_job_error(job)));
    const vf_shape *shape = vf_image_shape(part);
    *inside = false;
    for (int64_t i = 0; i < vf_grid_voxels(&shape->grid) && !*inside; i++) {
        double index[3], at[3];
        for (int64_t axis = 0, rest = i; axis < 3; rest /= box->size[axis++])
            index[axis] = (double)(box->start[axis] + rest % box->size[axis]);
        vf_affine_apply(&gather->map, index, at);
        *inside = true;
        for (int axis = 0; axis < 3; axis++) {
            for (int c = 0; c < shape->components; c++)
                at[axis] += per_mm[3 * axis + c] *
                            vf_type_load(shape->type, vectors, (size_t)(i * shape->components + c));
            *inside &= at[axis] >= -0.5 && at[axis] <= (double)in_size[axis] - 0.5;
        }
    }
    return VF_OK;
}

/* Displacements can bridge any distance between the grids, so only they can tell. */
static vf_status check_that_grids_meet(vf_job *job, vf_image *field, const double per_mm[9])
{
    vf_region whole = vf_region_whole(vf_image_shape(field));
    vf_region middle_row = { { 0, whole.size[1] / 2, whole.size[2] / 2 }, { whole.size[0], 1, 1 } };
    bool meet = false;
    VF_TRY(leads_inside(job, field, &middle_row, per_mm, &meet));
    if (!meet)
        VF_TRY(leads_inside(job, field, &whole, per_mm, &meet));
    return meet ? VF_OK
                : vf_refuse_empty_gather(vf_job_plan(job),
                                         "the field must hold steps in mm from the output to the "
                                         "input: give the moving image of its registration");
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_image *field = NULL;
    double per_mm[9];
    VF_TRY(voxels_per_mm(job, per_mm));
    VF_TRY(field_on_output(job, &field));
    VF_TRY(check_that_grids_meet(job, field, per_mm));
    return vf_run_field_gather(job, field, per_mm);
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
    .flags = VF_ON_SECOND_GRID,
    .label_set = vf_keep_label_set,
    .plan = plan,
    .run = run,
};
