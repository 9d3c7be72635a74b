/* What doses and parametric maps share: one file with a frame of grey values for each slice. */
#ifndef VF_IO_DICOM_GREY_FRAMES_H
#define VF_IO_DICOM_GREY_FRAMES_H

#include "io/formats/dicom/write/object.h"

/* As dicom_object_check, and refuses components and more pixels than a file holds. */
vf_status dicom_grey_frames_check(const vf_write_request *request, size_t sample_bytes,
                                  vf_error **err);

/* Frames follow each other along their normal, so those of a left-handed grid run backwards. */
int64_t dicom_slice_of_frame(const vf_grid *grid, int64_t frame);

/* Sets the size, the samples and their bits. */
void dicom_grey_frames_describe(const vf_grid *grid, size_t sample_bytes, dicom_item *dataset);

void dicom_set_position(const vf_grid *grid, int64_t frame, dicom_item *item);
void dicom_set_orientation(const vf_grid *grid, dicom_item *item);

/* Pixel Spacing and Slice Thickness. */
void dicom_set_measures(const vf_grid *grid, dicom_item *item);

#endif
