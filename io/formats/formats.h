/* Picks the format for a path. */
#ifndef VF_IO_FORMATS_H
#define VF_IO_FORMATS_H

#include "io/common/format.h"

extern const vf_format_entry vf_nifti_format, vf_nrrd_format, vf_metaimage_format, vf_png_format,
    vf_jpeg_format, vf_slices_format, vf_slide_format, vf_tiff_format, vf_zarr_format,
    vf_dicom_format, vf_video_format, vf_igtl_format;

/* Ends with NULL. */
extern const vf_format_entry *const vf_formats[];

/* The entry that lists the path's extension or else claims the path; NULL if there is none. */
const vf_format_entry *vf_format_for(const char *path, bool writing);

/* A format that could say what the vectors of this image mean; NULL if there is none. */
const vf_format_entry *vf_format_stating_vectors(const vf_write_request *request);

/* The entry with its functions, from its module if it has one. */
vf_status vf_format_load(const vf_format_entry *listed, vf_format_entry *out, vf_error **err);

/* These call the functions of the format that takes the request's path. */
vf_status vf_format_check_write(const vf_write_request *request, vf_error **err);
vf_status vf_format_create(const vf_write_request *request, vf_sink *sink, vf_error **err);

/* Whether it names an OpenIGTLink peer, and so no file. */
bool vf_is_link_address(const char *path);

/* Whether a file that was opened as TIFF, with that outcome, is one for OpenSlide after all. */
bool vf_tiff_is_slide(const char *path, vf_status opened, const vf_source *source);

/* Whether the extension is one of PNG, JPEG or TIFF. */
bool vf_is_picture_name(const char *path);

/* Whether the file has DICOM's preamble and prefix. */
bool vf_has_dicom_prefix(const char *path);

/* Each format with its extensions, for messages. Free it with g_free. */
char *vf_formats_text(void);

#endif
