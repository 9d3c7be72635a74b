/* NIfTI's two transforms, which are in RAS, to and from a grid in LPS. */
#include "io/common/geometry.h"
#include "io/formats/nifti/nifti_header.h"

#include <math.h>
#include <string.h>

static void swap_ras_and_lps(vf_affine *affine)
{
    vf_affine_mirror(affine, 0);
    vf_affine_mirror(affine, 1);
}

static bool has_voxel_size(const vf_nifti_header *header, int axis)
{
    return header->pixdim[axis + 1] != 0 && isfinite(header->pixdim[axis + 1]);
}

static double voxel_size(const vf_nifti_header *header, int axis)
{
    return has_voxel_size(header, axis) ? fabs(header->pixdim[axis + 1]) : 1;
}

/* The standard wants sizes positive. ITK takes a negative one to reverse its axis. */
static bool is_reversed(const vf_nifti_header *header, int axis)
{
    return axis < header->dim[0] && header->pixdim[axis + 1] < 0;
}

static vf_affine qform_matrix(const vf_nifti_header *header)
{
    double b = header->quatern[0], c = header->quatern[1], d = header->quatern[2];
    double square = b * b + c * c + d * d, a = 0;
    /* Near a half turn `a` would be only the rounding of the other three. */
    if (1 - square < 1e-7) {
        double length = sqrt(square);
        b /= length;
        c /= length;
        d /= length;
    } else {
        a = sqrt(1 - square);
    }
    const double *offset = header->qoffset;
    vf_affine affine = { {
        { a * a + b * b - c * c - d * d, 2 * (b * c - a * d), 2 * (b * d + a * c), offset[0] },
        { 2 * (b * c + a * d), a * a + c * c - b * b - d * d, 2 * (c * d - a * b), offset[1] },
        { 2 * (b * d - a * c), 2 * (c * d + a * b), a * a + d * d - b * b - c * c, offset[2] },
    } };
    for (int i = 0; i < 9; i++) {
        bool mirrored = (i % 3 == 2 && header->pixdim[0] < 0) != is_reversed(header, i % 3);
        affine.m[i / 3][i % 3] *= voxel_size(header, i % 3) * (mirrored ? -1 : 1);
    }
    return affine;
}

double vf_nifti_millimetres_per_unit(const vf_nifti_header *header)
{
    enum { SPACE_BITS = 7, METRE = 1, MICRON = 3 };
    int unit = (int)header->xyzt_units & SPACE_BITS;
    if (unit == METRE)
        return 1000;
    return unit == MICRON ? 0.001 : 1;
}

/* Returns whether that gave a usable grid. */
static bool place(vf_grid *grid, const vf_nifti_header *header, vf_affine ras)
{
    for (int i = 0; i < 12; i++)
        ras.m[i / 4][i % 4] *= vf_nifti_millimetres_per_unit(header);
    swap_ras_and_lps(&ras);
    vf_grid_place_stated(grid, &ras);
    return vf_shape_validate(&(vf_shape){ .grid = *grid, .components = 1 }, NULL) == VF_OK;
}

/* Looser than vf_grid_matches: a float32 quaternion can be off by a thousandth of a radian. */
static bool roughly_agree(const vf_grid *a, const vf_grid *b)
{
    vf_affine first = vf_grid_index_to_world(a), second = vf_grid_index_to_world(b);
    double finest = fmin(a->spacing[0], fmin(a->spacing[1], a->spacing[2]));
    for (int i = 0; i < 12; i++) {
        int row = i / 4, axis = i % 4;
        double allowed = axis == 3 ? 0.05 * finest : 0.002 * a->spacing[axis];
        bool matters = axis == 3 || a->size[axis] > 1;
        if (matters && fabs(first.m[row][axis] - second.m[row][axis]) > allowed)
            return false;
    }
    return true;
}

