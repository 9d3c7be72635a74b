#include "io/formats/transform/transform_output.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "core/registry/module.h"
#include "io/files/paths.h"
#include "io/formats/transform/coordinates.h"
#include "io/formats/transform/itk_hdf5.h"
#include "io/formats/transform/itk_matlab.h"
#include "io/formats/transform/itk_text.h"
#include "io/formats/transform/itk_write.h"
#include "io/formats/transform/lta.h"
#include "io/formats/transform/matrix_text.h"

enum format { OTHER, ITK_TEXT, ITK_MATLAB, ITK_HDF5, LTA, MATRIX };

static const struct ending {
    const char *text;
    enum format format;
    bool takes_convention; /* which makes it a bare matrix */
} endings[] = {
    { ".tfm", ITK_TEXT },         { ".txt", ITK_TEXT, true },
    { ".mat", ITK_MATLAB, true }, { ".h5", ITK_HDF5 },
    { ".hdf5", ITK_HDF5 },        { ".lta", LTA },
    { ".fsl", MATRIX },           { "", OTHER },
};

static const struct ending *ending_of(const char *path)
{
    const struct ending *ending = endings;
    while (ending->format != OTHER && !vf_path_has_extension(path, ending->text))
        ending++;
    return ending;
}

bool vf_is_transform_name(const char *path)
{
    return ending_of(path)->format != OTHER;
}

vf_status vf_transform_output_check(const char *path, vf_convention convention, bool is_list,
                                    vf_error **err)
{
    const struct ending *ending = ending_of(path);
    bool suits = convention == VF_CONVENTION_AUTO ||
                 (ending->takes_convention && convention <= VF_CONVENTION_FSL) ||
                 (ending->format == MATRIX && convention == VF_CONVENTION_FSL);
    if (!suits)
        return vf_fail(err, VF_EUSAGE,
                       "%s: convention= writes a bare matrix as .txt or .mat, and is fsl, ras or "
                       "lps",
                       path);
    if (is_list && (ending->format == OTHER || ending->format == LTA))
        return vf_fail(err, VF_EDATA,
                       "%s: this format holds one transform; those of frames go into a .tfm", path);
    return VF_OK;
}

static vf_status print_fsl(GString *text, const vf_transform *transform, vf_error **err)
{
    if (!vf_transform_grid(transform, VF_FIXED) || !vf_transform_grid(transform, VF_MOVING))
        return vf_fail(err, VF_EDATA,
                       "FSL's coordinates depend on the pair of images that was registered; give "
                       "them as moving= and like=");
    VF_AUTO(vf_transform) inverse = NULL;
    VF_TRY(vf_transform_invert(transform, &inverse, err));
    vf_affine moving = vf_fsl_from_world(vf_transform_side(transform, VF_MOVING));
    vf_affine fixed = vf_fsl_from_world(vf_transform_side(transform, VF_FIXED));
    vf_affine to_world = vf_affine_invert(&moving);
    vf_affine to_fixed = vf_affine_then(&to_world, vf_transform_affine(inverse));
    vf_affine matrix = vf_affine_then(&to_fixed, &fixed);
    vf_matrix_print(text, &matrix, 3);
    return VF_OK;
}

static vf_status write_matrices(enum format format, vf_convention convention,
                                const GPtrArray *transforms, vf_output_file *file, vf_error **err)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < transforms->len; i++) {
        const vf_transform *transform = transforms->pdata[i];
        const vf_affine *affine = vf_transform_affine(transform);
        if (!affine)
            return vf_fail(err, VF_EDATA,
                           "this format holds a matrix, and the transform is not affine; write it "
                           "as .h5, or as a field in .nii.gz");
        vf_affine in_ras = vf_affine_swap_ras_and_lps(affine);
        if (format == LTA)
            VF_TRY(vf_lta_print(text, transform, err));
        else if (convention == VF_CONVENTION_RAS || convention == VF_CONVENTION_LPS)
            vf_matrix_print(text, convention == VF_CONVENTION_RAS ? &in_ras : affine,
                            vf_transform_dims(transform));
        else
            VF_TRY(print_fsl(text, transform, err));
    }
    return vf_output_file_append(file, text->str, text->len, err);
}

static vf_status list_entries(enum format format, const GPtrArray *transforms, GArray *entries,
                              vf_error **err)
{
    for (guint i = 0; i < transforms->len; i++) {
        VF_TRY(vf_itk_entries_add_transform(entries, transforms->pdata[i], err));
        if (entries->len > i + 1 && transforms->len > 1)
            return vf_fail(err, VF_EDATA,
                           "a list holds one step for each frame, but these transforms are chains");
    }
    if (entries->len > transforms->len && format == ITK_MATLAB)
        return vf_fail(err, VF_EDATA, "ITK keeps a chain of steps only in .h5 and .tfm");
    return VF_OK;
}

static vf_status write_entries(enum format format, const GArray *entries, vf_output_file *file,
                               vf_error **err)
{
    if (format == ITK_HDF5) {
        const void *module = NULL;
        VF_TRY(vf_module_symbol("hdf5", "vf_module_itk_hdf5", &module, err));
        return ((const vf_itk_hdf5 *)module)->write(entries, file, err);
    }
    VF_TRY((format == ITK_TEXT ? vf_itk_text_write : vf_itk_matlab_write)(entries, file, err));
    if (vf_output_file_size(file) > VF_MOST_TRANSFORM_BYTES)
        return vf_fail(err, VF_EDATA, "it would be past the limit of %s; write it as .h5",
                       vf_bytes_text(VF_MOST_TRANSFORM_BYTES).text);
    return VF_OK;
}

static void warn_of_slicer_classes(const char *path, const GArray *entries,
                                   const vf_warnings *warnings)
{
    for (guint i = 0; i < entries->len; i++) {
        const char *name = g_array_index(entries, vf_itk_entry, i).class_name;
        if (g_str_has_prefix(name, VF_SLICER_INVERSE) || g_str_equal(name, VF_ITK_THIN_PLATE)) {
            vf_warn(warnings,
                    "%s: 3D Slicer reads its %s, but ANTs and SimpleITK do not; for them, write "
                    "the transform as a field in .nii.gz",
                    path, name);
            return;
        }
    }
}

vf_status vf_transform_output_write(const char *path, vf_convention convention,
                                    const GPtrArray *transforms, const vf_warnings *warnings,
                                    vf_error **err)
{
    enum format format = convention == VF_CONVENTION_AUTO ? ending_of(path)->format : MATRIX;
    VF_AUTO(vf_output) output = vf_output_new();
    vf_output_file *file = NULL;
    VF_TRY(vf_output_add(output, path, &file, err));
    g_autoptr(GArray) entries = vf_itk_entries_new();
    bool is_itk = format != LTA && format != MATRIX;
    vf_status status = is_itk ? list_entries(format, transforms, entries, err)
                              : write_matrices(format, convention, transforms, file, err);
    if (status == VF_OK && is_itk)
        status = write_entries(format, entries, file, err);
    /* Errors of the disk name the file already. */
    if (status != VF_OK && status != VF_EIO)
        vf_error_prefix(err, "%s: ", path);
    VF_TRY(status);
    warn_of_slicer_classes(path, entries, warnings);
    if (format == LTA && !(vf_transform_grid(transforms->pdata[0], VF_FIXED) &&
                           vf_transform_grid(transforms->pdata[0], VF_MOVING)))
        vf_warn(warnings,
                "%s: many of FreeSurfer's programs need the grids of both images in the file; give "
                "them as moving= and like=",
                path);
    return vf_output_commit(output, err);
}
