#include "io/common/orientation.h"

#include <string.h>

int vf_orientation_of(bool transposes, bool mirrors_x, bool mirrors_y)
{
    static const int by_mirrors[2][2] = { { 1, 2 }, { 4, 3 } };
    return 4 * transposes + by_mirrors[mirrors_y][mirrors_x];
}

void vf_copy_upright(const vf_stored_picture *stored, void *pixels, size_t step_bytes)
{
    bool transposes = vf_orientation_transposes(stored->orientation);
    int mirrors = stored->orientation - 4 * transposes;
    bool mirrors_x = mirrors == 2 || mirrors == 3, mirrors_y = mirrors >= 3;
    size_t width = transposes ? stored->height : stored->width;
    size_t height = transposes ? stored->width : stored->height;
    size_t along_x = transposes ? stored->row_bytes : stored->pixel_bytes;
    size_t along_y = transposes ? stored->pixel_bytes : stored->row_bytes;
    char *to = pixels;
    for (size_t y = 0; y < height; y++) {
        const char *line =
            (const char *)stored->pixels + (mirrors_y ? height - 1 - y : y) * along_y;
        for (size_t x = 0; x < width; x++, to += step_bytes)
            memcpy(to, line + (mirrors_x ? width - 1 - x : x) * along_x, stored->pixel_bytes);
    }
}
