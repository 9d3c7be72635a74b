#include "filters/geometry/slice_heights.h"
#include "filters/skeletons/gather.h"
#include "warp.cl.h"

struct warp {
    vf_interpolation interpolation;
    double outside;
};

static const vf_param params[] = {
    VF_INTERPOLATION_PARAMS(struct warp),
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    const vf_shape *field = vf_plan_input(plan, 1), *like = vf_plan_input(plan, 2);
    bool flat = field->grid.size[2] == 1 && (!like || like->grid.size[2] == 1);
    if (field->components != 3 && (field->components != 2 || !flat))
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "a displacement field has 3 components, or 2 in 2D, but this has %d",
                       field->components);
    return vf_plan_gather(plan, like ? &like->grid : &field->grid,
                          ((const struct warp *)args)->interpolation);
}

static vf_status field_on_output(vf_job *job, vf_image **field)
{
    vf_image *like = vf_job_input(job, 2);
    *field = vf_job_input(job, 1);
    if (!like)
        return VF_OK;
    const vf_shape *stored = vf_image_shape(*field);
    vf_shape wanted = { vf_image_shape(like)->grid, VF_U8, 1 };
    /* A 2D field holds at any height. */
    if (stored->components == 2 && vf_is_axial(&stored->grid) && vf_is_axial(&wanted.grid)) {
        wanted.grid.origin[2] = stored->grid.origin[2];
        VF_TRY(vf_job_image(job, &wanted, &like));
    }
    if (vf_grid_matches(&wanted.grid, &stored->grid))
        return VF_OK;
    if (!vf_type_is_float(stored->type))
        VF_TRY(
            vf_job_call(job, "cast", VF_IMAGES(*field), VF_SETTINGS({ "type", "float32" }), field));
    return vf_job_call(job, "resample", VF_IMAGES(*field, like),
                       VF_SETTINGS({ "interpolation", "linear" }), field);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct warp *w = args;
    vf_image *in = vf_job_input(job, 0), *out = vf_job_output(job, 0), *field = NULL;
    const vf_grid *grid = &vf_image_shape(in)->grid;
    const vf_shape *shape = vf_image_shape(out);
    vf_grid start = shape->grid;
    if (vf_image_shape(vf_job_input(job, 1))->components == 2)
        start.origin[2] += vf_height_between_slices(vf_job_plan(job), grid, &start);
    vf_affine map = vf_index_map(&start, grid);
    vf_sampler s;
    VF_TRY(field_on_output(job, &field));
    VF_TRY(vf_sampler_prepare(job, in, &map, w->interpolation, shape->grid.size, &s));

    vf_affine to_world = vf_grid_index_to_world(grid), to_index = vf_affine_invert(&to_world);
    float per_mm[16] = { 0 };
    for (int i = 0; i < 9; i++)
        per_mm[i] = (float)to_index.m[i / 3][i % 3];

    bool gpu = vf_job_is_gpu(job);
    const int64_t *size = shape->grid.size,
                  *extent = gpu ? (int64_t[]){ 32, 8, 8 } : vf_gather_cpu_tile;
    vf_program *program = vf_sampler_program(job, &s, shape->type);
    vf_program_define_type(program, "FIELD", vf_image_shape(field)->type);
    vf_program_define(program, "COMPONENTS", vf_image_shape(field)->components);
    vf_program_add(program, warp_cl);
    return VF_LAUNCH(program, "warp", vf_program_workers(program, vf_tile_count(size, extent)),
                     VF_IMAGE_IN(s.source), VF_IMAGE_IN(field), VF_IMAGE_OUT(out),
                     VF_BYTES(s.size, sizeof s.size), VF_INT3(size), VF_INT3(extent),
                     VF_BYTES(s.rows[0], sizeof s.rows[0]), VF_BYTES(s.rows[1], sizeof s.rows[1]),
                     VF_BYTES(s.rows[2], sizeof s.rows[2]), VF_BYTES(per_mm, sizeof per_mm),
                     VF_TYPED(shape->type, w->outside), VF_TICKET(job));
}

const vf_filter vf_filter_warp = {
    VF_FILTER_ABI,
    .name = "warp",
    .summary = "Resample an image through a displacement field",
    .details = "As in ITK and ANTs, a point of the output takes the input's value at that point "
               "plus its displacement, in LPS mm. The output lies on the field's grid or on that "
               "of a third input; then the field is interpolated linearly, and is zero beyond its "
               "border. A displacement that is not finite leads outside. Components are "
               "interpolated as they are, so vectors are not turned.",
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
    .flags = VF_EACH_COMPONENT | VF_ON_SECOND_GRID,
    .plan = plan,
    .run = run,
};
