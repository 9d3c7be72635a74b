/* Points and directions in the patient. */
#ifndef VF_IO_DICOM_VECTOR_H
#define VF_IO_DICOM_VECTOR_H

#include <math.h>

typedef struct vec3 {
    double x, y, z;
} vec3;

static inline double vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return (vec3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline vec3 vec3_move(vec3 from, vec3 direction, double distance)
{
    return (vec3){ from.x + distance * direction.x, from.y + distance * direction.y,
                   from.z + distance * direction.z };
}

static inline vec3 vec3_minus(vec3 a, vec3 b)
{
    return vec3_move(a, b, -1);
}

static inline double vec3_length(vec3 a)
{
    return sqrt(vec3_dot(a, a));
}

static inline vec3 vec3_unit(vec3 a)
{
    return vec3_move((vec3){ 0 }, a, 1 / vec3_length(a));
}

#endif
