/* Loading the pipeline for a case. */
#include "cli/batch/batch.h"

static vf_status set_params(vf_pipeline *pipeline, json_t *parameters, vf_error **err)
{
    const char *name;
    json_t *value;
    json_object_foreach(parameters, name, value) {
        const char *text = json_string_value(value);
        /* A pipeline need not declare these two. */
        if (g_strv_contains(VF_WORDS("case", "out"), name) &&
            vf_pipeline_set_param(pipeline, name, text, NULL) != VF_OK) {
            g_autofree char *line = g_strconcat("param ", name, NULL);
            VF_TRY(vf_pipeline_parse(pipeline, line, NULL, err));
        }
        VF_TRY(vf_pipeline_set_param(pipeline, name, text, err));
    }
    return VF_OK;
}

static void add_source(vf_table *sources, const char *path, const char *text)
{
    size_t row = vf_table_add_row(sources, NULL);
    vf_table_set_text(sources, row, 0, path);
    vf_table_set_text(sources, row, 1, text);
}

/* People go on editing a pipeline while a night's work runs, or waits in a queue. */
vf_status case_pipeline_load(const batch *b, json_t *parameters, vf_pipeline **out, vf_error **err)
{
    VF_AUTO(vf_table) sources = vf_table_new(VF_WORDS("path", "text"));
    add_source(sources, b->pipeline_path, b->pipeline_text);
    size_t i;
    json_t *inner;
    json_array_foreach(b->inner_pipelines, i, inner)
        add_source(sources, text_at(inner, "path"), text_at(inner, "text"));
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(vf_pipeline_load_sources(sources, &pipeline, err));
    VF_TRY(set_params(pipeline, parameters, err));
    *out = VF_MOVE(pipeline);
    return VF_OK;
}

vf_status case_pipeline_remember(batch *b, vf_pipeline *pipeline, vf_error **err)
{
    VF_AUTO(vf_table) sources = NULL;
    VF_TRY(vf_pipeline_sources(pipeline, &sources, err));
    for (size_t row = 0; row < vf_table_row_count(sources); row++) {
        const char *path = vf_table_text(sources, row, 0), *text = vf_table_text(sources, row, 1);
        if (!g_utf8_validate(text, -1, NULL) || !g_utf8_validate(path, -1, NULL))
            return vf_fail(err, VF_EUSAGE, "%s: save pipelines as UTF-8", path);
        if (row == 0)
            b->pipeline_text = g_strdup(text);
        else
            json_array_append_new(b->inner_pipelines,
                                  json_pack("{ss ss}", "path", path, "text", text));
    }
    return VF_OK;
}
