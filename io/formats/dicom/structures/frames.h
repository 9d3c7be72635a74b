/* Where the frames of a segmentation lie. */
#ifndef VF_IO_DICOM_FRAMES_H
#define VF_IO_DICOM_FRAMES_H

#include "io/formats/dicom/structures/contents.h"
#include "io/formats/dicom/structures/thickness.h"

typedef struct dicom_frame {
    dicom_slice slice; /* a copy, which is given a place if it had none */
    int64_t label;     /* 0 in a label map, and if it is not to be read */
    dicom_span span;
} dicom_frame;

typedef struct dicom_frames {
    dicom_frame *at; /* in order of label */
    size_t count;
    vf_grid grid;   /* their own, which covers them all */
    bool is_placed; /* else the places only stand in for none */
} dicom_frames;

/* `planes` are those of the scan, or NULL. Clear the frames, also after a failure. */
vf_status dicom_frames_read(const dicom_contents *contents, const dicom_planes *planes,
                            dicom_frames *frames, vf_error **err);
void dicom_frames_clear(dicom_frames *frames);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(dicom_frames, dicom_frames_clear)

/* Makes each frame as thick as its slice, and returns true, if they all lie on those slices. */
bool dicom_frames_fit_slices(dicom_frames *frames, const dicom_slicing *slicing);

/* Whether each of their pixels is one voxel of the grid, or would be if the grid went on. */
bool dicom_frames_match(const dicom_frames *frames, const vf_grid *grid);

/* Whether no frame reaches beyond the grid. */
bool dicom_frames_lie_within(const dicom_frames *frames, const vf_grid *grid);

/* Takes the index of a voxel to a column, a row, and mm along the frame's normal. */
vf_affine dicom_grid_to_frame(const vf_grid *grid, const dicom_slice *slice);

#endif
