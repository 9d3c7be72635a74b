#include "filters/segmentation/brain/volume.h"

#include <string.h>

vf_status vf_volume_new(const int size[3], int channels, vf_volume **out, vf_error **err)
{
    size_t bytes = sizeof(float) * size[0] * size[1] * size[2] * channels;
    vf_volume *volume = g_try_malloc0(sizeof *volume + bytes);
    if (!volume)
        return vf_fail(err, VF_ENOMEM, "there is no memory for another %zu bytes", bytes);
    memcpy(volume->size, size, sizeof volume->size);
    volume->channels = channels;
    *out = volume;
    return VF_OK;
}

static void add_scaled(float *restrict sums, const float *restrict terms, float weight,
                       size_t count)
{
    /* A block of fixed length becomes a few vector instructions. */
    enum { BLOCK = 8 };
    for (; count >= BLOCK; count -= BLOCK, sums += BLOCK, terms += BLOCK)
        for (int i = 0; i < BLOCK; i++)
            sums[i] += weight * terms[i];
    for (size_t i = 0; i < count; i++)
        sums[i] += weight * terms[i];
}

vf_status vf_volume_blur(vf_volume *volume, const double sigma[3], vf_error **err)
{
    VF_AUTO(vf_volume) before = NULL;
    VF_TRY(vf_volume_new(volume->size, volume->channels, &before, err));
    size_t count = vf_volume_voxels(volume) * volume->channels, stride = volume->channels;
    for (int axis = 0; axis < 3; stride *= volume->size[axis++]) {
        memcpy(before->values, volume->values, count * sizeof(float));
        size_t line = stride * volume->size[axis];
        /* The far tails are all that reaches voxels far from any data. */
        for (int apart = 1; apart < MIN(volume->size[axis], 6 * sigma[axis]); apart++) {
            float weight = (float)exp(-0.5 * apart * apart / (sigma[axis] * sigma[axis]));
            size_t shift = apart * stride;
            for (size_t at = 0; at < count; at += line) {
                add_scaled(volume->values + at + shift, before->values + at, weight, line - shift);
                add_scaled(volume->values + at, before->values + at + shift, weight, line - shift);
            }
        }
    }
    return VF_OK;
}

/* Hoare's selection. */
float vf_quantile(float *values, size_t count, double share)
{
    if (!count)
        return 0;
    int64_t first = 0, last = (int64_t)count - 1, wanted = (int64_t)(share * (double)last);
    while (first < last) {
        float pivot = values[wanted];
        int64_t low = first, high = last;
        while (low <= high) {
            while (values[low] < pivot)
                low++;
            while (values[high] > pivot)
                high--;
            if (low <= high) {
                float swapped = values[low];
                values[low++] = values[high];
                values[high--] = swapped;
            }
        }
        first = high < wanted ? low : first;
        last = wanted < low ? high : last;
    }
    return values[wanted];
}
