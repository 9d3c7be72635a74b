#include "filters/display/slice_view.h"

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

static double sample(const vf_shape *shape, const void *voxels, int component, const double at[3],
                     bool blend)
{
    int64_t offsets[3][2], stride = shape->components;
    double fractions[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t size = shape->grid.size[axis];
        if (!(at[axis] >= -0.5 && at[axis] < (double)size - 0.5))
            return NAN;
        int64_t before = (int64_t)(at[axis] + (blend ? 1 : 1.5)) - 1;
        fractions[axis] = blend ? at[axis] - (double)before : 0;
        offsets[axis][0] = MAX(before, 0) * stride;
        offsets[axis][1] = MIN(before + 1, size - 1) * stride;
        stride *= size;
    }
    double value = 0;
    for (int corner = 0; corner < (blend ? 8 : 1); corner++) {
        double weight = 1;
        int64_t index = component;
        for (int axis = 0; axis < 3; axis++) {
            weight *= corner >> axis & 1 ? fractions[axis] : 1 - fractions[axis];
            index += offsets[axis][corner >> axis & 1];
        }
        value += weight > 0 ? weight * vf_type_load(shape->type, voxels, index) : 0;
    }
    return value;
}

void vf_sample_view(const vf_slice_view *view, int64_t height, const vf_shape *shape,
                    const void *voxels, int component, bool blend, double *picture, int64_t pitch)
{
    vf_affine to_world = vf_grid_index_to_world(&shape->grid),
              to_index = vf_affine_invert(&to_world);
    vf_affine pixel_to_index = vf_affine_then(&view->pixel_to_world, &to_index);
    for (int64_t y = 0; y < height; y++) {
        for (int64_t x = 0; x < view->width; x++) {
            double at[3] = { (double)x, (double)y, 0 };
            vf_affine_apply(&pixel_to_index, at, at);
            picture[y * pitch + view->left + x] = sample(shape, voxels, component, at, blend);
        }
    }
}
