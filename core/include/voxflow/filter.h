/**
 * Filters. One descriptor declares ports and parameters; help, checks and every front end derive
 * from it. A filter first plans, without voxels, and then runs.
 *
 * A filter's functions may run for several nodes at once, in any thread, so they keep what changes
 * in the plan's state. A plan or a job is valid only during the call that gets it, in that thread.
 * vf_filter, vf_port and vf_param grow only at the end, where zero means "as before".
 */
#ifndef VF_FILTER_H
#define VF_FILTER_H

#include <voxflow/labels.h>
#include <voxflow/region.h>
#include <voxflow/space.h>
#include <voxflow/value.h>

VF_BEGIN_DECLS

/* ---- Ports and parameters ---- */

enum {
    VF_MAX_INPUTS = 16,
    VF_MAX_OUTPUTS = 8,
    VF_MAX_NUMBERS = 64,
};

typedef struct vf_port {
    const char *name;
    vf_kind kind;
    const char *help;
    bool optional;
    bool repeats;   /**< the last input may be given up to VF_MAX_INPUTS times */
    bool any_grid;  /**< otherwise an input image must lie on the grid of the first */
    bool scalar;    /**< refuse an input image with several components */
    bool grid_only; /**< its voxels go unused, so its frames do not make the node a stream */
    bool by_region; /**< the filter reads it only through <voxflow/region.h>, so it may be lazy */
    bool layers;    /**< takes labels in layers, even if `scalar`; see <voxflow/labels.h> */
} vf_port;

#define VF_PORTS(...) VF_LIST_(vf_port, __VA_ARGS__)

/** One length, or one per axis. vf_plan_voxels turns it into voxels. */
typedef struct vf_lengths {
    int count;
    double value[3];
    bool in_voxels[3];
} vf_lengths;

typedef struct vf_numbers {
    int count;
    double value[VF_MAX_NUMBERS];
} vf_numbers;

/** The keys that the filter does not declare, each with a number. */
typedef struct vf_constants {
    int count;
    const char *name[VF_MAX_NUMBERS];
    double value[VF_MAX_NUMBERS];
} vf_constants;

/** Each with the C type of its field, and that field's value if there is no setting or default. */
typedef enum vf_param_kind {
    VF_PARAM_BOOL = 1,      /**< bool; false */
    VF_PARAM_INTEGER = 2,   /**< int64_t; -1 */
    VF_PARAM_REAL = 3,      /**< double; NaN */
    VF_PARAM_CHOICE = 4,    /**< int or an enum, the index in `choices`; -1 */
    VF_PARAM_TEXT = 5,      /**< const char *; NULL */
    VF_PARAM_PATH = 6,      /**< const char *, not empty; NULL */
    VF_PARAM_LENGTHS = 7,   /**< vf_lengths; count 0 */
    VF_PARAM_REALS = 8,     /**< vf_numbers; count 0 */
    VF_PARAM_INTEGERS = 9,  /**< vf_numbers; count 0 */
    VF_PARAM_CONSTANTS = 10 /**< vf_constants; count 0 */
} vf_param_kind;

typedef struct vf_param {
    const char *name; /**< users write its underscores as hyphens */
    vf_param_kind kind;
    size_t offset;
    const char *def; /**< the default, as a user would write it */
    bool required;
    double min, max;   /**< inclusive; both 0 means any number */
    double slider_max; /**< where a slider should end, if before `max` */
    const char *const *choices;
    const char *help;
} vf_param;

/** Starts a vf_param: `{ VF_PARAM(REAL, struct blur, sigma), .def = "1", .help = "..." }` */
#define VF_PARAM(what, args, field)                                                                \
    .name = #field, .kind = VF_PARAM_##what,                                                       \
    .offset = offsetof(args, field) + VF_CHECK_FIELD_(what, ((args *)NULL)->field)

