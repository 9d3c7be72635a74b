/** Pipelines: build or load a graph of filters, run it, and read its results. */
#ifndef VF_PIPELINE_H
#define VF_PIPELINE_H

#include <voxflow/filter.h>

VF_BEGIN_DECLS

/**
 * Use a pipeline from one thread at a time, and not from its own callbacks. Separate pipelines may
 * run at once. Values that it gave outlast it, and are only to be read.
 */
typedef struct vf_pipeline vf_pipeline;

/**
 * Told before each step what runs next, and during long steps and waits what the device is at.
 * `done` is the share that the device has finished, 0 to 1. In a stream of unknown length it is -1
 * during the first frame, -2 during the second, and so on. False cancels the run.
 */
typedef bool vf_progress_fn(void *user, const char *node, double done);

typedef struct vf_run_options {
    size_t size;           /**< set by VF_RUN_OPTIONS */
    const char *device;    /**< as `--device`; NULL is $VOXFLOW_DEVICE or "auto" */
    uint64_t device_bytes; /**< the most to hold on a device; 0 is most of what it has */
    uint64_t host_bytes;   /**< the most memory for voxels on the host; 0 is what is available */
    bool keep_results;     /**< hold every node's output, so a change reruns only what follows */
    bool profile;          /**< wait for each node, so that vf_pipeline_profile has true times */
    bool no_fusion;        /**< give each per-voxel node a kernel of its own */
    vf_warning_fn *warning;
    vf_progress_fn *progress;
    void *user; /**< passed to both callbacks, which run on the calling thread */
} vf_run_options;

/** A pointer to options: `VF_RUN_OPTIONS(.device = "gpu")`. In C++, use it within a statement. */
#define VF_RUN_OPTIONS(...)                                                                        \
    VF_ARRAY_(vf_run_options, { .size = sizeof(vf_run_options), __VA_ARGS__ })

/** Reads a limit as `--memory` takes it: "512M", "1.5 GiB", or a number of bytes from 2^20 up. */
VF_API vf_status vf_parse_size(const char *text, uint64_t *bytes, vf_error **err);

/** An empty pipeline. The caller owns it. */
VF_API vf_pipeline *vf_pipeline_new(void);

/**
 * Reads a pipeline file: one of FAST's if its name ends in .fpl, whose variables are then params.
 * Only its syntax is checked here. The caller owns *out.
 */
VF_API vf_status vf_pipeline_load(const char *path, vf_pipeline **out, vf_error **err);

/** Appends lines of the .flow language. `origin` stands for the file name in messages. */
VF_API vf_status vf_pipeline_parse(vf_pipeline *p, const char *text, const char *origin,
                                   vf_error **err);

/**
 * Appends a node, as the line `name = filter inputs... key=value...` would, but all text is taken
 * as it is. An input is "node" or "node.port". `name`, `inputs` and `settings` may be NULL.
 * A wrong name, filter, key or value fails here, and leaves the pipeline as it was.
 */
VF_API vf_status vf_pipeline_add(vf_pipeline *p, const char *name, const char *filter,
                                 const char *const *inputs, const vf_setting *settings,
                                 vf_error **err);

/**
 * The straight chain of `voxflow apply`. `words` ends with NULL: keys for `read`, then each
 * filter and its keys. Without `output`, no `write` is added. The caller owns *out.
 */
VF_API vf_status vf_pipeline_chain(const char *input, const char *const *words, const char *output,
                                   vf_pipeline **out, vf_error **err);

/** Accepts NULL. */
VF_API void vf_pipeline_free(vf_pipeline *p);
VF_DEFINE_AUTO(vf_pipeline, vf_pipeline_free)

/** Gives a value to a `param` of the pipeline. */
VF_API vf_status vf_pipeline_set_param(vf_pipeline *p, const char *name, const char *value,
                                       vf_error **err);

/** Sets one key of one node. The value is plain text: `$` and `@` mean nothing in it. */
VF_API vf_status vf_pipeline_set(vf_pipeline *p, const char *node, const char *key,
                                 const char *value, vf_error **err);

/**
 * Adds a node called `name` that gives the image, or replaces its image. Takes a reference.
 * With a name such as "$input", the image stands in for the file of each `read path=$input`.
 * After changing its voxels, call this again.
 */
VF_API vf_status vf_pipeline_set_image(vf_pipeline *p, const char *name, vf_image *image,
                                       vf_error **err);

/** The same for a mesh, whose triangles must name only vertices that it has. */
VF_API vf_status vf_pipeline_set_mesh(vf_pipeline *p, const char *name, vf_mesh *mesh,
                                      vf_error **err);

/** The same for a table. */
VF_API vf_status vf_pipeline_set_table(vf_pipeline *p, const char *name, vf_table *table,
                                       vf_error **err);

/** The same for a value of any kind. */
VF_API vf_status vf_pipeline_set_value(vf_pipeline *p, const char *name, vf_value value,
                                       vf_error **err);

/** The same for data with a fourth axis: `values` holds `frames.count` of them, of one kind. */
VF_API vf_status vf_pipeline_set_values(vf_pipeline *p, const char *name, const vf_value *values,
                                        vf_frames frames, vf_error **err);

