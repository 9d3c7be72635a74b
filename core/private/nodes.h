/*
 * A read-only view of a pipeline's nodes, for the viewer and the program, which reach these
 * functions through vf_private_engine. What they return lasts until the pipeline changes or runs.
 */
#ifndef VF_CORE_PRIVATE_NODES_H
#define VF_CORE_PRIVATE_NODES_H

#include <voxflow/device.h>
#include <voxflow/pipeline.h>

typedef struct vf_node vf_node;

/* Of the last run. A node that uses a pipeline has none; its inner nodes are called NODE/NAME. */
typedef struct vf_node_cost {
    int runs;
    double ms;
    const vf_device *device; /* NULL for the host */
    bool is_fused;           /* another node's time includes it */
} vf_node_cost;

/* All but the name is known after a check, as far as that got. */
typedef struct vf_node_info {
    const char *name;        /* NULL if its line gives none */
    bool is_inner;           /* it comes from a pipeline that another node uses */
    const vf_filter *filter; /* may be NULL */
    const void *args;        /* the filter's struct; may be NULL */
    int input_count;
    vf_grid input_grid; /* of the first input; without axes if that is no image */
    vf_frames frames;
    vf_node_cost cost;
} vf_node_info;

typedef struct vf_output_info {
    const vf_node *node;  /* that computes it; NULL if there is none, and then all is zero */
    const vf_node *owner; /* the same, or the node that gives it as an output of its pipeline */
    int port;             /* of `owner` */
    vf_kind kind;
    const vf_shape *shape; /* as planned; may be NULL */
    vf_value value;        /* empty unless it has been computed and kept */
} vf_output_info;

/* A key on a node's line. Release it with vf_key_info_clear. */
typedef struct vf_key_info {
    const char *key;
    const char *written; /* as it stands there, but without quotes or @ */
    bool is_computed;    /* it is `@node.column` */
    char *value;         /* with params filled in; NULL if it is computed or one has no value */
    char *param;         /* the name of the param, if the value is nothing but that */
} vf_key_info;

static inline void vf_key_info_clear(vf_key_info *key)
{
    vf_free(key->value);
    vf_free(key->param);
    *key = (vf_key_info){ 0 };
}

#define VF_AUTO_KEY_INFO __attribute__((cleanup(vf_key_info_clear))) vf_key_info

/* In the order of their lines, or with each after those that it reads. NULL past the last. */
const vf_node *vf_node_at(const vf_pipeline *p, size_t index);
const vf_node *vf_node_in_order(const vf_pipeline *p, size_t index);

/* NULL if there is none. */
const vf_node *vf_node_named(const vf_pipeline *p, const char *name);

vf_node_info vf_node_info_of(const vf_node *node);

/* The output that feeds an input. */
vf_output_info vf_node_input_info(const vf_node *node, int input);

/* "node" or "node.port". */
vf_output_info vf_output_named(const vf_pipeline *p, const char *output);

/* Replaces *key, which starts zeroed. False past the last. */
bool vf_node_key_at(const vf_node *node, size_t index, vf_key_info *key);

/* False if there is no such param. *written is its value as it was given, or NULL. */
bool vf_pipeline_param_text(const vf_pipeline *p, const char *name, const char **written);

#endif
