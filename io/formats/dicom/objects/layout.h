/* Reads and checks how a file stores its pixels, and fetches the bytes of a frame. */
#ifndef VF_IO_DICOM_LAYOUT_H
#define VF_IO_DICOM_LAYOUT_H

#include "io/formats/dicom/objects/facts.h"

/* The tag that holds the integer or floating-point pixels, or 0. */
dicom_tag dicom_pixels_tag(dicom_item *dataset);

/* The layout must be cleared, also after a failure. */
vf_status dicom_layout_read(dicom_file *file, const char *path, dicom_layout *layout,
                            vf_error **err);
void dicom_layout_clear(dicom_layout *layout);

/* The size of a frame that is not compressed. */
size_t dicom_frame_bits(const dicom_layout *layout);

/* Copies `size` bytes from `skip` bytes into one of the layout's extents. */
vf_status dicom_read_extent(const char *path, const dicom_extent *extent, size_t skip, size_t size,
                            uint8_t *bytes, vf_error **err);

#endif
