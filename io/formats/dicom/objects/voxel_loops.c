#include "io/formats/dicom/objects/voxel_loops.h"

#include "core/base/parallel.h"

#include <glib.h>
#include <math.h>

enum { PART = 1 << 20 };

struct search {
    vf_type type;
    const void *voxels;
    size_t count;
    dicom_range *ranges;
};

static void search_part(void *user, size_t part)
{
    const struct search *search = user;
    const void *voxels = search->voxels;
    size_t first = part * PART, end = MIN(first + PART, search->count);
    while (first + 1 < end && isnan(vf_type_load(search->type, voxels, first)))
        first++;
#define SEARCH(voxel)                                                                              \
    {                                                                                              \
        voxel low = ((const voxel *)voxels)[first];                                                \
        voxel high = low;                                                                          \
        for (size_t i = first; i < end; i++) {                                                     \
            low = MIN(((const voxel *)voxels)[i], low);                                            \
            high = MAX(((const voxel *)voxels)[i], high);                                          \
        }                                                                                          \
        search->ranges[part] = (dicom_range){ (double)low, (double)high };                         \
    }
    FOR_VOXEL_TYPE(search->type, SEARCH)
}

dicom_range dicom_voxel_range(vf_type type, const void *voxels, size_t count)
{
    const size_t parts = vf_parts(count, PART);
    g_autofree dicom_range *ranges = g_new(dicom_range, parts);
    vf_parallel_for(parts, search_part, &(struct search){ type, voxels, count, ranges });
    dicom_range all = { NAN, NAN };
    for (size_t i = 0; i < parts; i++)
        all = (dicom_range){ fmin(all.low, ranges[i].low), fmax(all.high, ranges[i].high) };
    return all;
}
