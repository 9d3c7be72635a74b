#include "viewer/session/document.h"

#include "io/output_file.h"

#include <errno.h>
#include <sys/stat.h>

/* It outlasts a reload for as long as the file goes on saying what it said before. */
struct tuning {
    char *node, *key, *value, *before;
    bool is_saved;
};

#define FOR_EACH_TUNING(tuning, document)                                                          \
    for (struct tuning *tuning = (void *)(document)->tunings->data;                                \
         (tuning) < (struct tuning *)(void *)(document)->tunings->data + (document)->tunings->len; \
         (tuning)++)

static void clear_tuning(void *data)
{
    struct tuning *tuning = data;
    g_free(tuning->node);
    g_free(tuning->key);
    g_free(tuning->value);
    g_free(tuning->before);
}

static vf_status set_value(vf_pipeline *pipeline, const char *node, const char *key,
                           const char *value, vf_error **err)
{
    return node ? vf_pipeline_set(pipeline, node, key, value, err)
                : vf_pipeline_set_param(pipeline, key, value, err);
}

static bool still_applies(const struct tuning *tuning, const vf_pipeline *fresh)
{
    return g_strcmp0(vf_written_value(fresh, tuning->node, tuning->key), tuning->before) == 0;
}

static void drop_stale_tunings(vf_document *document, vf_pipeline *fresh)
{
    for (guint i = document->tunings->len; i-- > 0;) {
        const struct tuning *tuning = &g_array_index(document->tunings, struct tuning, i);
        if (!still_applies(tuning, fresh) ||
            set_value(fresh, tuning->node, tuning->key, tuning->value, NULL) != VF_OK)
            g_array_remove_index(document->tunings, i);
    }
}

static vf_status read_pipeline(vf_document *document, vf_pipeline **out, vf_error **err)
{
    if (!document->path)
        return vf_pipeline_of_files(document->words, out, err);
    if (document->is_requested)
        VF_TRY(document->request->load(document->request->user, out, err));
    else
        VF_TRY(vf_pipeline_load(document->path, out, err));
    if (document->input && vf_private_engine.script_find_param((*out)->script, "input"))
        VF_TRY(vf_pipeline_set_param(*out, "input", document->input, err));
    drop_stale_tunings(document, *out);
    return VF_OK;
}

static void take_keys(vf_document *document, const vf_node *view)
{
    document->keys = *(const vf_view_keys *)vf_private_engine.node_args(view);
    GString *text = g_string_new("");
    g_auto(GStrv) lines = g_strsplit(view->signature, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line != '=') /* an input */
            g_string_append(text, *line);
    }
    g_free(document->keys_text);
    document->keys_text = g_string_free(text, FALSE);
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
    const vf_node *view = vf_find_view(pipeline);
    if ((int)view->edges->len > view->plan.input_count)
        return vf_fail(err, VF_EUSAGE,
                       "%s: the keys of `view` cannot come from a node; those of `render` can",
                       document->path);
    /* This refuses a param without a value, which a check only warns of. */
    g_autoptr(GPtrArray) names = vf_usual_layers(pipeline);
    return vf_pipeline_frames(pipeline, names->pdata[0], NULL, &(vf_frames){ 0 }, err);
}

static vf_status load_checked(vf_document *document, vf_pipeline **out, vf_error **err)
{
    VF_TRY(read_pipeline(document, out, err));
    return check_with_view(document, *out, err);
}

