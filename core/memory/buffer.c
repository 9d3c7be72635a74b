#include "core/memory/buffer.h"

#include "core/base/lock.h"
#include "core/device/commands.h"
#include "core/device/patience.h"
#include "core/memory/pool.h"
#include "core/memory/transfer.h"

#include <string.h>

struct vf_buffer {
    GMutex lock;
    size_t bytes;
    vf_block *host;
    bool host_is_current;
    bool host_is_settled; /* and no queued command writes there */
    GSList *copies;       /* blocks of devices' own memory, all current */

    bool starts_with_content;
    uint64_t writes;
    bool starts_as_zeros;
    vf_load_fn *load;       /* NULL once it has run */
    vf_release_fn *release; /* of the loader, or of borrowed memory */
    void *user;
};

static _Thread_local vf_traffic traffic;

vf_traffic vf_thread_traffic(void)
{
    return traffic;
}

vf_traffic vf_claim_traffic(vf_traffic before)
{
    vf_traffic since = { traffic.uploaded - before.uploaded,
                         traffic.downloaded - before.downloaded };
    traffic = before;
    return since;
}

vf_buffer *vf_buffer_new(size_t bytes)
{
    vf_buffer *buffer = g_new0(vf_buffer, 1);
    g_mutex_init(&buffer->lock);
    buffer->bytes = MAX(bytes, 1);
    return buffer;
}

vf_buffer *vf_buffer_new_zeros(size_t bytes)
{
    vf_buffer *buffer = vf_buffer_new((MAX(bytes, 1) + 3) / 4 * 4);
    buffer->starts_as_zeros = buffer->starts_with_content = true;
    return buffer;
}

vf_buffer *vf_buffer_new_deferred(size_t bytes, vf_load_fn *load, vf_release_fn *release,
                                  void *user)
{
    vf_buffer *buffer = vf_buffer_new(bytes);
    buffer->starts_with_content = load != NULL;
    buffer->load = load;
    buffer->release = release;
    buffer->user = user;
    return buffer;
}

vf_buffer *vf_buffer_wrap(size_t bytes, const void *data, vf_release_fn *release, void *user)
{
    vf_buffer *buffer = vf_buffer_new_deferred(bytes, NULL, release, user);
    buffer->host = vf_block_borrow(data, bytes);
    buffer->host_is_current = buffer->host_is_settled = buffer->starts_with_content = true;
    return buffer;
}

static void release_source(vf_buffer *buffer)
{
    if (buffer->release)
        buffer->release(buffer->user);
    buffer->release = NULL;
    g_atomic_pointer_set(&buffer->load, NULL);
}

static void drop_copies_except(vf_buffer *buffer, vf_block *kept)
{
    for (GSList *link = buffer->copies; link; link = link->next) {
        if (link->data != kept)
            vf_pool_return(link->data);
    }
    g_slist_free(buffer->copies);
    buffer->copies = kept ? g_slist_prepend(NULL, kept) : NULL;
}

void vf_buffer_free(vf_buffer *buffer)
{
    drop_copies_except(buffer, NULL);
    if (buffer->host)
        vf_pool_return(buffer->host);
    release_source(buffer);
    g_mutex_clear(&buffer->lock);
    g_free(buffer);
}

static bool has_content(const vf_buffer *buffer)
{
    return buffer->host_is_current || buffer->copies || buffer->load;
}

/* The caller's memory is never written, and stays alive for pointers already handed out. */
static vf_status stop_borrowing(vf_buffer *buffer, vf_error **err)
{
    vf_block *own = NULL, *borrowed = buffer->host;
    VF_TRY(vf_pool_take(NULL, buffer->bytes, &own, err));
    vf_status status = vf_block_wait(own, err);
    if (status != VF_OK) {
        vf_pool_return(own);
        return status;
    }
    memcpy(own->host, borrowed->host, buffer->bytes);
    buffer->host = own;
    vf_pool_return(borrowed);
    return VF_OK;
}

