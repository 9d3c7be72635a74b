#include "core/base/web_address.h"

#include "core/base/text.h"

vf_status vf_check_no_url_secret(const char *text, vf_error **err)
{
    g_autoptr(GString) copy = g_string_new(text);
    if (!vf_hide_url_secrets(copy))
        return VF_OK;
    return vf_fail(err, VF_EUSAGE,
                   VF_URL_SECRET_REFUSAL
                   "; set VOXFLOW_DICOMWEB_HOST, and "
                   "VOXFLOW_DICOMWEB_TOKEN or VOXFLOW_DICOMWEB_USER and VOXFLOW_DICOMWEB_PASSWORD");
}
