#include "filters/networks/onnx/windows.h"

vf_windows vf_windows_make(int64_t size, int64_t extent, double overlap)
{
    int64_t stride = MAX((int64_t)((double)extent * (1 - overlap) + VF_LENGTH_SLACK), 1);
    return (vf_windows){ size, extent, stride, vf_divide_up(MAX(size - extent, 0), stride) + 1 };
}

void vf_windows_over(const vf_windows *windows, int64_t start, int64_t length, int64_t *first,
                     int64_t *count)
{
    int64_t last = windows->count - 1, end = start + length;
    *first = start < windows->extent ? 0 : (start - windows->extent) / windows->stride + 1;
    if (vf_window_start(windows, last) >= end)
        last = (end - 1) / windows->stride;
    *count = last - *first + 1;
}

static double distance_from_middle(const vf_windows *windows, int64_t index, int64_t voxel)
{
    return fabs((double)(voxel - vf_window_start(windows, index)) -
                (double)(windows->extent - 1) / 2);
}

static float weight_at(const vf_windows *windows, int64_t index, enum vf_blend blend, int64_t voxel)
{
    int64_t first = 0, count = 0;
    vf_windows_over(windows, voxel, 1, &first, &count);
    if (count == 1 || blend == VF_BLEND_MEAN)
        return 1.0F / (float)count;
    double own = distance_from_middle(windows, index, voxel), sigma = (double)windows->extent / 8;
    double total = 0;
    for (int64_t other = first; other < first + count; other++) {
        double distance = distance_from_middle(windows, other, voxel);
        if (blend == VF_BLEND_GAUSSIAN)
            total += exp((own * own - distance * distance) / (2 * sigma * sigma));
        else if (distance < own || (distance == own && other < index))
            return 0;
    }
    return blend == VF_BLEND_GAUSSIAN ? (float)(1 / total) : 1;
}

void vf_window_weights(const vf_windows *windows, int64_t index, enum vf_blend blend,
                       float *weights)
{
    for (int64_t i = 0; i < vf_window_length(windows); i++)
        weights[i] = weight_at(windows, index, blend, vf_window_start(windows, index) + i);
}
