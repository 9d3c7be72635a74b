#include "core/program/log.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static gboolean append_place(const GMatchInfo *place, GString *result, void *user)
{
    char **lines = user;
    g_autofree char *said = g_match_info_fetch(place, 0), *digits = g_match_info_fetch(place, 1);
    guint64 line = g_ascii_strtoull(digits, NULL, 10);
    bool exists = line > 0 && line <= g_strv_length(lines);
    for (guint64 above = exists ? line - 1 : 0; above > 0; above--) {
        const char *directive = lines[above - 1];
        if (!g_str_has_prefix(directive, "#line "))
            continue;
        char *rest = NULL;
        guint64 next = g_ascii_strtoull(directive + strlen("#line "), &rest, 10);
        g_autofree char *file = g_strstrip(g_strdelimit(g_strdup(rest), "\"", ' '));
        g_string_append_printf(result, "%s:%" G_GUINT64_FORMAT, file, next + line - above - 1);
        return FALSE;
    }
    g_string_append(result, said);
    return FALSE;
}

char *vf_log_follow_directives(const char *log, const char *source)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    g_autoptr(GRegex) places = g_regex_new("<kernel>:([0-9]+)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(places, log, -1, 0, 0, append_place, (void *)lines, NULL);
}
