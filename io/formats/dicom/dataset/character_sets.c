#include "io/formats/dicom/dataset/character_sets.h"

#include <string.h>

enum { ESCAPE = 0x1B, HIGH_BIT = 0x80, LONGEST_TEXT = 1024 };

/* ISO 2022 keeps one set for the bytes below 128 and one for those above. */
enum half { LOW, HIGH };

static const struct set {
    const char *term_end, *escape, *encoding;
    enum half half;
} sets[] = {
    { "IR 6", "\033(B", "UTF-8", LOW },          { "IR 14", "\033(J", "UTF-8", LOW },
    { "IR 87", "\033$B", "ISO-2022-JP-2", LOW }, { "IR 159", "\033$(D", "ISO-2022-JP-2", LOW },
    { "IR 100", "\033-A", "ISO-8859-1", HIGH },  { "IR 101", "\033-B", "ISO-8859-2", HIGH },
    { "IR 109", "\033-C", "ISO-8859-3", HIGH },  { "IR 110", "\033-D", "ISO-8859-4", HIGH },
    { "IR 144", "\033-L", "ISO-8859-5", HIGH },  { "IR 127", "\033-G", "ISO-8859-6", HIGH },
    { "IR 126", "\033-F", "ISO-8859-7", HIGH },  { "IR 138", "\033-H", "ISO-8859-8", HIGH },
    { "IR 148", "\033-M", "ISO-8859-9", HIGH },  { "IR 203", "\033-b", "ISO-8859-15", HIGH },
    { "IR 166", "\033-T", "TIS-620", HIGH },     { "IR 13", "\033)I", "SHIFT_JIS", HIGH },
    { "IR 149", "\033$)C", "EUC-KR", HIGH },     { "IR 58", "\033$)A", "GB2312", HIGH },
};

/* Also for UTF-8 itself, and for text in a set that is not stated. */
static const struct set *const PLAIN = &sets[0];

static char *convert(const char *bytes, const char *encoding)
{
    char *text = g_convert(bytes, -1, "UTF-8", encoding, NULL, NULL, NULL);
    return text ? text : g_utf8_make_valid(bytes, -1);
}

/* Writers often start in their high set without an escape, even if it is not the first named. */
static const struct set *first_high_set(const char *stated)
{
    g_auto(GStrv) terms = g_strsplit(stated, "\\", -1);
    for (char **term = terms; *term; term++)
        for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
            if (sets[i].half == HIGH && g_str_has_suffix(*term, sets[i].term_end))
                return &sets[i];
    return PLAIN;
}

static const struct set *set_chosen_at(const char *at)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++)
        if (g_str_has_prefix(at, sets[i].escape))
            return &sets[i];
    return NULL;
}

static char *convert_iso_2022(const char *at, const char *stated)
{
    const struct set *active[] = { [LOW] = PLAIN, [HIGH] = first_high_set(stated) };
    GString *text = g_string_new("");
    while (*at) {
        const struct set *set = set_chosen_at(at);
        if (set) {
            active[set->half] = set;
            at += strlen(set->escape);
            continue;
        }
        set = active[*at & HIGH_BIT ? HIGH : LOW];
        /* iconv tells the two sets of kanji apart by the same escapes. */
        bool kanji = g_str_has_prefix(set->encoding, "ISO-2022");
        g_autoptr(GString) run = g_string_new(kanji ? set->escape : "");
        do
            g_string_append_c(run, *at++);
        while (*at && *at != ESCAPE && (*at & HIGH_BIT) == (at[-1] & HIGH_BIT));
        g_autofree char *converted = convert(run->str, set->encoding);
        g_string_append(text, converted);
    }
    return g_string_free(text, FALSE);
}

char *dicom_utf8(dicom_item *dataset, dicom_tag tag)
{
    g_autofree char *whole = dicom_text(dataset, tag);
    if (!whole || (g_str_is_ascii(whole) && !strchr(whole, ESCAPE)))
        return g_steal_pointer(&whole);
    g_autofree char *text = g_strndup(whole, LONGEST_TEXT);
    g_autofree char *stated = dicom_text(dataset, TAG_SPECIFIC_CHARACTER_SET);
    if (stated && g_str_has_prefix(stated, "GB")) /* GBK is a part of GB18030 */
        return convert(text, "GB18030");
    return convert_iso_2022(text, stated ? stated : "");
}
