/* Pictures that are stored turned or mirrored, by the numbers 1 to 8 of TIFF's orientation. */
#ifndef VF_IO_ORIENTATION_H
#define VF_IO_ORIENTATION_H

#include <stdbool.h>
#include <stddef.h>

enum { VF_UPRIGHT = 1 };

/* Whether the stored rows are shown as columns. */
static inline bool vf_orientation_transposes(int orientation)
{
    return orientation > 4;
}

/* For stored rows that become columns or not, and are then mirrored along the shown x and y. */
int vf_orientation_of(bool transposes, bool mirrors_x, bool mirrors_y);

typedef struct vf_stored_picture {
    const void *pixels;
    size_t width, height;
    size_t pixel_bytes, row_bytes;
    int orientation;
} vf_stored_picture;

/* Copies it as it is to be shown, into pixels that lie `step_bytes` apart. */
void vf_copy_upright(const vf_stored_picture *stored, void *pixels, size_t step_bytes);

#endif
