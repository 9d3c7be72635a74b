/* Points and directions in space, by value. */
#ifndef VF_FILTERS_ALIGNMENT_XYZ_H
#define VF_FILTERS_ALIGNMENT_XYZ_H

#include "core/base/affine.h"

#include <glib.h>
#include <math.h>

typedef struct vf_xyz {
    double v[3];
} vf_xyz;

static inline vf_xyz vf_xyz_of(const float v[3])
{
    return (vf_xyz){ { v[0], v[1], v[2] } };
}

/* a + times * b */
static inline vf_xyz vf_xyz_plus(vf_xyz a, double times, vf_xyz b)
{
    return (
        vf_xyz){ { a.v[0] + times * b.v[0], a.v[1] + times * b.v[1], a.v[2] + times * b.v[2] } };
}

static inline vf_xyz vf_xyz_minus(vf_xyz a, vf_xyz b)
{
    return (vf_xyz){ { a.v[0] - b.v[0], a.v[1] - b.v[1], a.v[2] - b.v[2] } };
}

static inline vf_xyz vf_xyz_times(vf_xyz a, double times)
{
    return (vf_xyz){ { a.v[0] * times, a.v[1] * times, a.v[2] * times } };
}

static inline double vf_xyz_dot(vf_xyz a, vf_xyz b)
{
    return a.v[0] * b.v[0] + a.v[1] * b.v[1] + a.v[2] * b.v[2];
}

static inline vf_xyz vf_xyz_cross(vf_xyz a, vf_xyz b)
{
    return (vf_xyz){ { a.v[1] * b.v[2] - a.v[2] * b.v[1], a.v[2] * b.v[0] - a.v[0] * b.v[2],
                       a.v[0] * b.v[1] - a.v[1] * b.v[0] } };
}

static inline double vf_xyz_length(vf_xyz a)
{
    return sqrt(vf_xyz_dot(a, a));
}

static inline double vf_xyz_distance(vf_xyz a, vf_xyz b)
{
    return vf_xyz_length(vf_xyz_minus(a, b));
}

static inline vf_xyz vf_xyz_moved(const vf_affine *motion, vf_xyz point)
{
    vf_xyz moved;
    vf_affine_apply(motion, point.v, moved.v);
    return moved;
}

/* Changes the translation, so that the motion takes `from` to `to`. */
static inline void vf_anchor(vf_affine *motion, vf_xyz from, vf_xyz to)
{
    vf_xyz lack = vf_xyz_minus(to, vf_xyz_moved(motion, from));
    for (int axis = 0; axis < 3; axis++)
        motion->m[axis][3] += lack.v[axis];
}

/* The rotation of the quaternion w, x, y, z, which may have any length but 0, and then a scaling.
 */
static inline vf_affine vf_scaled_rotation(const double q[4], double scale)
{
    double w = q[0], x = q[1], y = q[2], z = q[3], s = 2 * scale / (w * w + x * x + y * y + z * z);
    return (
        vf_affine){ { { scale - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y) },
                      { s * (x * y + w * z), scale - s * (x * x + z * z), s * (y * z - w * x) },
                      { s * (x * z - w * y), s * (y * z + w * x), scale - s * (x * x + y * y) } } };
}

#endif
