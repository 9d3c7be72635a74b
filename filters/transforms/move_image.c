#include "filters/transforms/move_image.h"

#include "core/base/axial.h"
#include "core/base/same_place.h"
#include "core/private/motion.h"
#include "filters/transforms/chain.h"
#include "filters/transforms/overlap.h"

struct state {
    vf_gather gather; /* first, since the gather skeleton takes the plan's state for one */
    vf_move move;
    vf_affine to_input; /* from where the transform leads, in mm, to indices of the input */
    bool cuts_input;    /* a tile finds out itself what it reads of the input */
    /* The frames of a stream share the rest for as long as they share the input `by`. */
    vf_value by;
    vf_transform *transform;
    vf_shifts shifts; /* of the whole output, unless that is made in tiles */
};

static void forget_transform(struct state *s)
{
    vf_value_clear(&s->by);
    g_clear_pointer(&s->transform, vf_transform_unref);
    g_clear_pointer(&s->shifts.vectors, vf_image_unref);
}

static void free_state(void *state)
{
    struct state *s = state;
    forget_transform(s);
    if (s->move.release)
        s->move.release(s->move.user);
    g_free(s);
}

/* A 2D transform knows nothing of heights, so it leads from one axial slice to any other. */
static vf_status find_way_to_input(vf_plan *plan, const vf_grid *out, int dims, vf_affine *to_input)
{
    const vf_grid *in = &vf_plan_input(plan, 0)->grid;
    vf_affine lift = VF_IDENTITY, to_index = vf_grid_world_to_index(in);
    if (dims == 2 && in->size[2] == 1 && out->size[2] == 1)
        lift.m[2][3] = in->origin[2] - out->origin[2];
    *to_input = vf_affine_then(&lift, &to_index);
    if (dims == 3 || (vf_is_axial(out) && (in->size[2] > 1 || vf_is_axial(in))))
        return VF_OK;
    return vf_fail(vf_plan_error(plan), VF_EDATA,
                   "a 2D transform or field moves along L and P, and so out of a slice that is not "
                   "axial; use a 3D one, or lay the slice flat with direction= of `read`");
}

/* From the output's indices to the input's, without what nonlinear steps add. */
static vf_affine affine_map(const vf_transform *t, const vf_grid *out, const vf_affine *to_input)
{
    vf_affine to_world = vf_grid_index_to_world(out), affine = vf_chain_affine_part(t);
    vf_affine moved = vf_affine_then(&to_world, &affine);
    return vf_affine_then(&moved, to_input);
}

static vf_status check_direction(vf_plan *plan, const vf_transform *t, const vf_shape *like)
{
    const vf_grid *in = &vf_plan_input(plan, 0)->grid;
    const vf_grid *fixed = vf_transform_grid(t, VF_FIXED),
                  *moving = vf_transform_grid(t, VF_MOVING);
    bool starts_at_end = moving && vf_grids_fill_same_box(in, fixed);
    bool ends_at_start = like && fixed && vf_grids_fill_same_box(&like->grid, moving) &&
                         !vf_grids_fill_same_box(&like->grid, fixed);
    if (vf_grids_fill_same_box(in, moving) || !(starts_at_end || ends_at_start))
        return VF_OK;
    return vf_fail(vf_plan_error(plan), VF_EDATA,
                   "the transform is the wrong way round: %s. To go back, add invert=true or drop "
                   "it; if the image has been moved already, use `resample`",
                   starts_at_end ? "the input lies on the grid that it leads to"
                                 : "`like` lies on the grid that it starts from");
}

/* Beyond its fixed grid, a field moves nothing. */
static vf_status check_that_field_reaches(vf_plan *plan, const vf_transform *t, const vf_grid *out)
{
    const vf_grid *fixed = vf_transform_grid(t, VF_FIXED);
    if (!fixed || vf_transform_step_at(t, 0)->kind == VF_STEP_AFFINE)
        return VF_OK;
    vf_grid wanted = *out;
    if (vf_transform_dims(t) == 2)
        wanted.origin[2] = fixed->origin[2];
    vf_affine to_field = vf_index_map(&wanted, fixed);
    if (vf_map_meets(&to_field, wanted.size, fixed->size))
        return VF_OK;
    g_autofree char *field_text = vf_grid_text(fixed), *out_text = vf_grid_text(out);
    return vf_fail(vf_plan_error(plan), VF_EDATA,
                   "the grids of the field and the output do not meet, so nothing would move; "
                   "`like` must be the fixed image of the registration\n  field:  %s\n  output: %s",
                   field_text, out_text);
}

/* The input's voxels that a position may read, beyond the one before it. */
static int64_t reach_of(const vf_plan *plan, vf_sampling sampling)
{
    bool is_cubic = sampling.interpolation == VF_INTERPOLATE_CUBIC;
    return is_cubic ? 2 + vf_spline_radius(vf_plan_input(plan, 0)->type) : 1;
}

static void declare_tiles(vf_plan *plan, const struct state *s)
{
    int64_t reach = reach_of(plan, s->move.sampling);
    vf_plan_mapped_halo(plan, &s->gather.map, (int64_t[]){ reach, reach, reach });
}

static vf_status update_transform(vf_job *job, const void *args, struct state *s)
{
    vf_value by = vf_job_input_value(job, s->move.by);
    if (vf_job_is_first_frame(job) || s->move.changes_by_frame || by.object != s->by.object)
        forget_transform(s);
    vf_value_set(&s->by, by);
    return s->transform ? VF_OK : s->move.find(job, args, s->move.user, &s->transform);
}

