/* Making transforms, and joining and inverting their chains. */
#include "core/base/affine.h"
#include "core/base/axial.h"
#include "core/base/same_place.h"
#include "core/base/vector_convention.h"
#include "core/data/grid.h"
#include "core/data/thin_plate.h"

#include <glib.h>
#include <inttypes.h>

struct side {
    bool has_grid;
    vf_grid grid;
    vf_space space;
};

/* The landmarks of a thin-plate step are one counted block: sources, targets, weights. */
struct vf_transform {
    int dims;
    struct side sides[2];
    size_t count;
    vf_transform_step steps[];
};

static void hold_step(const vf_transform_step *step)
{
    if (step->vectors)
        vf_image_ref(step->vectors);
    if (step->inverse_vectors)
        vf_image_ref(step->inverse_vectors);
    if (step->sources)
        (void)g_atomic_rc_box_acquire((void *)step->sources);
}

static void clear_transform(void *data)
{
    vf_transform *t = data;
    for (size_t i = 0; i < t->count; i++) {
        vf_image_unref(t->steps[i].vectors);
        vf_image_unref(t->steps[i].inverse_vectors);
        if (t->steps[i].sources)
            g_atomic_rc_box_release((void *)t->steps[i].sources);
    }
}

vf_transform *vf_transform_ref(vf_transform *transform)
{
    return g_atomic_rc_box_acquire(transform);
}

void vf_transform_unref(vf_transform *transform)
{
    if (transform)
        g_atomic_rc_box_release_full(transform, clear_transform);
}

static vf_transform *allocate(int dims, size_t steps, struct side fixed, struct side moving)
{
    vf_transform *t = g_atomic_rc_box_alloc0(sizeof *t + steps * sizeof t->steps[0]);
    t->dims = dims;
    t->sides[VF_FIXED] = fixed;
    t->sides[VF_MOVING] = moving;
    return t;
}

static void append(vf_transform *t, const vf_transform_step *step)
{
    vf_transform_step *last = t->count ? &t->steps[t->count - 1] : NULL;
    if (last && last->kind == VF_STEP_AFFINE && step->kind == VF_STEP_AFFINE) {
        last->affine = vf_affine_then(&last->affine, &step->affine);
        return;
    }
    hold_step(step);
    t->steps[t->count++] = *step;
}

static vf_status finish(vf_transform **t, vf_transform **out, vf_error **err)
{
    if ((*t)->count > VF_MAX_TRANSFORM_STEPS)
        return vf_fail(err, VF_EDATA, "a transform has at most %d steps, not %zu",
                       VF_MAX_TRANSFORM_STEPS, (*t)->count);
    *out = VF_MOVE(*t);
    return VF_OK;
}

static bool all_finite(const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i]))
            return false;
    }
    return true;
}

static vf_status invert_affine(vf_affine *affine, vf_error **err)
{
    if (!vf_affine_has_inverse(affine))
        return vf_fail(err, VF_EDATA, "the transform has no inverse, since its matrix is singular");
    *affine = vf_affine_invert(affine);
    return VF_OK;
}

static vf_status check_affine(const vf_affine *affine, int dims, vf_error **err)
{
    const double(*m)[4] = affine->m;
    if (!all_finite(m[0], 4) || !all_finite(m[1], 4) || !all_finite(m[2], 4))
        return vf_fail(err, VF_EDATA, "the matrix of a transform must be finite");
    if (dims == 2 && (m[0][2] != 0 || m[1][2] != 0 || m[2][0] != 0 || m[2][1] != 0 ||
                      m[2][2] != 1 || m[2][3] != 0))
        return vf_fail(err, VF_EDATA, "the matrix of a 2D transform must leave z as it is");
    return VF_OK;
}

static vf_status append_affine(vf_transform *t, const vf_transform_step *given, vf_error **err)
{
    vf_transform_step step = { VF_STEP_AFFINE, .affine = given->affine };
    VF_TRY(check_affine(&step.affine, t->dims, err));
    if (given->inverted)
        VF_TRY(invert_affine(&step.affine, err));
    append(t, &step);
    return VF_OK;
}

static vf_status check_vectors(const vf_image *vectors, int dims, int64_t least, vf_error **err)
{
    if (!vectors)
        return vf_fail(err, VF_EUSAGE, "a field or B-spline step needs its vectors");
    const vf_shape *shape = vf_image_shape(vectors);
    const char *convention = vf_image_meta(vectors, VF_VECTORS_KEY);
    if (shape->components != dims)
        return vf_fail(err, VF_EDATA, "the vectors of a %dD transform have %d components, not %d",
                       dims, dims, shape->components);
    if (dims == 2 && (shape->grid.size[2] > 1 || !vf_is_axial(&shape->grid)))
        return vf_fail(err, VF_EDATA, "the vectors of a 2D transform must lie in one axial slice");
    if (convention && !g_str_equal(convention, "LPS"))
        return vf_fail(err, VF_EDATA, "the vectors' convention is '%s', not LPS mm", convention);
    for (int axis = 0; axis < dims; axis++) {
        if (shape->grid.size[axis] < least)
            return vf_fail(err, VF_EDATA, "a cubic B-spline needs 4 control points on each axis");
    }
    return VF_OK;
}

