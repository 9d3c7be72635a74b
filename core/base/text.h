/* Numbers and names as text. Nothing here depends on the locale. */
#ifndef VF_CORE_TEXT_H
#define VF_CORE_TEXT_H

#include <glib.h>
#include <jansson.h>
#include <stdarg.h>
#include <voxflow/base.h>

/* printf in the C locale, whatever the host program has set. */
char *vf_vformat(const char *format, va_list args) VF_PRINTF(1, 0);
char *vf_format(const char *format, ...) VF_PRINTF(1, 2);

/* Formats the calling function's own `format, ...`. */
#define VF_FORMAT_VARARGS(format)                                                                  \
    __extension__({                                                                                \
        va_list vf_varargs;                                                                        \
        va_start(vf_varargs, format);                                                              \
        char *vf_formatted = vf_vformat(format, vf_varargs);                                       \
        va_end(vf_varargs);                                                                        \
        vf_formatted;                                                                              \
    })

typedef struct vf_short_text {
    char text[32];
} vf_short_text;

/* The fewest digits that read back as the same double; also "nan", "inf" and "-inf". */
vf_short_text vf_number_text(double value);

/* Such as "1.5 GiB". */
vf_short_text vf_bytes_text(double bytes);

/* True if all of the text is one number. */
bool vf_parse_number(const char *text, double *value);

/*
 * The end of a message about text that looks right: it names the first character that is neither
 * ASCII nor a letter, such as a word processor's minus. Empty if there is none.
 */
char *vf_lookalike_hint(const char *text);

/* The one of the NULL-ended `names` that the word may be a misspelling of, or NULL. */
const char *vf_nearest_name(const char *word, const char *const *names);

/*
 * The end of a message about an unknown `word`: "; did you mean 'x'?" if one of the NULL-ended
 * `names` is near it, else the names themselves if they are few, else nothing. A look-alike in the
 * word is named instead.
 */
char *vf_suggest(const char *word, const char *const *names);

/* Puts stars for the logins and tokens of all URLs in the text, and says whether there were any. */
bool vf_hide_url_secrets(GString *text);

/* Indented text for a JSON value, which is released. */
char *vf_json_finish(json_t *json);

#endif
