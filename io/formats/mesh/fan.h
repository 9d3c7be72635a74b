/* Cutting a polygon into a fan of triangles. */
#ifndef VF_IO_MESH_FAN_H
#define VF_IO_MESH_FAN_H

#include <stdint.h>

/*
 * A corner from which no triangle of the fan lies outside the polygon, or -1 if none is found.
 * `corners` are `count` indices of points, each of which has three coordinates.
 */
int64_t vf_find_fan_apex(const double *points, const double *corners, int64_t count);

#endif
