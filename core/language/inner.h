/* Inner pipelines: the .flow files that statements use as filters. */
#ifndef VF_CORE_INNER_H
#define VF_CORE_INNER_H

#include "core/language/script.h"
#include "core/language/sources.h"

#include <voxflow/filter.h>

struct vf_inner {
    char *path;
    vf_script *script;       /* without its sinks */
    const vf_filter *filter; /* its ports and keys, each named after a param or an output */
    guint size;              /* its nodes and params, with those of the pipelines that it uses */
    guint height;            /* 1 if it uses no other */
};

/* What one pipeline has read. All zero is an empty one. */
typedef struct vf_flow_files {
    vf_sources sources;
    GHashTable *inner;  /* by path */
    GSList *loading;    /* the paths of those that are being read, the innermost first */
    bool failed_inside; /* the error at hand names a line of an inner file already */
} vf_flow_files;

void vf_flow_files_clear(vf_flow_files *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_flow_files, vf_flow_files_clear)

/*
 * Finds what the statement's filter word means, and sets its `inner` if that is a pipeline. A name
 * means NAME.flow in the statement's folder if that declares an output, or else a plugin's filter,
 * a built-in one, or a ready pipeline.
 */
vf_status vf_statement_resolve(vf_flow_files *files, vf_statement *statement, const vf_filter **out,
                               vf_error **err);

/* Whether its `inner` is a user's file that has the name of a filter or a ready pipeline. */
bool vf_statement_hides_filter(const vf_statement *statement);

/* Fails if a pipeline has too many nodes and params, with those of the pipelines that it uses. */
vf_status vf_check_nested_size(guint size, vf_error **err);

#endif
