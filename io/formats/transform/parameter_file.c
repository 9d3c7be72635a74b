#include "io/formats/transform/parameter_file.h"

#include "core/base/byte_order_mark.h"
#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "core/registry/module.h"
#include "io/files/bulk.h"
#include "io/files/paths.h"
#include "io/formats/transform/itk_hdf5.h"
#include "io/formats/transform/itk_matlab.h"
#include "io/formats/transform/itk_read.h"
#include "io/formats/transform/itk_text.h"
#include "io/formats/transform/lta.h"
#include "io/formats/transform/matrix_text.h"

#define MATRIX "matrix"

/* Files of other programs, by a pattern that fits their start. */
static const struct foreign {
    const char *pattern, *advice;
} foreign_files[] = {
    { "\\AMATLAB [57]", "it is a MATLAB file such as SPM's _sn.mat, and not ITK's; let SPM's "
                        "Deformations write a y_ field of it" },
    { "\\AMNI Transform File",
      "MNI's .xfm files are not read; 'lta_convert --inmni' converts one" },
    { "^\\s*\\(Transform \"", "elastix's parameter files are not read; 'transformix -def all' "
                              "writes a displacement field of one" },
};

static bool matches(const char *pattern, const char *text)
{
    enum { BYTES_SEARCHED = 1 << 14 };
    g_autofree char *start = g_strndup(text, BYTES_SEARCHED);
    return g_regex_match_simple(pattern, g_strdelimit(start, "\r", '\n'),
                                G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static vf_status load(const vf_input_file *input, vf_bulk **bytes, vf_error **err)
{
    if (input->size > VF_MOST_TRANSFORM_BYTES)
        return vf_fail(err, VF_EFORMAT, "%s: it is past the limit of %s for such a transform file",
                       input->path, vf_bytes_text(VF_MOST_TRANSFORM_BYTES).text);
    VF_TRY(vf_bulk_new(input->size + 1, bytes, err));
    (*bytes)[input->size] = 0;
    return vf_input_file_read(input, 0, *bytes, input->size, err);
}

/* FSL and greedy both call their matrices .mat, so that ending says nothing. */
static vf_status parse_matrices(char *text, vf_convention convention, vf_transform_file *file,
                                vf_error **err)
{
    if (convention == VF_CONVENTION_AUTO && vf_path_has_extension(file->path, ".fsl"))
        convention = VF_CONVENTION_FSL;
    bool is_fsl = convention == VF_CONVENTION_FSL;
    file->format = is_fsl ? "FSL " MATRIX : MATRIX;
    file->lacks_convention = convention == VF_CONVENTION_AUTO;
    file->in_fsl_coordinates[VF_FIXED] = file->in_fsl_coordinates[VF_MOVING] = is_fsl;
    return vf_matrix_text_parse(text, convention, file->transforms, err);
}

static vf_status parse(char *bytes, size_t size, vf_convention convention, vf_transform_file *file,
                       vf_error **err)
{
    if (vf_is_utf16(bytes))
        return vf_fail(err, VF_EFORMAT, VF_UTF16_ADVICE);
    char *text = bytes + (vf_after_byte_order_mark(bytes) - bytes);
    for (size_t i = 0; i < G_N_ELEMENTS(foreign_files); i++)
        if (matches(foreign_files[i].pattern, text))
            return vf_fail(err, VF_EFORMAT, "%s", foreign_files[i].advice);

    g_autoptr(GArray) entries = vf_itk_entries_new();
    size_t length = strlen(bytes);
    /* MATLAB's first number is a small int32. */
    if (length < MIN(size, sizeof(int32_t))) {
        file->format = "ITK MATLAB";
        VF_TRY(vf_itk_matlab_parse(bytes, size, entries, err));
        return vf_itk_transforms(entries, file->transforms, err);
    }
    if (length == size && matches("\\A\\s*" VF_ITK_TEXT_SIGNATURE, text)) {
        file->format = "ITK text";
        VF_TRY(vf_itk_text_parse(text, entries, err));
        return vf_itk_transforms(entries, file->transforms, err);
    }
    if (length == size && matches("^[ \\t]*nxforms[ \\t]*=", text)) {
        file->format = "FreeSurfer LTA";
        return vf_lta_parse(text, file->transforms, err);
    }
    if (length == size && matches("\\A(\\s|#.*+)*+[-+.0-9]", text))
        return parse_matrices(text, convention, file, err);
    return vf_fail(err, VF_EFORMAT, "it is no transform file of ITK or FreeSurfer, and no matrix");
}

static vf_status read_hdf5(const vf_input_file *input, vf_transform_file *file, vf_error **err)
{
    const void *module = NULL;
    g_autoptr(GArray) entries = vf_itk_entries_new();
    file->format = "ITK HDF5";
    VF_TRY(vf_module_symbol("hdf5", "vf_module_itk_hdf5", &module, err));
    VF_TRY(((const vf_itk_hdf5 *)module)->read(input, entries, err));
    return vf_itk_transforms(entries, file->transforms, err);
}

vf_status vf_parameter_file_read(vf_convention convention, vf_transform_file *file, vf_error **err)
{
    VF_AUTO(vf_input_file) input = NULL;
    VF_AUTO(vf_bulk) bytes = NULL;
    VF_TRY(vf_input_file_open(file->path, &input, err));
    bool is_hdf5 = vf_input_file_has(input, 0, VF_HDF5_SIGNATURE, strlen(VF_HDF5_SIGNATURE));
    if (!is_hdf5)
        VF_TRY(load(input, &bytes, err));
    vf_status status = is_hdf5 ? read_hdf5(input, file, err)
                               : parse((char *)bytes, input->size, convention, file, err);
    if (status == VF_OK && convention != VF_CONVENTION_AUTO &&
        !g_str_has_suffix(file->format, MATRIX))
        status = vf_fail(err, VF_EFORMAT,
                         "this file (%s) has its own convention, so it is read without "
                         "convention=; to make a bare matrix of it, give that key to 'write'",
                         file->format);
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", file->path);
    return status;
}
