/*
 * A label's holes consist of the gaps between its runs in a row, since the rest of a row reaches
 * the border. So the host joins gaps, and the cost is that of the runs, however the labels lie.
 */
#include "filters/morphology/label_holes.h"

#include "core/base/parallel.h"
#include "filters/skeletons/host_runs.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RUNS = INT32_MAX };

/* A row's number counts along the second of `axes`, and then the third. */
struct run {
    int64_t row;
    int32_t start, end;
    uint32_t label;
};

/* What lies between the run of the same index and the next. */
struct gap {
    int64_t voxels; /* of its hole, once all are joined; 0 if it lies in none */
    int32_t parent;
    bool is_open;
};

struct holes {
    int axes[3];
    int64_t size[3]; /* along those */
    bool joins[3];
    struct run *runs;
    int64_t count, room;
    struct gap *gaps;
    GArray *starts; /* of each label's runs once they are sorted, and their end; int64_t */
};

typedef struct holes holes;
static void clear_holes(holes *h)
{
    free(h->runs);
    g_clear_pointer(&h->starts, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(holes, clear_holes)

/* Rows lie along an axis that has a border, and slabs are cut across the last long one. */
static holes choose_axes(const vf_grid *grid, int flat_axis)
{
    int along = 0;
    for (int axis = 2; axis >= 0; axis--)
        along = grid->size[axis] > 1 && axis != flat_axis ? axis : along;
    int low = along == 0, high = along == 2 ? 1 : 2;
    bool swaps = grid->size[high] == 1;
    holes h = { .axes = { along, swaps ? high : low, swaps ? low : high } };
    for (int i = 0; i < 3; i++) {
        h.size[i] = grid->size[h.axes[i]];
        h.joins[i] = h.size[i] > 1 && h.axes[i] != flat_axis;
    }
    return h;
}

/* Where a part's rows lie in its voxels. */
struct rows {
    int64_t first, end, stride[3];
};

static struct rows rows_of(vf_job *part, const holes *h)
{
    const int64_t *size = vf_image_shape(vf_job_input(part, 0))->grid.size;
    int64_t stride[3] = { 1, size[0], size[0] * size[1] };
    int64_t first = vf_job_offset(part)[h->axes[2]] * h->size[1];
    return (struct rows){ first,
                          first + size[h->axes[2]] * h->size[1],
                          { stride[h->axes[0]], stride[h->axes[1]], stride[h->axes[2]] } };
}

static int64_t row_start(const struct rows *rows, const holes *h, int64_t row)
{
    return row % h->size[1] * rows->stride[1] + (row - rows->first) / h->size[1] * rows->stride[2];
}

static vf_status make_room_for_row(holes *h, vf_error **err)
{
    if (h->count + h->size[0] <= h->room)
        return VF_OK;
    if (h->count + h->size[0] > MOST_RUNS)
        return vf_fail(err, VF_EDATA, "the image has more than 2^31 separate pieces");
    h->room = MIN(2 * (h->count + h->size[0]), MOST_RUNS);
    struct run *runs = realloc(h->runs, h->room * sizeof *runs);
    if (!runs)
        return vf_fail(err, VF_ENOMEM, "the host has no room for the outlines of the labels");
    h->runs = runs;
    return VF_OK;
}

static uint32_t bits_of(const uint8_t *voxel, size_t bytes)
{
    const void *value = voxel;
    return bytes == 1 ? *voxel : bytes == 2 ? *(const uint16_t *)value : *(const uint32_t *)value;
}

static vf_status collect_runs(vf_job *part, holes *h)
{
    const uint8_t *voxels = NULL;
    VF_TRY(vf_image_read(vf_job_input(part, 0), (const void **)&voxels, vf_job_error(part)));
    size_t bytes = vf_type_size(vf_image_shape(vf_job_input(part, 0))->type);
    struct rows rows = rows_of(part, h);
    for (int64_t row = rows.first; row < rows.end; row++) {
        VF_TRY(make_room_for_row(h, vf_job_error(part)));
        const uint8_t *first = voxels + row_start(&rows, h, row) * bytes;
        for (int64_t start = 0, end = 0; start < h->size[0]; start = end) {
            const uint8_t *voxel = first + start * rows.stride[0] * bytes;
            end = start + vf_run_length(voxel, bytes, rows.stride[0], h->size[0] - start);
            uint32_t label = bits_of(voxel, bytes);
            if (label)
                h->runs[h->count++] = (struct run){ row, (int32_t)start, (int32_t)end, label };
        }
    }
    return VF_OK;
}

/* A stable counting sort. It borrows each gap's `parent` for the number of the run's label. */
static vf_status sort_by_label(holes *h, vf_error **err)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    h->starts = g_array_new(FALSE, TRUE, sizeof(int64_t));
    for (int64_t i = 0; i < h->count; i++) {
        void *label = GUINT_TO_POINTER(h->runs[i].label);
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, label));
        if (!number) {
            number = g_array_set_size(h->starts, h->starts->len + 1)->len;
            g_hash_table_insert(numbers, label, GUINT_TO_POINTER(number));
        }
        h->gaps[i].parent = (int32_t)number - 1;
        g_array_index(h->starts, int64_t, number - 1)++;
    }
    int64_t *starts = (void *)g_array_set_size(h->starts, h->starts->len + 1)->data;
    for (guint i = 1; i < h->starts->len; i++)
        starts[i] += starts[i - 1];
    struct run *sorted = malloc((h->count + 1) * sizeof *sorted);
    if (!sorted)
        return vf_fail(err, VF_ENOMEM, "the host has no room for the outlines of the labels");
    for (int64_t i = h->count - 1; i >= 0; i--)
        sorted[--starts[h->gaps[i].parent]] = h->runs[i];
    free(h->runs);
    h->runs = sorted;
    return VF_OK;
}

