#include "io/formats/dicomweb/staging.h"

static GString *with_url(const vf_staging *staging, const char *message)
{
    GString *text = g_string_new(message);
    g_string_replace(text, staging->path, staging->url, 0);
    return text;
}

static void pass_warning(void *user, const char *message)
{
    const vf_staging *staging = user;
    g_autoptr(GString) text = with_url(staging, message);
    vf_warn(&staging->own_warnings, "%s", text->str);
}

vf_status vf_staging_new(const char *url, const char *name, const vf_warnings *warnings,
                         vf_staging **out, vf_error **err)
{
    VF_AUTO(vf_staging) staging = g_new0(vf_staging, 1);
    const void *identify = NULL;
    VF_TRY(vf_dicomweb_load(&staging->web, err));
    VF_TRY(vf_module_symbol("dicom", "vf_dicom_identify", &identify, err));
    staging->identify = (vf_identify_fn *)identify;
    staging->folder = vf_private_folder_new(g_get_tmp_dir());
    if (!staging->folder) {
        vf_fail(err, VF_EIO, "%s: cannot make a folder in %s; TMPDIR names another place", url,
                g_get_tmp_dir());
        return VF_EIO;
    }
    staging->url = g_strdup(url);
    staging->path = g_build_filename(staging->folder->path, name, NULL);
    staging->warnings = (vf_warnings){ pass_warning, staging };
    staging->own_warnings = warnings ? *warnings : (vf_warnings){ 0 };
    *out = VF_MOVE(staging);
    return VF_OK;
}

void vf_staging_free(vf_staging *staging)
{
    vf_private_folder_free(staging->folder);
    g_free(staging->url);
    g_free(staging->path);
    g_free(staging);
}

vf_status vf_staging_result(const vf_staging *staging, vf_status status, vf_error **err)
{
    if (status == VF_OK || !err || !*err)
        return status;
    g_autoptr(GString) text = with_url(staging, vf_error_message(*err));
    g_clear_pointer(err, vf_error_free);
    return vf_fail(err, status, "%s", text->str);
}
