#ifndef VF_CORE_GRID_H
#define VF_CORE_GRID_H

#include <voxflow/image.h>

/* Size, spacing, origin and direction on one line. Free it with g_free. */
char *vf_grid_text(const vf_grid *grid);

/* Such as "181x217x181 uint8". Free it with g_free. */
char *vf_shape_text(const vf_shape *shape);

bool vf_shape_equal(const vf_shape *a, const vf_shape *b);

#endif
