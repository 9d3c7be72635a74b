#include "io/formats/dicom/series/interrupted.h"

#include "io/formats/dicom/series/positions.h"

typedef enum counter { TIME_POINT, ACQUISITION, VOLUME, INSTANCE } counter;

typedef struct range {
    double least, most;
} range;

static double count_of(const dicom_slice *slice, counter which)
{
    const double counts[] = { slice->time_point, slice->acquisition.number,
                              slice->coordinates.volume, slice->instance->number };
    return isnan(counts[which]) ? 0 : counts[which];
}

static range range_of(const GPtrArray *slices, counter which)
{
    range found = { INFINITY, -INFINITY };
    for (guint i = 0; i < slices->len; i++) {
        const double count = count_of(slices->pdata[i], which);
        found = (range){ MIN(found.least, count), MAX(found.most, count) };
    }
    return found;
}

/* How many slices every position has, if some have just one more; else 0. */
static size_t count_whole_volumes(const GPtrArray *slices)
{
    size_t least = SIZE_MAX, most = 0;
    for (size_t start = 0, repeats = 0; start < slices->len; start += repeats) {
        repeats = dicom_count_repeats(slices, start);
        least = MIN(least, repeats);
        most = MAX(most, repeats);
    }
    return most - least == 1 ? least : 0;
}

/* Where a position has a slice too many, its latest goes to `extra`. */
static void part_latest(const GPtrArray *slices, size_t volumes, counter which, GPtrArray *whole,
                        GPtrArray *extra)
{
    for (size_t start = 0, repeats = 0; start < slices->len; start += repeats) {
        repeats = dicom_count_repeats(slices, start);
        size_t latest = start;
        for (size_t i = start; i < start + repeats; i++)
            if (count_of(slices->pdata[i], which) > count_of(slices->pdata[latest], which))
                latest = i;
        for (size_t i = start; i < start + repeats; i++)
            g_ptr_array_add(repeats > volumes && i == latest ? extra : whole, slices->pdata[i]);
    }
}

size_t dicom_drop_interrupted_volume(GPtrArray *slices)
{
    const size_t volumes = count_whole_volumes(slices);
    if (volumes == 0)
        return 0;
    counter which = 0;
    while (which < INSTANCE && range_of(slices, which).least == range_of(slices, which).most)
        which++;
    g_autoptr(GPtrArray) whole = g_ptr_array_new();
    g_autoptr(GPtrArray) extra = g_ptr_array_new();
    part_latest(slices, volumes, which, whole, extra);

    /* A position that lost an earlier slice would keep one of the last volume in its place. */
    const range kept = range_of(whole, which), dropped = range_of(extra, which);
    const double counted = which == INSTANCE ? whole->len : (double)volumes;
    if (dropped.least <= kept.most || kept.most - kept.least + 1 != counted ||
        (which == INSTANCE && (kept.least != 1 || volumes == 1)))
        return 0;
    g_ptr_array_set_size(slices, 0);
    g_ptr_array_extend(slices, whole, NULL, NULL);
    return extra->len;
}
