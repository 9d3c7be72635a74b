/* What built-in filters may say and ask while planning, beyond what is promised to plugins. */
#ifndef VF_CORE_PLAN_EXTRAS_H
#define VF_CORE_PLAN_EXTRAS_H

#include <glib.h>
#include <voxflow/filter.h>

/* For a descriptor's `flags`: it may reach a GPU by a runtime of its own, whatever the device. */
enum { VF_BRINGS_OWN_RUNTIME = 1 << 30 };

/* Another: its output lies on its second input's grid, unless a later input is `grid_only`. */
enum { VF_ON_SECOND_GRID = 1 << 29 };

/* A table with the columns of the filter's one table output. The caller owns it. */
typedef vf_table *vf_columns_fn(const vf_plan *plan, const void *args);

/*
 * To find a misspelt `@node.column`, and for the header of a stream without frames. Called in
 * `check` or in `plan`; the function may use what that one may.
 */
void vf_plan_columns(vf_plan *plan, vf_columns_fn *columns);

/* The job's frames have their planned shapes and their metadata, but no voxels. */
typedef vf_status vf_without_frames_fn(vf_job *job, const void *args);

/* If the stream has no frames, the function is called in place of `run`, and before `finish`. */
void vf_plan_without_frames(vf_plan *plan, vf_without_frames_fn *function);

/*
 * The function is called before `run` with the whole inputs, which may be lazy, and once however
 * many tiles or components follow. It may refuse, warn, fill in the plan's state, and plan an
 * output again with another `labels`. A per-voxel filter that has one is not fused.
 */
typedef vf_status vf_inspect_fn(vf_job *job, const void *args);
void vf_plan_inspection(vf_plan *plan, vf_inspect_fn *inspect);

/*
 * Whether the first output has only 0 and 1, so that no later filter need look. The inspection
 * and `run` may say so too.
 */
void vf_plan_binary(vf_plan *plan, bool is_binary);

/* The function adds to what the whole first output inherits. Its voxels may be yet to come. */
typedef void vf_annotate_fn(vf_job *job, const void *args, vf_image *output);
void vf_plan_annotation(vf_plan *plan, vf_annotate_fn *annotate);

/* Declares files that the node reads, which its keys may not name. Takes a reference, or NULL. */
void vf_plan_set_files(vf_plan *plan, GPtrArray *paths);

/* For `auto`: a voxel takes a CPU about this many times as long as in a small blur. */
void vf_plan_effort(vf_plan *plan, double times);

/* What vf_plan_halo has stated; NULL if the filter stated no halo, or a mapped one. */
const int64_t *vf_plan_stated_halo(const vf_plan *plan);

#endif
