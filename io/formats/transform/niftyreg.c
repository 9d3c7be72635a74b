#include "io/formats/transform/niftyreg.h"

#include "core/base/affine.h"
#include "io/formats/nifti/nifti.h"
#include "io/formats/nifti/nifti_extensions.h"
#include "io/formats/transform/coordinates.h"
#include "io/formats/transform/fields.h"
#include "io/formats/transform/matrix_text.h"
#include "io/formats/transform/positions.h"

#include <string.h>

/* intent_p1. The values between these are velocities. */
enum { POSITIONS = 0, DISPLACEMENTS = 1, CUBIC_GRID = 2, LINEAR_GRID = 6 };

bool vf_is_niftyreg(const vf_nifti_header *header)
{
    return g_str_has_prefix(header->intent_name, "NREG_");
}

/* An extension is a 4 x 4 matrix of float32, in RAS. */
static vf_status matrix_of(const GArray *extensions, guint index, vf_affine *affine, vf_error **err)
{
    *affine = VF_IDENTITY;
    const vf_nifti_extension *all = (const vf_nifti_extension *)extensions->data;
    if (index >= extensions->len || all[index].code == VF_NIFTI_UNANNOUNCED)
        return VF_OK;
    float stored[16];
    double rows[16];
    if (all[index].size < sizeof stored)
        return vf_fail(err, VF_EFORMAT, "an extension of NiftyReg's header is no matrix");
    memcpy(stored, all[index].bytes, sizeof stored);
    for (int i = 0; i < 16; i++)
        rows[i] = stored[i];
    VF_TRY(vf_matrix_from_rows(rows, 4, affine, err));
    *affine = vf_affine_swap_ras_and_lps(affine);
    return VF_OK;
}

/* Control points hold positions. Up to two extensions act before and after their spline. */
static vf_status grid_transform(const char *path, const vf_nifti_header *header, vf_image *vectors,
                                vf_transform **out, vf_error **err)
{
    g_autofree char *header_path = vf_nifti_header_path(path);
    g_autoptr(GArray) extensions = vf_nifti_read_extensions(header, header_path);
    vf_affine before, after;
    VF_TRY(matrix_of(extensions, 0, &before, err));
    VF_TRY(matrix_of(extensions, 1, &after, err));
    vf_positions positions = { vectors, VF_RAS_TO_LPS };
    vf_transform_step_kind kind =
        header->intent_p[0] == CUBIC_GRID ? VF_STEP_BSPLINE : VF_STEP_FIELD;
    VF_AUTO(vf_transform) spline = NULL;
    VF_TRY(vf_positions_to_transform(&positions, kind, &spline, err));
    return vf_transform_between(extensions->len ? &before : NULL, spline, &after, out, err);
}

vf_status vf_niftyreg_transform(const char *path, const vf_nifti_header *header, vf_image *vectors,
                                vf_transform **out, vf_error **err)
{
    if (!g_str_equal(header->intent_name, "NREG_TRANS"))
        return vf_fail(err, VF_EFORMAT,
                       "it is from an early NiftyReg, whose files are not read; register with "
                       "version 1.5 or later");
    double kind = header->intent_p[0];
    if (kind == POSITIONS)
        return vf_ras_position_transform(vectors, out, err);
    if (kind == DISPLACEMENTS)
        return vf_displacement_transform(vectors, (double[]){ -1, -1, 1 }, out, err);
    if (kind == CUBIC_GRID || kind == LINEAR_GRID)
        return grid_transform(path, header, vectors, out, err);
    return vf_fail(err, VF_EFORMAT,
                   "NiftyReg's velocities are not read; make a field of them with 'reg_transform "
                   "-def'");
}
