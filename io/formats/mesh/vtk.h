#ifndef VF_IO_MESH_VTK_H
#define VF_IO_MESH_VTK_H

#include "io/formats/mesh/mesh_format.h"

/* The `read` of vf_vtk_format. */
vf_status vf_vtk_read(vf_cursor *file, vf_cursor *title, vf_mesh **out, vf_error **err);

#endif
