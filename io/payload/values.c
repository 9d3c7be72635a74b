#include "io/payload/values.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <errno.h>
#include <string.h>

enum { VALUES_PER_TASK = 1 << 19, LONGEST_WORD_SHOWN = 24 };

static const char separators[] = " \t\r\n\v\f,";

struct change {
    const void *from;
    void *to;
    size_t count, value_bytes;
    vf_type type;
    double slope, intercept;
};

#define SWAP_EACH(bits)                                                                            \
    for (size_t i = first; i < end; i++)                                                           \
    ((uint##bits##_t *)change->to)[i] = __builtin_bswap##bits(((uint##bits##_t *)change->to)[i])

static void swap_part(void *user, size_t index)
{
    const struct change *change = user;
    size_t first = index * VALUES_PER_TASK, end = MIN(first + VALUES_PER_TASK, change->count);
    if (change->value_bytes == 2)
        SWAP_EACH(16);
    else if (change->value_bytes == 4)
        SWAP_EACH(32);
    else if (change->value_bytes == 8)
        SWAP_EACH(64);
}

void vf_values_swap_bytes(void *values, size_t value_bytes, size_t count)
{
    struct change change = { .to = values, .count = count, .value_bytes = value_bytes };
    vf_parallel_for(vf_parts(count, VALUES_PER_TASK), swap_part, &change);
}

vf_type vf_values_scaled_type(vf_type stored)
{
    return vf_type_size(stored) <= 2 || stored == VF_F32 ? VF_F32 : VF_F64;
}

#define SCALE_EACH(stored, scaled)                                                                 \
    for (size_t i = first; i < end; i++)                                                           \
    ((scaled *)change.to)[i] =                                                                     \
        (scaled)(change.slope * ((const stored *)change.from)[i] + change.intercept)

static void scale_part(void *user, size_t index)
{
    const struct change change = *(const struct change *)user;
    size_t first = index * VALUES_PER_TASK, end = MIN(first + VALUES_PER_TASK, change.count);
    /* Scanners scale 16-bit values; other types are too rare for loops of their own. */
    if (change.type == VF_I16) {
        SCALE_EACH(int16_t, float);
    } else if (change.type == VF_U16) {
        SCALE_EACH(uint16_t, float);
    } else {
        vf_type scaled = vf_values_scaled_type(change.type);
        for (size_t i = first; i < end; i++) {
            double stored = vf_type_load(change.type, change.from, i);
            vf_type_store(scaled, change.to, i, change.slope * stored + change.intercept);
        }
    }
}

void vf_values_scale(vf_type type, const void *stored, size_t count, double slope, double intercept,
                     void *scaled)
{
    struct change change = { stored, scaled, count, .type = type, slope, intercept };
    vf_parallel_for(vf_parts(count, VALUES_PER_TASK), scale_part, &change);
}

#define COPY_EACH(bytes)                                                                           \
    for (size_t i = 0; i < count; i++)                                                             \
    memcpy((char *)to + i * to_step * (bytes), (const char *)from + i * from_step * (bytes), bytes)

void vf_values_copy(void *to, size_t to_step, const void *from, size_t from_step, size_t count,
                    size_t value_bytes)
{
    if (to_step == 1 && from_step == 1)
        memcpy(to, from, count * value_bytes);
    else if (value_bytes == 1)
        COPY_EACH(1);
    else if (value_bytes == 2)
        COPY_EACH(2);
    else if (value_bytes == 4)
        COPY_EACH(4);
    else
        COPY_EACH(8);
}

/* Returns the end of the number, or `word` if the type cannot hold it. */
static const char *parse_value(const char *word, vf_type type, void *values, size_t index)
{
    char *end = NULL;
    errno = 0;
    /* These have more digits than a double. */
    if (type == VF_I64) {
        ((int64_t *)values)[index] = g_ascii_strtoll(word, &end, 10);
        return errno ? word : end;
    }
    if (type == VF_U64) {
        ((uint64_t *)values)[index] = g_ascii_strtoull(word, &end, 10);
        return errno || *word == '-' ? word : end;
    }
    double value = g_ascii_strtod(word, &end);
    vf_type_store(type, values, index, value);
    return vf_type_is_float(type) || vf_type_load(type, values, index) == value ? end : word;
}

vf_status vf_values_parse(const char *text, vf_type type, void *values, size_t count,
                          vf_error **err)
{
    for (size_t i = 0; i < count; i++) {
        text += strspn(text, separators);
        size_t length = strcspn(text, separators);
        if (length == 0)
            return vf_fail(err, VF_EFORMAT, "the header claims %zu values, but the text has %zu",
                           count, i);
        if (parse_value(text, type, values, i) != text + length)
            return vf_fail(err, VF_EFORMAT, "value %zu is '%.*s', which is no %s", i + 1,
                           (int)MIN(length, LONGEST_WORD_SHOWN), text, vf_type_names[type]);
        text += length;
    }
    /* Decimal commas would double the count and shift every value. */
    text += strspn(text, separators);
    if (g_ascii_isdigit(text[strspn(text, "+-.")]))
        return vf_fail(err, VF_EFORMAT,
                       "the text has more than the %zu values of the header; decimals take a point",
                       count);
    return VF_OK;
}

void vf_values_print(GString *text, vf_type type, const void *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (type == VF_I64)
            g_string_append_printf(text, "%" G_GINT64_FORMAT, ((const int64_t *)values)[i]);
        else if (type == VF_U64)
            g_string_append_printf(text, "%" G_GUINT64_FORMAT, ((const uint64_t *)values)[i]);
        else
            g_string_append(text, vf_number_text(vf_type_load(type, values, i)).text);
        g_string_append_c(text, i + 1 < count ? ' ' : '\n');
    }
}
