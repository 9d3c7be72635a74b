#include "filters/display/slice_view.h"

#include "core/base/parallel.h"

static void world_bounds(const vf_grid *grid, double low[3], double high[3])
{
    vf_affine to_world = vf_grid_index_to_world(grid);
    for (int row = 0; row < 3; row++) {
        low[row] = high[row] = to_world.m[row][3];
        for (int axis = 0; axis < 3; axis++) {
            double near = -0.5 * to_world.m[row][axis],
                   far = near + (double)grid->size[axis] * to_world.m[row][axis];
            low[row] += fmin(near, far);
            high[row] += fmax(near, far);
        }
    }
}

static int64_t pixels(double length, double pixel)
{
    return MAX(llround(length / pixel), 1);
}

static void view_as_stored(const vf_grid *grid, int64_t longest, vf_slice_view *view,
                           int64_t *height)
{
    double across = (double)grid->size[0] * grid->spacing[0],
           down = (double)grid->size[1] * grid->spacing[1];
    double pixel = fmax(across, down) / (double)longest;
    double x = pixel / grid->spacing[0], y = pixel / grid->spacing[1];
    vf_affine to_index = { { { x, 0, 0, (x - 1) / 2 }, { 0, y, 0, (y - 1) / 2 }, { 0, 0, 1, 0 } } };
    vf_affine to_world = vf_grid_index_to_world(grid);
    *view = (vf_slice_view){ 0, pixels(across, pixel), vf_affine_then(&to_index, &to_world) };
    *height = pixels(down, pixel);
}

int vf_slice_views(const vf_grid *grid, const double centre[3], int64_t longest,
                   vf_slice_view views[3], int64_t *height)
{
    if (grid->size[2] == 1) {
        view_as_stored(grid, longest, views, height);
        return 1;
    }
    /* The world's axes point left, back and up, and a picture's point right and down. */
    static const struct {
        int across, down, sign;
        const char *letters;
    } planes[] = { { 0, 1, 1, "RLAP" }, { 0, 2, -1, "RLSI" }, { 1, 2, -1, "APSI" } };
    double low[3], high[3];
    world_bounds(grid, low, high);
    double tallest = fmax(high[1] - low[1], high[2] - low[2]),
           pixel = fmax(high[0] - low[0], tallest) / (double)longest;
    *height = pixels(tallest, pixel);
    for (int i = 0; i < 3; i++) {
        int across = planes[i].across, down = planes[i].down, through = 3 - across - down;
        views[i] = (vf_slice_view){ i ? views[i - 1].left + views[i - 1].width : 0,
                                    pixels(high[across] - low[across], pixel),
                                    .letters = planes[i].letters };
        double(*m)[4] = views[i].pixel_to_world.m;
        m[across][0] = pixel;
        m[across][3] = low[across] + pixel / 2;
        m[down][1] = planes[i].sign * pixel;
        m[down][3] = (low[down] + high[down] - m[down][1] * (double)(*height - 1)) / 2;
        m[through][3] = centre[through];
    }
    return 3;
}

struct sampling {
    const vf_shape *shape;
    const void *voxels;
    int component;
    bool blend;
    vf_affine pixel_to_index;
    double *picture;
    int64_t width, pitch;
};

static double sample(const struct sampling *s, double x, double y)
{
    int64_t offsets[3][2], stride = s->shape->components;
    double weights[3][2];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const double *row = s->pixel_to_index.m[axis];
        double at = row[0] * x + row[1] * y + row[3];
        int64_t size = s->shape->grid.size[axis];
        if (!(at >= -0.5 && at < (double)size - 0.5))
            return NAN;
        int64_t before = (int64_t)(at + (s->blend ? 1 : 1.5)) - 1;
        weights[axis][1] = at - (double)before;
        weights[axis][0] = 1 - weights[axis][1];
        offsets[axis][0] = MAX(before, 0) * stride;
        offsets[axis][1] = MIN(before + 1, size - 1) * stride;
        stride *= size;
    }
    double value = 0;
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        int i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
        int64_t index = s->component + offsets[0][i] + offsets[1][j] + offsets[2][k];
        if (!s->blend)
            return vf_type_load(s->shape->type, s->voxels, index);
        double weight = weights[0][i] * weights[1][j] * weights[2][k];
        if (weight > 0)
            value += weight * vf_type_load(s->shape->type, s->voxels, index);
    }
    return value;
}

static void sample_row(void *user, size_t y)
{
    const struct sampling *s = user;
    for (int64_t x = 0; x < s->width; x++)
        s->picture[(int64_t)y * s->pitch + x] = sample(s, (double)x, (double)y);
}

void vf_sample_view(const vf_slice_view *view, int64_t height, const vf_shape *shape,
                    const void *voxels, int component, bool blend, double *picture, int64_t pitch)
{
    vf_affine to_world = vf_grid_index_to_world(&shape->grid),
              to_index = vf_affine_invert(&to_world);
    struct sampling s = { shape,
                          voxels,
                          component,
                          blend,
                          vf_affine_then(&view->pixel_to_world, &to_index),
                          picture + view->left,
                          view->width,
                          pitch };
    vf_parallel_for((size_t)height, sample_row, &s);
}
