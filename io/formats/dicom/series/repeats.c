/*
 * The slices form a table with a row for each position and a column for each volume. At first all
 * columns are one run, whose order is open. Each key sorts the rows of every run, and cuts the run
 * where it parts two columns at all positions. Instance Numbers come last, since some scanners
 * deal them out at random.
 */
#include "io/formats/dicom/series/repeats.h"

#include "io/formats/dicom/dataset/ordering.h"
#include "io/formats/dicom/series/copies.h"
#include "io/formats/dicom/series/keys.h"

#include <string.h>

typedef struct cell {
    dicom_slice *slice;
    double keys[DICOM_KEYS];
} cell;

typedef struct table {
    cell **cells;
    size_t depth, volumes;
    bool *starts_run; /* for each column, and true for one past the last */
} table;

/* The columns from `first` up to `end`. */
typedef struct run {
    size_t first, end;
} run;

static cell **row_of(const table *all, size_t position)
{
    return all->cells + position * all->volumes;
}

static run run_from(const bool *starts_run, size_t first)
{
    size_t end = first + 1;
    while (!starts_run[end])
        end++;
    return (run){ first, end };
}

static int compare_numbers(const dicom_slice *left, const dicom_slice *right)
{
    if (left->instance == right->instance)
        return dicom_compare(left->frame, right->frame);
    int order = dicom_compare(left->instance->number, right->instance->number);
    order = order ? order : dicom_compare(left->instance->part, right->instance->part);
    return order ? order : strcmp(left->instance->path, right->instance->path);
}

static int slices_by_number(const void *a, const void *b)
{
    return compare_numbers(*(dicom_slice *const *)a, *(dicom_slice *const *)b);
}

void dicom_sort_by_number(GPtrArray *slices)
{
    g_ptr_array_sort(slices, slices_by_number);
}

static int by_number(const void *a, const void *b, void *unused)
{
    (void)unused;
    return compare_numbers((*(cell *const *)a)->slice, (*(cell *const *)b)->slice);
}

static int by_key(const void *a, const void *b, void *key)
{
    const dicom_key which = *(dicom_key *)key;
    return dicom_compare((*(cell *const *)a)->keys[which], (*(cell *const *)b)->keys[which]);
}

static void sort_rows(const table *all, run part, GCompareDataFunc compare, void *data)
{
    for (size_t position = 0; position < all->depth; position++)
        g_qsort_with_data(row_of(all, position) + part.first, (int)(part.end - part.first),
                          sizeof(cell *), compare, data);
}

/*
 * Whether all of a column's values exceed all of those before it. That they do so within each row
 * is weaker: a gated scan meets each position at another phase.
 */
static bool parts_columns(const table *all, size_t column, dicom_key key, bool within_rows)
{
    double most_before = -INFINITY, least = INFINITY;
    for (size_t position = 0; position < all->depth; position++) {
        cell *const *row = row_of(all, position);
        const double before = row[column - 1]->keys[key], value = row[column]->keys[key];
        if (value <= before)
            return false;
        most_before = MAX(most_before, before);
        least = MIN(least, value);
    }
    return within_rows || least - most_before > dicom_key_slack(key, most_before);
}

static bool varies(const table *all, run part, dicom_key key)
{
    for (size_t column = part.first + 1; column < part.end; column++)
        if (all->cells[column]->keys[key] != all->cells[part.first]->keys[key])
            return true;
    return false;
}

static void cut_runs(table *all, run within, dicom_key key, bool within_rows)
{
    for (run part = { .end = within.first }; part.end < within.end;) {
        part = run_from(all->starts_run, part.end);
        if (!varies(all, part, key))
            continue;
        sort_rows(all, part, by_key, &key);
        for (size_t column = part.first + 1; column < part.end; column++)
            all->starts_run[column] = parts_columns(all, column, key, within_rows);
    }
}

static double number_step(const dicom_slice *from, const dicom_slice *to)
{
    if (from->instance == to->instance)
        return to->frame > from->frame ? 1 : -1;
    const double step = to->instance->number - from->instance->number;
    return step != 0 ? step : to->instance->part - from->instance->part;
}

/* Whether the numbers of one column are all one distance above another's, or above all of them. */
static bool numbers_follow(const table *all, size_t before, size_t after)
{
    const double first_step = number_step(all->cells[before]->slice, all->cells[after]->slice);
    bool parallel = first_step > 0;
    double most_before = -INFINITY, least = INFINITY;
    for (size_t position = 0; position < all->depth; position++) {
        cell *const *row = row_of(all, position);
        parallel &= number_step(row[before]->slice, row[after]->slice) == first_step;
        most_before = MAX(most_before, row[before]->slice->instance->number);
        least = MIN(least, row[after]->slice->instance->number);
    }
    return parallel || most_before < least;
}

static bool cut_by_numbers(table *all, run part)
{
    sort_rows(all, part, by_number, NULL);
    for (size_t column = part.first + 1; column < part.end; column++)
        if (!numbers_follow(all, column - 1, column))
            return false;
    memset(all->starts_run + part.first, true, part.end - part.first);
    return true;
}

/* Orders what no key has parted. Columns that stay in one run are copies, or in doubt. */
static void cut_the_rest(table *all)
{
    static const dicom_key clocks[] = { DICOM_BY_TRIGGER_TIME, DICOM_BY_REFERENCE_TIME,
                                        DICOM_BY_CLOCK, DICOM_BY_ACQUISITION,
                                        DICOM_BY_INVERSION_TIME };
    for (run part = { 0 }; part.end < all->volumes;) {
        part = run_from(all->starts_run, part.end);
        if (cut_by_numbers(all, part))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(clocks); i++)
            cut_runs(all, part, clocks[i], true);
    }
}

