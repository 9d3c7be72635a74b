/* A DICOMweb reply, whose first line is its Content-Type. That line also serves as a user's URL. */
#include "io/formats/dicomweb/multipart.h"

#include "io/formats/dicomweb/address.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

struct parts {
    GString *text;
    size_t whole_bytes;
};

static vf_status take(void *user, const char *bytes, size_t count, vf_error **err G_GNUC_UNUSED)
{
    g_string_append_len(((struct parts *)user)->text, bytes, (gssize)count);
    return VF_OK;
}

static vf_status end(void *user, vf_error **err G_GNUC_UNUSED)
{
    struct parts *parts = user;
    parts->whole_bytes = g_string_append(parts->text, "<end>")->len;
    return VF_OK;
}

/* The whole parts, and how the body ended. */
static GString *split(const char *type, const char *body, size_t size, size_t step)
{
    struct parts parts = { g_string_new("") };
    VF_AUTO(web_multipart) parser = NULL;
    vf_error *err = NULL;
    bool is_sound = fuzz_succeeded(
        web_multipart_new(type, (web_part_handler){ take, end, &parts }, &parser, &err), &err);
    for (size_t at = 0; is_sound && at < size; at += step)
        is_sound =
            fuzz_succeeded(web_multipart_feed(parser, body + at, MIN(step, size - at), &err), &err);
    g_string_truncate(parts.text, parts.whole_bytes);
    return g_string_append(parts.text, !is_sound                         ? "refused"
                                       : web_multipart_has_ended(parser) ? "ended"
                                                                         : "cut");
}

static void parse_as_url(const char *url)
{
    g_auto(web_address) address = { 0 };
    vf_error *err = NULL;
    if (fuzz_succeeded(web_address_parse(url, &address, &err), &err) &&
        (strpbrk(address.root, " #?\r\n") || strpbrk(address.query, " #+\r\n")))
        g_error("text became syntax in %s?%s", address.root, address.query);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data, *line_end = size ? memchr(text, '\n', size) : NULL;
    if (!line_end)
        return 0;
    g_autofree char *line = g_strndup(text, (size_t)(line_end - text));
    parse_as_url(line);
    size -= (size_t)(line_end + 1 - text);
    g_autoptr(GString) at_once = split(line, line_end + 1, size, size);
    for (size_t step = 1; step < 100; step *= 7) {
        g_autoptr(GString) in_pieces = split(line, line_end + 1, size, step);
        if (!g_string_equal(at_once, in_pieces))
            g_error("the parts differ when they arrive %zu bytes at a time", step);
    }
    return 0;
}
