/* Files that are named on the command line or dropped on the window. */
#include "core/base/text.h"
#include "viewer/session/document.h"
#include "viewer/session/words.h"

static const char *current_input(const vf_document *document)
{
    if (document->path)
        return vf_written_value(document->pipeline, NULL, "input");
    for (guint i = 0; i < document->words->len; i++) {
        if (!vf_word_is_key(document->words->pdata[i]))
            return document->words->pdata[i];
    }
    return NULL;
}

char *vf_document_title(const vf_document *document)
{
    return g_filename_display_basename(document->path ? document->path : current_input(document));
}

/* Labels, and all that is no image, are added to what is open. */
static bool is_overlay(const vf_document *document, const char *path)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, (char *)path);
    VF_AUTO(vf_pipeline) pipeline = NULL;
    if (vf_pipeline_of_files(words, &pipeline, NULL) || vf_pipeline_check(pipeline, NULL, NULL))
        return false;
    const char *name = vf_private_engine.node_info(vf_private_engine.node_at(pipeline, 0)).name;
    vf_output_info file = vf_private_engine.output_named(pipeline, name);
    if (file.kind != VF_IMAGE)
        return true;
    VF_AUTO(vf_image) image = NULL;
    VF_AUTO(vf_content) content = NULL;
    return file.shape && file.shape->components == 1 &&
           !vf_pipeline_image(pipeline, name, 0, NULL, &image, NULL) &&
           !vf_content_new("", (vf_value){ VF_IMAGE, .image = image }, &document->display, &content,
                           NULL) &&
           content->summary.looks_like_labels;
}

/* What a document is made from. */
struct sources {
    char *path, *input;
    GPtrArray *words;
    bool is_requested;
};

static void exchange(vf_document *document, struct sources *sources)
{
    struct sources old = { document->path, document->input, document->words,
                           document->is_requested };
    document->path = sources->path;
    document->input = sources->input;
    document->words = sources->words;
    document->is_requested = sources->is_requested;
    *sources = old;
}

vf_status vf_document_drop(vf_document *document, const char *const *paths, vf_error **err)
{
    struct sources sources = { .words = g_ptr_array_new_with_free_func(g_free) };
    bool is_pipeline = vf_is_pipeline_name(paths[0]),
         is_input = !is_pipeline && document->path && current_input(document),
         is_added = !is_pipeline && !document->path && is_overlay(document, paths[0]);
    if (is_pipeline) {
        sources.path = g_strdup(paths[0]);
        sources.input = g_strdup(current_input(document));
    } else if (is_input) {
        sources.path = g_strdup(document->path);
        sources.input = g_strdup(paths[0]);
        sources.is_requested = document->is_requested;
    } else {
        for (guint i = 0; is_added && i < document->words->len; i++)
            g_ptr_array_add(sources.words, g_strdup(document->words->pdata[i]));
        for (; *paths; paths++)
            g_ptr_array_add(sources.words, g_strdup(*paths));
    }

    GArray *tunings = document->tunings;
    document->tunings = is_input ? tunings : vf_tunings_new();
    exchange(document, &sources);
    vf_status status = vf_document_load(document, err);
    if (!is_input)
        vf_tunings_free(status == VF_OK ? tunings : document->tunings, &document->options);
    if (status != VF_OK) {
        document->tunings = tunings;
        exchange(document, &sources);
    } else if (!is_added) {
        document->subject++;
        document->frame = 0;
        /* A layer that fails must not keep the picture of another patient. */
        g_clear_pointer(&document->contents, g_ptr_array_unref);
    }
    g_free(sources.path);
    g_free(sources.input);
    g_ptr_array_unref(sources.words);
    return status;
}
