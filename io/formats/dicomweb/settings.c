#include "io/formats/dicomweb/settings.h"

#include <curl/curl.h>
#include <string.h>

#define PREFIX "VOXFLOW_DICOMWEB_"

enum { USUAL_PATIENCE = 120, MOST_PATIENCE = 86400 };

VF_DEFINE_AUTO(CURLU, curl_url_cleanup)

static char *part_of(CURLU *url, CURLUPart part)
{
    char *text = NULL;
    if (curl_url_get(url, part, &text, CURLU_DEFAULT_PORT) != CURLUE_OK)
        return NULL;
    char *lower = g_ascii_strdown(text, -1);
    curl_free(text);
    return lower;
}

char *web_origin_of(const char *url)
{
    VF_AUTO(CURLU) parsed = curl_url();
    if (!parsed || curl_url_set(parsed, CURLUPART_URL, url, CURLU_DISALLOW_USER) != CURLUE_OK)
        return NULL;
    g_autofree char *scheme = part_of(parsed, CURLUPART_SCHEME);
    g_autofree char *host = part_of(parsed, CURLUPART_HOST);
    g_autofree char *port = part_of(parsed, CURLUPART_PORT);
    if (!scheme || !host || !port || !g_strv_contains(VF_WORDS("http", "https"), scheme))
        return NULL;
    return g_strdup_printf("%s://%s:%s", scheme, host, port);
}

static const char *variable(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

static bool is_one_word(const char *text)
{
    while (g_ascii_isgraph(*text))
        text++;
    return !*text;
}

/* No message quotes a value, since any of them may hold a secret by mistake. */
static vf_status read_credentials(web_settings *out, vf_error **err)
{
    const char *host = variable(PREFIX "HOST");
    out->token = variable(PREFIX "TOKEN");
    out->user = variable(PREFIX "USER");
    out->password = variable(PREFIX "PASSWORD");
    if (!out->token && !out->user && !out->password)
        return VF_OK;
    if (!host)
        return vf_fail(err, VF_EUSAGE,
                       "set " PREFIX "HOST to the server that the credentials are for");
    if (out->token ? out->user || out->password : !out->user || !out->password)
        return vf_fail(err, VF_EUSAGE,
                       "set either " PREFIX "TOKEN, or both " PREFIX "USER and " PREFIX "PASSWORD");
    if (out->token && !is_one_word(out->token))
        return vf_fail(err, VF_EUSAGE,
                       PREFIX "TOKEN must be one word of ASCII, without 'Bearer' or a line break");
    g_autofree char *url = g_strconcat(strstr(host, "://") ? "" : "https://", host, NULL);
    out->origin = web_origin_of(url);
    if (!out->origin)
        return vf_fail(err, VF_EUSAGE,
                       PREFIX "HOST must be like https://HOST or https://HOST:PORT");
    return VF_OK;
}

vf_status web_settings_read(web_settings *out, vf_error **err)
{
    const char *timeout = variable(PREFIX "TIMEOUT");
    guint64 seconds = USUAL_PATIENCE;
    if (timeout && !g_ascii_string_to_unsigned(timeout, 10, 1, MOST_PATIENCE, &seconds, NULL))
        return vf_fail(err, VF_EUSAGE, PREFIX "TIMEOUT takes whole seconds, from 1 to %d",
                       MOST_PATIENCE);
    *out = (web_settings){ .authorities = variable(PREFIX "CA"), .patience = (long)seconds };
    return read_credentials(out, err);
}