static vf_transform_step reversed_nonlinear(vf_transform_step step)
{
    vf_image *vectors = step.vectors;
    if (step.inverse_vectors) {
        step.vectors = step.inverse_vectors;
        step.inverse_vectors = vectors;
    } else {
        step.inverted = !step.inverted;
    }
    return step;
}

static vf_status append_vectors(vf_transform *t, const vf_transform_step *given, vf_error **err)
{
    bool is_field = given->kind == VF_STEP_FIELD;
    vf_transform_step step = { given->kind, .affine = VF_IDENTITY, .vectors = given->vectors,
                               .inverse_vectors = is_field ? given->inverse_vectors : NULL };
    VF_TRY(check_vectors(step.vectors, t->dims, is_field ? 1 : 4, err));
    if (!is_field && vf_affine_determinant(&given->affine) != 0) {
        VF_TRY(check_affine(&given->affine, t->dims, err));
        step.affine = given->affine;
    }
    if (step.inverse_vectors)
        VF_TRY(check_vectors(step.inverse_vectors, t->dims, 1, err));
    step = given->inverted ? reversed_nonlinear(step) : step;
    append(t, &step);
    return VF_OK;
}

static vf_status append_thin_plate(vf_transform *t, const vf_transform_step *given, vf_error **err)
{
    size_t n = 3 * given->landmarks;
    if (given->landmarks <= (size_t)t->dims || given->landmarks > VF_MAX_LANDMARKS)
        return vf_fail(err, VF_EDATA, "a thin-plate spline has %d to %d landmarks, not %zu",
                       t->dims + 1, VF_MAX_LANDMARKS, given->landmarks);
    if (!all_finite(given->sources, n) || !all_finite(given->targets, n))
        return vf_fail(err, VF_EDATA, "the landmarks of a thin-plate spline must be finite");
    double *block = g_atomic_rc_box_alloc(3 * n * sizeof *block);
    memcpy(block, given->sources, n * sizeof *block);
    memcpy(block + n, given->targets, n * sizeof *block);
    vf_transform_step step = {
        VF_STEP_THIN_PLATE, given->inverted,      .landmarks = given->landmarks,
        .sources = block,   .targets = block + n, .weights = block + 2 * n
    };
    vf_status status = vf_thin_plate_solve(&step, t->dims, &step.affine, block + 2 * n, err);
    if (status == VF_OK && !vf_affine_has_inverse(&step.affine))
        status = vf_fail(err, VF_EDATA, "the targets of a thin-plate spline flatten the image");
    if (status == VF_OK)
        append(t, &step);
    g_atomic_rc_box_release(block);
    return status;
}

vf_status vf_transform_new(int dims, const vf_transform_step *steps, size_t count,
                           vf_transform **out, vf_error **err)
{
    if (dims != 2 && dims != 3)
        return vf_fail(err, VF_EDATA, "a transform is 2D or 3D, not %dD", dims);
    VF_AUTO(vf_transform)
    t = allocate(dims, MIN(count, VF_MAX_TRANSFORM_STEPS) + 1, (struct side){ 0 },
                 (struct side){ 0 });
    for (size_t i = 0; i < count && t->count <= VF_MAX_TRANSFORM_STEPS; i++) {
        if (steps[i].kind == VF_STEP_AFFINE)
            VF_TRY(append_affine(t, &steps[i], err));
        else if (steps[i].kind == VF_STEP_FIELD || steps[i].kind == VF_STEP_BSPLINE)
            VF_TRY(append_vectors(t, &steps[i], err));
        else if (steps[i].kind == VF_STEP_THIN_PLATE)
            VF_TRY(append_thin_plate(t, &steps[i], err));
        else
            return vf_fail(err, VF_EUSAGE, "%d is no kind of step", (int)steps[i].kind);
    }
    if (count == 0)
        append(t, &(vf_transform_step){ VF_STEP_AFFINE, .affine = VF_IDENTITY });
    return finish(&t, out, err);
}

vf_status vf_transform_new_affine(int dims, const vf_affine *fixed_to_moving, vf_transform **out,
                                  vf_error **err)
{
    vf_transform_step step = { VF_STEP_AFFINE, .affine = *fixed_to_moving };
    return vf_transform_new(dims, &step, 1, out, err);
}

