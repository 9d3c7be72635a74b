/* The files of the OME-NGFF 0.4 image that we write: its metadata, and the names of its chunks. */
#ifndef VF_IO_ZARR_LAYOUT_H
#define VF_IO_ZARR_LAYOUT_H

#include "io/files/output_file.h"
#include "io/formats/zarr/codecs.h"
#include "io/formats/zarr/pyramid.h"

/* The name of every image that we write. */
#define ZARR_IMAGE_NAME "image"

typedef struct zarr_layout {
    char *path;
    vf_output_file *folder; /* where the files go */
    vf_shape shape;
    bool votes; /* a coarser voxel is the commonest of those that it covers, not their mean */
    vf_frames frames;
    zarr_compressor compressor;
    GArray *tiers;
    json_t *notes;           /* see io/common/notes.h; may be NULL */
    vf_label_set *label_set; /* may be NULL */
} zarr_layout;

typedef struct zarr_chunk_id {
    int64_t level, frame, component, place[3];
} zarr_chunk_id;

static inline const zarr_tier *zarr_tier_at(const zarr_layout *layout, int64_t level)
{
    return &g_array_index(layout->tiers, zarr_tier, level);
}

vf_status zarr_write_metadata(const zarr_layout *layout, vf_error **err);

/* Several threads may call it at once. */
vf_status zarr_write_chunk_file(const zarr_layout *layout, const zarr_chunk_id *id,
                                const void *bytes, size_t count, vf_error **err);

#endif
