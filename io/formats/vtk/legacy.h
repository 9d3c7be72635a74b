/* Images in VTK's legacy format, whose extension meshes have too. */
#ifndef VF_IO_VTK_LEGACY_H
#define VF_IO_VTK_LEGACY_H

#include <stdbool.h>

/* Whether the file says that it holds STRUCTURED_POINTS. */
bool vf_is_vtk_image(const char *path);

#endif
