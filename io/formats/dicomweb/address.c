#include "io/formats/dicomweb/address.h"

#include <string.h>

enum { LONGEST_URL = 4096, LONGEST_UID = 128 };

static const char resource_pattern[] =
    "^(?<root>(?i:https?)://[^/#\\s]+(?:/[^#[:cntrl:]]*?)?\?)"
    "(?:/studies(?:/(?<study>[^/]+))?\?)?"
    "(?:/series(?:/(?<series>[^/]+)(?:/instances(?:/(?<instance>[^/]+))?)?)?)?/*\\z";

/* Anonymizers also make UIDs with letters and dashes. */
bool web_is_uid(const char *text)
{
    return text && g_ascii_isalnum(*text) && strlen(text) <= LONGEST_UID &&
           !text[strspn(text, G_CSET_DIGITS G_CSET_a_2_z G_CSET_A_2_Z ".-")];
}

char *web_series_url(const char *root, const char *study, const char *series)
{
    return g_strdup_printf("%s/studies/%s/series/%s", root, study, series);
}

static char *fetch_part(const GMatchInfo *match, const char *name)
{
    g_autofree char *part = g_match_info_fetch_named(match, name);
    return part && *part ? g_steal_pointer(&part) : NULL;
}

static bool parse_resource(const char *path, web_address *out)
{
    g_autoptr(GRegex) resource = g_regex_new(resource_pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(resource, path, 0, &match))
        return false;
    g_autofree char *root = fetch_part(match, "root");
    out->root = g_uri_escape_string(root, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH "%[]", FALSE);
    out->study = fetch_part(match, "study");
    out->series = fetch_part(match, "series");
    out->instance = fetch_part(match, "instance");
    /* A resource that is not known here, such as /metadata, would pass for a part of the root. */
    return !g_regex_match_simple("/studies/(\\d|/|$)|/series/\\d|/\\.\\.", out->root, 0, 0) &&
           (out->study ? web_is_uid(out->study) : !out->series) &&
           (!out->series || web_is_uid(out->series)) &&
           (!out->instance || web_is_uid(out->instance));
}

/* Takes %41 for a letter, as any URL does, and all else for what it is. */
static void append_encoded(GString *query, const char *value)
{
    for (const char *c = value; *c; c++) {
        bool is_escape = *c == '%' && g_ascii_isxdigit(c[1]) && g_ascii_isxdigit(c[2]);
        if (is_escape || g_ascii_isalnum(*c) || strchr("-._~*?,/:@!'()", *c))
            g_string_append_c(query, *c);
        else
            g_string_append_printf(query, "%%%02X", (unsigned char)*c);
    }
}

static vf_status append_term(GString *query, const char *term, vf_error **err)
{
    if (!g_regex_match_simple("^[A-Za-z0-9.]+=", term, G_REGEX_RAW, 0))
        return vf_fail(err, VF_EUSAGE, "a search has terms such as PatientID=7&Modality=CT");
    const char *value = strchr(term, '=') + 1;
    g_autofree char *key = g_strndup(term, (size_t)(value - 1 - term));
    if (g_strv_contains(VF_WORDS("limit", "offset"), key))
        return vf_fail(err, VF_EUSAGE, "leave out %s=, since voxflow fetches all pages", key);
    if (!value[strspn(value, " ")])
        return vf_fail(err, VF_EUSAGE, "%s= has no value, and so would match everything", key);
    g_string_append_printf(query, "%s=", key);
    append_encoded(query, value);
    g_string_append_c(query, '&');
    return VF_OK;
}

static vf_status parse_query(const char *text, char **out, vf_error **err)
{
    g_autoptr(GString) query = g_string_new("");
    /* Any other & belongs to a value, as in "Head & Neck". */
    g_auto(GStrv) terms = g_regex_split_simple("&(?=[A-Za-z0-9.]+=|\\z)", text, G_REGEX_RAW, 0);
    for (char **term = terms; *term; term++) {
        if (**term)
            VF_TRY(append_term(query, *term, err));
    }
    *out = g_strdup(query->str);
    return VF_OK;
}

vf_status web_address_parse(const char *url, web_address *out, vf_error **err)
{
    if (strlen(url) > LONGEST_URL)
        return vf_fail(err, VF_EUSAGE, "a URL may have at most %d bytes", LONGEST_URL);
    g_auto(GStrv) halves = g_strsplit(url, "?", 2);
    if (!*url || !parse_resource(halves[0], out))
        return vf_fail(err, VF_EUSAGE,
                       "this is no DICOMweb URL; those are like ROOT/studies/UID/series/UID and "
                       "ROOT/series?PatientID=7");
    VF_TRY(parse_query(halves[1] ? halves[1] : "", &out->query, err));
    if (out->series && *out->query)
        return vf_fail(err, VF_EUSAGE, "the URL of a series takes no search terms");
    return VF_OK;
}

void web_address_clear(web_address *address)
{
    g_free(address->root);
    g_free(address->study);
    g_free(address->series);
    g_free(address->instance);
    g_free(address->query);
}
