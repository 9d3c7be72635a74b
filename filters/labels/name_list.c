#include "filters/labels/name_list.h"

#include "core/base/text.h"
#include "filters/measure/label_names.h"

#include <string.h>

/* So many commas may lie within one name. */
enum { MOST_PIECES = 8 };

struct search {
    const vf_label_set *set;
    GPtrArray *plain_names; /* in the order of the set */
    GHashTable *seen;
    GArray *out;
    int item;
};

static void add(struct search *s, int64_t value)
{
    if (g_hash_table_add(s->seen, g_memdup2(&value, sizeof value)))
        g_array_append_val(s->out, ((vf_listed_label){ value, s->item }));
}

typedef enum likeness { EXACTLY, PLAINLY, BY_PATTERN } likeness;

static bool add_named(struct search *s, const char *wanted, likeness how)
{
    g_autofree char *plain = vf_plain_label_name(wanted);
    g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(plain);
    bool has_found = false;
    for (guint i = 0; *wanted && i < s->plain_names->len; i++) {
        const vf_label *label = vf_label_set_at(s->set, i);
        const char *name = s->plain_names->pdata[i];
        if (how == EXACTLY   ? g_str_equal(label->name, wanted)
            : how == PLAINLY ? g_str_equal(name, plain)
                             : g_pattern_spec_match_string(pattern, name)) {
            add(s, label->value);
            has_found = true;
        }
    }
    return has_found;
}

/* A name may hold commas itself, so the longest that fits is taken. Returns its pieces, or 0. */
static int add_longest_name(struct search *s, char **pieces)
{
    char *head[MOST_PIECES + 1] = { NULL };
    int count = 0;
    for (; count < MOST_PIECES && pieces[count]; count++)
        head[count] = pieces[count];
    for (; count > 0; head[--count] = NULL) {
        g_autofree char *name = g_strstrip(g_strjoinv(",", head));
        if (add_named(s, name, EXACTLY) || add_named(s, name, PLAINLY))
            break;
    }
    return count;
}

static vf_status refuse_unknown(const vf_label_set *set, const char *word, vf_error **err)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < vf_label_set_count(set); i++) {
        if (*vf_label_set_at(set, i)->name)
            g_ptr_array_add(names, (void *)vf_label_set_at(set, i)->name);
    }
    if (names->len == 0)
        return vf_fail(err, VF_EDATA,
                       "the labels have no names, so none is '%s'; give values, or names with "
                       "`read names=FILE`",
                       word);
    g_ptr_array_add(names, NULL);
    g_autofree char *hint = vf_suggest(word, (const char *const *)names->pdata);
    return vf_fail(err, VF_EDATA, "no label is named '%s'%s", word,
                   *hint ? hint : "; `voxflow info` lists the names");
}

static bool parse_value(const char *word, int64_t *value)
{
    return g_ascii_string_to_signed(word, 10, -(INT64_C(1) << 53), INT64_C(1) << 53, value, NULL);
}

vf_status vf_find_listed_labels(const vf_label_set *set, const char *list, GArray *out, int *items,
                                vf_error **err)
{
    g_autoptr(GPtrArray) plain_names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < vf_label_set_count(set); i++)
        g_ptr_array_add(plain_names, vf_plain_label_name(vf_label_set_at(set, i)->name));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    struct search s = { set, plain_names, seen, out };
    g_auto(GStrv) pieces = g_strsplit(list, ",", -1);
    if (!*pieces)
        return vf_fail(err, VF_EUSAGE, "the list of labels is empty");
    for (char **piece = pieces; *piece; s.item++) {
        g_autofree char *word = g_strstrip(g_strdup(*piece));
        int64_t value = 0;
        bool is_number = parse_value(word, &value);
        /* As for `read segment=`, a value of the set comes before a name that is a number. */
        int used = is_number && vf_label_set_find(set, value) ? 0 : add_longest_name(&s, piece);
        piece += MAX(used, 1);
        if (used)
            continue;
        if (is_number && value == 0)
            return vf_fail(err, VF_EUSAGE, "0 is the background, and no label");
        if (is_number)
            add(&s, value);
        else if (!strchr(word, '*') || !add_named(&s, word, BY_PATTERN))
            return refuse_unknown(set, word, err);
    }
    *items = s.item;
    return VF_OK;
}