#ifdef __cplusplus
#define VF_CHECK_FIELD_(what, field) 0
#else
#define VF_CHECK_FIELD_(what, field)                                                               \
    0 * sizeof(struct {                                                                            \
        _Static_assert(_Generic(field, VF_FIELD_##what##_ : 1, default : 0),                       \
                       "the field lacks the C type of VF_PARAM_" #what);                           \
        int unused;                                                                                \
    })
#define VF_FIELD_BOOL_ bool
#define VF_FIELD_INTEGER_ int64_t
#define VF_FIELD_REAL_ double
#define VF_FIELD_CHOICE_ unsigned : 1, int
#define VF_FIELD_TEXT_ const char *
#define VF_FIELD_PATH_ const char *
#define VF_FIELD_LENGTHS_ vf_lengths
#define VF_FIELD_REALS_ vf_numbers
#define VF_FIELD_INTEGERS_ vf_numbers
#define VF_FIELD_CONSTANTS_ vf_constants
#endif

/* ---- The descriptor ---- */

typedef struct vf_plan vf_plan;
typedef struct vf_job vf_job;
typedef struct vf_voxel vf_voxel;

typedef enum vf_filter_flags {
    /** Needs no device. */
    VF_ON_HOST = 1,
    /**
     * Written for one component; the engine runs it on each of the first input's in turn. It has
     * one output, an image, and neither gathers nor remembers frames.
     */
    VF_EACH_COMPONENT = 2,
    /** Runs on each frame with the same outputs, which then have no fourth axis. Sinks do too. */
    VF_GATHERS_FRAMES = 4,
    /** A sink that only the viewer serves. */
    VF_VIEWER_ONLY = 8,
    /**
     * Makes an open-ended stream of inputs that have no fourth axis. It runs for whichever frame
     * is wanted, and returns VF_EENDED for one past its last.
     */
    VF_EMITS_FRAMES = 16,
    /**
     * Keeps state from frame to frame. It gets each frame once and in order, and starts its state
     * in `run` whenever vf_job_is_first_frame: also after a jump, or a change of size or type.
     */
    VF_REMEMBERS_FRAMES = 32,
} vf_filter_flags;

typedef struct vf_filter {
    uint32_t filter_size, port_size, param_size; /**< set by VF_FILTER_ABI */
    const char *name;
    const char *summary;
    const char *details;   /**< optional: what a user must know beyond the summary */
    const char *reference; /**< optional: what gives the same result */
    const char *example;   /**< optional: a .flow line over `scan`, `mask` and its `mesh` */
    const vf_port *inputs, *outputs; /**< a filter without outputs is a sink */
    const vf_param *params;          /**< ends with a zeroed entry */
    size_t args_size;
    unsigned flags;

    /** Optional: checks the arguments alone. It runs even while the inputs' shapes are unknown. */
    vf_status (*check)(vf_plan *plan, const void *args);
    /** Gives the outputs' shapes. An image output left without one depends on the data. */
    vf_status (*plan)(vf_plan *plan, const void *args);
    /** Exactly one of these two; see <voxflow/kernel.h> for `voxel`. */
    vf_status (*run)(vf_job *job, const void *args);
    void (*voxel)(vf_voxel *voxel, const void *args);

    /**
     * For a first output whose port lists several kinds: the one that these arguments give.
     * While a key that decides it has no value yet, all that it may be.
     */
    vf_kind (*output_kind)(const void *args);

    /**
     * Optional, for a sink or a filter that gathers frames: called once after the last `run`, even
     * without a fourth axis, but after a failure only for a sink of a live stream. The job has the
     * outputs as `run` left them. It must not use the inputs. A sink whose path is one that the
     * run reads is finished after all other nodes.
     */
    vf_status (*finish)(vf_job *job, const void *args);

    /**
     * What becomes of the names of labels. Without it they are dropped. A filter whose values keep
     * their meaning gives vf_keep_label_set. Any other function remaps them: from the set of each
     * input, which may be NULL, it makes that of the outputs that hold labels, or NULL, and hands
     * over a reference. If the set depends on the voxels, a filter that states no halo may put it
     * on its output in `run` instead.
     */
    vf_label_set *(*label_set)(const vf_plan *plan, const void *args, vf_label_set *const *inputs);
} vf_filter;

/** Gives the set of the first input, which may then have layers. */
VF_API vf_label_set *vf_keep_label_set(const vf_plan *plan, const void *args,
                                       vf_label_set *const *inputs);

#define VF_FILTER_ABI                                                                              \
    .filter_size = sizeof(vf_filter), .port_size = sizeof(vf_port), .param_size = sizeof(vf_param)

/**
 * Every filter, by name, then NULL. The array and the descriptors last as long as the process, and
 * never change: after a plugin is loaded, ask again. This and the next three are thread-safe.
 */
VF_API const vf_filter *const *vf_filters(void);

/** The error suggests the nearest name. */
VF_API vf_status vf_filter_find(const char *name, const vf_filter **out, vf_error **err);

/** The descriptor as a JSON object, or as help for a terminal. Free it with vf_free. */
VF_API char *vf_filter_to_json(const vf_filter *filter);
VF_API char *vf_filter_help(const vf_filter *filter);

/* ---- Planning ---- */

VF_API int vf_plan_input_count(const vf_plan *plan);

/** What is connected to an input; 0 if nothing is. In `check` it may still be several kinds. */
VF_API vf_kind vf_plan_input_kind(const vf_plan *plan, int input);

/** NULL if that input is absent or no image. Not for `check`. */
VF_API const vf_shape *vf_plan_input(const vf_plan *plan, int input);

/**
 * An input that is no image, for a plan that depends on it. It is empty if it is absent, or until
 * it has been computed: then plan what is known without it. A filter that has asked is planned
 * again when the value arrives, and whenever it changes. It lasts for this call of `plan`.
 */
VF_API vf_value vf_plan_input_value(vf_plan *plan, int input);

VF_API vf_status vf_plan_output(vf_plan *plan, int output, const vf_shape *shape);

/**
 * For outputs on a grid that comes from no input image, such as a transform's. Otherwise they are
 * in the space of a `grid_only` input, or else of the first.
 */
VF_API void vf_plan_output_space(vf_plan *plan, const vf_space *space);

/** An output with the grid and components of the first input. */
VF_API vf_status vf_plan_output_like_input(vf_plan *plan, int output, vf_type type, bool labels);

/**
 * Declares that outputs lie on the first input's grid, and that a voxel depends only on those
 * within `halo` voxels. The engine may then run the filter on tiles, several at once, which share
 * the plan: `run` must only read its state.
 */
VF_API void vf_plan_halo(vf_plan *plan, const int64_t halo[3]);

/**
 * The same for outputs on another grid: `map` takes an index of theirs to one of the first input,
 * and the voxel depends only on those within `halo` of that.
 */
VF_API void vf_plan_mapped_halo(vf_plan *plan, const vf_affine *map, const int64_t halo[3]);

/** Declares scratch memory, in bytes per value of the first input. */
VF_API void vf_plan_scratch(vf_plan *plan, double bytes_per_value);

/** Checks the count against the first input's axes. Axes of one voxel get 0. */
VF_API vf_status vf_plan_voxels(vf_plan *plan, const char *key, const vf_lengths *lengths,
                                double voxels[3]);

/** The fourth axis of the inputs. Known in `check` too. */
VF_API vf_frames vf_plan_frames(const vf_plan *plan);

/**
 * For a source: it runs once for each of these frames. If they are open-ended, `run` returns
 * VF_EENDED when there is no such frame. A live source gives its next frame, whatever the number;
 * it connects in `run`, keeps its state until the engine releases it, and drops it if it fails.
 */
VF_API void vf_plan_emit_frames(vf_plan *plan, vf_frames frames);

/** In `check`, for a filter that gathers frames: it needs only `first` to `last`, inclusive. */
VF_API void vf_plan_frame_range(vf_plan *plan, int64_t first, int64_t last);

/** In `check`, with VF_REMEMBERS_FRAMES: so many earlier frames matter. Otherwise all do. */
VF_API void vf_plan_history(vf_plan *plan, int64_t frames);

/**
 * Hands something from `plan` to `run`, or from one frame to the next. The engine releases it
 * when it is replaced, when the node changes, and when a run fails.
 */
VF_API void vf_plan_set_state(vf_plan *plan, void *state, vf_release_fn *release);
VF_API void *vf_plan_state(const vf_plan *plan);

/** Zeroed state that the engine frees. */
VF_API void *vf_plan_new_state(vf_plan *plan, size_t bytes);

/** Where to report a failure: `return vf_fail(vf_plan_error(plan), ...)`. The node is named. */
VF_API vf_error **vf_plan_error(vf_plan *plan);
VF_API void vf_plan_warn(vf_plan *plan, const char *format, ...) VF_PRINTF(2, 3);

/** A node that waits for a peer calls this many times a second, and returns all but VF_OK. */
VF_API vf_status vf_plan_keep_waiting(vf_plan *plan);

/* ---- Running ---- */

/** The node's plan, for its state, frames and warnings. */
VF_API vf_plan *vf_job_plan(vf_job *job);

VF_API vf_error **vf_job_error(vf_job *job);

/** The job owns its inputs and outputs. NULL if the port is absent or holds another kind. */
VF_API vf_image *vf_job_input(vf_job *job, int input);
VF_API const vf_table *vf_job_input_table(vf_job *job, int input);
VF_API vf_mesh *vf_job_input_mesh(vf_job *job, int input);

/** An input of any kind. Empty if the port is absent. */
VF_API vf_value vf_job_input_value(vf_job *job, int input);

/** The planned output, with undefined voxels. NULL if the plan gave it no shape. */
VF_API vf_image *vf_job_output(vf_job *job, int output);

/** Gives or replaces an output. Each takes a reference. */
VF_API void vf_job_set_output(vf_job *job, int output, vf_image *image);
VF_API void vf_job_set_output_table(vf_job *job, int output, vf_table *table);
VF_API void vf_job_set_output_mesh(vf_job *job, int output, vf_mesh *mesh);
VF_API void vf_job_set_output_value(vf_job *job, int output, vf_value value);

/** For a tile or a part: where its inputs, and its outputs, start in the whole image: x, y, z. */
VF_API const int64_t *vf_job_offset(const vf_job *job);
VF_API const int64_t *vf_job_output_offset(const vf_job *job);

/** The frame at hand, 0 without a fourth axis, and whether it begins those that the node sees. */
VF_API int64_t vf_job_frame(const vf_job *job);
VF_API bool vf_job_is_first_frame(const vf_job *job);

/** A key with text, or with a number if `text` is NULL. */
typedef struct vf_setting {
    const char *key;
    const char *text;
    double number;
} vf_setting;

#define VF_IMAGES(...) VF_ARRAY_(vf_image *const, __VA_ARGS__, NULL)
#define VF_SETTINGS(...) VF_LIST_(vf_setting, __VA_ARGS__)

/** Runs another filter on this job's device. `settings` may be NULL. The job owns *out. */
VF_API vf_status vf_job_call(vf_job *job, const char *filter, vf_image *const *inputs,
                             const vf_setting *settings, vf_image **out);

/* ---- Working in parts ----
 *
 * A filter that needs all of an image, such as a histogram, can still take one that does not fit
 * the device, if all its image ports are `by_region`. It then launches kernels only on parts.
 */

/** The images do not fit. The job's outputs and own images then take only vf_job_paste. */
VF_API bool vf_job_is_in_parts(const vf_job *job);

typedef struct vf_cut {
    int axis;    /**< that slabs are cut across; -1 for z, or for y in an image of one slice */
    int overlap; /**< layers that each slab repeats of the one before; then each loop cuts alike */
    int64_t reserved_[3];
} vf_cut;

/** For VF_FOR_EACH_CUT. *part starts as NULL, and is NULL again after the last. */
VF_API vf_status vf_job_next_part(vf_job *job, vf_image *const *images, vf_cut cut, vf_job **part);

/**
 * Goes through images of one grid in slabs, in order; they are a single slab if they fit. `part` is
 * a job whose inputs are the slabs, and which releases what it owns after each. A failure returns
 * from the calling function. Loops of one job do not nest.
 */
#define VF_FOR_EACH_CUT(part, job, images, cut)                                                    \
    for (vf_job *part = NULL; __extension__({                                                      \
             VF_TRY(vf_job_next_part(job, images, cut, &(part)));                                  \
             (part) != NULL;                                                                       \
         });)

/** Copies a result for this part to its place in an output or image of the whole job. */
VF_API vf_status vf_job_paste(vf_job *part, vf_image *image, vf_image *whole);

VF_END_DECLS
#endif
