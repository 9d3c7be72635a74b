/* Meshes in files. The extension picks the format. */
#ifndef VF_IO_MESH_FILE_H
#define VF_IO_MESH_FILE_H

#include "io/common/kind_files.h"

#include <voxflow/mesh.h>

extern const vf_kind_files vf_mesh_files;

/* The caller owns *out. */
vf_status vf_mesh_file_read(const char *path, vf_mesh **out, vf_error **err);

#endif
