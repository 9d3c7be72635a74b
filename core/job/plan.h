/* What a filter has said about one use of it, before any voxel is read. */
#ifndef VF_CORE_PLAN_H
#define VF_CORE_PLAN_H

#include "core/base/error.h"
#include "core/job/plan_extras.h"

#include <glib.h>
#include <voxflow/filter.h>

struct vf_plan {
    const vf_filter *filter;
    int input_count;
    vf_kind input_kinds[VF_MAX_INPUTS];
    vf_shape inputs[VF_MAX_INPUTS];
    /* The inputs that are no images, once they exist. Copies of the plan only borrow them. */
    vf_value values[VF_MAX_INPUTS];
    bool needs_value[VF_MAX_INPUTS]; /* the filter has asked for it while planning */
    vf_frames frames;

    bool has_shape[VF_MAX_OUTPUTS];
    vf_shape outputs[VF_MAX_OUTPUTS];
    bool is_binary; /* see vf_plan_binary */
    bool has_space; /* the filter has stated that of its outputs */
    vf_space space;
    bool moves_anatomy, moves_affinely; /* see vf_plan_motion */
    vf_affine motion;
    bool is_local;
    bool is_mapped; /* the halo lies around where `map` takes an output's index */
    vf_affine map;
    bool has_own_regions; /* its tiles cut their inputs themselves */
    int64_t halo[3];
    double scratch_per_value;
    double effort;
    int64_t first_frame, last_frame; /* counted from `start_frame` */
    int64_t start_frame;             /* where it joined a live stream, or began to remember */
    int64_t history;
    const struct vf_watcher *watcher; /* of the run that it is part of, or NULL */
    bool finishes_last;               /* a sink whose `finish` waits for the end of that run */

    vf_columns_fn *columns;               /* may be NULL */
    vf_without_frames_fn *without_frames; /* may be NULL */
    vf_inspect_fn *inspect;               /* may be NULL */
    vf_annotate_fn *annotate;             /* may be NULL */
    GPtrArray *files;                     /* those besides what the keys name; may be NULL */
    /* A source's check of what it gave against a checksum further on in its file; may be NULL. */
    vf_status (*verify)(vf_plan *plan);
    GHashTable *losses; /* what its node has clipped or rounded; NULL if another filter calls it */

    void *state;
    vf_release_fn *release_state;

    vf_error **err;
    vf_warnings warnings;
};

/* These need the filter, the input kinds and the frames; vf_plan_make also the input shapes. */
vf_status vf_plan_check(vf_plan *plan, const void *args);
vf_status vf_plan_make(vf_plan *plan, const void *args);

/* Several kinds while a key or an input that decides it is not known. */
vf_kind vf_plan_output_kind(const vf_plan *plan, int output, const void *args);

/* The part of vf_plan_make that needs no arguments. */
vf_status vf_plan_check_inputs(vf_plan *plan);

#endif
