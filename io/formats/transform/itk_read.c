#include "io/formats/transform/itk_read.h"

#include "core/base/affine.h"
#include "io/formats/transform/itk_linear.h"

#include <math.h>
#include <string.h>
#include <voxflow/transform.h>

/* The B-spline of ITK 3. Outside a composite, its bulk transform is the entry after it. */
#define OLD_BSPLINE "BSplineDeformableTransform"

/* Steps, with the images and landmarks that they point to. */
struct chain {
    GArray *steps;
    GPtrArray *images, *blocks;
};

static bool is_class(const vf_itk_entry *entry, const char *name)
{
    const char *own = entry->class_name;
    size_t prefix = g_str_has_prefix(own, VF_SLICER_INVERSE) ? strlen(VF_SLICER_INVERSE) : 0;
    return g_str_equal(own + prefix, name);
}

static vf_status no_grid(const vf_itk_entry *entry, vf_error **err)
{
    return vf_fail(err, VF_EFORMAT, "the fixed parameters of its %s are no grid",
                   entry->class_name);
}

/* Size, origin, spacing and direction. The oldest B-splines have no direction. */
static vf_status grid_of(const vf_itk_entry *entry, vf_grid *grid, vf_error **err)
{
    size_t dims = (size_t)entry->dims;
    bool has_direction = entry->fixed.count == dims * (dims + 3);
    if (!has_direction && !(is_class(entry, OLD_BSPLINE) && entry->fixed.count == 3 * dims))
        return no_grid(entry, err);
    const double *size = entry->fixed.values, *origin = size + dims, *spacing = origin + dims;
    vf_affine to_world = VF_IDENTITY;
    *grid = vf_grid_make(entry->dims, 1, 1, 1);
    for (size_t i = 0; i < dims; i++) {
        if (size[i] < 1 || size[i] > VF_MAX_AXIS_SIZE || size[i] != floor(size[i]))
            return no_grid(entry, err);
        grid->size[i] = (int64_t)size[i];
        to_world.m[i][3] = origin[i];
        for (size_t j = 0; j < dims; j++)
            to_world.m[i][j] = spacing[j] * (has_direction ? spacing[dims + i * dims + j] : i == j);
    }
    vf_grid_place(grid, &to_world);
    return VF_OK;
}

/* A field has its components side by side, and a B-spline one whole component after another. */
static vf_status vectors_of(const vf_itk_entry *entry, vf_image **out, vf_error **err)
{
    bool is_field = vf_itk_is_field(entry);
    vf_shape shape = { .type = is_field ? VF_F32 : VF_F64, .components = entry->dims };
    VF_TRY(grid_of(entry, &shape.grid, err));
    if (vf_shape_validate(&shape, NULL) != VF_OK)
        return no_grid(entry, err);
    size_t dims = (size_t)entry->dims, voxels = (size_t)vf_grid_voxels(&shape.grid);
    if (entry->parameters.count != voxels * dims)
        return vf_fail(err, VF_EFORMAT, "its %s has %zu parameters, but its grid needs %zu",
                       entry->class_name, entry->parameters.count, voxels * dims);
    void *vectors = NULL;
    VF_TRY(vf_image_new(&shape, out, err));
    VF_TRY(vf_image_write(*out, &vectors, err));
    const double *values = entry->parameters.values;
    for (size_t i = 0; i < voxels * dims; i++) {
        if (is_field)
            ((float *)vectors)[i] = (float)values[i];
        else
            ((double *)vectors)[i] = values[i % dims * voxels + i / dims];
    }
    return VF_OK;
}

/* The parameters are the sources, and the fixed parameters the targets. */
static vf_status take_landmarks(const vf_itk_entry *entry, struct chain *chain,
                                vf_transform_step *step, vf_error **err)
{
    size_t dims = (size_t)entry->dims, numbers = entry->parameters.count, count = numbers / dims;
    if (numbers != entry->fixed.count || numbers % dims || !count || count > VF_MAX_LANDMARKS)
        return vf_fail(err, VF_EFORMAT, "its %s does not have up to %d pairs of landmarks",
                       entry->class_name, VF_MAX_LANDMARKS);
    double *sources = g_new0(double, 6 * count), *targets = sources + 3 * count;
    g_ptr_array_add(chain->blocks, sources);
    for (size_t i = 0; i < numbers; i++) {
        sources[i / dims * 3 + i % dims] = entry->parameters.values[i];
        targets[i / dims * 3 + i % dims] = entry->fixed.values[i];
    }
    step->kind = VF_STEP_THIN_PLATE;
    step->landmarks = count;
    step->sources = sources;
    step->targets = targets;
    return VF_OK;
}