vf_status vf_document_load(vf_document *document, vf_error **err)
{
    g_clear_pointer(&document->text, g_free);
    if (document->path && g_file_test(document->path, G_FILE_TEST_IS_REGULAR))
        g_file_get_contents(document->path, &document->text, NULL, NULL);
    VF_AUTO(vf_pipeline) fresh = NULL;
    VF_TRY(load_checked(document, &fresh, err));

    vf_pipeline_free(document->pipeline);
    document->pipeline = VF_MOVE(fresh);
    g_clear_pointer(&document->layers, g_ptr_array_unref);
    document->layers = vf_usual_layers(document->pipeline);
    for (guint i = document->peeked->len; i-- > 0;) {
        const char *name = document->peeked->pdata[i];
        if (g_ptr_array_find_with_equal_func(document->layers, name, g_str_equal, NULL) ||
            vf_private_engine.graph_find_output(document->pipeline, name, &(vf_edge){ 0 }, NULL))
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
        .tunings = g_array_sized_new(FALSE, FALSE, sizeof(struct tuning), 1),
        .peeked = g_ptr_array_new_with_free_func(g_free),
        .subject = 1,
    };
    g_array_set_clear_func(document->tunings, clear_tuning);
    document->options.keep_results = true;
    for (const char *const *word = request->words; word && *word; word++)
        g_ptr_array_add(document->words, g_strdup(*word));
    return vf_document_load(document, err);
}

void vf_document_clear(vf_document *document)
{
    vf_pipeline_free(document->pipeline);
    vf_history_clear(&document->history);
    g_array_unref(document->tunings);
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
    FOR_EACH_NODE(node, document->pipeline->nodes) {
        if (!(node->plan.filter->flags & VF_ON_HOST))
            return true;
    }
    return false;
}

vf_status vf_document_tune(vf_document *document, const char *node, const char *key,
                           const char *value, vf_error **err)
{
    g_autofree char *before = g_strdup(vf_written_value(document->pipeline, node, key));
    VF_TRY(set_value(document->pipeline, node, key, value, err));
    FOR_EACH_TUNING(tuning, document)
    {
        if (g_strcmp0(tuning->node, node) == 0 && g_str_equal(tuning->key, key)) {
            g_free(tuning->value);
            tuning->value = g_strdup(value);
            tuning->is_saved = false;
            return VF_OK;
        }
    }
    struct tuning tuning = { g_strdup(node), g_strdup(key), g_strdup(value),
                             g_steal_pointer(&before) };
    g_array_append_val(document->tunings, tuning);
    return VF_OK;
}

bool vf_document_has_unsaved(const vf_document *document)
{
    FOR_EACH_TUNING(tuning, document)
    {
        if (!tuning->is_saved)
            return true;
    }
    return false;
}

/* A link stays a link, and the file keeps its permissions. */
static vf_status replace_file(const char *path, const GString *text, vf_error **err)
{
    g_autofree char *target = realpath(path, NULL);
    struct stat old;
    if (!target || stat(target, &old) != 0 || access(target, W_OK) != 0)
        return vf_fail(err, VF_EIO, "cannot write %s: %s", path, g_strerror(errno));
    VF_AUTO(vf_output) output = vf_output_new();
    vf_output_file *file = NULL;
    VF_TRY(vf_output_add(output, target, &file, err));
    fchmod(vf_output_file_descriptor(file), old.st_mode & 0777);
    VF_TRY(vf_output_file_append(file, text->str, text->len, err));
    return vf_output_commit(output, err);
}

vf_status vf_document_save(vf_document *document, vf_error **err)
{
    vf_document_reload(document);
    if (document->file_error || !document->text)
        return vf_fail(err, VF_EUSAGE, "nothing was saved: mend %s first", document->path);
    g_autoptr(GString) text = g_string_new(document->text);
    FOR_EACH_TUNING(tuning, document)
    {
        if (!tuning->is_saved)
            VF_TRY(vf_private_engine.flow_set(text, tuning->node, tuning->key, tuning->value, err));
    }
    VF_TRY(replace_file(document->path, text, err));
    g_free(document->text);
    document->text = g_strdup(text->str);

    /* The file now says the value, unless the command line overrides that param. */
    VF_AUTO(vf_pipeline) fresh = NULL;
    read_pipeline(document, &fresh, NULL);
    FOR_EACH_TUNING(tuning, document)
    tuning->is_saved = true;
    g_free(document->notice);
    document->notice = g_strconcat("Saved ", document->path, NULL);
    return VF_OK;
}

bool vf_document_reload(vf_document *document)
{
    g_autofree char *text = NULL;
    if (!document->path || !g_file_get_contents(document->path, &text, NULL, NULL) ||
        g_strcmp0(text, document->text) == 0)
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
