#include "io/common/geometry.h"

#include <math.h>

/* Above the rounding of float32 headers and of directions written with six digits. */
static const double slack = 1e-4;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double result[3])
{
    for (int i = 0; i < 3; i++)
        result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static void unit_cross(const double a[3], const double b[3], double result[3])
{
    cross(a, b, result);
    double length = sqrt(dot(result, result));
    for (int i = 0; i < 3 && length > 0; i++)
        result[i] /= length;
}

static void direction_axes(const vf_grid *grid, double axes[3][3])
{
    for (int i = 0; i < 9; i++)
        axes[i % 3][i / 3] = grid->direction[i];
}

void vf_grid_place_stated(vf_grid *grid, const vf_affine *index_to_world)
{
    vf_affine complete = *index_to_world;
    double axes[3][3];
    for (int i = 0; i < 9; i++)
        axes[i % 3][i / 3] = complete.m[i / 3][i % 3];
    if (grid->size[1] == 1 && dot(axes[1], axes[1]) == 0) {
        bool along_z = axes[0][0] == 0 && axes[0][1] == 0;
        unit_cross((double[]){ along_z, 0, !along_z }, axes[0], axes[1]);
    }
    if (grid->size[2] == 1 && dot(axes[2], axes[2]) == 0) {
        unit_cross(axes[0], axes[1], axes[2]);
        /* A mirrored picture in the axial plane is padded from the identity, as in ITK. */
        if (axes[2][0] == 0 && axes[2][1] == 0)
            axes[2][2] = fabs(axes[2][2]);
    }
    for (int i = 0; i < 9; i++)
        complete.m[i / 3][i % 3] = axes[i % 3][i / 3];
    vf_grid_place(grid, &complete);
}

void vf_affine_mirror(vf_affine *affine, int world_axis)
{
    for (int column = 0; column < 4; column++)
        affine->m[world_axis][column] *= -1;
}

double vf_grid_handedness(const vf_grid *grid)
{
    double axes[3][3], normal[3];
    direction_axes(grid, axes);
    cross(axes[0], axes[1], normal);
    return dot(normal, axes[2]) < 0 ? -1 : 1;
}

bool vf_grid_is_sheared(const vf_grid *grid)
{
    double axes[3][3];
    direction_axes(grid, axes);
    for (int i = 0; i < 3; i++)
        if (fabs(dot(axes[i], axes[(i + 1) % 3])) > slack)
            return true;
    return false;
}

int vf_grid_stored_dims(const vf_grid *grid)
{
    /* Exact, unlike the test of filters for an axial slice: a file must lose nothing. */
    bool flat = grid->origin[2] == 0 && grid->direction[6] == 0 && grid->direction[7] == 0;
    return grid->dims == 2 && flat ? 2 : 3;
}

bool vf_grid_is_turned(const vf_grid *grid)
{
    for (int i = 0; i < 9; i++)
        if (fabs(grid->direction[i] - (i % 4 == 0)) > slack)
            return true;
    return false;
}

void vf_warn_if_placed(const vf_grid *grid, const char *path, const vf_warnings *warnings)
{
    const double *origin = grid->origin;
    if (origin[0] != 0 || origin[1] != 0 || origin[2] != 0 || vf_grid_is_turned(grid))
        vf_warn(warnings,
                "%s: this format keeps no origin or direction, so the file will not overlay the "
                "scan; .nii.gz, .nrrd and .mha keep both",
                path);
}
