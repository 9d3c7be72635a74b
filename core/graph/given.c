/* The caller's own data as sources of the graph: vf_pipeline_set_image and its like. */
#include "core/base/text.h"
#include "core/data/image.h"
#include "core/data/metadata.h"
#include "core/graph/graph.h"
#include "core/language/interface.h"

static const vf_value *value_at(const vf_given *given, int64_t frame)
{
    return &g_array_index(given->values, vf_value, frame);
}

static vf_kind output_kind(const void *given)
{
    return ((const vf_given *)given)->kind;
}

static vf_table *columns(const vf_plan *plan G_GNUC_UNUSED, const void *given)
{
    return vf_table_ref(value_at(given, 0)->table);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    const vf_given *given = args;
    vf_plan_emit_frames(plan, given->frames);
    if (given->kind == VF_TABLE)
        vf_plan_columns(plan, columns);
    const vf_image *image = vf_value_image(value_at(given, 0));
    return image ? vf_plan_output(plan, 0, vf_image_shape(image)) : VF_OK;
}

static vf_status run(vf_job *job, const void *given)
{
    vf_job_set_output_value(job, 0, *value_at(given, vf_job_frame(job)));
    return VF_OK;
}

const vf_filter vf_giving_filter = {
    VF_FILTER_ABI,
    .name = "data",
    .outputs = VF_PORTS({ "out", VF_ANY_KIND, "The caller's data" }),
    .flags = VF_ON_HOST,
    .plan = plan,
    .run = run,
    .output_kind = output_kind,
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_given, vf_given_clear)

static void append(vf_given *given, vf_value value)
{
    if (!given->values) {
        given->values = g_array_new(FALSE, TRUE, sizeof(vf_value));
        g_array_set_clear_func(given->values, (GDestroyNotify)vf_value_clear);
    }
    g_array_set_size(given->values, given->values->len + 1);
    vf_value_set(&g_array_index(given->values, vf_value, given->values->len - 1), value);
    given->kind = value.kind;
}

static void hand_to(vf_node *node, const vf_given *given)
{
    vf_node_reset(node);
    vf_given_clear(&node->given);
    node->given = *given;
    g_array_ref(given->values);
}

/* ---- In the place of a file ---- */

/* Of the keys of `read`, only `labels` can be applied to an image that has been read already. */
static vf_status apply_read_key(const vf_node *node, const vf_word *word, bool *labels,
                                vf_error **err)
{
    if (!word->key ||
        g_strv_contains(VF_WORDS("path", "series", "image", "regrid", "device", "like"), word->key))
        return VF_OK;
    if (!g_str_equal(word->key, "labels"))
        return vf_fail(err, VF_EUSAGE,
                       "this is for a file, but data were given in its place; drop %s= here, and "
                       "give it to the `read` that those come from",
                       word->key);
    g_autofree char *text = NULL;
    VF_TRY(vf_script_expand(node->pipeline->script, word, NULL, &text, err));
    return vf_parse_bool(text ? text : word->text, labels, err);
}

vf_status vf_node_read_keys_without_file(const vf_node *node, bool *labels, vf_error **err)
{
    VF_FOR_EACH_WORD(word, node->statement)
        VF_TRY(vf_node_error(node, &word->place, apply_read_key(node, word, labels, err), err));
    return VF_OK;
}

static vf_status append_as_labels(vf_given *given, vf_image *image, vf_error **err)
{
    vf_shape shape = *vf_image_shape(image);
    shape.labels = true;
    const void *voxels = NULL;
    VF_AUTO(vf_image) labels = NULL;
    VF_TRY(vf_image_read(image, &voxels, err));
    VF_TRY(vf_image_wrap(&shape, voxels, (vf_release_fn *)vf_image_unref, vf_image_ref(image),
                         &labels, err));
    vf_image_inherit_meta(labels, image);
    append(given, (vf_value){ VF_IMAGE, .image = labels });
    return VF_OK;
}

static vf_status replace_file(vf_node *node, const vf_given *given, vf_error **err)
{
    bool labels = false;
    VF_TRY(vf_node_read_keys_without_file(node, &labels, err));
    labels =
        labels && given->kind == VF_IMAGE && !vf_image_shape(value_at(given, 0)->image)->labels;
    g_auto(vf_given) marked = { .frames = given->frames };
    for (guint i = 0; labels && i < given->values->len; i++)
        VF_TRY(append_as_labels(&marked, value_at(given, i)->image, err));
    hand_to(node, labels ? &marked : given);
    return VF_OK;
}

vf_status vf_node_take_param_data(vf_node *node, vf_error **err)
{
    const vf_pipeline *p = node->pipeline;
    if (!p->param_data || node->statement->inner ||
        !g_str_equal(node->statement->filter.text, "read"))
        return VF_OK;
    const vf_script_param *param = vf_statement_read_param(p->script, node->statement);
    const vf_given *given = param ? g_hash_table_lookup(p->param_data, param->name) : NULL;
    if (!given)
        vf_given_clear(&node->given);
    return given && !node->given.kind ? replace_file(node, given, err) : VF_OK;
}

