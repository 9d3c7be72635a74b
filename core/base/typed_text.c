#include "core/base/typed_text.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

VF_DEFINE_AUTO(FILE, fclose)

vf_status vf_read_small_file(const char *path, size_t most, char **bytes, size_t *length,
                             vf_error **err)
{
    g_autoptr(GString) content = g_string_new("");
    VF_AUTO(FILE) file = fopen(path, "rbe");
    char block[1 << 14];
    while (file && !feof(file) && !ferror(file) && content->len <= most)
        g_string_append_len(content, block, (gssize)fread(block, 1, sizeof block, file));
    if (!file || ferror(file)) {
        vf_fail(err, VF_EIO, "cannot read %s: %s", path, g_strerror(errno));
        return VF_EIO;
    }
    if (content->len > most) {
        vf_fail(err, VF_EFORMAT, "%s may have at most %zu MiB", path, most >> 20);
        return VF_EFORMAT;
    }
    if (length)
        *length = content->len;
    *bytes = g_string_free(g_steal_pointer(&content), FALSE);
    return VF_OK;
}

vf_status vf_read_text_file(const char *path, size_t most, char **text, vf_error **err)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    VF_TRY(vf_read_small_file(path, most, &bytes, &length, err));
    if (strlen(bytes) < length)
        return vf_fail(err, VF_EFORMAT, "%s is binary or UTF-16; save it as UTF-8 text", path);
    *text = g_steal_pointer(&bytes);
    return VF_OK;
}

size_t vf_blank_length(const char *text)
{
    if (!(*text & 0x80))
        return g_ascii_isspace(*text);
    gunichar letter = g_utf8_get_char_validated(text, -1);
    bool is_blank = g_unichar_validate(letter) &&
                    (g_unichar_isspace(letter) || g_unichar_type(letter) == G_UNICODE_FORMAT);
    return is_blank ? (size_t)g_unichar_to_utf8(letter, NULL) : 0;
}

vf_status vf_check_plain_quote(const char *text, vf_error **err)
{
    const char *const *quotes = VF_WORDS("“", "”", "„", "‘", "’", "‚", "«", "»");
    for (; *text & 0x80 && *quotes; quotes++) {
        if (g_str_has_prefix(text, *quotes))
            return vf_fail(err, VF_EUSAGE, "%s is a typographic quote; use \" instead", *quotes);
    }
    return VF_OK;
}
