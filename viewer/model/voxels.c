#include "viewer/model/voxels.h"

#include "core/base/parallel.h"
#include "core/data/grid.h"

#include <glib.h>
#include <string.h>

static const double most_texture_bytes = 1 << 30;
static const int64_t most_band_bytes = 64 << 20;

vf_status vf_voxels_hold(vf_voxels *voxels, vf_image *image, vf_sharing *sharing, vf_error **err)
{
    *voxels = (vf_voxels){ vf_image_ref(image) };
    if (sharing && vf_sharing_has(sharing, image))
        voxels->on_device = sharing;
    return voxels->on_device ? VF_OK : vf_image_read(image, &voxels->on_host, err);
}

void vf_voxels_clear(vf_voxels *voxels)
{
    vf_image_unref(voxels->image);
    *voxels = (vf_voxels){ 0 };
}

bool vf_voxels_peek(const vf_voxels *voxels, int64_t first, int64_t length, int64_t pitch,
                    int64_t count, void *out)
{
    size_t unit = vf_voxel_bytes(vf_image_shape(voxels->image));
    const void *on_host = voxels->on_host;
    if (!on_host && vf_sharing_read(voxels->on_device, voxels->image, first * unit, length * unit,
                                    pitch * unit, count, out))
        return true;
    if (!on_host && vf_image_read(voxels->image, &on_host, NULL) != VF_OK)
        return false;
    for (int64_t run = 0; run < count; run++)
        memcpy((char *)out + run * length * unit,
               (const char *)on_host + (first + run * pitch) * unit, length * unit);
    return true;
}

int vf_load_drawn(const vf_shape *shape, const void *voxel, double values[4])
{
    int count = MIN(shape->components, 4), left = count;
    bool skips_background = shape->labels && shape->components > 4;
    memset(values, 0, count * sizeof *values);
    for (int c = skips_background ? shape->components : count; c-- > 0 && left > 0;) {
        values[left - 1] = vf_type_load(shape->type, voxel, c);
        left -= !skips_background || values[left - 1] != 0;
    }
    return count;
}

static vf_shape texture_shape(const vf_shape *shape)
{
    vf_shape suited = *shape;
    suited.type = vf_type_size(shape->type) <= 2 ? shape->type : VF_F32;
    suited.components = shape->components <= 4 ? shape->components : shape->labels ? 4 : 1;
    return suited;
}

bool vf_shape_suits_textures(const vf_shape *shape)
{
    vf_shape suited = texture_shape(shape);
    return suited.type == shape->type && suited.components == shape->components;
}

static int64_t samples_along(const vf_excerpt *excerpt, int axis)
{
    return (excerpt->size[axis] + excerpt->step[axis] - 1) / excerpt->step[axis];
}

void vf_excerpt_fit(vf_excerpt *excerpt, const vf_shape *shape, const vf_display *display)
{
    vf_shape suited = texture_shape(shape);
    for (int axis = 0; axis < 3; axis++)
        excerpt->step[axis] =
            MAX(excerpt->step[axis], (excerpt->size[axis] - 1) / display->longest_side + 1);
    for (;;) {
        vec3 samples;
        for (int axis = 0; axis < 3; axis++)
            samples.at[axis] = (double)samples_along(excerpt, axis);
        if (samples.x * samples.y * samples.z * (double)vf_voxel_bytes(&suited) <
            most_texture_bytes)
            return;
        excerpt->step[vec3_longest_axis(samples)]++;
    }
}

/* Some rows of an excerpt, and the voxels that they come from. */
struct band {
    const vf_excerpt *excerpt;
    const vf_shape *from_shape, *to_shape;
    vf_region source;
    const char *from;
    char *to;
    int64_t first_row; /* counted through all slices */
};

/* The voxel in the middle of those that a sample stands for. */
static int64_t source_index(const vf_excerpt *excerpt, int axis, int64_t sample)
{
    int64_t step = excerpt->step[axis];
    return excerpt->start[axis] + MIN(sample * step + step / 2, excerpt->size[axis] - 1);
}

