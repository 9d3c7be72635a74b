#include "io/formats/entries.h"

#include "core/registry/module.h"
#include "io/codecs/gzip_start.h"
#include "io/files/input_file.h"
#include "io/files/paths.h"

#include <string.h>

bool vf_format_lists_extension(const vf_format_entry *format, const char *path)
{
    for (const char *const *extension = format->extensions; extension && *extension; extension++)
        if (vf_path_has_extension(path, *extension))
            return true;
    return false;
}

const vf_format_entry *vf_picture_format_for(const char *path)
{
    const vf_format_entry *const pictures[] = { &vf_png_format, &vf_jpeg_format, &vf_bmp_format,
                                                &vf_tiff_format };
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++)
        if (vf_format_lists_extension(pictures[i], path))
            return pictures[i];
    return NULL;
}

bool vf_has_dicom_prefix(const char *path)
{
    enum { PREAMBLE_BYTES = 128 };
    VF_AUTO(vf_input_file) file = NULL;
    uint8_t start[PREAMBLE_BYTES + 4];
    return vf_input_file_open(path, &file, NULL) == VF_OK &&
           (vf_input_file_has(file, PREAMBLE_BYTES, "DICM", 4) ||
            (vf_gzip_start(file, start, sizeof start) == sizeof start &&
             memcmp(start + PREAMBLE_BYTES, "DICM", 4) == 0));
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
