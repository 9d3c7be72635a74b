/* How a header of NRRD or MetaImage names the files that hold its voxels. */
#ifndef VF_IO_DATA_FILE_NAMES_H
#define VF_IO_DATA_FILE_NAMES_H

#include "io/common/text_header.h"

/*
 * Adds the paths that a field names: one file; "LIST", for a file on each remaining line; or a
 * pattern and numbers such as "slice%03d.raw 1 80 1". Paths are relative to the header.
 */
vf_status vf_data_file_paths(vf_text_header *header, const char *name, GPtrArray *paths,
                             vf_error **err);

/* Where a .mhd or .nhdr puts its voxels: not over those of the other kind. Free it with g_free. */
char *vf_data_file_path(const char *header_path, const char *extension);

/* How a header names the data file beside it. Fails for names that readers take for a pattern. */
vf_status vf_data_file_name(const char *data_path, char **name, vf_error **err);

#endif
