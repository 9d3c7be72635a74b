/*
 * The header is a count of fields. A field is a name, a few words and a count of items; an item
 * is four words that give its length, and text padded to a whole word.
 */
#include "io/formats/dicom/dataset/csa.h"

#include "io/formats/dicom/dataset/bytes.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum {
    MARK_BYTES = 8,
    COUNT_BYTES = 8,
    NAME_BYTES = 64,
    ITEM_COUNT_AT = 76,
    FIELD_BYTES = 84,
    ITEM_BYTES = 16,
};

struct cursor {
    const uint8_t *at;
    size_t left;
    bool second_version;
    uint32_t length_bias; /* the first version adds its first field's item count to each length */
};

/* NULL if the header ends first. */
static const uint8_t *take(struct cursor *cursor, size_t size)
{
    if (size > cursor->left)
        return NULL;
    cursor->left -= size;
    cursor->at += size;
    return cursor->at - size;
}

static char *take_item(struct cursor *cursor)
{
    const uint8_t *words = take(cursor, ITEM_BYTES);
    if (!words)
        return NULL;
    size_t length = cursor->second_version ? little_endian_32(words + 4)
                                           : little_endian_32(words) - cursor->length_bias;
    const uint8_t *text = take(cursor, length);
    take(cursor, -length % 4);
    return text ? g_strndup((const char *)text, length) : NULL;
}

static bool take_numbers(struct cursor *cursor, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *text = take_item(cursor);
        char *end = text;
        values[i] = text ? g_ascii_strtod(text, &end) : NAN;
        if (end == text || !isfinite(values[i]))
            return false;
    }
    return true;
}

bool dicom_csa_numbers(const uint8_t *csa, size_t size, const char *name, double *values,
                       size_t count)
{
    if (size < MARK_BYTES + COUNT_BYTES)
        return false;
    struct cursor cursor = { csa, size, .second_version = memcmp(csa, "SV10", 4) == 0 };
    take(&cursor, cursor.second_version ? MARK_BYTES : 0);
    uint32_t fields = little_endian_32(take(&cursor, COUNT_BYTES));

    for (uint32_t i = 0; i < fields; i++) {
        const uint8_t *field = take(&cursor, FIELD_BYTES);
        if (!field)
            return false;
        uint32_t items = little_endian_32(field + ITEM_COUNT_AT);
        if (i == 0)
            cursor.length_bias = items;
        if (strncmp((const char *)field, name, NAME_BYTES) == 0)
            return items >= count && take_numbers(&cursor, values, count);
        for (; items > 0 && cursor.left >= ITEM_BYTES; items--)
            g_free(take_item(&cursor));
    }
    return false;
}
