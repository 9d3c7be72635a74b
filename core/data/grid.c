/* Grids, shapes and the affine maps between indices and the world. */
#include "core/data/grid.h"

#include "core/base/affine.h"
#include "core/base/text.h"

#include <inttypes.h>
#include <math.h>

/* Headers hold float32, so the same grid differs a little from file to file. */
static const double corner_tolerance_voxels = 0.001;
static const double least_determinant = 1e-6;

vf_grid vf_grid_make(int dims, int64_t nx, int64_t ny, int64_t nz)
{
    return (vf_grid){
        .dims = dims,
        .size = { nx, ny, nz },
        .spacing = { 1, 1, 1 },
        .direction = { 1, 0, 0, 0, 1, 0, 0, 0, 1 },
    };
}

int64_t vf_grid_voxels(const vf_grid *grid)
{
    return grid->size[0] * grid->size[1] * grid->size[2];
}

vf_affine vf_grid_index_to_world(const vf_grid *grid)
{
    vf_affine affine;
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            affine.m[row][axis] = grid->direction[3 * row + axis] * grid->spacing[axis];
        affine.m[row][3] = grid->origin[row];
    }
    return affine;
}

void vf_grid_place(vf_grid *grid, const vf_affine *index_to_world)
{
    const double(*m)[4] = index_to_world->m;
    for (int axis = 0; axis < 3; axis++) {
        grid->spacing[axis] = hypot(hypot(m[0][axis], m[1][axis]), m[2][axis]);
        grid->origin[axis] = m[axis][3];
        /* Adding zero turns -0 into 0, which headers and messages show. */
        for (int row = 0; row < 3; row++)
            grid->direction[3 * row + axis] = m[row][axis] / grid->spacing[axis] + 0.0;
    }
}

static double cofactor(const vf_affine *a, int row, int column)
{
    int r1 = (row + 1) % 3, r2 = (row + 2) % 3, c1 = (column + 1) % 3, c2 = (column + 2) % 3;
    return a->m[r1][c1] * a->m[r2][c2] - a->m[r1][c2] * a->m[r2][c1];
}

double vf_grid_voxel_volume(const vf_grid *grid)
{
    vf_affine to_world = vf_grid_index_to_world(grid);
    return fabs(vf_affine_determinant(&to_world));
}

vf_affine vf_affine_invert(const vf_affine *affine)
{
    vf_affine inverse = { 0 };
    double volume = vf_affine_determinant(affine);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            inverse.m[i][j] = cofactor(affine, j, i) / volume;
            inverse.m[i][3] -= inverse.m[i][j] * affine->m[j][3];
        }
    }
    return inverse;
}

vf_affine vf_affine_then(const vf_affine *first, const vf_affine *second)
{
    vf_affine both = { 0 };
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            for (int k = 0; k < 3; k++)
                both.m[row][column] += second->m[row][k] * first->m[k][column];
        }
        both.m[row][3] += second->m[row][3];
    }
    return both;
}

void vf_affine_apply(const vf_affine *affine, const double point[3], double result[3])
{
    double x = point[0], y = point[1], z = point[2];
    for (int row = 0; row < 3; row++) {
        const double *m = affine->m[row];
        result[row] = m[0] * x + m[1] * y + m[2] * z + m[3];
    }
}

bool vf_grid_matches(const vf_grid *a, const vf_grid *b)
{
    for (int axis = 0; axis < 3; axis++) {
        if (a->size[axis] != b->size[axis])
            return false;
    }
    vf_affine a_to_world = vf_grid_index_to_world(a), b_to_world = vf_grid_index_to_world(b);
    vf_affine world_to_b = vf_affine_invert(&b_to_world);
    vf_affine a_to_b = vf_affine_then(&a_to_world, &world_to_b);
    for (int corner = 0; corner < 8; corner++) {
        double index[3], in_b[3];
        for (int axis = 0; axis < 3; axis++)
            index[axis] = corner >> axis & 1 ? (double)a->size[axis] - 1 : 0;
        vf_affine_apply(&a_to_b, index, in_b);
        for (int axis = 0; axis < 3; axis++) {
            if (!(fabs(in_b[axis] - index[axis]) <= corner_tolerance_voxels))
                return false;
        }
    }
    return true;
}