/* Scanners count their UIDs up, so of two the longer is the later. */
static int compare_uids(const dicom_slice *left, const dicom_slice *right)
{
    const char *first = left->instance->uid, *second = right->instance->uid;
    const int order =
        first && second ? dicom_compare((double)strlen(first), (double)strlen(second)) : 0;
    return order ? order : g_strcmp0(first, second);
}

static bool uids_follow(const table *all, size_t before, size_t after)
{
    const dicom_slice *last = all->cells[before]->slice;
    for (size_t position = 1; position < all->depth; position++) {
        const dicom_slice *slice = row_of(all, position)[before]->slice;
        last = compare_uids(slice, last) > 0 ? slice : last;
    }
    for (size_t position = 0; position < all->depth; position++)
        if (compare_uids(row_of(all, position)[after]->slice, last) <= 0)
            return false;
    return true;
}

typedef struct numbering {
    int (*compare)(const dicom_slice *left, const dicom_slice *right);
    bool (*follows)(const table *all, size_t before, size_t after);
    const table *all;
} numbering;

static int columns_by_numbering(const void *a, const void *b, void *data)
{
    const numbering *by = data;
    cell *const *first_row = by->all->cells;
    return by->compare(first_row[*(const size_t *)a]->slice, first_row[*(const size_t *)b]->slice);
}

/* Sorts whole columns, if all positions agree on that order. */
static bool sort_columns(size_t *columns, size_t count, numbering by)
{
    g_autofree size_t *sorted = g_memdup2(columns, count * sizeof *columns);
    g_qsort_with_data(sorted, (int)count, sizeof *sorted, columns_by_numbering, &by);
    for (size_t i = 1; i < count; i++)
        if (!by.follows(by.all, sorted[i - 1], sorted[i]))
            return false;
    memcpy(columns, sorted, count * sizeof *columns);
    return true;
}

/* Diffusion volumes go in the order that they were taken. `timed` has the runs that clocks left. */
static size_t *order_columns(const table *all, const bool *timed)
{
    size_t *columns = g_new(size_t, all->volumes);
    for (size_t column = 0; column < all->volumes; column++)
        columns[column] = column;
    for (run part = { 0 }; part.end < all->volumes;) {
        part = run_from(timed, part.end);
        size_t *own = columns + part.first, count = part.end - part.first;
        if (count > 1 &&
            !sort_columns(own, count, (numbering){ compare_numbers, numbers_follow, all }))
            sort_columns(own, count, (numbering){ compare_uids, uids_follow, all });
    }
    return columns;
}

static bool repeats_column_before(const table *all, size_t column)
{
    for (size_t position = 0; position < all->depth; position++) {
        cell *const *row = row_of(all, position);
        if (!dicom_same_pixels(row[column - 1]->slice, row[column]->slice))
            return false;
    }
    return true;
}

static cell *describe(const GPtrArray *slices)
{
    cell *cells = g_new(cell, slices->len);
    for (guint i = 0; i < slices->len; i++) {
        dicom_slice *slice = cells[i].slice = slices->pdata[i];
        dicom_keys_of(slice, cells[i].keys);
        const double delay =
            dicom_seconds_between(&cells[0].slice->acquisition, &slice->acquisition);
        cells[i].keys[DICOM_BY_CLOCK] = isnan(delay) ? 0 : delay;
    }
    return cells;
}

vf_status dicom_order_repeats(const vf_read_request *request, GPtrArray *slices, size_t *volumes,
                              vf_error **err)
{
    if (*volumes == 1)
        return VF_OK;
    g_autofree cell *cells = describe(slices);
    g_autofree cell **places = g_new(cell *, slices->len);
    for (guint i = 0; i < slices->len; i++)
        places[i] = &cells[i];
    g_autofree bool *starts_run = g_new0(bool, *volumes + 1);
    starts_run[0] = starts_run[*volumes] = true;
    table all = { places, slices->len / *volumes, *volumes, starts_run };

    const run whole = { 0, all.volumes };
    for (dicom_key key = 0; key < DICOM_BY_B_NUMBER; key++)
        cut_runs(&all, whole, key, false);
    g_autofree bool *timed = g_memdup2(starts_run, all.volumes + 1);
    for (dicom_key key = DICOM_BY_B_NUMBER; key < DICOM_KEYS; key++)
        cut_runs(&all, whole, key, false);
    cut_the_rest(&all);

    g_autofree size_t *columns = order_columns(&all, timed);
    bool in_doubt = false;
    g_ptr_array_set_size(slices, 0);
    for (size_t i = 0; i < all.volumes; i++) {
        if (!starts_run[columns[i]] && repeats_column_before(&all, columns[i]))
            continue;
        in_doubt |= !starts_run[columns[i]];
        for (size_t position = 0; position < all.depth; position++)
            g_ptr_array_add(slices, row_of(&all, position)[columns[i]]->slice);
    }
    *volumes = slices->len / all.depth;
    if (*volumes < all.volumes)
        vf_warn(request->warnings, "passed over %zu volumes that are copies of others",
                all.volumes - *volumes);
    if (!in_doubt)
        return VF_OK;
    return VF_DOUBT(request, ORDER, err,
                    "%s: each position has %zu images, and neither their headers nor their numbers "
                    "tell which belong together, so volumes may be mixed or doubled; put the files "
                    "of each in a folder of their own",
                    request->path, all.volumes);
}
