#include "io/formats/transform/description.h"

static json_t *number_array(const double *values, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(array, json_real(values[i] == 0 ? 0 : values[i]));
    return array;
}

static json_t *describe_grid(const char *image, const vf_grid *grid)
{
    json_t *size = json_array();
    for (int axis = 0; axis < grid->dims; axis++)
        json_array_append_new(size, json_integer(grid->size[axis]));
    return json_pack("{ss so so so so}", "image", image, "size", size, "spacing",
                     number_array(grid->spacing, grid->dims), "origin",
                     number_array(grid->origin, 3), "direction", number_array(grid->direction, 9));
}

static const char *what_it_needs(const vf_transform_file *file)
{
    if (file->lacks_convention)
        return "convention=fsl, ras or lps";
    if (file->in_fsl_coordinates[VF_FIXED])
        return "the moving and the fixed image";
    return file->in_fsl_coordinates[VF_MOVING] ? "the moving image" : NULL;
}

json_t *vf_transform_file_describe(const vf_transform_file *file)
{
    const vf_transform *transform = file->transforms->pdata[0];
    g_autofree char *text = vf_transform_text(transform);
    const char *needs = what_it_needs(file);
    json_t *object =
        json_pack("{ss ss ss*}", "format", file->format, "transform", text, "needs", needs);
    if (file->transforms->len > 1)
        json_object_set_new(object, "frames", json_integer(file->transforms->len));
    const vf_affine *affine = vf_transform_affine(transform);
    if (affine && !needs) {
        json_t *rows = json_array();
        for (int row = 0; row < 3; row++)
            json_array_append_new(rows, number_array(affine->m[row], 4));
        json_array_append_new(rows, number_array((double[]){ 0, 0, 0, 1 }, 4));
        json_object_set_new(object, "matrix", rows);
    }
    json_auto_t *grids = json_array();
    for (vf_side side = VF_FIXED; side <= VF_MOVING; side++) {
        const vf_grid *grid = vf_transform_grid(transform, side);
        if (grid)
            json_array_append_new(grids,
                                  describe_grid(side == VF_FIXED ? "fixed" : "moving", grid));
    }
    if (json_array_size(grids) > 0)
        json_object_set(object, "grids", grids);
    return object;
}
