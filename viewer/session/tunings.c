#include "viewer/session/tunings.h"

#include "core/base/text.h"

static void clear_tuning(void *data)
{
    struct tuning *tuning = data;
    g_free(tuning->node);
    g_free(tuning->key);
    g_free(tuning->value);
    g_free(tuning->before);
}

GArray *vf_tunings_new(void)
{
    GArray *tunings = g_array_new(FALSE, FALSE, sizeof(struct tuning));
    g_array_set_clear_func(tunings, clear_tuning);
    return tunings;
}

void vf_tunings_free(GArray *tunings, const vf_run_options *options)
{
    g_autoptr(GString) lost = g_string_new("");
    for (guint i = 0; i < tunings->len; i++) {
        const struct tuning *tuning = &g_array_index(tunings, struct tuning, i);
        if (!tuning->is_saved)
            g_string_append_printf(lost, "%s %s %s=%s", lost->len ? ";" : "not saved:",
                                   tuning->node ? tuning->node : "param", tuning->key,
                                   tuning->value);
    }
    if (lost->len && options->warning)
        options->warning(options->user, lost->str);
    g_array_unref(tunings);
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

void vf_document_carry_tunings(vf_document *document, vf_pipeline *fresh)
{
    for (guint i = 0; i < document->tunings->len; i++) {
        struct tuning *tuning = &g_array_index(document->tunings, struct tuning, i);
        tuning->is_outdated =
            !still_applies(tuning, fresh) ||
            set_value(fresh, tuning->node, tuning->key, tuning->value, NULL) != VF_OK;
    }
}

void vf_document_drop_outdated_tunings(vf_document *document)
{
    for (guint i = document->tunings->len; i-- > 0;) {
        if (g_array_index(document->tunings, struct tuning, i).is_outdated)
            g_array_remove_index(document->tunings, i);
    }
}

vf_status vf_document_tune(vf_document *document, const char *node, const char *key,
                           const char *value, vf_error **err)
{
    g_autofree char *before = g_strdup(vf_written_value(document->pipeline, node, key));
    VF_TRY(set_value(document->pipeline, node, key, value, err));
    for (guint i = 0; i < document->tunings->len; i++) {
        struct tuning *tuning = &g_array_index(document->tunings, struct tuning, i);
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
    for (guint i = 0; i < document->tunings->len; i++) {
        struct tuning *tuning = &g_array_index(document->tunings, struct tuning, i);
        if (!tuning->is_saved)
            return true;
    }
    return false;
}
