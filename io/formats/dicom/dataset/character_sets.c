#include "io/formats/dicom/dataset/character_sets.h"

#include <string.h>

enum { ESCAPE = 0x1B, HIGH_BIT = 0x80, LONGEST_TEXT = 1024 };

/*
 * What DCMTK 3.6.7 lacks. It has no Latin-9, and with glibc's iconv no kanji. It also fails on
 * Korean and Chinese that start without their escape, as many writers leave them.
 */
static const struct set {
    const char *term, *escape, *encoding; /* of the bytes from 128 on */
} missing_sets[] = {
    { "IR 149", "\033$)C", "EUC-KR" },     { "IR 58", "\033$)A", "GB2312" },
    { "IR 203", "\033-b", "ISO-8859-15" }, { "IR 87", "\033)I", "SHIFT_JIS" },
    { "IR 159", "\033)I", "SHIFT_JIS" },
};

/* Kanji are pairs of bytes below 128, between escapes that iconv knows too. */
static char *convert_missing(const char *bytes, const struct set *set)
{
    g_autoptr(GString) plain = g_string_new(bytes), text = g_string_new(NULL);
    g_string_replace(plain, set->escape, "", 0);
    g_string_replace(plain, "\033(J", "\033(B", 0); /* so that a backslash stays one */
    for (const char *start = plain->str, *end = start; *start; start = end) {
        while (*end && (*end & HIGH_BIT) == (*start & HIGH_BIT))
            end++;
        const char *encoding = *start & HIGH_BIT ? set->encoding : "ISO-2022-JP-2";
        g_autofree char *run = g_convert(start, end - start, "UTF-8", encoding, NULL, NULL, NULL);
        g_string_append(text, run ? run : "\uFFFD");
    }
    return g_strdup(text->str);
}

/* NULL if the text is not in the stated sets. */
static char *convert(const char *bytes, const char *stated)
{
    char *text = dicom_convert_text(bytes, stated);
    for (size_t i = 0; !text && i < G_N_ELEMENTS(missing_sets); i++)
        if (strstr(stated, missing_sets[i].term))
            return convert_missing(bytes, &missing_sets[i]);
    if (text)
        return text;
    /* DCMTK takes a term of ISO 2022 only in a list, and without an escape only as its first. */
    const char *last = strrchr(stated, '\\');
    g_autofree char *last_first = g_strjoin("\\", last ? last + 1 : stated, "ISO 2022 IR 6", NULL);
    return dicom_convert_text(bytes, last_first);
}

char *dicom_utf8(dicom_item *dataset, dicom_tag tag)
{
    return dicom_nested_utf8(dataset, dataset, tag);
}

char *dicom_nested_utf8(dicom_item *dataset, dicom_item *item, dicom_tag tag)
{
    g_autofree char *whole = dicom_text(item, tag);
    if (!whole || (g_str_is_ascii(whole) && !strchr(whole, ESCAPE)))
        return g_steal_pointer(&whole);
    g_autofree char *bytes = g_strndup(whole, LONGEST_TEXT);
    g_autofree char *stated = dicom_text(dataset, TAG_SPECIFIC_CHARACTER_SET);
    g_autofree char *text = stated ? convert(bytes, stated) : NULL;
    return g_utf8_make_valid(text ? text : bytes, -1);
}
