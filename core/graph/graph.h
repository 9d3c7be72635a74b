/* A pipeline: its script, and the graph of nodes that the script describes. */
#ifndef VF_CORE_GRAPH_H
#define VF_CORE_GRAPH_H

#include "core/data/value.h"
#include "core/job/plan.h"
#include "core/language/inner.h"
#include "core/registry/args.h"

#include <voxflow/device.h>
#include <voxflow/pipeline.h>

typedef struct vf_node vf_node;

enum {
    VF_NO_INPUT = -1,
    VF_UNPLACED_INPUT = -2, /* a positional one, until linking knows its kind */
};

/* An input, or with `key` set, a value that a key takes at run time. */
typedef struct vf_edge {
    vf_node *from;
    int port;
    const char *key, *column;
    const vf_place *place;
    int input; /* its index in the plan and the job; VF_NO_INPUT with a key */
} vf_edge;

typedef struct vf_cost {
    int runs;
    const vf_device *device;
    double ms, compile_ms;
    uint64_t uploaded, downloaded;
    const vf_node *fused_into;
    int tiles;
    uint64_t tile_devices; /* a bit for the index of each that computed some */
} vf_cost;

/* How a node runs. Tiles are the engine's, and parts the filter's own. */
typedef enum vf_way { VF_UNPLANNED, VF_WHOLE, VF_IN_TILES, VF_IN_PARTS, VF_ON_CPU } vf_way;

/* The caller's data: one value, or one for each frame. `kind` is 0 if there is none. */
typedef struct vf_given {
    vf_kind kind;
    GArray *values;
    vf_frames frames;
} vf_given;

typedef struct vf_receiver {
    vf_receive_fn *receive;
    void *user;
    size_t output;
} vf_receiver;

struct vf_node {
    vf_pipeline *pipeline;
    vf_statement *statement;
    vf_given given;
    vf_receiver receiver;

    /* From expanding; see nesting.h. */
    vf_node *user;           /* the node whose pipeline this one is part of; or NULL */
    GPtrArray *inner_nodes;  /* if it uses a pipeline, one for each statement of that */
    const char *inner_scope; /* the prefix of their names */
    GArray
        *forwarded; /* a word for each output, if it only stands for others and is not in `order` */

    /* From linking. */
    guint rank;    /* its index in the pipeline's `order` */
    GArray *edges; /* inputs first, in order; none for an input that is left out */
    vf_args *args;
    const char *device;
    char *signature; /* all that the result depends on, to notice a change */
    bool lacks_param;

    /* From planning. */
    vf_plan plan;
    bool checked, planned;
    char *referenced_values; /* those that the plan was made with */
    GHashTable *warned;
    vf_way way;        /* as the memory plan foresees it */
    double held_bytes; /* while it runs, if all images are whole */

    /* From running. */
    bool computed;
    int64_t frame;
    int64_t exact_from; /* if it remembers: its results lack no earlier frame from here on */
    vf_value outputs[VF_MAX_OUTPUTS];
    vf_cost cost;
};

typedef struct vf_live {
    int64_t frame;             /* the one at hand, in all live streams */
    int64_t asked;             /* what the caller last called it */
    gint is_flowing, must_end; /* atomic */
} vf_live;

/* What makes the statements of a pipeline in another language. All zero for a .flow file. */
typedef struct vf_author {
    /* Called before statements are used. Finding paths must open no file, but a check may. */
    vf_status (*update)(vf_pipeline *pipeline, bool reads_headers, vf_error **err);
    vf_release_fn *release;
    void *state;
    const char *comment, *without_sinks; /* see <voxflow/translator.h> */
} vf_author;

struct vf_pipeline {
    vf_script *script;
    GPtrArray *nodes;  /* one per statement */
    GHashTable *named; /* the first node of each name */
    GPtrArray *order;  /* each after those it reads; NULL until linked, and after any change */
    vf_flow_files files;
    GHashTable *param_data; /* the vf_given of each param that holds data, by name; or NULL */
    vf_warnings warnings;
    vf_live live;
    vf_author author;
    uint64_t values_given; /* how often a param has been set, or data have been given */
    size_t filled_bytes;   /* by params, in the linking or the translation at hand */
};

static inline vf_status vf_graph_update(vf_pipeline *p, bool reads_headers, vf_error **err)
{
    return p->author.update ? p->author.update(p, reads_headers, err) : VF_OK;
}

