#include "io/formats/dicomweb/multipart.h"

#include <glib.h>
#include <string.h>

enum { LONGEST_TYPE = 1024, MOST_HEADER_BYTES = 16384, MOST_PADDING = 64 };

/* The RFC allows 70 characters, but servers make longer ones. */
static const char boundary_pattern[] =
    "^\\s*multipart/[^;]*(?:;(?:\"[^\"]*\"|[^;\"])*)*?"
    ";\\s*boundary\\s*=\\s*(?|\"([^\"\\r\\n]{1,256})\"|([^\";\\s]{1,256})\\s*(?:;|$))";

typedef enum stage { IN_PREAMBLE, IN_HEADERS, IN_PART, ENDED } stage;

struct web_multipart {
    web_part_handler handler;
    char *delimiter; /* the line break before a boundary belongs to it */
    GString *pending;
    stage stage;
    int64_t stated_bytes, part_bytes; /* the first is negative without a Content-Length */
};

vf_status web_multipart_new(const char *content_type, web_part_handler handler, web_multipart **out,
                            vf_error **err)
{
    g_autoptr(GRegex) regex =
        g_regex_new(boundary_pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(content_type) > LONGEST_TYPE || !g_regex_match(regex, content_type, 0, &match)) {
        vf_fail(err, VF_EFORMAT, "the reply is not multipart DICOM; it may be a page to log in");
        return VF_EFORMAT;
    }
    g_autofree char *boundary = g_match_info_fetch(match, 1);
    *out = g_new(web_multipart, 1);
    **out = (web_multipart){ handler, g_strconcat("\r\n--", boundary, NULL), g_string_new("\r\n") };
    return VF_OK;
}

void web_multipart_free(web_multipart *parser)
{
    g_free(parser->delimiter);
    g_string_free(parser->pending, TRUE);
    g_free(parser);
}

bool web_multipart_has_ended(const web_multipart *parser)
{
    return parser->stage == ENDED;
}

/* Leaves *at where it is until all headers are there. They start with the boundary's line break. */
static vf_status take_headers(web_multipart *p, const char **at, const char *end, vf_error **err)
{
    static const char length_name[] = "\r\ncontent-length:";
    size_t available = MIN((size_t)(end - *at), MOST_HEADER_BYTES);
    const char *blank = memmem(*at, available, "\r\n\r\n", 4);
    if (!blank && available == MOST_HEADER_BYTES)
        return vf_fail(err, VF_EFORMAT, "a part of the reply has over %d bytes of headers",
                       MOST_HEADER_BYTES);
    if (!blank)
        return VF_OK;
    g_autofree char *headers = g_ascii_strdown(*at, blank - *at);
    const char *length = strstr(headers, length_name);
    p->stated_bytes = length ? g_ascii_strtoll(length + strlen(length_name), NULL, 10) : -1;
    p->part_bytes = 0;
    p->stage = IN_PART;
    *at = blank + 4;
    return VF_OK;
}

static vf_status pass_on(web_multipart *p, const char **at, const char *until, vf_error **err)
{
    const char *bytes = *at;
    *at = until;
    if (p->stage != IN_PART || until == bytes)
        return VF_OK;
    p->part_bytes += until - bytes;
    return p->handler.take(p->handler.user, bytes, (size_t)(until - bytes), err);
}

static vf_status end_part(const web_multipart *p, vf_error **err)
{
    if (p->stage != IN_PART)
        return VF_OK;
    if (p->stated_bytes >= 0 && p->stated_bytes != p->part_bytes)
        return vf_fail(err, VF_EFORMAT, "a part of the reply is not as long as it states");
    return p->handler.end(p->handler.user, err);
}

/* Goes up to the next boundary, and past it once the rest of its line is there. */
static vf_status take_content(web_multipart *p, const char **at, const char *end, vf_error **err)
{
    size_t length = strlen(p->delimiter), available = (size_t)(end - *at);
    const char *found = memmem(*at, available, p->delimiter, length);
    VF_TRY(pass_on(p, at, found ? found : end - MIN(available, length - 1), err));
    if (!found)
        return VF_OK;
    const char *rest = found + length;
    const char *line_end = rest;
    while (line_end < end && line_end - rest < MOST_PADDING &&
           (*line_end == ' ' || *line_end == '\t'))
        line_end++;
    if (end - line_end < 2)
        return VF_OK;
    bool closes = memcmp(rest, "--", 2) == 0;
    if (!closes && memcmp(line_end, "\r\n", 2) != 0) /* it only starts like a boundary */
        return pass_on(p, at, rest, err);
    VF_TRY(end_part(p, err));
    p->stage = closes ? ENDED : IN_HEADERS;
    *at = line_end;
    return VF_OK;
}

vf_status web_multipart_feed(web_multipart *parser, const char *bytes, size_t count, vf_error **err)
{
    if (parser->stage == ENDED)
        return VF_OK;
    GString *pending = g_string_append_len(parser->pending, bytes, (gssize)count);
    const char *at = pending->str, *end = at + pending->len;
    for (const char *before = NULL; at != before && parser->stage != ENDED;) {
        before = at;
        VF_TRY(parser->stage == IN_HEADERS ? take_headers(parser, &at, end, err)
                                           : take_content(parser, &at, end, err));
    }
    g_string_erase(pending, 0, at - pending->str);
    return VF_OK;
}
