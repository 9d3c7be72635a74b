#include "io/formats/dicom/series/volume.h"

#include "core/base/parallel.h"
#include "io/formats/dicom/pixels/values.h"

struct job {
    const dicom_stack *stack;
    size_t volume;
    vf_type type;
    uint8_t *voxels;
    const size_t *starts; /* the first slice of each stored frame, and one past the last */
    int threads_each;
};

size_t dicom_slice_bytes(const dicom_stack *stack, vf_type type)
{
    const dicom_slice *first = dicom_stack_slice(stack, 0, 0);
    return (size_t)first->columns * first->rows * dicom_voxel_components(&first->instance->layout) *
           vf_type_size(type);
}

static vf_status read_stored_frame(void *user, size_t index, vf_error **err)
{
    struct job *job = user;
    const dicom_slice *first = dicom_stack_slice(job->stack, job->volume, job->starts[index]);
    const size_t slice_bytes = dicom_slice_bytes(job->stack, job->type);
    dicom_samples samples;
    vf_status status =
        dicom_samples_read(first->instance, first->frame, job->threads_each, &samples, err);
    for (size_t i = job->starts[index]; i < job->starts[index + 1] && status == VF_OK; i++)
        status = dicom_convert_slice(dicom_stack_slice(job->stack, job->volume, i), &samples,
                                     job->type, job->voxels + i * slice_bytes, err);
    g_free(samples.bytes);
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", first->instance->path);
    return status;
}

vf_status dicom_volume_read(const dicom_stack *stack, size_t volume, vf_type type, void *voxels,
                            vf_error **err)
{
    /* The tiles of a mosaic are neighbours, and share one decoding. */
    g_autofree size_t *starts = g_new0(size_t, stack->depth + 1);
    size_t count = 1;
    for (size_t i = 1; i < stack->depth; i++) {
        const dicom_slice *before = dicom_stack_slice(stack, volume, i - 1);
        const dicom_slice *slice = dicom_stack_slice(stack, volume, i);
        if (slice->instance != before->instance || slice->frame != before->frame)
            starts[count++] = i;
    }
    starts[count] = stack->depth;

    struct job job = { stack, volume, type, voxels, starts, (int)(vf_core_count() / count) };
    return vf_parallel_try(count, read_stored_frame, &job, err);
}