static vf_status check_numbers(const vf_itk_entry *entry, vf_error **err)
{
    /* A field's displacement that is not finite leads outside. */
    if (!vf_itk_is_field(entry))
        VF_TRY(vf_number_list_check_finite(&entry->parameters, err));
    return vf_number_list_check_finite(&entry->fixed, err);
}

static vf_status add_step(const vf_itk_entry *entry, const vf_itk_entry *bulk, struct chain *chain,
                          vf_error **err)
{
    VF_TRY(check_numbers(entry, err));
    vf_transform_step step = { .inverted = g_str_has_prefix(entry->class_name, VF_SLICER_INVERSE) };
    if (vf_itk_is_field(entry) || is_class(entry, VF_ITK_BSPLINE) || is_class(entry, OLD_BSPLINE)) {
        VF_AUTO(vf_image) vectors = NULL;
        VF_TRY(vectors_of(entry, &vectors, err));
        step.kind = vf_itk_is_field(entry) ? VF_STEP_FIELD : VF_STEP_BSPLINE;
        step.vectors = vectors;
        g_ptr_array_add(chain->images, VF_MOVE(vectors));
    } else if (is_class(entry, VF_ITK_THIN_PLATE)) {
        VF_TRY(take_landmarks(entry, chain, &step, err));
    } else {
        VF_TRY(vf_itk_linear_affine(entry, &step.affine, err));
    }
    if (bulk) {
        VF_TRY(check_numbers(bulk, err));
        VF_TRY(vf_itk_linear_affine(bulk, &step.affine, err));
        if (!vf_affine_has_inverse(&step.affine))
            return vf_fail(err, VF_EFORMAT, "the bulk transform of its B-spline is singular");
    }
    g_array_append_val(chain->steps, step);
    return VF_OK;
}

/* A field that acts first lies on the fixed image. */
static vf_status add_chain(int dims, const GArray *steps, GPtrArray *transforms, vf_error **err)
{
    VF_AUTO(vf_transform) bare = NULL;
    VF_TRY(vf_transform_new(dims, (const vf_transform_step *)steps->data, steps->len, &bare, err));
    for (size_t i = 0; i < 12 * vf_transform_step_count(bare); i++)
        if (!isfinite(vf_transform_step_at(bare, i / 12)->affine.m[i % 12 / 4][i % 4]))
            return vf_fail(err, VF_EFORMAT,
                           "its parameters are too large to give a finite transform");
    const vf_transform_step *first = vf_transform_step_at(bare, 0);
    bool shows_grid = first->kind == VF_STEP_FIELD && !first->inverted;
    vf_transform *transform = NULL;
    VF_TRY(vf_transform_with_grid(bare, VF_FIXED,
                                  shows_grid ? &vf_image_shape(first->vectors)->grid : NULL, NULL,
                                  &transform, err));
    g_ptr_array_add(transforms, transform);
    return VF_OK;
}

/* The last of the parts acts first. */
static vf_status add_transform(const vf_itk_entry *parts, guint count, const vf_itk_entry *bulk,
                               GPtrArray *transforms, vf_error **err)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(vf_transform_step));
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)vf_image_unref);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
    struct chain chain = { steps, images, blocks };
    while (count > 0)
        VF_TRY(add_step(&parts[--count], bulk, &chain, err));
    return add_chain(parts->dims, steps, transforms, err);
}

vf_status vf_itk_transforms(const GArray *entries, GPtrArray *transforms, vf_error **err)
{
    const vf_itk_entry *list = (const vf_itk_entry *)entries->data;
    guint count = entries->len;
    if (count == 0)
        return vf_fail(err, VF_EFORMAT, "it holds no transform");
    for (guint i = 1; i < count; i++) {
        if (list[i].dims != list->dims)
            return vf_fail(err, VF_EFORMAT, "its transforms differ in their dimensions");
        if (vf_itk_is_composite(&list[i]))
            return vf_fail(err, VF_EFORMAT, "only its first transform may be a composite");
    }
    if (vf_itk_is_composite(list) && count == 1)
        return vf_fail(err, VF_EFORMAT,
                       "its composite has no parts; ITK keeps those only in .tfm and .h5");
    if (vf_itk_is_composite(list))
        return add_transform(list + 1, count - 1, NULL, transforms, err);
    if (count == 2 && is_class(list, OLD_BSPLINE) && !is_class(list + 1, OLD_BSPLINE))
        return add_transform(list, 1, list + 1, transforms, err);
    for (guint i = 0; i < count; i++)
        VF_TRY(add_transform(list + i, 1, NULL, transforms, err));
    return VF_OK;
}
