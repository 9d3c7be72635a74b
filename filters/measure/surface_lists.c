#include "filters/measure/surface_lists.h"

#include "core/base/parallel.h"

enum { LABELS_A_TASK = 256 };

struct lists {
    int64_t labels;
    uint32_t *bounds; /* once filled, list i reaches from bounds[i] to bounds[i + 1] */
    float *distances;
    float tolerance;
    vf_surface_measures *out;
};

/* Hoare's selection: no value before that place is greater, and none after it is less. */
static void put_in_place(float *values, ptrdiff_t count, ptrdiff_t place)
{
    for (ptrdiff_t first = 0, last = count - 1; first < last;) {
        float pivot = values[first + (last - first) / 2];
        ptrdiff_t up = first, down = last;
        while (up <= down) {
            while (values[up] < pivot)
                up++;
            while (values[down] > pivot)
                down--;
            if (up <= down) {
                float held = values[up];
                values[up++] = values[down];
                values[down--] = held;
            }
        }
        first = down < place ? up : first;
        last = place < up ? down : last;
    }
}

static double percentile(float *values, uint32_t count)
{
    if (count == 0)
        return NAN;
    double position = (count - 1) * (VF_SURFACE_PERCENT / 100.0);
    uint32_t below = (uint32_t)position;
    put_in_place(values, count, below);
    double low = values[below], high = values[count - 1];
    for (uint32_t i = below + 1; i < count; i++)
        high = MIN(high, values[i]);
    return low == high ? low : low + (high - low) * (position - below);
}

static vf_surface_measures measure_label(const struct lists *l, const uint32_t bounds[3])
{
    float *values = l->distances + bounds[0], max = 0;
    uint32_t count = bounds[2] - bounds[0], first_count = bounds[1] - bounds[0], near = 0;
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        max = MAX(max, values[i]);
        sum += values[i];
        near += values[i] <= l->tolerance;
    }
    /* The pooled percentile mixes the two directions, and so comes last. */
    double directed95 = fmax(percentile(values, first_count),
                             percentile(values + first_count, count - first_count));
    return (vf_surface_measures){ max, sum / count, percentile(values, count), directed95,
                                  (double)near / count };
}

static void measure_labels(void *user, size_t task)
{
    const struct lists *l = user;
    int64_t first = (int64_t)task * LABELS_A_TASK;
    for (int64_t label = first; label < MIN(first + LABELS_A_TASK, l->labels); label++) {
        if (l->bounds[2 * label] < l->bounds[2 * label + 2])
            l->out[label] = measure_label(l, l->bounds + 2 * label);
    }
}

vf_status vf_measure_surface_lists(vf_job *job, vf_image *distances, const vf_label_index *directed,
                                   float tolerance, vf_surface_measures *out)
{
    struct lists l = { directed->slots / 2, .tolerance = tolerance, .out = out };
    int64_t length = vf_shape_values(vf_image_shape(distances));
    const float *values = NULL;
    const int32_t *slots = NULL;
    vf_buffer *bounds = vf_job_zeros(job, (directed->slots + 2) * sizeof *l.bounds);
    vf_buffer *sorted = vf_job_scratch(job, length * sizeof *l.distances);
    VF_TRY(vf_job_write(job, bounds, (void **)&l.bounds));
    VF_TRY(vf_job_write(job, sorted, (void **)&l.distances));
    VF_TRY(vf_image_read(distances, (const void **)&values, vf_job_error(job)));
    VF_TRY(vf_image_read(directed->image, (const void **)&slots, vf_job_error(job)));

    for (int64_t i = 0; i < length && slots[i] != 0; i++)
        l.bounds[slots[i] + 1]++;
    for (int64_t i = 2; i < directed->slots + 2; i++)
        l.bounds[i] += l.bounds[i - 1];
    for (int64_t i = 0; i < length && slots[i] != 0; i++)
        l.distances[l.bounds[slots[i]]++] = values[i];
    vf_job_discard_image(job, distances);
    vf_job_discard_image(job, directed->image);

    vf_parallel_for(vf_parts((size_t)l.labels, LABELS_A_TASK), measure_labels, &l);
    vf_job_discard(job, sorted);
    vf_job_discard(job, bounds);
    return VF_OK;
}
