/* Changes to arrays of voxel values, between how files store them and how images hold them. */
#ifndef VF_IO_VALUES_H
#define VF_IO_VALUES_H

#include <glib.h>
#include <voxflow/image.h>

/* Files are written in the host's byte order, and their headers say little-endian. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

void vf_values_swap_bytes(void *values, size_t value_bytes, size_t count);

/* The float type that holds every value of `stored`, or as many as any can. */
vf_type vf_values_scaled_type(vf_type stored);

/* scaled = slope * stored + intercept, in the type above. */
void vf_values_scale(vf_type type, const void *stored, size_t count, double slope, double intercept,
                     void *scaled);

/* Copies `count` values that lie `from_step` values apart to places `to_step` values apart. */
void vf_values_copy(void *to, size_t to_step, const void *from, size_t from_step, size_t count,
                    size_t value_bytes);

/* Parses `count` numbers parted by white space or commas. The text ends with a NUL. */
vf_status vf_values_parse(const char *text, vf_type type, void *values, size_t count,
                          vf_error **err);

/* Appends the numbers as one line that reads back exactly. */
void vf_values_print(GString *text, vf_type type, const void *values, size_t count);

#endif
