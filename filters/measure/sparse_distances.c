#include "filters/measure/sparse_distances.h"

#include "core/base/parallel.h"
#include "filters/measure/nearest_point.h"

#include <string.h>

/* List 2 * slot + side holds the offsets of that slot's surface voxels within that volume. */
struct lists {
    const vf_grid *grid;
    const vf_label_index *surfaces;
    const bool *wanted;
    const char *voxels;
    int64_t *bounds; /* once filled, list i reaches from bounds[i] to bounds[i + 1] */
    uint32_t *offsets;
    float *distances;
};

/* Counts a volume's voxels into the bound after their list's end, or with `offsets` files them. */
static void sort_volume(void *user, size_t side)
{
    const struct lists *l = user;
    vf_type type = vf_image_shape(l->surfaces->image)->type;
    size_t size = vf_type_size(type), count = (size_t)vf_grid_voxels(l->grid);
    const char *volume = l->voxels + side * count * size;
    size_t per_word = sizeof(uint64_t) / size;
    for (size_t start = 0; start < count; start += per_word) {
        uint64_t word = 1;
        if (start + per_word <= count)
            memcpy(&word, volume + start * size, sizeof word);
        for (size_t at = start; word && at < MIN(start + per_word, count); at++) {
            int64_t label = (int64_t)vf_type_load(type, volume, at);
            int64_t slot = label - l->surfaces->first;
            if (label == 0 || !l->wanted[slot])
                continue;
            int64_t *end = l->bounds + 2 * slot + side + 1;
            if (l->offsets)
                l->offsets[(*end)++] = (uint32_t)at;
            else
                end[1]++;
        }
    }
}

static vf_point point_at(const vf_grid *grid, uint32_t offset)
{
    uint32_t width = (uint32_t)grid->size[0], height = (uint32_t)grid->size[1];
    uint32_t row = offset / width;
    return (vf_point){ { (int32_t)(offset % width), (int32_t)(row % height),
                         (int32_t)(row / height) } };
}

static vf_status measure_list(void *user, size_t list, vf_error **err)
{
    const struct lists *l = user;
    const int64_t *own = l->bounds + list, *other = l->bounds + (list ^ 1);
    if (own[0] == own[1])
        return VF_OK;
    size_t count = (size_t)(other[1] - other[0]);
    g_autofree vf_point *points = g_try_new(vf_point, count + 1);
    if (!points)
        return vf_fail(err, VF_ENOMEM, "not enough memory for a surface of %zu voxels", count);
    for (size_t i = 0; i < count; i++)
        points[i] = point_at(l->grid, l->offsets[other[0] + (int64_t)i]);
    vf_point_tree tree = vf_point_tree_make(points, count, l->grid->spacing);

    float *distances = l->distances + (int64_t)(list % 2) * vf_grid_voxels(l->grid);
    for (int64_t i = own[0]; i < own[1]; i++) {
        vf_point from = point_at(l->grid, l->offsets[i]);
        distances[l->offsets[i]] = (float)vf_point_tree_distance(&tree, &from);
    }
    return VF_OK;
}

vf_status vf_sparse_distances(vf_job *job, const vf_grid *grid, const vf_label_index *surfaces,
                              const bool *wanted, vf_image *distances)
{
    vf_error **err = vf_job_error(job);
    struct lists l = { grid, surfaces, wanted };
    int64_t list_count = 2 * surfaces->slots;
    vf_buffer *bounds = vf_job_zeros(job, (list_count + 2) * sizeof *l.bounds);
    VF_TRY(vf_image_read(surfaces->image, (const void **)&l.voxels, err));
    VF_TRY(vf_image_write(distances, (void **)&l.distances, err));
    VF_TRY(vf_job_write(job, bounds, (void **)&l.bounds));

    vf_parallel_for(2, sort_volume, &l);
    for (int64_t i = 2; i < list_count + 2; i++)
        l.bounds[i] += l.bounds[i - 1];
    vf_buffer *offsets = vf_job_scratch(job, (l.bounds[list_count + 1] + 1) * sizeof *l.offsets);
    VF_TRY(vf_job_write(job, offsets, (void **)&l.offsets));
    vf_parallel_for(2, sort_volume, &l);

    VF_TRY(vf_parallel_try((size_t)list_count, measure_list, &l, err));
    vf_job_discard(job, offsets);
    vf_job_discard(job, bounds);
    return VF_OK;
}