static void copy_row(void *user, size_t index)
{
    const struct band *band = user;
    const vf_shape *from = band->from_shape, *to = band->to_shape;
    const int64_t *start = band->source.start, *size = band->source.size;
    int64_t row = band->first_row + (int64_t)index,
            y = source_index(band->excerpt, 1, row % to->grid.size[1]) - start[1],
            z = source_index(band->excerpt, 2, row / to->grid.size[1]) - start[2];
    size_t from_unit = vf_voxel_bytes(from), to_unit = vf_voxel_bytes(to);
    const char *source = band->from + (z * size[1] + y) * size[0] * from_unit;
    char *target = band->to + row * to->grid.size[0] * to_unit;
    for (int64_t x = 0; x < to->grid.size[0]; x++, target += to_unit) {
        const char *voxel = source + (source_index(band->excerpt, 0, x) - start[0]) * from_unit;
        if (from->type == to->type && from->components == to->components) {
            memcpy(target, voxel, to_unit);
            continue;
        }
        double values[4];
        vf_load_drawn(from, voxel, values);
        for (int c = 0; c < to->components; c++)
            vf_type_store(to->type, target, c, values[c]);
    }
}

/* An image that is not in memory is read a few rows at a time. */
static vf_status copy_lazily(vf_image *image, struct band *band, vf_error **err)
{
    const vf_excerpt *excerpt = band->excerpt;
    const int64_t *size = band->to_shape->grid.size;
    int64_t row_bytes =
        excerpt->size[0] * excerpt->step[1] * (int64_t)vf_voxel_bytes(band->from_shape);
    for (int64_t rows; band->first_row < size[1] * size[2]; band->first_row += rows) {
        int64_t y = band->first_row % size[1], top = source_index(excerpt, 1, y);
        rows = MIN(most_band_bytes / row_bytes + 1, size[1] - y);
        band->source = (vf_region){
            { excerpt->start[0], top, source_index(excerpt, 2, band->first_row / size[1]) },
            { excerpt->size[0], source_index(excerpt, 1, y + rows - 1) + 1 - top, 1 },
        };
        VF_AUTO(vf_image) part = NULL;
        VF_TRY(vf_image_region(image, &band->source, &part, err));
        VF_TRY(vf_image_read(part, (const void **)&band->from, err));
        vf_parallel_for((size_t)rows, copy_row, band);
    }
    return VF_OK;
}

vf_status vf_voxels_excerpt(vf_image *image, const vf_excerpt *excerpt, vf_voxels *out,
                            vf_error **err)
{
    vf_shape shape = texture_shape(vf_image_shape(image));
    vec3 first;
    for (int axis = 0; axis < 3; axis++)
        first.at[axis] = (double)excerpt->start[axis] + (double)(excerpt->step[axis] - 1) / 2;
    first = vf_index_to_world(&shape.grid, first);
    for (int axis = 0; axis < 3; axis++) {
        shape.grid.origin[axis] = first.at[axis];
        shape.grid.size[axis] = samples_along(excerpt, axis);
        shape.grid.spacing[axis] *= (double)excerpt->step[axis];
    }
    VF_AUTO(vf_image) piece = NULL;
    struct band band = { excerpt, vf_image_shape(image), &shape,
                         vf_region_whole(vf_image_shape(image)) };
    VF_TRY(vf_image_new(&shape, &piece, err));
    VF_TRY(vf_image_write(piece, (void **)&band.to, err));
    if (vf_image_is_lazy(image)) {
        VF_TRY(copy_lazily(image, &band, err));
    } else {
        VF_TRY(vf_image_read(image, (const void **)&band.from, err));
        vf_parallel_for((size_t)(shape.grid.size[1] * shape.grid.size[2]), copy_row, &band);
    }
    return vf_voxels_hold(out, piece, NULL, err);
}
