/* The nodes of a pipeline and their keys, as the panel lists them. */
#ifndef VF_VIEWER_OUTLINE_H
#define VF_VIEWER_OUTLINE_H

#include "core/private/engine.h"
#include "viewer/model/voxels.h"

typedef struct vf_control {
    const vf_param *param;
    char *key, *value; /* the value is empty if there is none */
    char *via;         /* the pipeline's param that gives the value, and is tuned in its place */
    bool is_written;   /* its line has it */
    bool is_computed;  /* it comes from another node */
    double range[2];   /* of its slider */
} vf_control;

typedef struct vf_listed_node {
    char *name; /* NULL for a sink that has none */
    const vf_filter *filter;
    vf_grid grid; /* of its first input; without axes if that is no image */
    GArray *controls;
    vf_node_cost cost; /* of the last time that it ran */
} vf_listed_node;

/* What is remembered of nodes from run to run. */
typedef struct vf_history {
    GHashTable *costs;  /* by name */
    GHashTable *ranges; /* by name and key, so that a slider's ends stay where they are */
} vf_history;

vf_history vf_history_new(void);
void vf_history_clear(vf_history *history);
void vf_history_note_run(vf_history *history, const vf_pipeline *pipeline);

/* Of the last time that the node ran, or the sum for the nodes of the pipeline that it uses. */
vf_node_cost vf_history_cost(const vf_history *history, const char *node);

/* An array of vf_listed_node. It needs no valid graph. */
GArray *vf_outline(const vf_pipeline *pipeline, vf_history *history, const vf_display *display);

/* The key's text as it is written, or that of a param if `node` is NULL. NULL if there is none. */
const char *vf_written_value(const vf_pipeline *pipeline, const char *node, const char *key);

/* The first `view` line, or NULL. */
const vf_node *vf_find_view(const vf_pipeline *pipeline);

/* The outputs that the `view` lines name; without any, the first image and the last result. */
GPtrArray *vf_usual_layers(const vf_pipeline *pipeline);

#endif
