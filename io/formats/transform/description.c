#include "io/formats/transform/description.h"

#include "io/common/json_numbers.h"

static json_t *describe_grid(const char *image, const vf_grid *grid)
{
    json_t *size = json_array();
    for (int axis = 0; axis < grid->dims; axis++)
        json_array_append_new(size, json_integer(grid->size[axis]));
    return json_pack("{ss so so so so}", "image", image, "size", size, "spacing",
                     vf_json_numbers(grid->spacing, grid->dims), "origin",
                     vf_json_numbers(grid->origin, 3), "direction",
                     vf_json_numbers(grid->direction, 9));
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
            json_array_append_new(rows, vf_json_numbers(affine->m[row], 4));
        json_array_append_new(rows, vf_json_numbers((double[]){ 0, 0, 0, 1 }, 4));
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