vf_status vf_transform_with_grid(const vf_transform *transform, vf_side side, const vf_grid *grid,
                                 const vf_space *space, vf_transform **out, vf_error **err)
{
    struct side sides[2] = { transform->sides[VF_FIXED], transform->sides[VF_MOVING] };
    sides[side] = (struct side){ .has_grid = grid != NULL };
    if (space)
        sides[side].space = *space;
    if (grid) {
        VF_TRY(vf_shape_validate(&(vf_shape){ *grid, VF_U8, 1 }, err));
        sides[side].grid = *grid;
    }
    *out = allocate(transform->dims, transform->count, sides[VF_FIXED], sides[VF_MOVING]);
    for (size_t i = 0; i < transform->count; i++)
        append(*out, &transform->steps[i]);
    return VF_OK;
}

int vf_transform_dims(const vf_transform *transform)
{
    return transform->dims;
}

size_t vf_transform_step_count(const vf_transform *transform)
{
    return transform->count;
}

const vf_transform_step *vf_transform_step_at(const vf_transform *transform, size_t index)
{
    return index < transform->count ? &transform->steps[index] : NULL;
}

const vf_affine *vf_transform_affine(const vf_transform *transform)
{
    bool is_affine = transform->count == 1 && transform->steps[0].kind == VF_STEP_AFFINE;
    return is_affine ? &transform->steps[0].affine : NULL;
}

const vf_grid *vf_transform_grid(const vf_transform *transform, vf_side side)
{
    return transform->sides[side].has_grid ? &transform->sides[side].grid : NULL;
}

const vf_space *vf_transform_space(const vf_transform *transform, vf_side side)
{
    return &transform->sides[side].space;
}

char *vf_transform_text(const vf_transform *transform)
{
    static const char *const names[] = { "affine", "field", "B-spline", "thin-plate spline" };
    GString *text = g_string_new(transform->dims == 2 ? "2D, " : "3D, ");
    for (size_t i = 0; i < transform->count; i++) {
        const vf_transform_step *step = &transform->steps[i];
        g_string_append_printf(text, "%s%s%s", i ? " then " : "", step->inverted ? "inverted " : "",
                               names[step->kind]);
        for (int axis = 0; step->vectors && axis < transform->dims; axis++)
            g_string_append_printf(text, "%c%" PRId64, axis ? 'x' : ' ',
                                   vf_image_shape(step->vectors)->grid.size[axis]);
    }
    return g_string_free(text, FALSE);
}

/* What the grids say is wrong with moving by `first` and then by `second`, or NULL. */
static const char *fault_of_order(const vf_transform *first, const vf_transform *second)
{
    const vf_grid *start = vf_transform_grid(first, VF_MOVING);
    const vf_grid *reached = vf_transform_grid(first, VF_FIXED);
    const vf_grid *needed = vf_transform_grid(second, VF_MOVING);
    const vf_grid *end = vf_transform_grid(second, VF_FIXED);
    if (!reached || !needed || vf_grids_fill_same_box(reached, needed))
        return NULL;
    if (vf_grids_fill_same_box(end, start))
        return "the second leads to the grid where the first starts: swap them";
    if (vf_grids_fill_same_box(reached, end))
        return "both lead to the same grid: invert the second";
    if (vf_grids_fill_same_box(start, needed))
        return "both start from the same grid: invert the first";
    return NULL;
}

vf_status vf_transform_then(const vf_transform *first, const vf_transform *second,
                            vf_transform **out, vf_error **err)
{
    if (first->dims != second->dims)
        return vf_fail(err, VF_EDATA, "a %dD transform cannot follow a %dD one", second->dims,
                       first->dims);
    const char *fault = fault_of_order(first, second);
    if (fault)
        return vf_fail(err, VF_EDATA, "the transforms do not follow each other; %s", fault);
    VF_AUTO(vf_transform)
    t = allocate(first->dims, first->count + second->count, second->sides[VF_FIXED],
                 first->sides[VF_MOVING]);
    for (size_t i = 0; i < second->count; i++)
        append(t, &second->steps[i]);
    for (size_t i = 0; i < first->count; i++)
        append(t, &first->steps[i]);
    return finish(&t, out, err);
}

vf_status vf_transform_invert(const vf_transform *transform, vf_transform **out, vf_error **err)
{
    VF_AUTO(vf_transform)
    t = allocate(transform->dims, transform->count, transform->sides[VF_MOVING],
                 transform->sides[VF_FIXED]);
    for (size_t i = transform->count; i-- > 0;) {
        vf_transform_step step = transform->steps[i];
        if (step.kind == VF_STEP_AFFINE)
            VF_TRY(invert_affine(&step.affine, err));
        else
            step = reversed_nonlinear(step);
        append(t, &step);
    }
    return finish(&t, out, err);
}
