#include "viewer/session/document.h"

#include "viewer/session/words.h"

vf_status vf_document_read(vf_document *document, vf_pipeline **out, vf_error **err)
{
    if (!document->path)
        return vf_pipeline_of_files(document->words, out, err);
    if (document->is_requested)
        VF_TRY(document->request->load(document->request->user, document->path, out, err));
    else
        VF_TRY(vf_pipeline_load(document->path, out, err));
    if (document->input && vf_private_engine.param_text(*out, "input", &(const char *){ NULL }))
        VF_TRY(vf_pipeline_set_param(*out, "input", document->input, err));
    vf_document_carry_tunings(document, *out);
    return VF_OK;
}

static void take_keys(vf_document *document, const vf_node *view)
{
    document->keys = *(const vf_view_keys *)vf_private_engine.node_info(view).args;
    GString *text = g_string_new("");
    VF_AUTO_KEY_INFO key = { 0 };
    for (size_t i = 0; vf_private_engine.node_key_at(view, i, &key); i++)
        g_string_append_printf(text, "%s=%s\n", key.key, key.value ? key.value : "");
    g_free(document->keys_text);
    document->keys_text = g_string_free(text, FALSE);
}

static bool has_computed_key(const vf_node *node)
{
    VF_AUTO_KEY_INFO key = { 0 };
    for (size_t i = 0; vf_private_engine.node_key_at(node, i, &key); i++) {
        if (key.is_computed)
            return true;
    }
    return false;
}

static vf_status check_with_view(vf_document *document, vf_pipeline *pipeline, vf_error **err)
{
    VF_TRY(vf_pipeline_check(pipeline, NULL, err));
    if (!vf_find_view(pipeline)) {
        g_autoptr(GPtrArray) names = vf_usual_layers(pipeline);
        if (names->len == 0)
            return vf_fail(err, VF_EUSAGE, "%s gives no image or mesh to show", document->path);
        g_ptr_array_add(names, NULL);
        g_autofree char *inputs = g_strjoinv(" ", (char **)names->pdata);
        g_autofree char *line = g_strconcat("view ", inputs, NULL);
        VF_TRY(vf_pipeline_parse(pipeline, line, NULL, err));
        VF_TRY(vf_pipeline_check(pipeline, NULL, err));
    }
    if (has_computed_key(vf_find_view(pipeline)))
        return vf_fail(err, VF_EUSAGE,
                       "%s: the keys of `view` cannot come from a node; those of `render` can",
                       document->path);
    /* This refuses a param without a value, which a check only warns of. */
    g_autoptr(GPtrArray) names = vf_usual_layers(pipeline);
    return vf_pipeline_frames(pipeline, names->pdata[0], NULL, &(vf_frames){ 0 }, err);
}

static vf_status load_checked(vf_document *document, vf_pipeline **out, vf_error **err)
{
    VF_TRY(vf_document_read(document, out, err));
    return check_with_view(document, *out, err);
}

static vf_table *read_sources(const vf_document *document)
{
    VF_AUTO(vf_pipeline) pipeline = NULL;
    vf_table *sources = NULL;
    if (document->text && vf_pipeline_load(document->path, &pipeline, NULL) == VF_OK)
        vf_pipeline_sources(pipeline, &sources, NULL);
    return sources;
}

/* The first row is the document's own file. */
static bool use_same_files(const vf_table *a, const vf_table *b)
{
    if (!a || !b)
        return a == b;
    bool same = vf_table_row_count(a) == vf_table_row_count(b);
    for (size_t row = 1; same && row < vf_table_row_count(a); row++)
        same = g_str_equal(vf_table_text(a, row, 1), vf_table_text(b, row, 1));
    return same;
}

vf_status vf_document_load(vf_document *document, vf_error **err)
{
    g_clear_pointer(&document->text, g_free);
    if (document->path && g_file_test(document->path, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(document->path, &document->text, NULL, NULL);
    vf_table_unref(document->sources);
    document->sources = read_sources(document);
    VF_AUTO(vf_pipeline) fresh = NULL;
    VF_TRY(load_checked(document, &fresh, err));

    vf_document_drop_outdated_tunings(document);
    vf_pipeline_free(document->pipeline);
    document->pipeline = VF_MOVE(fresh);
    g_clear_pointer(&document->layers, g_ptr_array_unref);
    document->layers = vf_usual_layers(document->pipeline);
    for (guint i = document->peeked->len; i-- > 0;) {
        const char *name = document->peeked->pdata[i];
        if (g_ptr_array_find_with_equal_func(document->layers, name, g_str_equal, NULL) ||
            !vf_private_engine.output_named(document->pipeline, name).node)
            g_ptr_array_remove_index(document->peeked, i);
    }
    take_keys(document, vf_find_view(document->pipeline));
    vf_history_clear(&document->history);
    document->history = vf_history_new();
    g_clear_pointer(&document->file_error, g_free);
    return VF_OK;
}

vf_status vf_document_open(vf_document *document, const vf_view_request *request, vf_error **err)
{
    *document = (vf_document){
        .request = request,
        .options = request->options,
        .path = g_strdup(request->pipeline),
        .is_requested = true,
        .words = g_ptr_array_new_with_free_func(g_free),
        .tunings = vf_tunings_new(),
        .peeked = g_ptr_array_new_with_free_func(g_free),
        .subject = 1,
    };
    document->options.keep_results = true;
    for (const char *const *word = request->words; word && *word; word++)
        g_ptr_array_add(document->words, g_strdup(*word));
    return vf_document_load(document, err);
}

void vf_document_clear(vf_document *document)
{
    vf_pipeline_free(document->pipeline);
    vf_table_unref(document->sources);
    vf_history_clear(&document->history);
    vf_tunings_free(document->tunings, &document->request->options);
    g_ptr_array_unref(document->words);
    g_ptr_array_unref(document->peeked);
    g_clear_pointer(&document->layers, g_ptr_array_unref);
    g_clear_pointer(&document->contents, g_ptr_array_unref);
    char *texts[] = { document->path,      document->text,       document->input,
                      document->keys_text, document->file_error, document->notice };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}

bool vf_document_uses_a_device(const vf_document *document)
{
    VF_FOR_EACH_NODE(node, document->pipeline) {
        if (!(vf_private_engine.node_info(node).filter->flags & VF_ON_HOST))
            return true;
    }
    return false;
}

bool vf_document_reload(vf_document *document)
{
    g_autofree char *text = NULL;
    if (!document->path || !g_file_get_contents(document->path, &text, NULL, NULL))
        return false;
    VF_AUTO(vf_table) sources = read_sources(document);
    if (g_strcmp0(text, document->text) == 0 && use_same_files(sources, document->sources))
        return false;
    VF_AUTO(vf_error) error = NULL;
    if (vf_document_load(document, &error) != VF_OK) {
        g_free(document->file_error);
        document->file_error = g_strdup(vf_error_message(error));
    }
    return true;
}

void vf_document_peek(vf_document *document, const char *output)
{
    guint at = 0;
    if (g_ptr_array_find_with_equal_func(document->peeked, output, g_str_equal, &at))
        g_ptr_array_remove_index(document->peeked, at);
    else if (document->layers->len + document->peeked->len < VF_MAX_INPUTS)
        g_ptr_array_add(document->peeked, g_strdup(output));
}
