#include "io/formats.h"

#include "io/module.h"

#include <glib.h>
#include <string.h>
#include <voxflow/filter.h>

/* Scanners name their files freely, and a series is written as a folder. */
static bool dicom_claims(const char *path, bool writing)
{
    if (!writing || g_str_has_suffix(path, "/") || g_file_test(path, G_FILE_TEST_IS_DIR))
        return true;
    return false;
}

static const vf_format_entry dicom = {
    .name = "DICOM",
    .extensions = VF_WORDS(".dcm", ".dicom"),
    .claims = dicom_claims,
    .module = "dicom",
};

/* In the order in which they may claim a path. */
static const vf_format_entry *const formats[] = { &dicom };

const vf_format_entry *vf_format_for(const char *path, bool writing)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    bool folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    for (size_t i = 0; i < G_N_ELEMENTS(formats) && !folder; i++)
        for (const char *const *extension = formats[i]->extensions; *extension; extension++)
            if (g_str_has_suffix(lower, *extension))
                return formats[i];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i]->claims && formats[i]->claims(path, writing))
            return formats[i];
    return NULL;
}

vf_status vf_format_load(const vf_format_entry *listed, vf_format_entry *out, vf_error **err)
{
    const void *symbol = listed;
    if (listed->module)
        VF_TRY(vf_module_symbol(listed->module, "vf_module_format", &symbol, err));
    const vf_format_entry *functions = symbol;
    *out = *listed;
    out->open = functions->open;
    out->check_write = functions->check_write;
    out->create = functions->create;
    return VF_OK;
}
