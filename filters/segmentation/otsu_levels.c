#include "filters/segmentation/otsu_levels.h"

#include "filters/segmentation/itk_histogram.h"

#include <voxflow/call.h>

/* Of all bins before one. */
struct totals {
    long double count, sum;
};

/* The best way to split the bins from one on: its score, and where its second class starts. */
struct split {
    long double score;
    int64_t next;
};

/* The variance between classes grows with the sum of their scores. */
static long double score(const struct totals *first, const struct totals *end)
{
    long double count = end->count - first->count, sum = end->sum - first->sum;
    return count > 0 ? sum * sum / count : 0;
}

static struct split best_split(const struct totals *before, int64_t first, int64_t last_next,
                               const struct split *rest)
{
    struct split best = { -1, first + 1 };
    for (int64_t next = first + 1; next <= last_next; next++) {
        long double total = score(&before[first], &before[next]) + rest[next].score;
        if (total > best.score)
            best = (struct split){ total, next };
    }
    return best;
}

vf_status vf_otsu_levels(vf_job *job, vf_image *image, int64_t bins, int64_t classes,
                         double *levels)
{
    g_autofree double *edges = g_new(double, bins + 1);
    g_autofree uint64_t *counts = g_new(uint64_t, bins);
    VF_TRY(vf_itk_histogram(job, image, bins, edges, counts));
    g_autofree struct totals *before = g_new0(struct totals, bins + 1);
    for (int64_t bin = 0; bin < bins; bin++) {
        long double centre = (edges[bin] + edges[bin + 1]) / 2.0L - edges[0];
        before[bin + 1] = (struct totals){ before[bin].count + counts[bin],
                                           before[bin].sum + counts[bin] * centre };
    }

    /* Row k is for classes k and up, and builds on the row after it. */
    g_autofree struct split *splits = g_new0(struct split, classes * bins);
    for (int64_t first = 0; first < bins; first++)
        splits[(classes - 1) * bins + first].score = score(&before[first], &before[bins]);
    for (int64_t k = classes - 2; k >= 0; k--) {
        VF_TRY(vf_job_progress(job, (double)(classes - 2 - k) / (double)classes));
        int64_t last_next = bins - (classes - 1 - k);
        for (int64_t first = k; first < (k == 0 ? 1 : last_next); first++)
            splits[k * bins + first] =
                best_split(before, first, last_next, &splits[(k + 1) * bins]);
    }
    for (int64_t k = 0, first = 0; k < classes - 1; k++) {
        first = splits[k * bins + first].next;
        levels[k] = edges[first];
    }
    return VF_OK;
}
