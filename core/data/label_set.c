#include "core/data/label_set.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <voxflow/filter.h>

struct vf_label_set {
    vf_label *labels; /* in order of value */
    size_t count;
    int layers;
    GStringChunk *text;
};

enum { TEXTS = 4 + 3 * VF_CODE_ROLES };

typedef struct text_fields {
    const char **at[TEXTS];
} text_fields;

static text_fields text_fields_of(vf_label *label)
{
    text_fields fields = { { &label->name, &label->type_list, &label->region_list, &label->id } };
    for (int role = 0, next = 4; role < VF_CODE_ROLES; role++) {
        fields.at[next++] = &label->codes[role].scheme;
        fields.at[next++] = &label->codes[role].value;
        fields.at[next++] = &label->codes[role].meaning;
    }
    return fields;
}

/* Without control characters, text stays on its line in a header, and cannot steer a terminal. */
static const char *keep_text(vf_label_set *set, const char *text)
{
    char plain[VF_MAX_LABEL_TEXT + 1], *end = plain;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        end += g_unichar_to_utf8(g_unichar_iscntrl(c) ? ' ' : c, end);
    }
    *end = '\0';
    return g_string_chunk_insert_const(set->text, plain);
}

static vf_status add_label(vf_label_set *set, vf_label label, vf_error **err)
{
    if (label.layer < 0 || label.layer >= VF_MAX_COMPONENTS)
        return vf_fail(err, VF_EDATA, "label %" PRId64 " is in layer %d, which no image can have",
                       label.value, label.layer);
    text_fields fields = text_fields_of(&label);
    for (int i = 0; i < TEXTS; i++) {
        const char *text = *fields.at[i] ? *fields.at[i] : "";
        if (strlen(text) > VF_MAX_LABEL_TEXT)
            return vf_fail(err, VF_EDATA, "label %" PRId64 " has a name or code of over %d bytes",
                           label.value, VF_MAX_LABEL_TEXT);
        if (!g_utf8_validate(text, -1, NULL))
            return vf_fail(err, VF_EDATA, "label %" PRId64 " has a name or code that is not UTF-8",
                           label.value);
        *fields.at[i] = *text ? keep_text(set, text) : "";
    }
    if (!label.has_colour)
        memset(label.colour, 0, sizeof label.colour);
    set->layers = MAX(set->layers, label.layer + 1);
    set->labels[set->count++] = label;
    return VF_OK;
}

static int by_value(const void *a, const void *b)
{
    int64_t first = ((const vf_label *)a)->value, second = ((const vf_label *)b)->value;
    return (first > second) - (first < second);
}

vf_status vf_label_set_new(const vf_label *labels, size_t count, vf_label_set **out, vf_error **err)
{
    if (count > VF_MAX_LABELS)
        return vf_fail(err, VF_EDATA, "there are %zu labels, and at most %d can have names", count,
                       VF_MAX_LABELS);
    VF_AUTO(vf_label_set) set = g_atomic_rc_box_new0(vf_label_set);
    set->labels = g_new(vf_label, count + 1);
    set->text = g_string_chunk_new(VF_MAX_LABEL_TEXT);
    for (size_t i = 0; i < count; i++) {
        if (labels[i].value != 0)
            VF_TRY(add_label(set, labels[i], err));
    }
    qsort(set->labels, set->count, sizeof(vf_label), by_value);
    for (size_t i = 1; i < set->count; i++) {
        const vf_label *before = &set->labels[i - 1], *label = &set->labels[i];
        if (before->value == label->value)
            return vf_fail(err, VF_EDATA, "label %" PRId64 " is listed twice, as '%s' and as '%s'",
                           label->value, before->name, label->name);
    }
    *out = VF_MOVE(set);
    return VF_OK;
}

vf_label_set *vf_label_set_ref(vf_label_set *set)
{
    return set ? g_atomic_rc_box_acquire(set) : NULL;
}

static void clear_set(void *data)
{
    vf_label_set *set = data;
    g_free(set->labels);
    g_string_chunk_free(set->text);
}

void vf_label_set_unref(vf_label_set *set)
{
    if (set)
        g_atomic_rc_box_release_full(set, clear_set);
}

size_t vf_label_set_count(const vf_label_set *set)
{
    return set ? set->count : 0;
}

const vf_label *vf_label_set_at(const vf_label_set *set, size_t index)
{
    return set && index < set->count ? &set->labels[index] : NULL;
}

const vf_label *vf_label_set_find(const vf_label_set *set, int64_t value)
{
    vf_label key = { .value = value };
    return set ? bsearch(&key, set->labels, set->count, sizeof key, by_value) : NULL;
}

static bool labels_equal(vf_label a, vf_label b)
{
    bool equal = a.value == b.value && a.layer == b.layer && a.has_colour == b.has_colour &&
                 memcmp(a.colour, b.colour, sizeof a.colour) == 0;
    text_fields of_a = text_fields_of(&a), of_b = text_fields_of(&b);
    for (int i = 0; equal && i < TEXTS; i++)
        equal = g_str_equal(*of_a.at[i], *of_b.at[i]);
    return equal;
}

bool vf_label_set_equals(const vf_label_set *a, const vf_label_set *b)
{
    size_t count = vf_label_set_count(a);
    bool equal = count == vf_label_set_count(b);
    for (size_t i = 0; equal && a != b && i < count; i++)
        equal = labels_equal(a->labels[i], b->labels[i]);
    return equal;
}

vf_label_set *vf_keep_label_set(const vf_plan *plan G_GNUC_UNUSED, const void *args G_GNUC_UNUSED,
                                vf_label_set *const *inputs)
{
    return vf_label_set_ref(inputs[0]);
}

bool vf_label_set_suits(const vf_label_set *set, const vf_shape *shape)
{
    return shape->labels && set->layers <= shape->components;
}