static vf_status fill_host(vf_buffer *buffer, vf_error **err)
{
    if (buffer->copies) {
        VF_TRY(vf_download(buffer->copies->data, buffer->host, buffer->bytes, err));
        traffic.downloaded += buffer->bytes;
        buffer->host_is_settled = true;
    } else if (buffer->load) {
        VF_TRY(vf_block_wait(buffer->host, err));
        VF_TRY(buffer->load(buffer->user, buffer->host->host, err));
        release_source(buffer);
        buffer->host_is_settled = true;
    }
    return VF_OK;
}

/* Makes the host block current. Queued commands may still be at work in it. */
static vf_status reach_host(vf_buffer *buffer, vf_arg_kind access, vf_error **err)
{
    if (!buffer->host)
        VF_TRY(vf_pool_take(NULL, buffer->bytes, &buffer->host, err));
    if (!buffer->host_is_current && access != VF_ARG_OUT)
        VF_TRY(fill_host(buffer, err));
    if (access == VF_ARG_OUT && buffer->load)
        release_source(buffer);
    if (access != VF_ARG_IN) {
        if (buffer->host->borrowed)
            VF_TRY(stop_borrowing(buffer, err));
        drop_copies_except(buffer, NULL);
        buffer->writes++;
    }
    buffer->host_is_current = true;
    return VF_OK;
}

bool vf_buffer_is_deferred(vf_buffer *buffer)
{
    /* The loader itself may ask, and it holds the lock. */
    return g_atomic_pointer_get(&buffer->load) != NULL;
}

size_t vf_buffer_bytes(const vf_buffer *buffer)
{
    return buffer->bytes;
}

bool vf_buffer_is_written(vf_buffer *buffer)
{
    VF_HOLD(&buffer->lock);
    return buffer->starts_with_content || buffer->writes;
}

uint64_t vf_buffer_writes(vf_buffer *buffer)
{
    VF_HOLD(&buffer->lock);
    return buffer->writes;
}

vf_status vf_buffer_load(vf_buffer *buffer, vf_error **err)
{
    VF_HOLD(&buffer->lock);
    return buffer->load ? reach_host(buffer, VF_ARG_IN, err) : VF_OK;
}

vf_status vf_buffer_on_host(vf_buffer *buffer, vf_arg_kind access, void **data, vf_error **err)
{
    VF_HOLD(&buffer->lock);
    VF_TRY(reach_host(buffer, access, err));
    if (access != VF_ARG_IN || !buffer->host_is_settled)
        VF_TRY(vf_block_wait(buffer->host, err));
    buffer->host_is_settled = true;
    if (buffer->starts_as_zeros)
        memset(buffer->host->host, 0, buffer->bytes);
    buffer->starts_as_zeros = false;
    *data = buffer->host->host;
    return VF_OK;
}

static vf_status add_copy(vf_buffer *buffer, vf_arg_kind access, vf_device *device, vf_block **out,
                          vf_error **err)
{
    bool needs_upload = access != VF_ARG_OUT && has_content(buffer);
    if (needs_upload)
        VF_TRY(reach_host(buffer, VF_ARG_IN, err));
    VF_TRY(vf_pool_take(device, buffer->bytes, out, err));
    vf_status status = needs_upload ? vf_upload(buffer->host, *out, buffer->bytes, err) : VF_OK;
    if (status != VF_OK) {
        vf_pool_return(*out);
        return status;
    }
    traffic.uploaded += needs_upload ? buffer->bytes : 0;
    buffer->copies = g_slist_prepend(buffer->copies, *out);
    return VF_OK;
}

static vf_status reach_device(vf_buffer *buffer, vf_arg_kind access, vf_device *device,
                              vf_block **out, vf_error **err)
{
    GSList *link = buffer->copies;
    while (link && ((vf_block *)link->data)->device != device)
        link = link->next;
    if (link)
        *out = link->data;
    else
        VF_TRY(add_copy(buffer, access, device, out, err));
    if (access == VF_ARG_OUT && buffer->load)
        release_source(buffer);
    if (access != VF_ARG_IN) {
        drop_copies_except(buffer, *out);
        if (buffer->host && buffer->host->borrowed)
            vf_pool_return(g_steal_pointer(&buffer->host));
        buffer->host_is_current = false;
        buffer->writes++;
    }
    return VF_OK;
}