/* Programs differ in which of the two they measure with. */
static vf_status check_sform_scale(const vf_nifti_header *header, const vf_read_request *request,
                                   const vf_grid *grid, vf_error **err)
{
    vf_affine to_world = vf_grid_index_to_world(grid), to_index = vf_affine_invert(&to_world);
    double pixdim[3];
    bool agree = true;
    for (int axis = 0; axis < 3; axis++) {
        pixdim[axis] = voxel_size(header, axis) * vf_nifti_millimetres_per_unit(header);
        /* For a tilted stack, pixdim may be the distance between the planes. */
        const double *row = to_index.m[axis];
        double across = 1 / hypot(hypot(row[0], row[1]), row[2]);
        if (axis >= request->given_spacings && grid->size[axis] > 1 && has_voxel_size(header, axis))
            agree &= pixdim[axis] > 0.99 * across && pixdim[axis] < 1.01 * grid->spacing[axis];
    }
    if (agree)
        return VF_OK;
    const double *sform = grid->spacing;
    return VF_DOUBT(request, GEOMETRY, err,
                    "%s: the sform has voxels of %g x %g x %g mm, but pixdim has %g x %g x %g; "
                    "give the true ones as spacing=",
                    request->path, sform[0], sform[1], sform[2], pixdim[0], pixdim[1], pixdim[2]);
}

/* Without an sform, only pixdim has the spacing. */
static vf_status check_pixdim(const vf_nifti_header *header, const vf_read_request *request,
                              const vf_grid *grid, vf_error **err)
{
    for (int axis = request->given_spacings; axis < 3; axis++)
        if (grid->size[axis] > 1 && !has_voxel_size(header, axis))
            return VF_DOUBT(request, GEOMETRY, err,
                            "%s: pixdim[%d] is 0 or not finite, so the size of a voxel is not "
                            "known; give spacing=",
                            request->path, axis + 1);
    return VF_OK;
}

/* As in nibabel, which takes a voxel far outside the image for something else. */
static bool has_spm_origin(const vf_nifti_header *header, const vf_grid *grid)
{
    const double *voxel = header->spm_origin;
    for (int axis = 0; axis < 3; axis++)
        if (voxel[axis] <= (double)-grid->size[axis] || voxel[axis] >= 2 * (double)grid->size[axis])
            return false;
    return voxel[0] != 0 || voxel[1] != 0 || voxel[2] != 0;
}

/* ITK's guess, except that by Analyze's convention y runs towards the front. */
static void guess_place(const vf_nifti_header *header, const vf_read_request *request,
                        vf_grid *grid)
{
    char towards[3];
    for (int axis = 0; axis < 3; axis++) {
        bool reversed = header->version == 0 ? axis == 1 : is_reversed(header, axis);
        grid->spacing[axis] = voxel_size(header, axis) * vf_nifti_millimetres_per_unit(header);
        grid->direction[3 * axis + axis] = reversed ? -1 : 1;
        if (has_spm_origin(header, grid))
            grid->origin[axis] =
                (header->spm_origin[axis] - 1) * grid->spacing[axis] * (reversed ? 1 : -1);
        towards[axis] = (reversed ? "RAI" : "LPS")[axis];
    }
    if (!request->given_direction)
        vf_warn(request->warnings,
                "%s: the header has no usable sform or qform, so left and right are not known; "
                "taking the axes to run towards %c, %c and %c",
                request->path, towards[0], towards[1], towards[2]);
}

