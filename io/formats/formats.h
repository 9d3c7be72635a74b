/* Picks the format for a path. */
#ifndef VF_IO_FORMATS_H
#define VF_IO_FORMATS_H

#include "io/formats/entries.h"

/* Ends with NULL. */
extern const vf_format_entry *const vf_formats[];

/* The entry that lists the path's extension or else claims the path; NULL if there is none. */
const vf_format_entry *vf_format_for(const char *path, bool writing);

/* A format that could say what the vectors of this image mean; NULL if there is none. */
const vf_format_entry *vf_format_stating_vectors(const vf_write_request *request);

/* These call the functions of the format that takes the request's path. */
vf_status vf_format_check_write(const vf_write_request *request, vf_error **err);
vf_status vf_format_create(const vf_write_request *request, vf_sink *sink, vf_error **err);

/* Whether it names an OpenIGTLink peer, and so no file. */
bool vf_is_link_address(const char *path);

/* Whether a file that was opened as TIFF, with that outcome, is one for OpenSlide after all. */
bool vf_tiff_is_slide(const char *path, vf_status opened, const vf_source *source);

/* Each format with its extensions, for messages. Free it with g_free. */
char *vf_formats_text(void);

#endif
