#include "io/formats/formats.h"

#include "core/registry/module.h"
#include "io/files/input_file.h"
#include "io/files/paths.h"

#include <string.h>

/* Scanners name their files freely, and a series is written as a folder. */
static bool dicom_claims(const char *path, bool writing)
{
    return !writing || g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR);
}

static const vf_format_entry dicom = {
    .name = "DICOM",
    .extensions = VF_WORDS(".dcm", ".dicom"),
    .claims = dicom_claims,
    .module = "dicom",
};

static const vf_format_entry tiff = {
    .name = "TIFF",
    .extensions = VF_WORDS(".tif", ".tiff"),
    .encodings = 1 << VF_ENCODING_RAW | 1 << VF_ENCODING_GZIP | 1 << VF_ENCODING_JPEG,
    .module = "tiff",
};

static bool zarr_claims(const char *path, bool writing)
{
    return vf_path_has_extension(path, ".zarr") || vf_path_has_extension(path, ".zarr/") ||
           (!writing && vf_is_zarr_folder(path));
}

static const vf_format_entry zarr = {
    .name = "OME-Zarr",
    .extensions = VF_WORDS(".zarr"),
    .encodings = 1 << VF_ENCODING_RAW | 1 << VF_ENCODING_GZIP,
    .claims = zarr_claims,
    .module = "zarr",
};

static const vf_format_entry video = {
    .name = "video",
    .extensions = VF_WORDS(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".ts",
                           ".wmv", ".ogv"),
    .module = "video",
};

static const vf_format_entry igtl = { .name = "OpenIGTLink", .module = "igtl" };

const vf_format_entry vf_slide_format = {
    .name = "slide",
    .extensions = VF_WORDS(".svs", ".ndpi", ".vms", ".vmu", ".scn", ".mrxs", ".svslide", ".bif"),
    .module = "slide",
};

/* In the order in which they may claim a path. */
static const vf_format_entry *const formats[] = {
    &vf_nifti_format,
    &vf_nrrd_format,
    &vf_metaimage_format,
    &vf_png_format,
    &vf_jpeg_format,
    &tiff,
    &zarr,
    &vf_slide_format,
    &vf_slices_format,
    &dicom,
    &video,
};

static bool lists_extension(const vf_format_entry *format, const char *path)
{
    for (const char *const *extension = format->extensions; extension && *extension; extension++)
        if (vf_path_has_extension(path, *extension))
            return true;
    return false;
}

bool vf_is_tiff_name(const char *path)
{
    return lists_extension(&tiff, path);
}

bool vf_is_picture_name(const char *path)
{
    return lists_extension(&vf_png_format, path) || lists_extension(&vf_jpeg_format, path) ||
           vf_is_tiff_name(path);
}

bool vf_tiff_is_slide(const char *path, vf_status opened, const vf_source *source)
{
    if (!vf_is_tiff_name(path) || (opened == VF_OK ? !source->levels : opened != VF_EFORMAT))
        return false;
    const char *kind = json_string_value(json_object_get(source->metadata, VF_SLIDE_KEY));
    const void *module = NULL;
    if (g_strcmp0(kind, VF_OWN_SLIDE) == 0 ||
        vf_module_symbol(vf_slide_format.module, "vf_module_format", &module, NULL) != VF_OK)
        return false;
    /* In a pyramid, alpha marks what was not scanned. */
    bool has_alpha = kind && source->shape.type == VF_U8 && source->shape.components == 4;
    return ((const vf_format_entry *)module)->claims(path, false) ||
           (has_alpha && !source->shape.labels && vf_image_coarser(source->levels));
}

bool vf_is_video_name(const char *path)
{
    return lists_extension(&video, path);
}

bool vf_is_link_address(const char *path)
{
    const char *scheme = g_uri_peek_scheme(path);
    return scheme && g_strv_contains(VF_WORDS("igtl", "igtl-server"), scheme) &&
           g_str_has_prefix(path + strlen(scheme), "://");
}

bool vf_has_dicom_prefix(const char *path)
{
    enum { PREAMBLE_BYTES = 128 };
    VF_AUTO(vf_input_file) file = NULL;
    return vf_input_file_open(path, &file, NULL) == VF_OK &&
           vf_input_file_has(file, PREAMBLE_BYTES, "DICM", 4);
}

const vf_format_entry *vf_format_for(const char *path, bool writing)
{
    if (vf_is_link_address(path))
        return &igtl;
    /* Some scanners use the extension of NIfTI's voxel files. */
    if (!writing && vf_path_has_extension(path, ".img") && vf_has_dicom_prefix(path))
        return &dicom;
    bool by_name = writing || !g_file_test(path, G_FILE_TEST_IS_DIR);
    for (size_t i = 0; i < G_N_ELEMENTS(formats) && by_name; i++)
        if (lists_extension(formats[i], path))
            return formats[i];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i]->claims && formats[i]->claims(path, writing))
            return formats[i];
    return NULL;
}

vf_status vf_format_load(const vf_format_entry *listed, vf_format_entry *out, vf_error **err)
{
    const void *symbol = listed;
    if (listed->module &&
        vf_module_symbol(listed->module, "vf_module_format", &symbol, err) != VF_OK) {
        if (listed == &vf_slide_format)
            vf_error_append(err, "; slides need OpenSlide, and a build with libopenslide-dev");
        return VF_EIO;
    }
    const vf_format_entry *functions = symbol;
    *out = *listed;
    out->open = functions->open;
    out->check_write = functions->check_write;
    out->create = functions->create;
    return VF_OK;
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
    return format.check_write ? format.check_write(request, err) : VF_OK;
}

vf_status vf_format_create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    vf_format_entry format;
    VF_TRY(load_for_writing(request->path, &format, err));
    return format.create(request, sink, err);
}

char *vf_formats_text(void)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (!formats[i]->extensions)
            continue;
        g_autofree char *extensions = g_strjoinv(" ", (char **)formats[i]->extensions);
        g_string_append_printf(text, "%s%s (%s)", i ? ", " : "", formats[i]->name, extensions);
    }
    return g_string_free(text, FALSE);
}
