/**
 * Filters that iterate, and that call others. Nothing here waits for the device, except to keep the
 * host from running far ahead of it. All of it is for the thread that was given the job.
 */
#ifndef VF_CALL_H
#define VF_CALL_H

#include <voxflow/filter.h>

VF_BEGIN_DECLS

/* ---- Loops ---- */

/**
 * Call it between the steps of long work, with the share of the job that is then queued, 0 to 1.
 * Return what it gives if that is not VF_OK: the run has been cancelled. It keeps the host two
 * steps ahead of the device. The share of a filter that another has called is ignored.
 */
VF_API vf_status vf_job_progress(vf_job *job, double done);

/** For VF_FOR_EACH_ITERATION. *step starts as NULL, and is NULL again after the last. */
VF_API vf_status vf_job_next_iteration(vf_job *job, int64_t count, vf_job **step);

/**
 * Runs its body up to `count` times, with vf_job_progress between them. `step` is a job with the
 * inputs of `job`, which releases what it owns after each iteration; outputs are set on `job`. A
 * failure returns from the calling function. For a loop within the loop, use `step` as its job.
 */
#define VF_FOR_EACH_ITERATION(step, job, count)                                                    \
    for (vf_job *step = NULL; __extension__({                                                      \
             VF_TRY(vf_job_next_iteration(job, count, &(step)));                                   \
             (step) != NULL;                                                                       \
         });)

/** For such a `step`: 0, 1, ... */
VF_API int64_t vf_job_iteration(const vf_job *step);

/* ---- Calls ---- */

/** A filter that is planned once, to be run many times. The job that planned it owns it. */
typedef struct vf_call vf_call;

/** The inputs of a call. A value with a kind but a NULL object skips an optional port. */
#define VF_VALUES(...) VF_LIST_(vf_value, __VA_ARGS__)

/** As vf_filter_find, but a plugin's filter hides a built-in one only within that plugin. */
VF_API vf_status vf_job_find_filter(vf_job *job, const char *name, const vf_filter **out);

/**
 * Plans a filter that vf_job_find_filter gave, for inputs like these, whose voxels it does not
 * read. `inputs` and `settings` may be NULL.
 */
VF_API vf_status vf_call_plan(vf_job *job, const vf_filter *filter, const vf_value *inputs,
                              const vf_setting *settings, vf_call **out);

/** NULL if that output is no image, or if its shape depends on the data. */
VF_API const vf_shape *vf_call_output_shape(const vf_call *call, int output);

/**
 * Runs it on the job's device, and frees its scratch memory. Input images must have the planned
 * shapes. `targets` may be NULL, or be VF_IMAGES(...) for the first outputs: these are then written
 * there. A target has its output's grid, type and components, and is no input. A job in parts takes
 * none.
 *
 * It waits only if the filter itself reads from the device, as `otsu` does, or as `resample` does
 * unless `interpolation` and `outside` are given.
 */
VF_API vf_status vf_call_run(vf_call *call, const vf_value *inputs, vf_image *const *targets);

/** Of the latest run; empty if there is none. It lasts until the next, whose input it may be. */
VF_API vf_value vf_call_output(const vf_call *call, int output);

VF_END_DECLS
#endif
