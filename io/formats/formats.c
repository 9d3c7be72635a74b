#include "io/formats/formats.h"

#include "core/base/web_address.h"
#include "core/registry/module.h"
#include "io/files/paths.h"
#include "io/formats/dicomweb/writing.h"
#include "io/labels/label_output.h"

#include <string.h>

/* In the order in which they may claim a path. */
const vf_format_entry *const vf_formats[] = {
    &vf_nifti_format,
    &vf_nrrd_format,
    &vf_metaimage_format,
    &vf_mgh_format,
    &vf_vtk_image_format,
    &vf_vti_format,
    &vf_mrc_format,
    &vf_npy_format,
    &vf_png_format,
    &vf_jpeg_format,
    &vf_bmp_format,
    &vf_tiff_format,
    &vf_zarr_format,
    &vf_zipped_zarr_format,
    &vf_slide_format,
    &vf_slices_format,
    &vf_dicom_structures_format,
    &vf_dicom_dose_format,
    &vf_dicom_map_format,
    &vf_dicom_format,
    &vf_video_format,
    &vf_uff_format,
    &vf_igtl_format,
    NULL,
};

bool vf_tiff_is_slide(const char *path, vf_status opened, const vf_source *source)
{
    if (!vf_format_lists_extension(&vf_tiff_format, path) ||
        (opened == VF_OK ? !source->levels : opened != VF_EFORMAT))
        return false;
    const char *kind = json_string_value(json_object_get(source->metadata, VF_SLIDE_KEY));
    const void *module = NULL;
    if (g_strcmp0(kind, VF_OWN_SLIDE) == 0 ||
        vf_module_symbol(vf_slide_format.module, "vf_module_format", &module, NULL) != VF_OK)
        return false;
    /* In a plain pyramid, alpha marks what was not scanned. */
    bool has_alpha = g_strcmp0(kind, "generic-tiff") == 0 && source->shape.type == VF_U8 &&
                     source->shape.components == 4;
    return ((const vf_format_entry *)module)->claims(path, false) ||
           (has_alpha && !source->shape.labels && vf_image_coarser(source->levels));
}

bool vf_is_link_address(const char *path)
{
    const char *scheme = g_uri_peek_scheme(path);
    return scheme && g_strv_contains(VF_WORDS("igtl", "igtl-server"), scheme) &&
           g_str_has_prefix(path + strlen(scheme), "://");
}

const vf_format_entry *vf_format_for(const char *path, bool writing)
{
    if (vf_is_link_address(path))
        return &vf_igtl_format;
    g_autofree char *zip = vf_zip_in_path(path);
    if (zip)
        return &vf_zipped_zarr_format;
    /* Some scanners use the extension of NIfTI's voxel files. */
    if (!writing && vf_path_has_extension(path, ".img") && vf_has_dicom_prefix(path))
        return &vf_dicom_format;
    bool by_name = writing || !g_file_test(path, G_FILE_TEST_IS_DIR);
    for (size_t i = 0; vf_formats[i] && by_name; i++)
        if (vf_format_lists_extension(vf_formats[i], path))
            return vf_formats[i];
    if (vf_is_web_address(path))
        return &vf_dicom_format;
    for (size_t i = 0; vf_formats[i]; i++)
        if (vf_formats[i]->claims && vf_formats[i]->claims(path, writing))
            return vf_formats[i];
    return NULL;
}

const vf_format_entry *vf_format_stating_vectors(const vf_write_request *request)
{
    for (size_t i = 0; vf_formats[i]; i++)
        if (vf_formats[i]->states_vectors && vf_formats[i]->states_vectors(request))
            return vf_formats[i];
    return NULL;
}

static vf_status load_for_writing(const char *path, vf_format_entry *out, vf_error **err)
{
    const vf_format_entry *listed = vf_format_for(path, true);
    if (listed)
        return vf_format_load(listed, out, err);
    vf_fail(err, VF_EIO, "%s: the folder is gone", path);
    return VF_EIO;
}

vf_status vf_format_check_write(const vf_write_request *request, vf_error **err)
{
    vf_format_entry format;
    VF_TRY(load_for_writing(request->path, &format, err));
    if (vf_is_web_address(request->path))
        return vf_dicomweb_check_write(&format, request, err);
    return format.check_write ? format.check_write(request, err) : VF_OK;
}

vf_status vf_format_create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    vf_format_entry format;
    VF_TRY(load_for_writing(request->path, &format, err));
    VF_AUTO(vf_label_set) set = NULL;
    VF_TRY(vf_label_set_to_store(request, &format, &set, err));
    vf_write_request with_set = *request;
    with_set.label_set = set;
    if (vf_is_web_address(request->path))
        return vf_dicomweb_create(&format, &with_set, sink, err);
    return format.create(&with_set, sink, err);
}

char *vf_formats_text(void)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; vf_formats[i]; i++) {
        if (!vf_formats[i]->extensions)
            continue;
        g_autofree char *extensions = g_strjoinv(" ", (char **)vf_formats[i]->extensions);
        g_string_append_printf(text, "%s%s (%s)", i ? ", " : "", vf_formats[i]->name, extensions);
    }
    return g_string_free(text, FALSE);
}
