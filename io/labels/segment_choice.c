#include "io/labels/segment_choice.h"

#include "core/base/text.h"
#include "io/labels/label_list.h"
#include "io/labels/relabel.h"

#include <inttypes.h>

enum { MOST_LISTED = 12 };

/* Letter case, and how an accent is encoded, do not count. */
static char *folded(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_DEFAULT);
}

static GPtrArray *labels_named(const vf_label_set *set, const char *wanted, bool exactly)
{
    GPtrArray *found = g_ptr_array_new();
    g_autofree char *plain = folded(wanted);
    const vf_label *label;
    for (size_t i = 0; *wanted && (label = vf_label_set_at(set, i)); i++) {
        g_autofree char *name = folded(label->name);
        if (exactly ? g_str_equal(label->name, wanted) : g_str_equal(name, plain))
            g_ptr_array_add(found, (void *)label);
    }
    return found;
}

static vf_status refuse_unknown(const vf_label_set *set, const char *path, const char *wanted,
                                vf_error **err)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GString) list = g_string_new(NULL);
    const vf_label *label;
    for (size_t i = 0; (label = vf_label_set_at(set, i)); i++) {
        g_ptr_array_add(names, (void *)label->name);
        if (i < MOST_LISTED)
            g_string_append_printf(list, "%s%" PRId64 " '%s'", i ? ", " : "", label->value,
                                   label->name);
    }
    g_ptr_array_add(names, NULL);
    const char *nearest = vf_nearest_name(wanted, (const char *const *)names->pdata);
    if (nearest && *nearest)
        return vf_fail(err, VF_EDATA, "%s has no segment '%s'; did you mean '%s'?", path, wanted,
                       nearest);
    return vf_fail(err, VF_EDATA, "%s has no segment '%s'; it has %s%s", path, wanted, list->str,
                   vf_label_set_count(set) > MOST_LISTED ? " and more, which `info` lists" : "");
}

vf_status vf_find_segment(const vf_label_set *set, const char *path, const char *wanted,
                          vf_label *out, vf_error **err)
{
    int64_t value = 0;
    bool is_number = vf_parse_label_value(wanted, &value, NULL) == VF_OK;
    if (is_number && vf_label_set_find(set, value)) {
        *out = *vf_label_set_find(set, value);
        return VF_OK;
    }
    g_autoptr(GPtrArray) exact = labels_named(set, wanted, true);
    g_autoptr(GPtrArray) alike = labels_named(set, wanted, false);
    const GPtrArray *found = exact->len > 0 ? exact : alike;
    if (found->len == 0)
        return refuse_unknown(set, path, wanted, err);
    *out = *(const vf_label *)found->pdata[0];
    if (found->len > 1)
        return vf_fail(err, VF_EDATA,
                       "%s has %u segments named '%s', such as %" PRId64 " and %" PRId64
                       "; give the number of one",
                       path, found->len, wanted, out->value,
                       ((const vf_label *)found->pdata[1])->value);
    return VF_OK;
}

static vf_status take_number(const vf_source *source, const char *path, const char *wanted,
                             vf_label *out, vf_error **err)
{
    if (source->shape.components > 1)
        return vf_fail(err, VF_EDATA, "%s has %d components and lists no segments", path,
                       source->shape.components);
    if (vf_parse_label_value(wanted, &out->value, NULL) != VF_OK || out->value == 0)
        return vf_fail(err, VF_EDATA,
                       "%s names no segments, so none is '%s'; give a number other than 0, or a "
                       "table with names=",
                       path, wanted);
    return VF_OK;
}

vf_status vf_source_choose_segment(vf_source *source, const char *path, const char *wanted,
                                   vf_error **err)
{
    vf_label label = { 0 };
    VF_TRY(source->label_set ? vf_find_segment(source->label_set, path, wanted, &label, err)
                             : take_number(source, path, wanted, &label, err));
    vf_label_move move = { .from_layer = label.layer, .from = label.value, .to = label.value };
    label.layer = 0;
    vf_label_set *one = NULL;
    if (source->label_set)
        VF_TRY(vf_label_set_new(&label, 1, &one, err));
    vf_label_set_unref(source->label_set);
    source->label_set = one;
    vf_source_relabel(source, &move, 1, 1);
    return VF_OK;
}
