#include "tests/fuzz/support/pipeline.h"

#include <string.h>

static const char *note_outside(void *user, const char *path, G_GNUC_UNUSED bool written)
{
    *(bool *)user |= *path == '/' || *path == '~' || strstr(path, "..") || strchr(path, ':');
    return NULL;
}

/* What we print must be a pipeline again. */
static void parse_printed(const vf_pipeline *pipeline)
{
    vf_error *err = NULL;
    g_autofree char *text = NULL;
    if (!fuzz_succeeded(vf_pipeline_flow(pipeline, &text, &err), &err))
        return;
    VF_AUTO(vf_pipeline) again = vf_pipeline_new();
    if (vf_pipeline_parse(again, text, "printed", &err) != VF_OK)
        g_error("%s", vf_error_message(err));
}

void fuzz_pipeline(vf_pipeline *pipeline)
{
    vf_error *err = NULL;
    vf_table_unref(vf_pipeline_params(pipeline));

    /* Planning opens what the nodes name, which must lie in the scratch folder. */
    bool outside = false;
    if (!fuzz_succeeded(vf_pipeline_visit_paths(pipeline, note_outside, &outside, &err), &err) ||
        outside || !fuzz_succeeded(vf_pipeline_check(pipeline, NULL, &err), &err))
        return;
    vf_table_unref(vf_pipeline_outline(pipeline));
    vf_free(vf_pipeline_dot(pipeline));
    parse_printed(pipeline);
}
