/* What the params of an inner pipeline stand for in one use of it. */
#ifndef VF_CORE_BINDING_H
#define VF_CORE_BINDING_H

#include "core/graph/graph.h"

typedef struct vf_binding {
    const vf_word *word; /* of the line that uses the pipeline; NULL leaves the default */
    const char *node;    /* the output that a port is connected to, in that word's scope */
} vf_binding;

typedef struct vf_bindings {
    vf_node *user;
    vf_script script;      /* the inner one, but with its own params, which hold these values */
    vf_binding *of_params; /* in their order */
    const vf_word *unset;  /* a word whose own param has no value yet, if there is one */
    const vf_word *device; /* the user's `device=`, unless that is a param */
} vf_bindings;

/* All nodes beside the user must have their filters. Clear *out even if it fails. */
vf_status vf_bindings_make(vf_node *user, vf_bindings *out, vf_error **err);
void vf_bindings_clear(vf_bindings *bindings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_bindings, vf_bindings_clear)

/* Rewrites an inner word so that it needs no inner param. */
vf_status vf_bindings_apply(const vf_bindings *bindings, vf_word *word, vf_error **err);

#endif