static int32_t root_of(struct gap *gaps, int64_t gap)
{
    while (gaps[gap].parent != gap)
        gap = gaps[gap].parent = gaps[gaps[gap].parent].parent;
    return (int32_t)gap;
}

/* `next` is the label's first run in that row or after it which the gap before did not pass. */
static void join_to_row(holes *h, int64_t gap, int64_t row, int64_t *next, int64_t end)
{
    const struct run *runs = h->runs;
    int32_t from = runs[gap].end, to = runs[gap + 1].start;
    while (*next < end &&
           (runs[*next].row < row || (runs[*next].row == row && runs[*next].start <= from)))
        ++*next;
    /* The runs from here on start after the gap does, so the one before must lie in the row too. */
    int64_t run = *next - 1;
    bool is_enclosed = run >= 0 && runs[run].row == row && runs[run].label == runs[gap].label;
    for (; is_enclosed && runs[run].end < to; run++) {
        is_enclosed = run + 1 < end && runs[run + 1].row == row;
        if (is_enclosed)
            h->gaps[root_of(h->gaps, run)].parent = root_of(h->gaps, gap);
    }
    h->gaps[gap].is_open |= !is_enclosed;
}

static void find_holes(void *user, size_t label)
{
    holes *h = user;
    const struct run *runs = h->runs;
    struct gap *gaps = h->gaps;
    int64_t first = g_array_index(h->starts, int64_t, label);
    int64_t end = g_array_index(h->starts, int64_t, label + 1);
    for (int64_t i = first; i < end; i++) {
        bool is_gap = i + 1 < end && runs[i + 1].row == runs[i].row;
        gaps[i] = (struct gap){ is_gap ? runs[i + 1].start - runs[i].end : 0, (int32_t)i };
    }
    int64_t next[4] = { first, first, first, first };
    for (int64_t i = first; i < end; i++) {
        for (int way = 0; gaps[i].voxels && way < 4; way++) {
            int axis = 1 + way / 2, side = way % 2 ? 1 : -1;
            if (!h->joins[axis])
                continue;
            int64_t row = runs[i].row, place = axis == 1 ? row % h->size[1] : row / h->size[1];
            if (place + side < 0 || place + side == h->size[axis])
                gaps[i].is_open = true;
            else
                join_to_row(h, i, row + side * (axis == 1 ? 1 : h->size[1]), &next[way], end);
        }
    }
    for (int64_t i = first; i < end; i++) {
        struct gap *root = &gaps[root_of(gaps, i)];
        root->voxels += root == &gaps[i] ? 0 : gaps[i].voxels;
        root->is_open |= gaps[i].is_open;
    }
    for (int64_t i = first; i < end; i++) {
        const struct gap *root = &gaps[root_of(gaps, i)];
        gaps[i].voxels = root->is_open ? 0 : root->voxels;
    }
}

