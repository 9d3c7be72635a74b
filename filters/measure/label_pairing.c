#include "filters/measure/label_pairing.h"

#include "filters/measure/label_names.h"

/* From a plain name to its label, or to NULL if several have it. */
static GHashTable *labels_by_name(const vf_label_set *set)
{
    GHashTable *labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < vf_label_set_count(set); i++) {
        const vf_label *label = vf_label_set_at(set, i);
        char *name = vf_plain_label_name(label->name);
        bool is_unclear = !*name || g_hash_table_contains(labels, name);
        g_hash_table_insert(labels, name, is_unclear ? NULL : (void *)label);
    }
    return labels;
}

static const vf_label *partner_of(const char *name, GHashTable *own, GHashTable *other)
{
    g_autofree char *plain = vf_plain_label_name(name);
    return g_hash_table_lookup(own, plain) ? g_hash_table_lookup(other, plain) : NULL;
}

const vf_label *vf_find_renumbered_label(const vf_label_set *set, const vf_label_set *reference)
{
    if (!set || !reference || vf_label_set_equals(set, reference))
        return NULL;
    g_autoptr(GHashTable) own = labels_by_name(set), other = labels_by_name(reference);
    for (size_t i = 0; i < vf_label_set_count(set); i++) {
        const vf_label *label = vf_label_set_at(set, i);
        const vf_label *partner = partner_of(label->name, own, other);
        if (partner && partner->value != label->value)
            return label;
    }
    return NULL;
}

bool vf_label_names_differ(const vf_label_set *a, const vf_label_set *b, double value)
{
    g_autofree char *first = vf_plain_label_name(vf_label_name(a, value)),
                    *second = vf_plain_label_name(vf_label_name(b, value));
    return *first && *second && !g_str_equal(first, second);
}

static double greatest_value(const vf_label_layers *layers, const vf_label_set *set)
{
    const vf_label *last = vf_label_set_at(set, vf_label_set_count(set) - 1);
    guint found = layers->found->len;
    return fmax(last ? (double)last->value : 0,
                found ? g_array_index(layers->found, vf_found_label, found - 1).value : 0);
}

/* `values` holds the new value of each of the layers' found labels. */
static vf_status renumber_layer(vf_job *job, vf_label_layers *layers, int layer,
                                const double *values, vf_type type)
{
    vf_label_index *index = &layers->indices[layer];
    g_autofree double *by_slot = g_new0(double, index->slots);
    int64_t slot = 0;
    for (guint i = 0; i < layers->found->len; i++) {
        const vf_found_label *found = &g_array_index(layers->found, vf_found_label, i);
        if (found->layer != layer)
            continue;
        while (vf_label_of_slot(index, slot) != found->value)
            slot++;
        by_slot[slot] = values[i];
    }
    vf_image *image = NULL;
    VF_TRY(vf_job_image(job, &(vf_shape){ vf_image_shape(index->image)->grid, type, 1, true },
                        &image));
    VF_TRY(vf_look_up_labels(job, index, vf_job_numbers(job, type, by_slot, index->slots), image));
    layers->images[layer] = image;
    return VF_OK;
}

vf_status vf_renumber_by_name(vf_job *job, vf_label_layers *layers, const vf_label_set *set,
                              const vf_label_layers *reference_layers,
                              const vf_label_set *reference, vf_label_set **renumbered)
{
    g_autoptr(GHashTable) own = labels_by_name(set), other = labels_by_name(reference);
    g_autoptr(GArray) labels = vf_label_array_new();
    g_autofree double *values = g_new(double, layers->found->len + 1);
    double unused =
        fmax(fmax(greatest_value(layers, set), greatest_value(reference_layers, reference)), 0);
    double widest = 0;
    for (guint i = 0; i < layers->found->len; i++) {
        double old = g_array_index(layers->found, vf_found_label, i).value;
        const char *name = vf_label_name(set, old);
        const vf_label *partner = partner_of(name, own, other);
        bool is_taken = vf_label_names_differ(set, reference, old) ||
                        (!*name && partner_of(vf_label_name(reference, old), other, own));
        values[i] = partner ? (double)partner->value : is_taken ? ++unused : old;
        widest = fmax(widest, fabs(values[i]));
        g_array_append_val(labels, ((vf_label){ (int64_t)values[i], name }));
    }
    for (int layer = 0; layer < layers->count; layer++)
        VF_TRY(renumber_layer(job, layers, layer, values, widest > INT32_MAX ? VF_I64 : VF_I32));
    for (guint i = 0; i < layers->found->len; i++)
        g_array_index(layers->found, vf_found_label, i).value = values[i];
    g_array_sort(layers->found, vf_compare_doubles);
    *renumbered = vf_label_set_of_array(labels);
    return VF_OK;
}

vf_label_set *vf_label_set_union(const vf_label_set *first, const vf_label_set *second)
{
    g_autoptr(GArray) labels = vf_label_array_new();
    for (size_t i = 0; i < vf_label_set_count(first); i++) {
        if (*vf_label_set_at(first, i)->name)
            g_array_append_vals(labels, vf_label_set_at(first, i), 1);
    }
    for (size_t i = 0; i < vf_label_set_count(second); i++) {
        const vf_label *label = vf_label_set_at(second, i);
        if (!*vf_label_name(first, (double)label->value))
            g_array_append_vals(labels, label, 1);
    }
    return first || second ? vf_label_set_of_array(labels) : NULL;
}
