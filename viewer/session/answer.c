/* Running as much of a document's pipeline as its layers need. */
#include "viewer/session/document.h"

static vf_content *earlier_content(const vf_document *document, const char *name)
{
    for (guint i = 0; document->contents && i < document->contents->len; i++) {
        vf_content *content = document->contents->pdata[i];
        if (g_str_equal(content->name, name))
            return content;
    }
    return NULL;
}

/* A file that no node reads is loaded only here, which counts as that node's time. */
static vf_status prepare(vf_document *document, const char *name, vf_value value, vf_content **out,
                         vf_error **err)
{
    gint64 start = g_get_monotonic_time();
    vf_display display = document->display;
    const vf_node *node = vf_private_engine.output_named(document->pipeline, name).node;
    if (vf_private_engine.node_info(node).input_count == 0)
        display.most_computed = 0;
    VF_TRY(vf_content_new(name, value, &display, out, err));
    vf_node_cost *cost = g_hash_table_lookup(document->history.costs, name);
    if (cost && !cost->device)
        cost->ms += (double)(g_get_monotonic_time() - start) / 1000;
    return VF_OK;
}

static vf_status add_layer(vf_document *document, const char *name, vf_answer *answer,
                           GPtrArray *contents, vf_error **err)
{
    vf_frames frames;
    VF_TRY(vf_pipeline_frames(document->pipeline, name, &document->options, &frames, err));
    if (frames.count > answer->frames.count)
        answer->frames = frames;
    VF_AUTO_VALUE value = { 0 };
    int64_t frame = CLAMP(document->frame, 0, MAX(frames.count - 1, 0));
    vf_status status =
        vf_pipeline_value(document->pipeline, name, frame, &document->options, &value, err);
    /* A stream without frames has none to go back to, and must not hide the other layers. */
    VF_TRY(status == VF_EENDED && frame == 0 && !frames.live ? VF_EDATA : status);
    vf_history_note_run(&document->history, document->pipeline);

    vf_content *content = earlier_content(document, name);
    if (content && content->value.object == value.object)
        vf_content_ref(content);
    else
        status = prepare(document, name, value, &content, err);
    if (status == VF_OK)
        g_ptr_array_add(contents, content);
    return status;
}

/* A layer that fails keeps its last good picture. A cancelled run has no new picture at all. */
static vf_status add_layers(vf_document *document, vf_answer *answer, vf_error **err)
{
    g_autoptr(GPtrArray) contents =
        g_ptr_array_new_with_free_func((GDestroyNotify)vf_content_unref);
    const GPtrArray *usual = document->layers, *peeked = document->peeked;
    vf_status first_failure = VF_OK;
    for (guint i = 0; i < usual->len + peeked->len; i++) {
        const char *name = i < usual->len ? usual->pdata[i] : peeked->pdata[i - usual->len];
        guint before = contents->len;
        vf_status status = add_layer(document, name, answer, contents, first_failure ? NULL : err);
        if (status == VF_ECANCELLED || status == VF_EENDED)
            return status;
        if (status != VF_OK && earlier_content(document, name))
            g_ptr_array_add(contents, vf_content_ref(earlier_content(document, name)));
        first_failure = first_failure ? first_failure : status;
        answer->peeked += i >= usual->len && contents->len > before;
    }
    g_clear_pointer(&document->contents, g_ptr_array_unref);
    document->contents = g_ptr_array_ref(contents);
    answer->contents = g_steal_pointer(&contents);
    return first_failure;
}

vf_status vf_document_answer(vf_document *document, vf_answer *answer, vf_error **err)
{
    *answer = (vf_answer){ .frame = document->frame };
    vf_status status = add_layers(document, answer, err);
    if (status == VF_ECANCELLED)
        return status;
    answer->has_ended = status == VF_EENDED;
    if (document->path) {
        answer->nodes = vf_outline(document->pipeline, &document->history, &document->display);
        answer->can_save = g_ascii_strcasecmp(strrchr(document->path, '.'), ".flow") == 0;
        answer->has_unsaved = vf_document_has_unsaved(document);
    }
    for (guint i = 0; answer->nodes && i < answer->nodes->len; i++)
        answer->can_write |= !g_array_index(answer->nodes, vf_listed_node, i).filter->outputs;
    answer->subject = document->subject;
    answer->keys = document->keys;
    answer->keys_text = g_strdup(document->keys_text);
    answer->title = vf_document_title(document);
    answer->notice = g_steal_pointer(&document->notice);
    return status;
}

void vf_answer_clear(vf_answer *answer)
{
    g_clear_pointer(&answer->contents, g_ptr_array_unref);
    g_clear_pointer(&answer->nodes, g_array_unref);
    g_free(answer->keys_text);
    g_free(answer->title);
    g_free(answer->error);
    g_free(answer->notice);
    *answer = (vf_answer){ 0 };
}