static vf_status inspect(vf_job *job, const void *args)
{
    vf_plan *plan = vf_job_plan(job);
    struct state *s = vf_plan_state(plan);
    vf_gather *gather = &s->gather;
    const vf_grid *in = &vf_plan_input(plan, 0)->grid;
    VF_TRY(update_transform(job, args, s));
    const vf_transform *t = s->transform;
    gather->map = affine_map(t, &gather->grid, &s->to_input);
    vf_snap_to_centres(&gather->map, gather->grid.size);
    gather->stays_inside =
        vf_transform_affine(t) && vf_map_stays_inside(&gather->map, gather->grid.size, in->size);
    declare_tiles(plan, s);
    vf_plan_motion(plan, vf_transform_affine(t));
    if (!vf_job_input(job, s->move.like) && vf_transform_grid(t, VF_FIXED))
        vf_plan_output_space(plan, vf_transform_space(t, VF_FIXED));

    /* A transform that was made for this very image needs no look, and so no wait. */
    bool meets = vf_transform_affine(t) || !vf_job_is_first_frame(job) ||
                 (vf_transform_grid(t, VF_MOVING) && !vf_job_input(job, s->move.by) &&
                  vf_grids_fill_same_box(vf_transform_grid(t, VF_MOVING), in) &&
                  vf_map_meets(&gather->map, gather->grid.size, in->size));
    if (!meets)
        VF_TRY(vf_chain_leads_inside(job, t, &gather->grid, &s->to_input, in->size, &meets));
    if (!meets)
        VF_TRY(vf_refuse_empty_gather(plan, s->move.remedy));
    return vf_gather_inspect(job, args);
}

static vf_status plan_gather(vf_plan *plan, struct state *s, const vf_transform *t,
                             const vf_grid *out)
{
    const vf_move *move = &s->move;
    if (!t)
        return vf_plan_gather(plan, out, NULL, move->sampling);
    VF_TRY(check_direction(plan, t, vf_plan_input(plan, move->like)));
    VF_TRY(find_way_to_input(plan, out, vf_transform_dims(t), &s->to_input));
    VF_TRY(check_that_field_reaches(plan, t, out));
    vf_affine map = affine_map(t, out, &s->to_input);
    if (vf_transform_affine(t))
        return vf_plan_affine_gather(plan, out, &map, move->sampling, move->remedy);
    const vf_shape *field = vf_plan_input(plan, move->by);
    double bytes = vf_chain_bytes(t, out) - (field ? (double)vf_shape_bytes(field) : 0);
    vf_plan_scratch(plan, bytes / (double)vf_shape_values(vf_plan_input(plan, 0)));
    return vf_plan_gather(plan, out, &map, move->sampling);
}

vf_status vf_plan_move(vf_plan *plan, const vf_move *move, const vf_transform *expected)
{
    struct state *s = g_new(struct state, 1);
    *s = (struct state){ .move = *move };
    const vf_shape *like = vf_plan_input(plan, move->like);
    const vf_grid *out = like ? &like->grid : NULL;
    if (!out && expected)
        out = vf_transform_grid(expected, VF_FIXED);
    if (!out && expected)
        out = &vf_plan_input(plan, 0)->grid;
    vf_status status = out ? plan_gather(plan, s, expected, out) : VF_OK;
    if (status != VF_OK || !out) {
        free_state(s);
        return status;
    }
    s->gather = *(vf_gather *)vf_plan_state(plan);
    vf_plan_set_state(plan, s, free_state);
    vf_plan_inspection(plan, inspect);
    declare_tiles(plan, s);
    s->cuts_input = !expected || !vf_transform_affine(expected) || move->changes_by_frame;
    if (s->cuts_input)
        vf_plan_own_regions(plan);
    return VF_OK;
}

static vf_status find_shifts(vf_job *job, const struct state *s, vf_shifts *out)
{
    vf_region box = vf_output_box(job);
    VF_TRY(vf_chain_shifts(job, s->transform, &s->gather.grid, &box, vf_job_is_tiled(job), out));
    *out = vf_shifts_then(out, &s->to_input);
    return VF_OK;
}

static vf_status gather(vf_job *job, const vf_shifts *shifts)
{
    double to_voxels[9];
    for (int i = 0; i < 9; i++)
        to_voxels[i] = shifts->per_vector.m[i / 3][i % 3];
    return shifts->vectors ? vf_run_field_gather(job, shifts->vectors, to_voxels)
                           : vf_run_affine_gather(job, NULL);
}

static vf_status run_tile(vf_job *job, const struct state *s)
{
    /* The gather takes a row that is shorter than a vector in a way of its own. */
    enum { LEAST_SIDE = 16 };
    vf_shifts shifts;
    int64_t low[3], high[3];
    VF_TRY(find_shifts(job, s, &shifts));
    if (!s->cuts_input)
        return gather(job, &shifts);
    vf_shifts as_floats = shifts;
    VF_TRY(vf_shifts_bounds(job, &as_floats, low, high));
    /* The bounds are float32, and may be a voxel short. */
    vf_region needed =
        vf_region_around(low, high, reach_of(vf_job_plan(job), s->move.sampling) + 1, LEAST_SIDE,
                         vf_image_shape(vf_job_input(job, 0))->grid.size);
    VF_TRY(vf_job_cut_input(job, &needed));
    return gather(job, &shifts);
}

vf_status vf_run_move(vf_job *job, const void *args G_GNUC_UNUSED)
{
    struct state *s = vf_plan_state(vf_job_plan(job));
    if (vf_job_is_tiled(job))
        return run_tile(job, s);
    if (!s->shifts.vectors) {
        VF_TRY(find_shifts(job, s, &s->shifts));
        if (s->shifts.vectors)
            vf_image_ref(s->shifts.vectors);
    }
    vf_status status = gather(job, &s->shifts);
    if (vf_job_frame(job) + 1 >= vf_plan_frames(vf_job_plan(job)).count)
        forget_transform(s);
    return status;
}
