#include "core/base/error.h"

#include "core/base/text.h"

struct vf_error {
    GString *message;
};

const char *vf_error_message(const vf_error *error)
{
    return error->message->str;
}

void vf_error_free(vf_error *error)
{
    if (!error)
        return;
    g_string_free(error->message, TRUE);
    g_free(error);
}

/* Any message may quote a word or a line that holds a URL. */
static char *without_secrets(char *text)
{
    GString *copy = g_string_new(text);
    g_free(text);
    vf_hide_url_secrets(copy);
    return g_string_free(copy, FALSE);
}

vf_status vf_fail(vf_error **err, vf_status status, const char *format, ...)
{
    if (err && !*err) {
        g_autofree char *text = without_secrets(VF_FORMAT_VARARGS(format));
        *err = g_new(vf_error, 1);
        (*err)->message = g_string_new(text);
    }
    return status;
}

void vf_error_prefix(vf_error **err, const char *format, ...)
{
    g_autofree char *text = without_secrets(VF_FORMAT_VARARGS(format));
    if (err && *err)
        g_string_prepend((*err)->message, text);
}

void vf_error_append(vf_error **err, const char *format, ...)
{
    g_autofree char *text = without_secrets(VF_FORMAT_VARARGS(format));
    if (err && *err)
        g_string_append((*err)->message, text);
}

void vf_warn(const vf_warnings *warnings, const char *format, ...)
{
    g_autofree char *text = without_secrets(VF_FORMAT_VARARGS(format));
    if (warnings && warnings->callback)
        warnings->callback(warnings->user, text);
}
