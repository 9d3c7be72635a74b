#include "filters/skeletons/gather_overlap.h"

/* In voxels. A centre on the border counts for both answers. */
static const double border_slack = 1e-4;

/* Beyond so many rows, grids whose bounding boxes meet are taken to meet. */
enum { MOST_ROWS = 1 << 24 };

static void extent_along(const double row[4], const int64_t size[3], double *low, double *high)
{
    *low = *high = row[3];
    for (int axis = 0; axis < 3; axis++) {
        double reach = row[axis] * (double)(size[axis] - 1);
        *(reach < 0 ? low : high) += reach;
    }
}

bool vf_map_stays_inside(const vf_affine *map, const int64_t size[3], const int64_t in_size[3])
{
    for (int axis = 0; axis < 3; axis++) {
        double low = 0, high = 0;
        extent_along(map->m[axis], size, &low, &high);
        if (!(low > border_slack - 0.5 && high < (double)in_size[axis] - 0.5 - border_slack))
            return false;
    }
    return true;
}

/* The row of `length` voxels that runs from `index` along `axis`. */
static bool row_meets(const vf_affine *map, const double index[3], int axis, int64_t length,
                      const int64_t in_size[3])
{
    double start[3], first = 0, last = (double)length - 1;
    vf_affine_apply(map, index, start);
    for (int k = 0; k < 3; k++) {
        double low = -0.5 - border_slack - start[k];
        double high = low + (double)in_size[k] + 2 * border_slack, step = map->m[k][axis];
        if (step == 0 && (low > 0 || high < 0))
            return false;
        if (step != 0) {
            first = MAX(first, (step > 0 ? low : high) / step);
            last = MIN(last, (step > 0 ? high : low) / step);
        }
    }
    return ceil(first) <= last;
}

bool vf_map_meets(const vf_affine *map, const int64_t size[3], const int64_t in_size[3])
{
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        double low = 0, high = 0;
        extent_along(map->m[axis], size, &low, &high);
        if (high < -0.5 - border_slack || low > (double)in_size[axis] - 0.5 + border_slack)
            return false;
        longest = size[axis] > size[longest] ? axis : longest;
    }
    int across = (longest + 1) % 3, down = (longest + 2) % 3;
    int64_t rows = size[across] * size[down];
    /* The middle row nearly always settles it. */
    int64_t middle = size[down] / 2 * size[across] + size[across] / 2;
    for (int64_t i = 0; i < MIN(rows, MOST_ROWS); i++) {
        int64_t row = (middle + i) % rows, layer = row / size[across];
        double index[3] = { 0 };
        index[across] = (double)(row % size[across]);
        index[down] = (double)layer;
        if (row_meets(map, index, longest, size[longest], in_size))
            return true;
    }
    return rows > MOST_ROWS;
}