static char *size_text(const vf_grid *grid)
{
    const int64_t *size = grid->size;
    if (grid->dims == 2)
        return vf_format("%" PRId64 "x%" PRId64, size[0], size[1]);
    return vf_format("%" PRId64 "x%" PRId64 "x%" PRId64, size[0], size[1], size[2]);
}

char *vf_grid_text(const vf_grid *grid)
{
    g_autofree char *size = size_text(grid);
    const double *s = grid->spacing, *o = grid->origin, *d = grid->direction;
    return vf_format("size %s, spacing %.7g,%.7g,%.7g, origin %.7g,%.7g,%.7g, "
                     "direction %g,%g,%g,%g,%g,%g,%g,%g,%g",
                     size, s[0], s[1], s[2], o[0], o[1], o[2], d[0], d[1], d[2], d[3], d[4], d[5],
                     d[6], d[7], d[8]);
}

char *vf_shape_text(const vf_shape *shape)
{
    g_autofree char *size = size_text(&shape->grid);
    g_autofree char *components = vf_format(", %d components", shape->components);
    return vf_format("%s %s%s%s", size, vf_type_names[shape->type],
                     shape->components > 1 ? components : "", shape->labels ? " labels" : "");
}

bool vf_shape_equal(const vf_shape *a, const vf_shape *b)
{
    const vf_grid *g = &a->grid, *h = &b->grid;
    bool equal = a->type == b->type && a->components == b->components && a->labels == b->labels &&
                 g->dims == h->dims;
    for (int i = 0; i < 3; i++)
        equal &= g->size[i] == h->size[i] && g->spacing[i] == h->spacing[i] &&
                 g->origin[i] == h->origin[i];
    for (int i = 0; i < 9; i++)
        equal &= g->direction[i] == h->direction[i];
    return equal;
}

static bool has_sound_geometry(const vf_grid *grid)
{
    vf_affine unit = { 0 };
    bool finite = true;
    for (int i = 0; i < 3; i++) {
        finite &= isnormal(grid->spacing[i]) && grid->spacing[i] > 0 && isfinite(grid->origin[i]);
        for (int j = 0; j < 3; j++)
            unit.m[i][j] = grid->direction[3 * i + j];
    }
    double volume = vf_affine_determinant(&unit);
    return finite && isfinite(volume) && fabs(volume) >= least_determinant;
}

vf_status vf_shape_validate(const vf_shape *shape, vf_error **err)
{
    const vf_grid *grid = &shape->grid;
    if ((unsigned)shape->type > VF_F64)
        return vf_fail(err, VF_EDATA, "%d is no pixel type", (int)shape->type);
    if (grid->dims != 3 && (grid->dims != 2 || grid->size[2] != 1))
        return vf_fail(err, VF_EDATA, "an image is 3D, or 2D with one slice");
    if (shape->components < 1 || shape->components > VF_MAX_COMPONENTS)
        return vf_fail(err, VF_EDATA, "a voxel has 1 to %d components, not %d", VF_MAX_COMPONENTS,
                       shape->components);

    double bytes = (double)vf_type_size(shape->type) * shape->components;
    for (int axis = 0; axis < 3; axis++) {
        if (grid->size[axis] < 1 || grid->size[axis] > VF_MAX_AXIS_SIZE)
            return vf_fail(err, VF_EDATA, "an axis has 1 to %d voxels, not %" PRId64,
                           VF_MAX_AXIS_SIZE, grid->size[axis]);
        bytes *= (double)grid->size[axis];
    }
    if (bytes > (double)VF_MAX_IMAGE_BYTES)
        return vf_fail(err, VF_EDATA, "an image of %s is past the limit of %s",
                       vf_bytes_text(bytes).text, vf_bytes_text((double)VF_MAX_IMAGE_BYTES).text);
    if (!has_sound_geometry(grid)) {
        g_autofree char *text = vf_grid_text(grid);
        return vf_fail(err, VF_EDATA, "the geometry is singular or not finite: %s", text);
    }
    return VF_OK;
}

size_t vf_shape_bytes(const vf_shape *shape)
{
    return (size_t)vf_grid_voxels(&shape->grid) * shape->components * vf_type_size(shape->type);
}
