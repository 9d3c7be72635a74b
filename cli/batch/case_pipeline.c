/* Loading the pipeline for a case. */
#include "cli/batch/files.h"
#include "core/base/typed_text.h"

enum { MOST_PIPELINE_BYTES = 16 << 20 };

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

static bool is_unchanged(const batch *b)
{
    g_autofree char *text = NULL;
    return vf_read_small_file(b->pipeline_path, MOST_PIPELINE_BYTES, &text, NULL, NULL) == VF_OK &&
           g_str_equal(text, b->pipeline_text);
}

/* People go on editing a pipeline while a night's work runs, or waits in a queue. */
static vf_status load_copy(const batch *b, vf_pipeline **out, vf_error **err)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *folder = g_dir_make_tmp("voxflow-XXXXXX", &failure);
    g_autofree char *name = g_path_get_basename(b->pipeline_path);
    g_autofree char *copy = g_build_filename(folder, name, NULL);
    vf_status status = folder && g_file_set_contents(copy, b->pipeline_text, -1, &failure)
                           ? vf_pipeline_load(copy, out, err)
                           : vf_fail(err, VF_EIO, "%s", failure->message);
    if (folder)
        remove_tree(folder);
    return status;
}

vf_status case_pipeline_load(const batch *b, json_t *parameters, vf_pipeline **out, vf_error **err)
{
    VF_AUTO(vf_pipeline) pipeline = NULL;
    if (vf_pipeline_load(b->pipeline_path, &pipeline, NULL) != VF_OK || !is_unchanged(b)) {
        g_clear_pointer(&pipeline, vf_pipeline_free);
        VF_TRY(load_copy(b, &pipeline, err));
    }
    VF_TRY(set_params(pipeline, parameters, err));
    *out = VF_MOVE(pipeline);
    return VF_OK;
}

vf_status case_pipeline_remember(batch *b, vf_error **err)
{
    VF_TRY(vf_read_small_file(b->pipeline_path, MOST_PIPELINE_BYTES, &b->pipeline_text, NULL, err));
    if (!g_utf8_validate(b->pipeline_text, -1, NULL))
        return vf_fail(err, VF_EUSAGE, "%s: save pipelines as UTF-8", b->pipeline_path);
    return VF_OK;
}
