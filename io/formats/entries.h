/* The entries of the formats, and what can be told of them one by one. */
#ifndef VF_IO_FORMATS_ENTRIES_H
#define VF_IO_FORMATS_ENTRIES_H

#include "io/common/format.h"

extern const vf_format_entry vf_nifti_format, vf_nrrd_format, vf_metaimage_format, vf_png_format,
    vf_jpeg_format, vf_slices_format, vf_slide_format, vf_tiff_format, vf_zarr_format,
    vf_dicom_format, vf_video_format, vf_uff_format, vf_igtl_format;
extern const vf_format_entry vf_bmp_format, vf_mgh_format, vf_mrc_format, vf_npy_format,
    vf_vti_format, vf_vtk_image_format, vf_zipped_zarr_format;
extern const vf_format_entry vf_dicom_structures_format;
extern const vf_format_entry vf_dicom_dose_format, vf_dicom_map_format;

bool vf_format_lists_extension(const vf_format_entry *format, const char *path);

/* PNG, JPEG, BMP or TIFF, by the extension; NULL for any other. */
const vf_format_entry *vf_picture_format_for(const char *path);

/* The entry with its functions, from its module if it has one. */
vf_status vf_format_load(const vf_format_entry *listed, vf_format_entry *out, vf_error **err);

/* Whether the file has DICOM's preamble and prefix, also inside gzip. */
bool vf_has_dicom_prefix(const char *path);

#endif
