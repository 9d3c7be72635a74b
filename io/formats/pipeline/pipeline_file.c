/* A pipeline from a file, in the language that its name tells. */
#include "core/graph/graph.h"
#include "fast/fast.h"

#include <string.h>
#include <voxflow/nesting.h>

static vf_status load(vf_pipeline *p, const char *path, vf_error **err)
{
    const char *text = NULL, *ending = strrchr(path, '.');
    VF_TRY(vf_sources_read(&p->files.sources, path, &text, err));
    vf_sources_use(&p->files.sources, path);
    bool is_fpl = ending && g_ascii_strcasecmp(ending, ".fpl") == 0;
    return (is_fpl ? vf_fpl_read : vf_pipeline_parse)(p, text, path, err);
}

vf_status vf_pipeline_load(const char *path, vf_pipeline **out, vf_error **err)
{
    VF_AUTO(vf_pipeline) p = vf_pipeline_new();
    VF_TRY(load(p, path, err));
    *out = VF_MOVE(p);
    return VF_OK;
}

vf_status vf_pipeline_load_sources(const vf_table *sources, vf_pipeline **out, vf_error **err)
{
    VF_AUTO(vf_pipeline) p = vf_pipeline_new();
    VF_TRY(vf_sources_take_table(&p->files.sources, sources, err));
    VF_TRY(load(p, vf_table_text(sources, 0, 0), err));
    *out = VF_MOVE(p);
    return VF_OK;
}

vf_status vf_pipeline_sources(vf_pipeline *p, vf_table **out, vf_error **err)
{
    FOR_EACH_NODE(node, p->nodes) {
        if (!node->given.kind)
            VF_TRY(vf_statement_resolve(&p->files, node->statement, &(const vf_filter *){ NULL },
                                        err));
    }
    *out = vf_sources_table(&p->files.sources);
    return VF_OK;
}