static int smallest_first(const void *a, const void *b, void *user)
{
    const holes *h = user;
    int32_t i = *(const int32_t *)a, j = *(const int32_t *)b;
    if (h->gaps[i].voxels != h->gaps[j].voxels)
        return h->gaps[i].voxels < h->gaps[j].voxels ? -1 : 1;
    return (h->runs[i].label > h->runs[j].label) - (h->runs[i].label < h->runs[j].label);
}

static vf_status fill_gaps(vf_job *part, const holes *h, const int32_t *order, int64_t count,
                           vf_image *out)
{
    const void *labels = NULL;
    uint8_t *voxels = NULL;
    VF_TRY(vf_image_read(vf_job_input(part, 0), &labels, vf_job_error(part)));
    VF_TRY(vf_image_write(out, (void **)&voxels, vf_job_error(part)));
    memcpy(voxels, labels, vf_shape_bytes(vf_image_shape(out)));
    size_t bytes = vf_type_size(vf_image_shape(out)->type);
    struct rows rows = rows_of(part, h);
    for (int64_t i = 0; i < count; i++) {
        const struct run *run = &h->runs[order[i]];
        if (run->row < rows.first || run->row >= rows.end)
            continue;
        uint8_t *row = voxels + row_start(&rows, h, run->row) * bytes;
        size_t step = rows.stride[0] * bytes;
        for (int64_t x = run->end; x < run[1].start; x++) {
            if (!bits_of(row + x * step, bytes))
                memcpy(row + x * step, row + run->start * step, bytes);
        }
    }
    return VF_OK;
}

vf_status vf_fill_label_holes(vf_job *job, vf_image *labels, int flat_axis, vf_image *out)
{
    g_auto(holes) h = choose_axes(&vf_image_shape(labels)->grid, flat_axis);
    vf_cut cut = { .axis = h.axes[2] };
    VF_FOR_EACH_CUT(part, job, VF_IMAGES(labels), cut)
        VF_TRY(collect_runs(part, &h));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, h.count * sizeof *h.gaps), (void **)&h.gaps));
    VF_TRY(sort_by_label(&h, vf_job_error(job)));
    vf_parallel_for(h.starts->len - 1, find_holes, &h);

    int32_t *order = NULL, count = 0;
    VF_TRY(vf_job_write(job, vf_job_scratch(job, h.count * sizeof *order), (void **)&order));
    for (int32_t i = 0; i < h.count; i++) {
        if (h.gaps[i].voxels)
            order[count++] = i;
    }
    if (count > 1)
        qsort_r(order, count, sizeof *order, smallest_first, &h);
    VF_FOR_EACH_CUT(part, job, VF_IMAGES(labels), cut) {
        vf_image *filled = NULL;
        VF_TRY(vf_part_of(job, part, out, &filled));
        VF_TRY(fill_gaps(part, &h, order, count, filled));
        VF_TRY(vf_job_paste(part, filled, out));
    }
    return VF_OK;
}
