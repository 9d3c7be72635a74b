#include "viewer/model/summary.h"

#include "core/data/grid.h"

#include <glib.h>

enum { RUN = 8, SUMMARY_RUNS = 4096, MIDDLE_RUNS = 1 << 17 };

/* Short runs of neighbours, which tell labels from measurements. */
struct sample {
    int64_t length, pitch, count;
    void *values;
};

static struct sample take_sample(const vf_voxels *voxels, int64_t runs)
{
    const vf_shape *shape = vf_image_shape(voxels->image);
    int64_t total = vf_grid_voxels(&shape->grid), width = shape->grid.size[0];
    struct sample sample = { total, total, 1 };
    if (total > 2 * runs * RUN) {
        /* A pitch near a multiple of the width would sample only a few columns. */
        int64_t pitch = total / runs;
        if (pitch > width)
            pitch += (int64_t)(0.618 * (double)width) - pitch % width;
        sample = (struct sample){ RUN, pitch | 1, (total - RUN) / (pitch | 1) + 1 };
    }
    sample.values = g_malloc_n(sample.length * sample.count, vf_voxel_bytes(shape));
    if (!vf_voxels_peek(voxels, 0, sample.length, sample.pitch, sample.count, sample.values))
        sample.count = 0;
    return sample;
}

bool vf_shape_is_colour(const vf_shape *shape)
{
    return shape->components == 4 || (shape->components == 3 && !vf_type_is_float(shape->type));
}

bool vf_shape_is_vectors(const vf_shape *shape)
{
    return (shape->components == 2 || shape->components == 3) && vf_type_is_float(shape->type);
}

static double value_at(const vf_shape *shape, const void *values, int64_t voxel)
{
    double value = vf_type_load(shape->type, values, voxel * shape->components);
    for (int c = 1; vf_shape_is_vectors(shape) && c < shape->components; c++)
        value = hypot(value, vf_type_load(shape->type, values, voxel * shape->components + c));
    return value;
}

static int rising(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Whole numbers from 0 up that mostly equal their neighbours. */
static bool looks_like_labels(const double *values, int64_t count)
{
    int64_t inside = 0, repeated = 0;
    bool has_background = false;
    double greatest = 0;
    for (int64_t i = 0; i < count; i++) {
        if (values[i] < 0 || values[i] != floor(values[i]))
            return false;
        has_background |= values[i] == 0;
        greatest = fmax(greatest, values[i]);
        if (i % RUN && values[i] > 0 && values[i - 1] > 0) {
            inside++;
            repeated += values[i] == values[i - 1];
        }
    }
    return has_background && (greatest <= 1 || 3 * repeated >= 2 * inside);
}

static void take_percentiles(vf_summary *summary, double *values, int64_t count)
{
    qsort(values, count, sizeof *values, rising);
    summary->least = values[0];
    summary->greatest = values[count - 1];
    /* The upper end ignores the background, which may be nearly all of a sparse map. */
    int64_t background = 0;
    while (background < count && values[background] == values[0])
        background++;
    summary->window[0] = values[count / 200];
    summary->window[1] = values[count - 1 - (count - background) / 200];
    if (summary->window[0] >= summary->window[1]) {
        summary->window[0] = summary->least;
        summary->window[1] = summary->greatest;
    }
}

vf_summary vf_summarise(const vf_voxels *voxels)
{
    const vf_shape *shape = vf_image_shape(voxels->image);
    struct sample sample = take_sample(voxels, SUMMARY_RUNS);
    g_autofree double *values = g_new(double, sample.length *sample.count + 1);
    int64_t count = 0;
    for (int64_t i = 0; i < sample.length * sample.count; i++) {
        values[count] = value_at(shape, sample.values, i);
        count += isfinite(values[count]) != 0;
    }
    g_free(sample.values);

    vf_summary summary = { .looks_like_labels =
                               shape->components == 1 && looks_like_labels(values, count) };
    if (count)
        take_percentiles(&summary, values, count);
    summary.looks_like_ct = summary.least < -900 && summary.least > -4100 &&
                            summary.window[1] > 0 && summary.window[1] < 4100 &&
                            values[count / 20] < -700;
    /* Scanners pad their circle with values far below air. */
    if (summary.looks_like_ct)
        summary.window[0] = fmax(summary.window[0], -1024);
    if (summary.window[0] >= summary.window[1]) {
        summary.window[0] = fmin(summary.least, 0);
        summary.window[1] = summary.greatest > 0 ? summary.greatest : 1;
    }
    return summary;
}

bool vf_find_middle(const vf_voxels *voxels, vec3 *middle)
{
    const vf_shape *shape = vf_image_shape(voxels->image);
    const int64_t *size = shape->grid.size;
    struct sample sample = take_sample(voxels, MIDDLE_RUNS);
    vec3 sum = { 0 };
    double found = 0;
    for (int64_t i = 0; i < sample.length * sample.count; i++) {
        bool is_labelled = false;
        for (int c = 0; c < shape->components; c++)
            is_labelled |=
                fabs(vf_type_load(shape->type, sample.values, i * shape->components + c)) > 0;
        if (!is_labelled)
            continue;
        int64_t voxel = i / sample.length * sample.pitch + i % sample.length;
        int64_t x = voxel % size[0], y = voxel / size[0] % size[1], z = voxel / size[0] / size[1];
        sum = vec3_move(sum, VEC3((double)x, (double)y, (double)z), 1);
        found++;
    }
    g_free(sample.values);
    if (found > 0)
        *middle = vf_index_to_world(&shape->grid, vec3_scale(sum, 1 / found));
    return found > 0;
}
