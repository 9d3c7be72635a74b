/* Structures on a grid as runs of voxels, which take little memory until they are painted. */
#ifndef VF_IO_DICOM_PAINTING_H
#define VF_IO_DICOM_PAINTING_H

#include <glib.h>
#include <voxflow/image.h>

typedef struct dicom_run {
    int64_t start; /* counted through the whole grid */
    int32_t length, value;
} dicom_run;

/* What one slab or frame covers. */
typedef struct dicom_patch {
    int64_t label;
    int layer;
    dicom_run *runs;
    size_t count, room;
    bool lacks_memory; /* some runs are missing */
    bool is_cut;       /* part of it lies beyond the grid */
} dicom_patch;

void dicom_patch_add(dicom_patch *patch, int64_t start, int64_t length, int32_t value);

typedef struct dicom_painting {
    vf_shape shape;
    dicom_patch *patches; /* in order of label */
    size_t count;
} dicom_painting;

dicom_painting *dicom_painting_new(const vf_grid *grid, size_t patches);

/* Accepts NULL. */
void dicom_painting_free(dicom_painting *painting);
VF_DEFINE_AUTO(dicom_painting, dicom_painting_free)

/* Puts each label into the first layer where it overlaps no other, and counts the components. */
vf_status dicom_painting_stack(dicom_painting *painting, vf_error **err);

/* Fills an image of the painting's shape, whose type is uint8, uint16 or int32. */
void dicom_paint(const dicom_painting *painting, void *voxels);

#endif
