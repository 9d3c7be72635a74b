#include "cli/trial/phantoms.h"

#include <glib.h>

/* Mesa's llvmpipe leaves a loop after 65,535 rounds. */
enum { ROD_LENGTH = 70000 };

typedef double value_fn(int x, int y, int z);

/* The first part is a U, whose arms meet only in its last rows. */
static const struct {
    int part, first[3], last[3];
} boxes[] = {
    { 1, { 20, 0, 0 }, { 35, 12, 6 } },  { 1, { 50, 2, 1 }, { 66, 12, 6 } },
    { 1, { 20, 13, 4 }, { 66, 15, 8 } }, { 2, { 0, 3, 2 }, { 12, 18, 8 } },
    { 3, { 39, 1, 0 }, { 45, 6, 3 } },   { 4, { 64, 18, 0 }, { 64, 18, 0 } },
};

double scan_at(int x, int y, int z)
{
    uint32_t index = (CLAMP(z, 0, DEPTH - 1) * HEIGHT + CLAMP(y, 0, HEIGHT - 1)) * WIDTH +
                     CLAMP(x, 0, WIDTH - 1);
    return (double)((index * index * 2654435761u >> 12) % 2001) - 1000;
}

int part_at(int x, int y, int z)
{
    for (size_t i = 0; i < G_N_ELEMENTS(boxes); i++) {
        const int *first = boxes[i].first, *last = boxes[i].last;
        if (x >= first[0] && x <= last[0] && y >= first[1] && y <= last[1] && z >= first[2] &&
            z <= last[2])
            return boxes[i].part;
    }
    return 0;
}

static double mask_at(int x, int y, int z)
{
    return part_at(x, y, z) != 0;
}

static double rod_at(int x G_GNUC_UNUSED, int y, int z G_GNUC_UNUSED)
{
    return y > 0;
}

static vf_status add(vf_pipeline *pipeline, const char *name, vf_grid grid, vf_type type,
                     value_fn *value, vf_error **err)
{
    VF_AUTO(vf_image) image = NULL;
    VF_TRY(vf_image_new(&(vf_shape){ grid, type, .components = 1 }, &image, err));
    void *voxels = NULL;
    VF_TRY(vf_image_write(image, &voxels, err));
    int width = (int)grid.size[0], height = (int)grid.size[1];
    for (int i = 0; i < vf_grid_voxels(&grid); i++)
        vf_type_store(type, voxels, i, value(i % width, i / width % height, i / width / height));
    return vf_pipeline_set_image(pipeline, name, image, err);
}

vf_status add_phantoms(vf_pipeline *pipeline, vf_error **err)
{
    vf_grid grid = vf_grid_make(3, WIDTH, HEIGHT, DEPTH), turned = vf_grid_make(3, 37, 9, 5);
    vf_grid_place(&turned, &(vf_affine){ { { 0.96, -0.28, 0, 5.3 },
                                           { 0.224, 0.768, -0.6, 3.1 },
                                           { 0.168, 0.576, 0.8, 0.2 } } });
    turned.spacing[0] = turned.spacing[1] = turned.spacing[2] = 0.55;
    VF_TRY(add(pipeline, "scan", grid, VF_I16, scan_at, err));
    VF_TRY(add(pipeline, "mask", grid, VF_U8, mask_at, err));
    VF_TRY(add(pipeline, "turned", turned, VF_U8, mask_at, err));
    return add(pipeline, "rod", vf_grid_make(2, 2, ROD_LENGTH, 1), VF_U8, rod_at, err);
}
