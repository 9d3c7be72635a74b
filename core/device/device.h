#ifndef VF_CORE_DEVICE_H
#define VF_CORE_DEVICE_H

#include "core/device/handles.h"

#include <glib.h>
#include <voxflow/device.h>

struct vf_device {
    vf_device_info info;
    cl_platform_id platform;
    cl_device_id id;
    bool exact_division;     /* float division and square roots can be correctly rounded */
    size_t most_group_items; /* in a work-group, along its first axis */
    bool lacks_watchdog;     /* its driver says that kernels may run for any time */
    bool is_integrated;      /* a GPU that has no memory but the host's */
    bool is_software;        /* a GPU's driver that runs on the CPU, whichever type it claims */

    GMutex trial_lock; /* this and the next two are for trial.c */
    bool needs_trial;
    const char *fault;

    GMutex open_lock;
    vf_cl_context *context;
    vf_cl_queue *queue; /* in order, so a buffer may be reused as soon as its work is queued */

    bool shares_with_gl; /* its context was made to, so `auto` prefers it */

    bool copies_host_memory; /* a CPU device whose driver does not work in the memory it is given */

    GMutex queue_lock; /* held from setting a kernel's arguments until its event is recorded */

    GMutex unchecked_lock; /* this and the next three are for commands.c */
    GQueue unchecked;
    gint failure;
    const char *failed_filter;

    /* Each of these is made on first use by the module that defines it. */
    struct vf_pool *pool;
    struct vf_staging *staging;
    struct vf_program_cache *programs;
};

/* Makes the context and queue, once. */
vf_status vf_device_open(vf_device *device, vf_error **err);
bool vf_device_is_open(vf_device *device);

vf_status vf_device_new_queue(cl_device_id id, vf_cl_context *context, vf_cl_queue **out,
                              vf_error **err);

/* How many tiles it takes at once: with memory of its own, one moves while another is computed. */
int vf_device_lanes(vf_device *device);

/* Tries to make a context with these GL properties, since drivers do not reliably say. */
bool vf_device_shares_with(vf_device *device, const intptr_t *gl_properties);

/*
 * Opens the GPU that `choice` names, or for `auto` the best that can, so that it shares with this
 * GL context. NULL if there is none. Call it before the device is first used.
 */
vf_device *vf_device_choose_shared(const char *choice, const intptr_t *gl_properties);
bool vf_device_open_shared(vf_device *device, const intptr_t *gl_properties);

/* As vf_devices_match, among the given devices. */
vf_status vf_devices_match_among(vf_device *const *devices, const vf_device_criteria *criteria,
                                 vf_device ***out, vf_error **err);

/* A line for each device that vf_devices leaves out, with the reason; may be empty. */
const char *vf_devices_left_out(void);

/* Ends a message about a device that is missing with those that exist, or what to install. */
void vf_devices_explain(vf_device *const *devices, vf_error **err);

/* As vf_device_choose, but the term `all` gives every match. Free *out with g_free. */
vf_status vf_devices_choose(const char *choice, double work, vf_device ***out, vf_error **err);

/* Whether `auto` should take this GPU rather than this CPU for so much work. */
bool vf_device_repays_opening(vf_device *gpu, const vf_device *cpu, double work);

/* Whether this work would go to a CPU device if there is one. It asks no driver. */
bool vf_choice_means_cpu(const char *choice, double work);

/* Where a job runs. */
typedef struct vf_site {
    vf_device *device; /* NULL for a job on the host */
    bool gpu_schedule;
    bool host_memory; /* kernels work in the host's memory, so nothing is copied */
} vf_site;

/* Honours VOXFLOW_SCHEDULE=gpu, which makes a CPU device behave as a GPU with its own memory. */
vf_site vf_site_on(vf_device *device);
vf_site vf_site_on_cpu(vf_device *cpu);

#endif