#define FOR_EACH_NODE(node, array)                                                                 \
    for (vf_node **node##_at = (vf_node **)(array)->pdata, *node;                                  \
         (array)->len && node##_at < (vf_node **)(array)->pdata + (array)->len &&                  \
         ((node) = *node##_at);                                                                    \
         node##_at++)

#define FOR_EACH_EDGE(edge, node)                                                                  \
    for (vf_edge *edge = (void *)(node)->edges->data;                                              \
         (edge) < (vf_edge *)(void *)(node)->edges->data + (node)->edges->len; (edge)++)

/* node.c */
vf_node *vf_node_new(vf_pipeline *pipeline, vf_statement *statement);
void vf_node_free(vf_node *node);
const char *vf_node_name(const vf_node *node); /* its filter's, if it has none */
const void *vf_node_args(const vf_node *node);
vf_kind vf_node_output_kind(const vf_node *node, int port); /* several if a param is unset */
void vf_node_drop_outputs(vf_node *node);
void vf_node_reset(vf_node *node); /* forgets the plan, the state and the outputs */

/* Resets every node that follows one which has been reset. */
void vf_graph_reset_followers(const GPtrArray *order);

void vf_given_clear(vf_given *given);

bool vf_node_is_sink(const vf_node *node);
bool vf_node_gathers(const vf_node *node); /* it reads frames, and gives one result */
bool vf_node_streams(const vf_node *node); /* it gives a result per frame */
bool vf_node_remembers(const vf_node *node);
bool vf_node_is_live_source(const vf_node *node);
bool vf_node_holds_its_frame(const vf_node *node); /* since it cannot give it a second time */

/* Names the node and a place, or else its line, in an error that is set. Returns `status`. */
vf_status vf_node_error(const vf_node *node, const vf_place *place, vf_status status,
                        vf_error **err);

/* names.c */
vf_node *vf_graph_find(const vf_pipeline *pipeline, const char *name);
vf_status vf_graph_find_node(const vf_pipeline *pipeline, const char *name, vf_node **out,
                             vf_error **err);

/* The node that computes "node" or "node.port". `scope` is that of a word, or NULL. */
vf_status vf_graph_find_output(const vf_pipeline *pipeline, const char *text, vf_edge *edge,
                               vf_error **err);
vf_status vf_graph_find_scoped_output(const vf_pipeline *pipeline, const char *scope,
                                      const char *text, vf_edge *edge, vf_error **err);

/* The same, but it stops at a node that forwards its outputs. */
vf_status vf_graph_find_named_output(const vf_pipeline *pipeline, const char *scope,
                                     const char *text, vf_edge *edge, vf_error **err);

/* inputs.c */
const vf_edge *vf_node_input(const vf_node *node, int input); /* NULL if it is left out */

/* Adds the edge from `output` to an input, which may be VF_UNPLACED_INPUT. */
vf_status vf_node_connect(vf_node *node, const char *output, int input, const vf_word *word,
                          vf_error **err);
vf_status vf_node_check_required_inputs(const vf_node *node, vf_error **err);

/* Gives each unplaced input the first free port, but skips optional ones of another kind. */
vf_status vf_node_place_inputs(vf_node *node, vf_error **err);

/* link.c: resolves names and keys, orders the nodes, and resets those that have changed. */
vf_status vf_graph_link(vf_pipeline *pipeline, vf_error **err);

/* Links just one new node, all of whose sources are linked. It gets no rank. */
vf_status vf_node_link(vf_node *node, vf_error **err);

/* check.c: links, and plans each node as far as is known without voxels. */
vf_status vf_graph_check(vf_pipeline *pipeline, const vf_run_options *options, vf_error **err);

/* Plans one linked node, all of whose sources are checked. */
vf_status vf_node_check(vf_node *node, vf_error **err);
/* Plans again if the data that have arrived differ from what was planned for. */
vf_status vf_node_prepare(vf_node *node, bool may_change, vf_error **err);

/* The same where no frame will arrive. `planned` tells whether the rest was enough. */
vf_status vf_node_prepare_without_frames(vf_node *node, vf_error **err);

/* references.c: whether `@node.column` can exist, as far as is known before the node runs. */
vf_status vf_reference_check(const vf_edge *edge, vf_error **err);

/* Sets the node's key from the data that have arrived, and appends that value to `values`. */
vf_status vf_reference_resolve(vf_node *node, const vf_edge *edge, GString *values, vf_error **err);

/* paths.c: one node of vf_pipeline_visit_paths. True if a path was replaced. */
bool vf_node_visit_paths(vf_node *node, vf_path_fn *visit, void *user);

/* Gives every `write` the key force=true. */
vf_status vf_pipeline_force_writes(vf_pipeline *p, vf_error **err);

/* changes.c: gives each new statement a node, and has the graph linked again. */
void vf_graph_note_change(vf_pipeline *pipeline);
void vf_graph_remove_node(vf_pipeline *pipeline, guint index); /* with its statement */

/* given.c: the source that gives `node->given`. */
extern const vf_filter vf_giving_filter;
void vf_given_forget_param(vf_pipeline *pipeline, vf_script_param *param);

/* Gives a `read path=$name` the data that its param holds, or takes away those that it does not. */
vf_status vf_node_take_param_data(vf_node *node, vf_error **err);

/* For a `read` that gets data in the place of its file: refuses the keys that need a file. */
vf_status vf_node_read_keys_without_file(const vf_node *node, bool *labels, vf_error **err);

/* receiver.c: the sink that calls `node->receiver`. */
extern const vf_filter vf_receiving_filter;

/* receiving.c: the graph must be linked. Remove those that were added even if this fails. */
vf_status vf_graph_add_receivers(vf_pipeline *pipeline, const char *const *outputs,
                                 vf_receiver receiver, GPtrArray *added, vf_error **err);
void vf_graph_remove_receivers(vf_pipeline *pipeline, const GPtrArray *added);

#endif
