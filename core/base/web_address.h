/* URLs that stand where a path does. */
#ifndef VF_CORE_WEB_ADDRESS_H
#define VF_CORE_WEB_ADDRESS_H

#include <glib.h>
#include <voxflow/base.h>

#define VF_URL_SECRET_REFUSAL "a URL must not hold a login or a token"

static inline bool vf_is_web_address(const char *path)
{
    return g_ascii_strncasecmp(path, "http://", 7) == 0 ||
           g_ascii_strncasecmp(path, "https://", 8) == 0;
}

/* Refuses text with a login or a token in a URL, since paths go into records and messages. */
vf_status vf_check_no_url_secret(const char *text, vf_error **err);

#endif
