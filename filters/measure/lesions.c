/* Union-find over the runs of equal labels in each row, which serves all labels at once. */
#include "filters/measure/lesions.h"

#include "core/base/parallel.h"

#include <string.h>

struct run {
    int32_t start, end, slot;
    uint32_t parent : 31, is_hit : 1; /* only a root's hit counts */
};

struct parts {
    const vf_label_index *labels;
    const int64_t *size;
    int64_t rows; /* of one volume */
    int most_steps;
    const char *voxels;
    int64_t *firsts; /* once summed, row i has the runs from firsts[i] to firsts[i + 1] */
    struct run *runs;
};

/* A run goes on while each byte equals the one a voxel earlier. */
static size_t end_of_run(const char *row, size_t start, size_t width, size_t voxel_bytes)
{
    size_t at = (start + 1) * voxel_bytes, end = width * voxel_bytes;
    while (at + sizeof(uint64_t) <= end &&
           memcmp(row + at, row + at - voxel_bytes, sizeof(uint64_t)) == 0)
        at += sizeof(uint64_t);
    while (at < end && row[at] == row[at - voxel_bytes])
        at++;
    return at / voxel_bytes;
}

/* Counts the runs of a slice's rows, or with `runs` files them. */
static void scan_slice(void *user, size_t slice)
{
    const struct parts *p = user;
    vf_type type = vf_image_shape(p->labels->image)->type;
    size_t width = (size_t)p->size[0], height = (size_t)p->size[1], bytes = vf_type_size(type);
    for (size_t row = slice * height; row < (slice + 1) * height; row++) {
        const char *voxels = p->voxels + row * width * bytes;
        int64_t next = p->runs ? p->firsts[row] : 0;
        for (size_t start = 0, end; start < width; start = end) {
            end = end_of_run(voxels, start, width, bytes);
            int64_t label = (int64_t)vf_type_load(type, voxels, start);
            if (label != 0 && p->runs)
                p->runs[next] = (struct run){ (int32_t)start, (int32_t)end,
                                              (int32_t)(label - p->labels->first), (uint32_t)next };
            next += label != 0;
        }
        if (!p->runs)
            p->firsts[row + 1] = next;
    }
}

static uint32_t root_of(struct run *runs, uint32_t run)
{
    while (runs[run].parent != run)
        run = runs[run].parent = runs[runs[run].parent].parent;
    return run;
}

typedef void meeting_fn(struct run *runs, uint32_t one_root, uint32_t other_root);

static void join(struct run *runs, uint32_t one, uint32_t other)
{
    runs[MAX(one, other)].parent = MIN(one, other);
}

static void mark_hit(struct run *runs, uint32_t one, uint32_t other)
{
    runs[one].is_hit = runs[other].is_hit = true;
}

/* Visits the runs of one label that overlap along x, or with a `reach` of 1 touch at their ends. */
static void meet_rows(const struct parts *p, int64_t row, int64_t other, int reach,
                      meeting_fn *meet)
{
    struct run *runs = p->runs;
    int64_t first = p->firsts[other], last = p->firsts[other + 1];
    for (int64_t a = p->firsts[row]; a < p->firsts[row + 1]; a++) {
        while (first < last && runs[first].end + reach <= runs[a].start)
            first++;
        for (int64_t b = first; b < last && runs[b].start < runs[a].end + reach; b++) {
            if (runs[a].slot == runs[b].slot)
                meet(runs, root_of(runs, (uint32_t)a), root_of(runs, (uint32_t)b));
        }
    }
}

static void join_volume(void *user, size_t side)
{
    static const int earlier[][2] = { { -1, 0 }, { 0, -1 }, { -1, -1 }, { 1, -1 } }; /* y and z */
    const struct parts *p = user;
    for (int64_t row = 0; row < p->rows; row++) {
        int64_t own = (int64_t)side * p->rows + row;
        for (size_t i = 0; i < G_N_ELEMENTS(earlier) && p->firsts[own] < p->firsts[own + 1]; i++) {
            int dy = earlier[i][0], dz = earlier[i][1], steps = abs(dy) + abs(dz);
            int64_t y = row % p->size[1] + dy, z = row / p->size[1] + dz;
            if (steps <= p->most_steps && y >= 0 && y < p->size[1] && z >= 0)
                meet_rows(p, own, own + dz * p->size[1] + dy, steps < p->most_steps, join);
        }
    }
}

static void count_roots(const struct parts *p, vf_lesion_counts *counts)
{
    for (int64_t i = 0; i < p->firsts[2 * p->rows]; i++) {
        const struct run *run = &p->runs[i];
        if (run->parent != i)
            continue;
        if (i < p->firsts[p->rows])
            counts[run->slot].spurious += !run->is_hit;
        else if (run->is_hit)
            counts[run->slot].found++;
        else
            counts[run->slot].missed++;
    }
}

vf_status vf_count_lesions(vf_job *job, const vf_label_index *labels, const int64_t size[3],
                           int most_steps, const vf_lesion_counts **out)
{
    struct parts p = { labels, size, size[1] * size[2], most_steps };
    vf_lesion_counts *counts = NULL;
    vf_buffer *firsts = vf_job_zeros(job, (2 * p.rows + 1) * sizeof *p.firsts);
    VF_TRY(vf_job_write(job, firsts, (void **)&p.firsts));
    VF_TRY(vf_job_write(job, vf_job_zeros(job, labels->slots * sizeof *counts), (void **)&counts));
    VF_TRY(vf_image_read(labels->image, (const void **)&p.voxels, vf_job_error(job)));

    vf_parallel_for(2 * (size_t)size[2], scan_slice, &p);
    for (int64_t row = 0; row < 2 * p.rows; row++)
        p.firsts[row + 1] += p.firsts[row];
    if (p.firsts[2 * p.rows] > INT32_MAX)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the labels have over 2^31 runs of voxels, too many to count lesions");
    vf_buffer *runs = vf_job_scratch(job, (p.firsts[2 * p.rows] + 1) * sizeof *p.runs);
    VF_TRY(vf_job_write(job, runs, (void **)&p.runs));
    vf_parallel_for(2 * (size_t)size[2], scan_slice, &p);

    vf_parallel_for(2, join_volume, &p);
    for (int64_t row = 0; row < p.rows; row++)
        meet_rows(&p, row, p.rows + row, 0, mark_hit);
    count_roots(&p, counts);
    vf_job_discard(job, runs);
    vf_job_discard(job, firsts);
    *out = counts;
    return VF_OK;
}