static vf_status enqueue_zeros(vf_block *block, size_t bytes, vf_error **err)
{
    const cl_uint zero = 0;
    cl_event raw = NULL;
    VF_TRY(VF_CL(err, clEnqueueFillBuffer, block->device->queue->raw, block->memory->raw, &zero,
                 sizeof zero, 0, bytes, 0, NULL, &raw));
    VF_AUTO(vf_cl_event) event = vf_device_note_command(block->device, raw);
    if (block->host)
        vf_block_set_pending(block, block->device, event);
    return VF_OK;
}

vf_status vf_buffer_on_device(vf_buffer *buffer, vf_arg_kind access, const vf_site *site,
                              vf_cl_memory **memory, vf_error **err)
{
    VF_HOLD(&buffer->lock);
    vf_block *block = NULL;
    if (site->host_memory) {
        VF_TRY(reach_host(buffer, access, err));
        block = buffer->host;
        VF_TRY(vf_block_share(block, buffer->bytes, site->device, err));
    } else {
        VF_TRY(reach_device(buffer, access, site->device, &block, err));
    }
    buffer->host_is_settled &= access == VF_ARG_IN && !buffer->starts_as_zeros;
    if (buffer->starts_as_zeros)
        VF_TRY(enqueue_zeros(block, buffer->bytes, err));
    buffer->starts_as_zeros = false;
    *memory = vf_cl_memory_ref(block->memory);
    return VF_OK;
}

void vf_buffer_used_by(vf_buffer *buffer, const vf_site *site, vf_cl_event *event)
{
    VF_HOLD(&buffer->lock);
    if (site->host_memory)
        vf_block_set_pending(buffer->host, site->device, event);
}

/* A device's own memory is read through its queue, and so after all that is in it. */
static vf_cl_event *command_to_await(vf_buffer *buffer, vf_device **device)
{
    VF_HOLD(&buffer->lock);
    if (buffer->copies && !buffer->host_is_current) {
        *device = ((vf_block *)buffer->copies->data)->device;
        return vf_device_last_command(*device);
    }
    if (buffer->host_is_settled || !buffer->host || !buffer->host->pending)
        return NULL;
    *device = buffer->host->pending_on;
    return vf_cl_event_ref(buffer->host->pending);
}

vf_status vf_buffer_await(vf_buffer *buffer, vf_patience_fn *goes_on, void *user, vf_error **err)
{
    vf_device *device = NULL;
    VF_AUTO(vf_cl_event) event = command_to_await(buffer, &device);
    if (device && !event)
        return vf_device_check(device, err);
    return vf_device_await_patiently(device, event, goes_on, user, err);
}

vf_device *vf_buffer_only_device(vf_buffer *buffer)
{
    VF_HOLD(&buffer->lock);
    return buffer->copies && !buffer->host_is_current ? ((vf_block *)buffer->copies->data)->device
                                                      : NULL;
}

vf_status vf_buffer_leave_devices(vf_buffer *buffer, vf_error **err)
{
    VF_HOLD(&buffer->lock);
    if (buffer->copies)
        VF_TRY(reach_host(buffer, VF_ARG_IN, err));
    /* Another thread may have been handed a copy, and not yet have queued what reads it. */
    g_clear_slist(&buffer->copies, (GDestroyNotify)vf_pool_retire);
    return VF_OK;
}

cl_mem vf_buffer_copy_on(vf_buffer *buffer, const vf_device *device)
{
    VF_HOLD(&buffer->lock);
    for (GSList *link = buffer->copies; link; link = link->next) {
        const vf_block *block = link->data;
        if (block->device == device && clRetainMemObject(block->memory->raw) == CL_SUCCESS)
            return block->memory->raw;
    }
    return NULL;
}
