/* The buffers and images that a job owns. */
#include "core/job/job.h"
#include "core/memory/buffer.h"

#include <string.h>

enum { LARGEST_KEPT_COPY = 16 << 10, MOST_KEPT_COPIES = 64 };

struct kept_copy {
    GBytes *content;
    vf_buffer *buffer;
};

static vf_buffer *own_buffer(vf_job *job, vf_buffer *buffer)
{
    if (!job->buffers)
        job->buffers = g_ptr_array_new_with_free_func((GDestroyNotify)vf_buffer_free);
    g_ptr_array_add(job->buffers, buffer);
    return buffer;
}

vf_buffer *vf_job_scratch(vf_job *job, size_t bytes)
{
    return own_buffer(job, vf_buffer_new(bytes));
}

vf_buffer *vf_job_zeros(vf_job *job, size_t bytes)
{
    return own_buffer(job, vf_buffer_new_zeros(bytes));
}

static vf_status load_copy(void *bytes, void *into, vf_error **err G_GNUC_UNUSED)
{
    if (g_bytes_get_size(bytes))
        memcpy(into, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return VF_OK;
}

static vf_buffer *new_copy(GBytes *content)
{
    return vf_buffer_new_deferred(g_bytes_get_size(content), load_copy,
                                  (vf_release_fn *)g_bytes_unref, g_bytes_ref(content));
}

static void clear_kept_copy(void *data)
{
    struct kept_copy *copy = data;
    g_clear_pointer(&copy->content, g_bytes_unref);
    g_clear_pointer(&copy->buffer, vf_buffer_free);
}

static bool still_holds(const struct kept_copy *copy, GBytes *content)
{
    return copy->buffer && !vf_buffer_writes(copy->buffer) && g_bytes_equal(copy->content, content);
}

/* A job that is repeated mostly asks for the same weights as last time, which are on the device. */
static vf_buffer *keep_copy(vf_job *job, GBytes *content)
{
    if (!job->copies) {
        job->copies = g_array_new(FALSE, TRUE, sizeof(struct kept_copy));
        g_array_set_clear_func(job->copies, clear_kept_copy);
    }
    if (job->copies_used == job->copies->len)
        g_array_set_size(job->copies, job->copies_used + 1);
    struct kept_copy *copy = &g_array_index(job->copies, struct kept_copy, job->copies_used++);
    if (!still_holds(copy, content)) {
        clear_kept_copy(copy);
        *copy = (struct kept_copy){ g_bytes_ref(content), new_copy(content) };
    }
    return copy->buffer;
}

vf_buffer *vf_job_copy(vf_job *job, const void *data, size_t bytes)
{
    g_autoptr(GBytes) content = g_bytes_new(data, bytes);
    bool keeps =
        job->is_repeated && bytes <= LARGEST_KEPT_COPY && job->copies_used < MOST_KEPT_COPIES;
    return keeps ? keep_copy(job, content) : own_buffer(job, new_copy(content));
}

void vf_job_discard(vf_job *job, vf_buffer *buffer)
{
    if (job->buffers)
        g_ptr_array_remove(job->buffers, buffer);
}

void vf_job_discard_image(vf_job *job, vf_image *image)
{
    if (job->images)
        g_ptr_array_remove(job->images, image);
}
