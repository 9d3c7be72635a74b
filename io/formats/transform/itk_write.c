#include "io/formats/transform/itk_write.h"

#include "core/base/affine.h"

static vf_status add_affine(GArray *entries, int dims, const vf_affine *affine, vf_error **err)
{
    vf_itk_entry *entry = vf_itk_entries_add(entries, "AffineTransform", dims);
    for (int row = 0; row < dims; row++)
        VF_TRY(vf_number_list_append(&entry->parameters, affine->m[row], (size_t)dims, err));
    for (int row = 0; row < dims; row++)
        VF_TRY(vf_number_list_append(&entry->parameters, &affine->m[row][3], 1, err));
    return vf_number_list_append(&entry->fixed, (double[3]){ 0 }, (size_t)dims, err);
}

static vf_itk_entry *add_class(GArray *entries, int dims, const vf_transform_step *step,
                               const char *name)
{
    g_autofree char *whole = g_strconcat(step->inverted ? VF_SLICER_INVERSE : "", name, NULL);
    return vf_itk_entries_add(entries, whole, dims);
}

static vf_status put_grid(vf_itk_entry *entry, const vf_grid *grid, vf_error **err)
{
    size_t dims = (size_t)entry->dims;
    double size[3] = { (double)grid->size[0], (double)grid->size[1], (double)grid->size[2] };
    VF_TRY(vf_number_list_append(&entry->fixed, size, dims, err));
    VF_TRY(vf_number_list_append(&entry->fixed, grid->origin, dims, err));
    VF_TRY(vf_number_list_append(&entry->fixed, grid->spacing, dims, err));
    for (size_t row = 0; row < dims; row++)
        VF_TRY(vf_number_list_append(&entry->fixed, grid->direction + 3 * row, dims, err));
    return VF_OK;
}

static bool has_bulk(const vf_transform_step *step)
{
    for (int i = 0; i < 12 && step->kind == VF_STEP_BSPLINE; i++)
        if (step->affine.m[i / 4][i % 4] != (i / 4 == i % 4))
            return true;
    return false;
}

/* A field has its components side by side, and a B-spline one whole component after another. */
static vf_status add_vectors(GArray *entries, int dims, const vf_transform_step *step,
                             vf_error **err)
{
    bool is_field = step->kind == VF_STEP_FIELD, undoes_bulk = has_bulk(step);
    vf_itk_entry *entry = add_class(entries, dims, step, is_field ? VF_ITK_FIELD : VF_ITK_BSPLINE);
    const vf_shape *shape = vf_image_shape(step->vectors);
    size_t voxels = (size_t)vf_grid_voxels(&shape->grid), components = (size_t)dims;
    const void *vectors = NULL;
    VF_TRY(put_grid(entry, &shape->grid, err));
    VF_TRY(vf_image_read(step->vectors, &vectors, err));
    VF_TRY(vf_number_list_extend(&entry->parameters, voxels * components, err));
    vf_affine undo = vf_affine_invert(&step->affine);
    undo.m[0][3] = undo.m[1][3] = undo.m[2][3] = 0;
    for (size_t i = 0; i < voxels; i++) {
        double vector[3] = { 0 };
        for (size_t c = 0; c < components; c++)
            vector[c] = vf_type_load(shape->type, vectors, i * components + c);
        if (undoes_bulk)
            vf_affine_apply(&undo, vector, vector);
        for (size_t c = 0; c < components; c++)
            entry->parameters.values[is_field ? i * components + c : c * voxels + i] = vector[c];
    }
    return VF_OK;
}

/* Today's ITK has no bulk transform B, but B(x) + s(x) is the chain B(x + B⁻¹s(x)). */
static vf_status add_bulk_spline(GArray *entries, int dims, const vf_transform_step *step,
                                 vf_error **err)
{
    if (!step->inverted) {
        VF_TRY(add_affine(entries, dims, &step->affine, err));
        return add_vectors(entries, dims, step, err);
    }
    vf_affine undo = vf_affine_invert(&step->affine);
    VF_TRY(add_vectors(entries, dims, step, err));
    return add_affine(entries, dims, &undo, err);
}

static vf_status add_thin_plate(GArray *entries, int dims, const vf_transform_step *step,
                                vf_error **err)
{
    vf_itk_entry *entry = add_class(entries, dims, step, VF_ITK_THIN_PLATE);
    for (size_t i = 0; i < step->landmarks; i++) {
        VF_TRY(vf_number_list_append(&entry->parameters, step->sources + 3 * i, (size_t)dims, err));
        VF_TRY(vf_number_list_append(&entry->fixed, step->targets + 3 * i, (size_t)dims, err));
    }
    return VF_OK;
}

static vf_status add_step(GArray *entries, int dims, const vf_transform_step *step, vf_error **err)
{
    if (step->kind == VF_STEP_AFFINE)
        return add_affine(entries, dims, &step->affine, err);
    if (step->kind == VF_STEP_THIN_PLATE)
        return add_thin_plate(entries, dims, step, err);
    return (has_bulk(step) ? add_bulk_spline : add_vectors)(entries, dims, step, err);
}

vf_status vf_itk_entries_add_transform(GArray *entries, const vf_transform *transform,
                                       vf_error **err)
{
    int dims = vf_transform_dims(transform);
    size_t count = vf_transform_step_count(transform);
    if (count > 1 || has_bulk(vf_transform_step_at(transform, 0)))
        vf_itk_entries_add(entries, VF_ITK_COMPOSITE, dims);
    /* The last part of a composite acts first. */
    while (count > 0)
        VF_TRY(add_step(entries, dims, vf_transform_step_at(transform, --count), err));
    return VF_OK;
}
