#include "core/graph/graph.h"

vf_status vf_graph_translate(vf_pipeline *pipeline, vf_translation stage, vf_error **err)
{
    vf_translator *translator = pipeline->translator;
    if (!translator || translator->stage >= stage)
        return VF_OK;
    /* Going back to a lower stage could replace nodes, and lose their results. */
    translator->has_read_headers |= stage == VF_FROM_HEADERS;
    pipeline->filled_bytes = 0;
    VF_TRY(translator->translate(pipeline, translator->has_read_headers, err));
    translator->stage = translator->has_read_headers ? VF_FROM_HEADERS : stage;
    return VF_OK;
}

void vf_graph_note_new_value(vf_pipeline *pipeline)
{
    if (pipeline->translator)
        pipeline->translator->stage = VF_STALE;
}

const char *vf_graph_param_name(const vf_pipeline *pipeline, const char *name)
{
    const vf_translator *translator = pipeline->translator;
    bool is_alias = translator && translator->main_input && g_str_equal(name, "input");
    return is_alias ? translator->main_input : name;
}
