/* Meshes in files. The extension picks the format. */
#ifndef VF_IO_MESH_FILE_H
#define VF_IO_MESH_FILE_H

#include "io/common/format.h"

#include <voxflow/mesh.h>

bool vf_is_mesh_name(const char *path);

/* Before any work: whether a mesh can be written under that name in that way. */
vf_status vf_mesh_file_check_write(const char *path, vf_encoding encoding, vf_error **err);

/* The file appears whole or not at all. */
vf_status vf_mesh_file_write(const char *path, vf_encoding encoding, vf_mesh *mesh, vf_error **err);

/* Before any work: whether the file exists and is of a format that is read. */
vf_status vf_mesh_file_check_read(const char *path, vf_error **err);

/* The caller owns *out. */
vf_status vf_mesh_file_read(const char *path, vf_mesh **out, vf_error **err);

/* The object of `voxflow info --json`. The caller owns *out. */
vf_status vf_mesh_file_describe(const char *path, json_t **out, vf_error **err);

#endif
