#include "io/formats/nifti/spm.h"

#include "io/common/notes.h"
#include "io/files/input_file.h"
#include "io/files/paths.h"
#include "io/formats/nifti/matlab_file.h"

#include <math.h>

enum { MATRIX_VALUES = 16 };

/* A series may have a matrix for each volume, and one grid holds it only if those agree. */
static const char *fault_of(const GArray *matrices)
{
    if (!matrices || matrices->len == 0 || matrices->len % MATRIX_VALUES != 0)
        return "has no 4 x 4 'mat' or 'M' in the format of MATLAB 4 to 7";
    for (guint i = MATRIX_VALUES; i < matrices->len; i++)
        if (!(fabs(g_array_index(matrices, double, i) -
                   g_array_index(matrices, double, i % MATRIX_VALUES)) < 1e-5))
            return "places each volume differently";
    return NULL;
}

/* SPM's matrix takes indices that start at 1. */
static void set_sform(vf_nifti_header *header, const double *columns, bool mirror_x)
{
    for (int row = 0; row < 3; row++) {
        double *sform = &header->srow[4 * (size_t)row];
        for (int column = 0; column < 4; column++)
            sform[column] = columns[4 * column + row] * (mirror_x && row == 0 ? -1 : 1);
        sform[3] += sform[0] + sform[1] + sform[2];
    }
    header->sform_code = VF_NIFTI_ALIGNED;
    /* The matrix may hold a zoom, which SPM does not put into the header. */
    for (int axis = 0; axis < 3; axis++)
        header->pixdim[axis + 1] = 0;
}

static vf_status take_matrix(const vf_read_request *request, const char *path,
                             vf_nifti_header *header, vf_source *source, vf_error **err)
{
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    const size_t size = MIN(file->size, VF_MOST_MATLAB_BYTES);
    g_autofree uint8_t *bytes = g_malloc(size + 1);
    VF_TRY(vf_input_file_read(file, 0, bytes, size, err));
    vf_source_add_file(source, path);

    g_autoptr(GArray) matrices = vf_matlab_array(bytes, size, "mat");
    const bool has_side = matrices != NULL;
    if (!has_side)
        matrices = vf_matlab_array(bytes, size, "M");
    const char *fault = fault_of(matrices);
    if (fault && request->given_origin && request->given_direction)
        return VF_OK;
    if (fault)
        return VF_DOUBT(request, GEOMETRY, err,
                        "%s: SPM keeps its place in %s, which %s; convert it to NIfTI with SPM, "
                        "or give origin= and direction=",
                        request->path, path, fault);
    set_sform(header, (const double *)(const void *)matrices->data, !has_side);
    if (has_side || request->given_direction)
        return VF_OK;
    vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    vf_warn(request->warnings,
            "%s: %s has only SPM99's 'M', so left and right are not known; mirroring x, as SPM "
            "does by default",
            request->path, path);
    return VF_OK;
}

/* Without a scale factor, SPM2 maps the stored range onto the calibrated one. ITK and FSL do not.
 */
static vf_status take_range(const vf_read_request *request, bool is_of_spm, vf_nifti_header *header,
                            vf_error **err)
{
    const double *stored = header->stored_range, *real = header->calibrated_range;
    const double slope = (real[0] - real[1]) / (stored[0] - stored[1]);
    const double intercept = real[1] - slope * stored[1];
    if (isnormal(header->scl_slope) || !isnormal(slope) || (slope == 1 && intercept == 0))
        return VF_OK;
    if (!is_of_spm)
        return VF_DOUBT(request, VALUES, err,
                        "%s: SPM and nibabel scale its values to the range %g to %g, but ITK takes "
                        "them as stored",
                        request->path, real[1], real[0]);
    header->scl_slope = slope;
    header->scl_inter = intercept;
    return VF_OK;
}

vf_status vf_spm_complete_header(const vf_read_request *request, const char *path,
                                 vf_nifti_header *header, vf_source *source, vf_error **err)
{
    const bool compressed = vf_path_has_extension(path, ".gz");
    g_autofree char *beside = vf_path_swap_extension(path, compressed ? ".hdr.gz" : ".hdr", ".mat");
    const bool has_matrix = g_file_test(beside, G_FILE_TEST_IS_REGULAR);
    const double *origin = header->spm_origin;
    VF_TRY(take_range(request, has_matrix || origin[0] || origin[1] || origin[2], header, err));
    return has_matrix ? take_matrix(request, beside, header, source, err) : VF_OK;
}
