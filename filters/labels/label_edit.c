#include "filters/labels/label_edit.h"

#include "core/private/callee.h"
#include "core/private/contours.h"
#include "filters/intensity/planes.h"
#include "filters/measure/label_index.h"
#include "filters/measure/label_names.h"

#include <stdlib.h>

/* What a filter's keys come to for one label set. */
typedef struct edit {
    vf_label_action action;
    const vf_label_set *old;
    GArray *listed;      /* of vf_listed_label, in order of value */
    GStrv new_names;     /* for each item of the list, or one for all */
    int64_t merged;      /* the value that merged labels get */
    int merged_layer;    /* and their layer, which is a new one if they lay in several */
    int layers;          /* of the input */
    int *new_layers;     /* for each of those and one more; -1 if nothing is left in it */
    int new_layer_count; /* at least 1 */
    vf_label_set *set;
} edit;

static void clear_edit(edit *e)
{
    g_clear_pointer(&e->listed, g_array_unref);
    g_strfreev(e->new_names);
    g_free(e->new_layers);
    vf_label_set_unref(e->set);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(edit, clear_edit)

static int by_value(const void *a, const void *b)
{
    int64_t first = ((const vf_listed_label *)a)->value,
            second = ((const vf_listed_label *)b)->value;
    return (first > second) - (first < second);
}

static const vf_listed_label *find_listed(const edit *e, int64_t value)
{
    return bsearch(&(vf_listed_label){ value }, e->listed->data, e->listed->len,
                   sizeof(vf_listed_label), by_value);
}

/* What becomes of a value that lies in `*layer`; 0 if it goes. */
static int64_t follow(const edit *e, int64_t value, int *layer)
{
    bool is_listed = find_listed(e, value) != NULL;
    if (e->action == VF_MERGE_LABELS && is_listed) {
        *layer = e->merged_layer;
        return e->merged;
    }
    return e->action == (is_listed ? VF_DROP_LABELS : VF_PICK_LABELS) ? 0 : value;
}

static vf_status take_new_names(edit *e, const char *to, int items, vf_error **err)
{
    bool is_one = e->action == VF_MERGE_LABELS || items == 1;
    e->new_names = g_strsplit(to, ",", is_one ? 1 : -1);
    guint count = g_strv_length(e->new_names);
    for (guint i = 0; i < count; i++)
        g_strstrip(e->new_names[i]);
    if (count == (is_one ? 1U : (guint)items))
        return VF_OK;
    return vf_fail(err, VF_EUSAGE, "to= has %u names, but needs %d", count, is_one ? 1 : items);
}

static void place_merged(edit *e)
{
    e->merged = g_array_index(e->listed, vf_listed_label, 0).value;
    e->merged_layer = -1;
    for (guint i = 0; i < e->listed->len; i++) {
        const vf_label *label =
            vf_label_set_find(e->old, g_array_index(e->listed, vf_listed_label, i).value);
        int layer = label ? label->layer : 0;
        e->merged_layer = i == 0 || layer == e->merged_layer ? layer : e->layers;
    }
}

/* A merged label keeps only a colour, since codes would describe a part of it. */
static GArray *new_labels(const edit *e)
{
    GArray *labels = vf_label_array_new();
    bool names_listed = e->action == VF_MERGE_LABELS || e->action == VF_RENAME_LABELS;
    for (size_t i = 0; i < vf_label_set_count(e->old); i++) {
        const vf_label *label = vf_label_set_at(e->old, i);
        if (find_listed(e, label->value) ? e->action == VF_PICK_LABELS
                                         : e->action != VF_PICK_LABELS)
            g_array_append_vals(labels, label, 1);
    }
    for (guint i = 0; names_listed && i < e->listed->len; i++) {
        const vf_listed_label *listed = &g_array_index(e->listed, vf_listed_label, i);
        const vf_label *old = vf_label_set_find(e->old, listed->value);
        vf_label label = old ? *old : (vf_label){ listed->value };
        if (e->action == VF_MERGE_LABELS) {
            if (listed->value != e->merged)
                continue;
            label = (vf_label){ e->merged, .has_colour = label.has_colour,
                                .colour = { label.colour[0], label.colour[1], label.colour[2] },
                                .layer = e->merged_layer };
        }
        if (e->new_names)
            label.name = e->new_names[e->new_names[1] ? listed->item : 0];
        g_array_append_val(labels, label);
    }
    return labels;
}

static void drop_empty_layers(edit *e, GArray *labels)
{
    e->new_layers = g_new0(int, e->layers + 1);
    for (guint i = 0; i < labels->len; i++)
        e->new_layers[g_array_index(labels, vf_label, i).layer] = true;
    /* The set may lack labels that the voxels have, and a single layer has room for them. */
    e->new_layers[0] |= e->layers == 1 || labels->len == 0;
    for (int layer = 0; layer <= e->layers; layer++)
        e->new_layers[layer] = e->new_layers[layer] ? e->new_layer_count++ : -1;
    for (guint i = 0; i < labels->len; i++) {
        int *layer = &g_array_index(labels, vf_label, i).layer;
        *layer = e->new_layers[*layer];
    }
}

static vf_status make_edit(const vf_plan *plan, const struct vf_label_edit_args *args,
                           const vf_label_set *set, edit *e, vf_error **err)
{
    *e = (edit){ *(const vf_label_action *)vf_plan_state(plan), set,
                 g_array_new(FALSE, FALSE, sizeof(vf_listed_label)),
                 .layers = vf_plan_input(plan, 0)->components };
    int items = 0;
    VF_TRY(vf_find_listed_labels(set, args->names, e->listed, &items, err));
    if (args->to)
        VF_TRY(take_new_names(e, args->to, items, err));
    place_merged(e);
    g_array_sort(e->listed, by_value);
    g_autoptr(GArray) labels = new_labels(e);
    drop_empty_layers(e, labels);
    if (!set && !args->to)
        return VF_OK;
    return vf_label_set_new((const vf_label *)(void *)labels->data, labels->len, &e->set, err);
}

vf_label_set *vf_edited_label_set(const vf_plan *plan, const void *args,
                                  vf_label_set *const *inputs)
{
    g_auto(edit) e = { 0 };
    return make_edit(plan, args, inputs[0], &e, NULL) == VF_OK ? VF_MOVE(e.set) : NULL;
}

/* A mistyped name fails here, before any tile. */
static vf_status inspect(vf_job *job, const void *args)
{
    g_auto(edit) e = { 0 };
    vf_plan *plan = vf_job_plan(job);
    VF_TRY(make_edit(plan, args, vf_image_label_set(vf_job_input(job, 0)), &e, vf_job_error(job)));
    vf_shape shape = *vf_plan_input(plan, 0);
    if (e.action == VF_MERGE_LABELS &&
        ((double)e.merged < vf_type_min(shape.type) || (double)e.merged > vf_type_max(shape.type)))
        return vf_fail(vf_job_error(job), VF_EDATA, "label %.0f does not fit %s", (double)e.merged,
                       vf_type_names[shape.type]);
    shape.components = e.new_layer_count;
    shape.labels = true;
    return vf_plan_output(plan, 0, &shape);
}

static bool is_unchanged(const void *user, int64_t value)
{
    const edit *e = user;
    return follow(e, value, &(int){ 0 }) &&
           !(e->action == VF_MERGE_LABELS && find_listed(e, value));
}

/* `dvh` needs the contours, and must know under its new name what the grid has cut off. */
static void annotate(vf_job *job, const void *args, vf_image *out)
{
    const vf_image *in = vf_job_input(job, 0);
    g_auto(edit) e = { 0 };
    if (make_edit(vf_job_plan(job), args, vf_image_label_set(in), &e, NULL) != VF_OK)
        return;
    vf_image_pass_on_contours(in, out, is_unchanged, &e);
    for (size_t i = 0; i < vf_label_set_count(e.old); i++) {
        const vf_label *old = vf_label_set_at(e.old, i);
        const vf_label *new = vf_label_set_find(e.set, follow(&e, old->value, &(int){ 0 }));
        g_autofree char *old_key = g_strconcat(VF_CUT_SEGMENT_KEY, old->name, NULL);
        g_autofree char *new_key = new ? g_strconcat(VF_CUT_SEGMENT_KEY, new->name, NULL) : NULL;
        if (new_key && vf_image_meta(in, old_key))
            vf_image_set_meta(out, new_key, "true");
    }
}

vf_status vf_plan_label_edit(vf_plan *plan, vf_label_action action)
{
    *(vf_label_action *)vf_plan_new_state(plan, sizeof action) = action;
    const vf_shape *in = vf_plan_input(plan, 0);
    vf_plan_inspection(plan, inspect);
    vf_plan_annotation(plan, annotate);
    vf_plan_scratch(plan, (in->components > 1 ? 3 : 0) * (double)vf_type_size(in->type) +
                              (vf_type_size(in->type) > 2 ? 5 : 0));
    /* How many layers are left depends on the names. */
    if (in->components > 1)
        return VF_OK;
    vf_plan_halo(plan, (int64_t[3]){ 0 });
    return vf_plan_output_like_input(plan, 0, in->type, true);
}

/* Fills `out` with what one layer of the input gives to one of the output. */
static vf_status look_up(vf_job *job, const edit *e, const vf_label_index *index, int from, int to,
                         vf_image *out)
{
    vf_type type = vf_image_shape(out)->type;
    void *values = NULL;
    vf_buffer *table = vf_job_scratch(job, index->slots * vf_type_size(type));
    VF_TRY(vf_job_write(job, table, &values));
    for (int64_t slot = 0; slot < index->slots; slot++) {
        int layer = from;
        int64_t value = follow(e, (int64_t)vf_label_of_slot(index, slot), &layer);
        vf_type_store(type, values, slot, layer == to ? (double)value : 0);
    }
    return vf_look_up_labels(job, index, table, out);
}

/* `made` is NULL at first. */
static vf_status add_to_layer(vf_job *job, const edit *e, int from, int to, vf_image **made)
{
    vf_image *in = vf_job_input(job, 0), *layer = NULL, *moved = NULL;
    vf_shape shape = { vf_image_shape(in)->grid, vf_image_shape(in)->type, 1 };
    vf_label_index index;
    VF_TRY(vf_job_image(job, &shape, &layer));
    VF_TRY(vf_job_image(job, &shape, &moved));
    VF_TRY(vf_join_planes(job, &(vf_plane){ in, from }, layer));
    VF_TRY(vf_index_labels(job, layer, &index));
    VF_TRY(look_up(job, e, &index, from, to, moved));
    vf_job_discard_image(job, layer);
    vf_image *before = *made;
    *made = moved;
    if (!before)
        return VF_OK;
    VF_TRY(vf_job_call_once(job, VF_BUILTIN(math), VF_IMAGES(before, moved),
                            VF_SETTINGS({ "expr", "where(a, a, b)" }, { "keep-type", "true" }),
                            made));
    vf_job_discard_image(job, before);
    vf_job_discard_image(job, moved);
    return VF_OK;
}

vf_status vf_run_label_edit(vf_job *job, const void *args)
{
    vf_image *in = vf_job_input(job, 0);
    g_auto(edit) e = { 0 };
    VF_TRY(make_edit(vf_job_plan(job), args, vf_image_label_set(in), &e, vf_job_error(job)));
    if (e.layers == 1) {
        vf_label_index index;
        VF_TRY(vf_index_labels(job, in, &index));
        return look_up(job, &e, &index, 0, 0, vf_job_output(job, 0));
    }
    g_autofree vf_plane *planes = g_new0(vf_plane, e.new_layer_count);
    for (int to = 0; to <= e.layers; to++) {
        for (int from = 0; e.new_layers[to] >= 0 && from < e.layers; from++) {
            if (from == to || to == e.layers)
                VF_TRY(add_to_layer(job, &e, from, to, &planes[e.new_layers[to]].image));
        }
    }
    return vf_join_planes(job, planes, vf_job_output(job, 0));
}
