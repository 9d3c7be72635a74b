/* The translator that an .fpl file's pipeline gets. */
#include "fast/draft.h"
#include "fast/fast.h"

static void free_statement(void *data)
{
    fpl_statement *statement = data;
    g_array_unref(statement->words);
    g_free(statement);
}

static void clear_draft(fpl_draft *draft)
{
    fpl_file_clear(&draft->file);
    g_ptr_array_unref(draft->statements);
    g_hash_table_unref(draft->objects);
    g_ptr_array_unref(draft->all_objects);
    g_hash_table_unref(draft->names);
    g_hash_table_unref(draft->named);
    g_hash_table_unref(draft->renamed);
    g_ptr_array_unref(draft->results);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fpl_draft, clear_draft)

static vf_status translate(void *source, vf_translation *translation, vf_error **err)
{
    g_auto(fpl_draft) draft = {
        source,
        translation,
        .statements = g_ptr_array_new_with_free_func(free_statement),
        .objects = g_hash_table_new(g_str_hash, g_str_equal),
        .all_objects = g_ptr_array_new_with_free_func(g_free),
        .names = g_hash_table_new(g_str_hash, g_str_equal),
        .named = g_hash_table_new(g_str_hash, g_str_equal),
        .renamed = g_hash_table_new(g_str_hash, g_str_equal),
        .results = g_ptr_array_new(),
        .err = err,
    };
    VF_TRY(fpl_parse(source, translation, &draft.file, err));
    fpl_translate_file(&draft);
    VF_TRY(draft.status);
    return fpl_add_lines(&draft);
}

vf_status vf_fpl_read(vf_pipeline *pipeline, const char *text, const char *path, vf_error **err)
{
    fpl_source *source = NULL;
    VF_TRY(fpl_source_read(text, path, &source, err));
    const vf_translator translator = {
        sizeof translator,
        translate,
        (vf_release_fn *)fpl_source_free,
        source,
        .params = (const void *)source->variables->data,
        .param_count = source->variables->len,
        .main_input = source->main_input,
        .without_sinks = "the pipeline has no exporter, so there is nothing to do; with out=FOLDER "
                         "its PipelineOutputData are saved",
    };
    vf_status status = vf_pipeline_set_translator(pipeline, &translator, err);
    if (status != VF_OK)
        fpl_source_free(source);
    return status;
}
