/* Goes through the blocks of a file, and connects their objects. */
#include "core/base/text.h"
#include "fast/draft.h"

#include <string.h>

enum { MOST_BLOCKS = 256 };

static const char last_frame_only[] = "execute-on-last-frame-only";

static void connect_inputs(fpl_object *o, const fpl_type *type)
{
    FPL_FOR_EACH(fpl_input, input, o->block->inputs) {
        if (input->port >= type->most_inputs) {
            FPL_FAIL_DRAFT(o->draft, &input->place, "%s has no input port %d", type->name,
                           input->port);
            return;
        }
        o->in[input->port] = fpl_find_source(o->draft, input);
        o->input_count = MAX(o->input_count, input->port + 1);
    }
    for (int port = 0; port < MAX(o->input_count, type->least_inputs); port++) {
        if (!o->in[port].node)
            fpl_fail(o, NULL, "%s needs `Input %d`", type->name, port);
    }
}

static int ports_asked_of(const fpl_file *file, const char *id)
{
    int last = 0;
    for (guint i = 0; i < file->blocks->len; i++) {
        FPL_FOR_EACH(fpl_input, input, ((fpl_block *)file->blocks->pdata[i])->inputs)
            last = g_str_equal(input->source, id) ? MAX(last, input->source_port) : last;
    }
    FPL_FOR_EACH(fpl_named, output, file->published)
        last = g_str_equal(output->from.source, id) ? MAX(last, output->from.source_port) : last;
    return MIN(last + 1, VF_MAX_INPUTS);
}

static bool is_exporter(const fpl_block *block)
{
    return block->role == FPL_OBJECT && g_str_has_suffix(block->type, "Exporter");
}

static void translate_connected(fpl_object *o, const fpl_type *type)
{
    bool waits = fpl_bool(o, last_frame_only);
    fpl_data merged = o->input_count ? o->in[0] : o->out;
    merged.has_frames = merged.is_pyramid = false;
    for (int port = 0; port < o->input_count; port++) {
        if (waits || is_exporter(o->block))
            fpl_take_last_frame(o, &o->in[port]);
        merged.has_frames |= o->in[port].has_frames;
        merged.follows_stream |= o->in[port].follows_stream;
    }
    o->out = merged;
    o->out.node = o->in[0].node;
    if (type->differs)
        fpl_warn(o, NULL, "%s differs from FAST's: %s", type->name, type->differs);
    if (waits && is_exporter(o->block) && !merged.follows_stream) {
        fpl_warn(o, last_frame_only, "its input is no stream, so as in FAST it writes nothing");
        o->out.node = NULL;
        return;
    }
    type->translate(o);
}

/* The object's last node gets its id. */
static void add_object(fpl_draft *draft, const fpl_block *block, const fpl_type *type)
{
    fpl_object *o = fpl_new_object(draft, block, type->attributes);
    o->output_count = ports_asked_of(&draft->file, block->id);
    fpl_check_attributes(o);
    connect_inputs(o, type);
    guint before = draft->statements->len;
    if (draft->status == VF_OK)
        translate_connected(o, type);
    if (o->out.node && draft->statements->len > before &&
        !g_hash_table_contains(draft->renamed, o->out.node))
        g_hash_table_insert(draft->renamed, (char *)o->out.node, (char *)block->id);
    if (is_exporter(block) && o->out.node)
        g_ptr_array_add(draft->results, (char *)g_steal_pointer(&o->out.node));
    g_hash_table_insert(draft->objects, (char *)block->id, o);
}

static void save_output(fpl_object *o, fpl_data data, const char *name)
{
    const char *ending = data.kind == VF_MESH ? ".vtk" : data.kind == VF_TABLE ? ".csv" : ".nrrd";
    if (data.from_slide && data.kind == VF_IMAGE && !data.is_tensor && !data.has_frames)
        ending = ".tif";
    bool is_numbered = data.has_frames && data.kind != VF_TABLE;
    g_ptr_array_add(o->draft->results, (char *)fpl_node(o, "write %s", data.node));
    fpl_path_key(o, "path",
                 (vf_token){ NULL,
                             fpl_format(o, "${out}/%s%s%s", name, is_numbered ? "_%d" : "", ending),
                             VF_WORD_TEMPLATE, o->block->place });
}

/* The node takes the published name. If it has one already, a twin of it does. */
static void publish(fpl_draft *draft, const fpl_named *output, const char *name, GHashTable *taken)
{
    fpl_data data = fpl_find_source(draft, &output->from);
    g_autofree char *out = NULL;
    if (draft->source->owns_out)
        vf_translation_fill(draft->translation, &(vf_token){ NULL, "${out}", VF_WORD_TEMPLATE },
                            &out, NULL);
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(fpl_attribute));
    fpl_block block = { .id = name, .place = output->from.place, .attributes = none };
    fpl_object saver = { draft, &block };
    if (out && *out)
        save_output(&saver, data, name);
    g_ptr_array_add(draft->results, (char *)data.node);
    if (!g_hash_table_contains(taken, data.node)) {
        g_hash_table_insert(taken, (char *)data.node, (char *)name);
        return;
    }
    for (guint i = 0, count = draft->statements->len; i < count; i++) {
        const fpl_statement *node = draft->statements->pdata[i];
        if (node->name != data.node)
            continue;
        g_array_append_vals(fpl_add_statement(draft, name, node->filter, node->place)->words,
                            node->words->data, node->words->len);
        g_ptr_array_add(draft->results, (char *)name);
    }
}

static void publish_and_name(fpl_draft *draft)
{
    g_autoptr(GHashTable) final = g_hash_table_new(g_str_hash, g_str_equal);
    FPL_FOR_EACH(fpl_named, output, draft->file.published)
        publish(draft, output, fpl_claim_name(draft, output->name), final);
    for (guint i = 0; i < draft->statements->len; i++) {
        const char *name = ((fpl_statement *)draft->statements->pdata[i])->name;
        const char *id = g_hash_table_lookup(draft->renamed, name);
        if (id && !g_hash_table_contains(final, name))
            g_hash_table_insert(final, (char *)name, (char *)fpl_claim_name(draft, id));
    }
    g_hash_table_unref(draft->renamed);
    draft->renamed = g_steal_pointer(&final);
}

void fpl_translate_file(fpl_draft *draft)
{
    const GPtrArray *blocks = draft->file.blocks;
    g_autofree const fpl_type **types = g_new0(const fpl_type *, blocks->len + 1);
    draft->has_results = draft->file.published->len;
    for (guint i = 0; i < blocks->len && draft->status == VF_OK; i++) {
        const fpl_block *block = blocks->pdata[i];
        draft->has_results |= is_exporter(block);
        if (i >= MOST_BLOCKS)
            FPL_FAIL_DRAFT(draft, &block->place, "a file may have at most %d objects", MOST_BLOCKS);
        else if (block->role == FPL_OBJECT)
            draft->status = fpl_find_type(block, &types[i], draft->err);
    }
    for (guint i = 0; i < blocks->len && draft->status == VF_OK; i++) {
        const fpl_block *block = blocks->pdata[i];
        if (types[i])
            add_object(draft, block, types[i]);
        else if (block->role != FPL_VIEW)
            fpl_add_renderer(draft, block);
    }
    if (draft->status == VF_OK)
        fpl_add_view(draft);
    if (draft->status == VF_OK)
        publish_and_name(draft);
}