vf_status vf_nifti_get_geometry(const vf_nifti_header *header, const vf_read_request *request,
                                vf_grid *grid, int *code, vf_error **err)
{
    const char *path = request->path;
    vf_affine sform;
    memcpy(sform.m, header->srow, sizeof sform.m);
    vf_grid by_sform = *grid, by_qform = *grid;
    bool has_sform = header->sform_code > 0 && place(&by_sform, header, sform);
    bool has_qform = header->qform_code > 0 && place(&by_qform, header, qform_matrix(header));
    if (has_sform) {
        VF_TRY(check_sform_scale(header, request, &by_sform, err));
        if (has_qform && !roughly_agree(&by_sform, &by_qform))
            vf_warn(request->warnings, "%s: the sform and the qform disagree; using the sform",
                    path);
        *grid = by_sform;
        *code = (int)header->sform_code;
        return VF_OK;
    }
    VF_TRY(check_pixdim(header, request, grid, err));
    if (has_qform) {
        if (header->sform_code > 0)
            vf_warn(request->warnings, "%s: the sform is singular or not finite; using the qform",
                    path);
        *grid = by_qform;
        *code = (int)header->qform_code;
        if (request->given_direction ||
            !(is_reversed(header, 0) || is_reversed(header, 1) || is_reversed(header, 2)))
            return VF_OK;
        return VF_DOUBT(request, GEOMETRY, err,
                        "%s: a negative pixdim reverses its axis in ITK but not in nibabel, so "
                        "left and right are in doubt; give direction=",
                        path);
    }
    if ((header->sform_code > 0 || header->qform_code > 0) && !request->given_direction)
        VF_TRY(VF_DOUBT(
            request, GEOMETRY, err,
            "%s: the header's transform is singular or not finite; give direction= and origin=",
            path));
    guess_place(header, request, grid);
    *code = 0;
    return VF_OK;
}

/* The last three parts of the unit quaternion of a rotation, with the first not negative. */
static void to_quaternion(const vf_affine *rotation, double bcd[3])
{
    const double(*r)[4] = rotation->m;
    /* Four times the products of the parts. The row with the largest diagonal is the most exact. */
    const double products[4][4] = {
        { 1 + r[0][0] + r[1][1] + r[2][2], r[2][1] - r[1][2], r[0][2] - r[2][0],
          r[1][0] - r[0][1] },
        { r[2][1] - r[1][2], 1 + r[0][0] - r[1][1] - r[2][2], r[0][1] + r[1][0],
          r[0][2] + r[2][0] },
        { r[0][2] - r[2][0], r[0][1] + r[1][0], 1 - r[0][0] + r[1][1] - r[2][2],
          r[1][2] + r[2][1] },
        { r[1][0] - r[0][1], r[0][2] + r[2][0], r[1][2] + r[2][1],
          1 - r[0][0] - r[1][1] + r[2][2] },
    };
    int best = 0;
    for (int i = 1; i < 4; i++)
        if (products[i][i] > products[best][best])
            best = i;
    const double *row = products[best];
    double length = hypot(hypot(row[0], row[1]), hypot(row[2], row[3]));
    for (int i = 0; i < 3; i++)
        bcd[i] = row[i + 1] / (row[0] < 0 ? -length : length);
}

static bool is_only_spaced(const vf_grid *grid)
{
    for (int i = 0; i < 9; i++)
        if (grid->direction[i] != (i % 4 == 0) || grid->origin[i / 3] != 0)
            return false;
    return true;
}

void vf_nifti_set_geometry(vf_nifti_header *header, const vf_grid *grid, int code)
{
    if (code == 0 && !is_only_spaced(grid))
        code = VF_NIFTI_ALIGNED;
    vf_affine ras = vf_grid_index_to_world(grid);
    swap_ras_and_lps(&ras);
    memcpy(header->srow, ras.m, sizeof header->srow);
    header->sform_code = code;
    header->pixdim[0] = vf_grid_handedness(grid);
    memcpy(header->pixdim + 1, grid->spacing, sizeof grid->spacing);
    if (vf_grid_is_sheared(grid))
        return;

    for (int i = 0; i < 9; i++)
        ras.m[i / 3][i % 3] /= grid->spacing[i % 3] * (i % 3 == 2 ? header->pixdim[0] : 1);
    to_quaternion(&ras, header->quatern);
    for (int row = 0; row < 3; row++)
        header->qoffset[row] = ras.m[row][3];
    header->qform_code = code;
}
