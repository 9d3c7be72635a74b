/* Opening and using one device. */
#include "core/device/device.h"

const vf_device_info *vf_device_info_of(const vf_device *device)
{
    return &device->info;
}

const char *vf_device_type_name(vf_device_type type)
{
    switch (type) {
    case VF_DEVICE_CPU:
        return "cpu";
    case VF_DEVICE_GPU:
        return "gpu";
    case VF_DEVICE_HOST:
        return "host";
    default:
        return "accelerator";
    }
}

static vf_status make_context(vf_device *device, const intptr_t *more_properties,
                              vf_cl_context **out, vf_error **err)
{
    g_autoptr(GArray) properties = g_array_new(TRUE, FALSE, sizeof(cl_context_properties));
    cl_context_properties platform[] = { CL_CONTEXT_PLATFORM, (intptr_t)device->platform };
    g_array_append_vals(properties, platform, 2);
    for (const intptr_t *pair = more_properties; pair && *pair; pair += 2)
        g_array_append_vals(properties, pair, 2);

    cl_int code = CL_SUCCESS;
    cl_context raw = clCreateContext((void *)properties->data, 1, &device->id, NULL, NULL, &code);
    VF_TRY(vf_cl_check(code, "clCreateContext", err));
    *out = vf_cl_context_adopt(NULL, raw);
    return VF_OK;
}

vf_status vf_device_new_queue(cl_device_id id, vf_cl_context *context, vf_cl_queue **out,
                              vf_error **err)
{
    cl_int code = CL_SUCCESS;
    cl_command_queue queue = clCreateCommandQueue(context->raw, id, 0, &code);
    VF_TRY(vf_cl_check(code, "clCreateCommandQueue", err));
    *out = vf_cl_queue_adopt(context, queue);
    return VF_OK;
}

static vf_status open_with(vf_device *device, const intptr_t *gl_properties, vf_error **err)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&device->open_lock);
    if (device->queue)
        return VF_OK;

    VF_AUTO(vf_cl_context) context = NULL;
    VF_TRY(make_context(device, gl_properties, &context, err));
    VF_TRY(vf_device_new_queue(device->id, context, &device->queue, err));
    device->context = VF_MOVE(context);
    device->shares_with_gl = gl_properties != NULL;
    return VF_OK;
}

vf_status vf_device_open(vf_device *device, vf_error **err)
{
    return open_with(device, NULL, err);
}

bool vf_device_open_shared(vf_device *device, const intptr_t *gl_properties)
{
    return device->info.type == VF_DEVICE_GPU && open_with(device, gl_properties, NULL) == VF_OK &&
           device->shares_with_gl;
}

bool vf_device_is_open(vf_device *device)
{
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&device->open_lock);
    return device->queue != NULL;
}

vf_status vf_device_finish(vf_device *device, vf_error **err)
{
    return VF_CL(err, clFinish, device->queue->raw);
}

bool vf_device_shares_with(vf_device *device, const intptr_t *gl_properties)
{
    /* PoCL accepts the properties and then has nothing to share; no CPU driver gains from it. */
    VF_AUTO(vf_cl_context) context = NULL;
    return device->info.type == VF_DEVICE_GPU &&
           make_context(device, gl_properties, &context, NULL) == VF_OK;
}

vf_site vf_site_on(vf_device *device)
{
    bool as_cpu = device && device->info.type == VF_DEVICE_CPU &&
                  g_strcmp0(g_getenv("VOXFLOW_SCHEDULE"), "gpu") != 0;
    return (vf_site){ .device = device, .gpu_schedule = !as_cpu, .host_memory = as_cpu };
}

int vf_device_lanes(vf_device *device)
{
    return vf_site_on(device).host_memory ? 1 : 2;
}