void vf_given_forget_param(vf_pipeline *p, vf_script_param *param)
{
    if (!param->holds_data)
        return;
    param->holds_data = false;
    g_hash_table_remove(p->param_data, param->name);
    FOR_EACH_NODE(node, p->nodes) {
        if (vf_statement_read_param(p->script, node->statement) == param)
            vf_given_clear(&node->given);
    }
}

static void free_given(void *given)
{
    vf_given_clear(given);
    g_free(given);
}

/* The pipeline holds the data, since linking may make more nodes that read the param. */
static vf_status give_to_param(vf_pipeline *p, const char *name, const vf_given *given,
                               vf_error **err)
{
    vf_script_param *param = vf_script_find_settable_param(p->script, name);
    if (!param)
        return vf_script_unknown_param(p->script, name, err);
    vf_given_forget_param(p, param);
    if (!p->param_data)
        p->param_data = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_given);
    g_array_ref(given->values);
    g_hash_table_insert(p->param_data, (char *)param->name, g_memdup2(given, sizeof *given));
    param->holds_data = true;
    param->value = vf_script_literal(p->script, name, "");
    vf_graph_note_change(p);
    FOR_EACH_NODE(node, p->nodes) {
        if (!node->user)
            VF_TRY(vf_node_take_param_data(node, err));
    }
    return VF_OK;
}

/* ---- The public calls ---- */

static vf_status give(vf_pipeline *p, const char *name, const vf_given *given, vf_error **err)
{
    p->values_given++;
    if (*name == '$')
        return give_to_param(p, name + 1, given, err);
    vf_node *node = vf_graph_find(p, name);
    if (node && node->given.kind != given->kind)
        return vf_fail(err, VF_EUSAGE, "the name '%s' is taken by a %s node", name,
                       node->statement->filter.text);
    if (!node)
        vf_script_add(p->script, vf_script_literal(p->script, NULL, name),
                      vf_script_literal(p->script, NULL, vf_kind_name(given->kind)));
    /* Other data for the same node change no edge, and linking again would delay each frame. */
    if (!node)
        vf_graph_note_change(p);
    hand_to(vf_graph_find(p, name), given);
    if (p->order)
        vf_graph_reset_followers(p->order);
    return VF_OK;
}

static vf_status append_checked(vf_given *given, vf_value value, vf_error **err)
{
    if (!vf_kind_name(value.kind) || !value.object)
        return vf_fail(err, VF_EUSAGE, "the value is empty, or of no known kind");
    if (given->kind && value.kind != given->kind)
        return vf_fail(err, VF_EUSAGE, "the frames must be of one kind, not %s and %s",
                       vf_kind_name(given->kind), vf_kind_name(value.kind));
    append(given, value);
    return VF_OK;
}

vf_status vf_pipeline_set_value(vf_pipeline *p, const char *name, vf_value value, vf_error **err)
{
    g_auto(vf_given) given = { 0 };
    VF_TRY(append_checked(&given, value, err));
    return give(p, name, &given, err);
}

vf_status vf_pipeline_set_image(vf_pipeline *p, const char *name, vf_image *image, vf_error **err)
{
    return vf_pipeline_set_value(p, name, (vf_value){ VF_IMAGE, .image = image }, err);
}

vf_status vf_pipeline_set_mesh(vf_pipeline *p, const char *name, vf_mesh *mesh, vf_error **err)
{
    return vf_pipeline_set_value(p, name, (vf_value){ VF_MESH, .mesh = mesh }, err);
}

vf_status vf_pipeline_set_table(vf_pipeline *p, const char *name, vf_table *table, vf_error **err)
{
    return vf_pipeline_set_value(p, name, (vf_value){ VF_TABLE, .table = table }, err);
}

static vf_status check_frames(vf_frames frames, vf_error **err)
{
    if (frames.count < 1 || frames.count == VF_OPEN_ENDED || frames.live)
        return vf_fail(err, VF_EUSAGE, "the frames must be counted, and there must be one");
    if (!(frames.seconds >= 0 && frames.seconds <= DBL_MAX))
        return vf_fail(err, VF_EUSAGE, "the time step must be finite and not negative");
    return VF_OK;
}

vf_status vf_pipeline_set_values(vf_pipeline *p, const char *name, const vf_value *values,
                                 vf_frames frames, vf_error **err)
{
    VF_TRY(check_frames(frames, err));
    g_auto(vf_given) given = { .frames = frames };
    for (int64_t i = 0; i < frames.count; i++)
        VF_TRY(append_checked(&given, values[i], err));
    return give(p, name, &given, err);
}

vf_status vf_pipeline_set_frames(vf_pipeline *p, const char *name, vf_image *const *images,
                                 vf_frames frames, vf_error **err)
{
    VF_TRY(check_frames(frames, err));
    g_autofree vf_value *values = g_new(vf_value, frames.count);
    for (int64_t i = 0; i < frames.count; i++)
        values[i] = (vf_value){ VF_IMAGE, .image = images[i] };
    return vf_pipeline_set_values(p, name, values, frames, err);
}