/** The same for frames that are images. */
VF_API vf_status vf_pipeline_set_frames(vf_pipeline *p, const char *name, vf_image *const *images,
                                        vf_frames frames, vf_error **err);

/**
 * Checks and plans the whole graph. It reads headers, but no voxels, and opens no device.
 * A `param` without a value is a warning here, and an error when running.
 * In this and the following calls `options` may be NULL.
 */
VF_API vf_status vf_pipeline_check(vf_pipeline *p, const vf_run_options *options, vf_error **err);

/** Runs every sink, such as `write`, that is not up to date. */
VF_API vf_status vf_pipeline_run(vf_pipeline *p, const vf_run_options *options, vf_error **err);

/**
 * Computes `output`, which is "node" or "node.port", and what it needs. `frame` is 0 for data
 * without a fourth axis. The voxels stay on their device. The caller owns *out.
 *
 * Past the end of an open-ended stream the status is VF_EENDED. On a live stream `frame` only
 * counts: the number of the call before gives the same frame, at any node, and another waits for
 * the next. The progress callback is called during that wait; cancelling it loses no frame and no
 * connection.
 */
VF_API vf_status vf_pipeline_image(vf_pipeline *p, const char *output, int64_t frame,
                                   const vf_run_options *options, vf_image **out, vf_error **err);

/** The same for a table. */
VF_API vf_status vf_pipeline_table(vf_pipeline *p, const char *output, int64_t frame,
                                   const vf_run_options *options, vf_table **out, vf_error **err);

/** The same for a mesh. */
VF_API vf_status vf_pipeline_mesh(vf_pipeline *p, const char *output, int64_t frame,
                                  const vf_run_options *options, vf_mesh **out, vf_error **err);

/** The same for a value of any kind. Release *out with vf_value_clear. */
VF_API vf_status vf_pipeline_value(vf_pipeline *p, const char *output, int64_t frame,
                                   const vf_run_options *options, vf_value *out, vf_error **err);

/** Checks the pipeline, and gives the fourth axis of `output`. */
VF_API vf_status vf_pipeline_frames(vf_pipeline *p, const char *output,
                                    const vf_run_options *options, vf_frames *out, vf_error **err);

/**
 * Ends the live streams, so that a run finishes its sinks and succeeds. False if none is flowing,
 * or if they were told before. Safe in any thread and in a signal handler.
 */
VF_API bool vf_pipeline_end_streams(vf_pipeline *p);

/** One frame of an output. The library owns it, and it may grow at the end. */
typedef struct vf_result {
    size_t output;   /**< the index in `outputs` */
    vf_image *image; /**< each of these three is `value` if that is of its kind, or else NULL */
    vf_table *table;
    vf_mesh *mesh;
    int64_t frame;
    vf_frames frames;
    vf_value value; /**< take a reference to keep it */
} vf_result;

/** Runs on the calling thread, with the `user` of the options. False cancels the run. */
typedef bool vf_receive_fn(void *user, const vf_result *result);

/**
 * Computes several outputs in one run, whatever their kinds, and hands over each of their frames
 * in order. `outputs` ends with NULL. No sink runs. Of a stream without frames nothing is handed
 * over, or if its columns are known, one table without rows.
 */
VF_API vf_status vf_pipeline_receive(vf_pipeline *p, const char *const *outputs,
                                     const vf_run_options *options, vf_receive_fn *receive,
                                     vf_error **err);

/**
 * The same, but it keeps all that would be handed over, as a list that ends with NULL. The caller
 * owns the `value` of each, and frees the list, results included, with one vf_free.
 */
VF_API vf_status vf_pipeline_collect(vf_pipeline *p, const char *const *outputs,
                                     const vf_run_options *options, vf_result ***out,
                                     vf_error **err);

/** A row per `param`: `name`, and `value` as text, or NaN while it has none. The caller owns it. */
VF_API vf_table *vf_pipeline_params(const vf_pipeline *p);

/** Returns NULL, or for a path that is written, another to write instead, which is copied. */
typedef const char *vf_path_fn(void *user, const char *path, bool written);

/**
 * Tells `visit` of each file or folder that a node names. It opens none of them. After a check it
 * also tells of the files that their headers name, such as detached voxels, and after a run
 * of the URL of each series that was stored.
 */
VF_API vf_status vf_pipeline_visit_paths(vf_pipeline *p, vf_path_fn *visit, void *user,
                                         vf_error **err);

/** After a check, a row per node: `node`, `filter`, `inputs`, `output`, and from the memory plan
 * `memory` and `runs`. The caller owns it. */
VF_API vf_table *vf_pipeline_outline(const vf_pipeline *p);

/** After a check, the pipeline as the text of a .flow file. Free *out with vf_free. */
VF_API vf_status vf_pipeline_flow(const vf_pipeline *p, char **out, vf_error **err);

/** After a check, the graph in Graphviz's language. Free it with vf_free. */
VF_API char *vf_pipeline_dot(const vf_pipeline *p);

/**
 * A row per node that the last run computed: `node`, `filter`, `device`, `runs`, `ms`,
 * `compile_ms` (not part of `ms`), `uploaded` and `downloaded` (bytes), `fused_into`, the
 * node whose row holds this one's time, and `tiles`. The caller owns it.
 */
VF_API vf_table *vf_pipeline_profile(const vf_pipeline *p);

VF_END_DECLS
#endif
