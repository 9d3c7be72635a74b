#include "io/formats/dicom/series/repeats.h"

#include "io/formats/dicom/dataset/ordering.h"

/* In the order that they sort by. The CONTRAST_KEYS tell what an image shows, not when. */
enum { CONTRAST_KEYS = 9 + DICOM_PHILIPS_INDICES };
enum {
    SEGMENT,
    TIME_POINT,
    REFERENCE_TIME,
    CONTRAST,
    DELAY = CONTRAST + CONTRAST_KEYS,
    ACQUISITION,
    SERIES,
    KEYS
};

/* An image, and the values that tell its volume from the others. */
struct repeat {
    dicom_slice *slice;
    double keys[KEYS];
};

/* Some scanners number the images of each echo from 1. Sorting is stable, so paths come last. */
static int by_number(const void *a, const void *b, void *unused)
{
    (void)unused;
    const dicom_slice *left = *(dicom_slice *const *)a, *right = *(dicom_slice *const *)b;
    const double *first = left->acquisition.values, *second = right->acquisition.values;
    if (left->instance == right->instance)
        return dicom_compare(left->frame, right->frame);
    int order = dicom_compare(left->instance->number, right->instance->number);
    order = order ? order : dicom_compare(left->instance->part, right->instance->part);
    order = order ? order : dicom_compare(first[DICOM_ECHO_TIME], second[DICOM_ECHO_TIME]);
    return order ? order
                 : dicom_compare(first[DICOM_ACQUISITION_TIME], second[DICOM_ACQUISITION_TIME]);
}

void dicom_sort_by_number(dicom_slice **slices, size_t count)
{
    g_qsort_with_data(slices, (int)count, sizeof(dicom_slice *), by_number, NULL);
}

static struct repeat describe(dicom_slice *slice, const dicom_slice *first)
{
    const double *values = slice->acquisition.values, *gradient = slice->acquisition.gradient;
    const double *philips = slice->acquisition.philips;
    const double delay = dicom_seconds_between(&first->acquisition, &slice->acquisition);
    struct repeat repeat = {
        slice,
        { slice->segment, slice->time_point, values[DICOM_FRAME_REFERENCE_TIME],
          values[DICOM_ECHO_TIME], values[DICOM_B_VALUE], values[DICOM_INVERSION_TIME],
          values[DICOM_FLIP_ANGLE], values[DICOM_TRIGGER_TIME], slice->acquisition.component,
          gradient[0], gradient[1], gradient[2], philips[0], philips[1], philips[2], philips[3],
          delay, slice->acquisition.number, slice->instance->label.number },
    };
    for (int key = 0; key < KEYS; key++)
        repeat.keys[key] = isnan(repeat.keys[key]) ? -INFINITY : repeat.keys[key];
    return repeat;
}

static double *sorted_values(const struct repeat *repeats, size_t volumes, int key)
{
    double *values = g_new(double, volumes);
    for (size_t volume = 0; volume < volumes; volume++)
        values[volume] = repeats[volume].keys[key];
    dicom_sort_values(values, volumes);
    return values;
}

/*
 * Only a key that has the same values at every position can belong to whole volumes. The same
 * order is not enough: a gated scan meets each position at another phase.
 */
static bool tells_volumes(const struct repeat *all, size_t count, size_t volumes, int key)
{
    g_autofree double *first = sorted_values(all, volumes, key);
    for (size_t start = volumes; start < count; start += volumes) {
        g_autofree double *values = sorted_values(all + start, volumes, key);
        for (size_t volume = 0; volume < volumes; volume++)
            if (values[volume] != first[volume])
                return false;
    }
    return true;
}

static int by_keys(const void *a, const void *b, void *unused)
{
    (void)unused;
    const struct repeat *left = a, *right = b;
    int order = 0;
    for (int key = 0; key < KEYS && order == 0; key++)
        order = dicom_compare(left->keys[key], right->keys[key]);
    return order;
}

static bool mixes_volumes(const struct repeat *all, size_t count, size_t volumes)
{
    for (size_t i = volumes; i < count; i++)
        if (by_keys(&all[i], &all[i % volumes], NULL) != 0)
            return true;
    return false;
}

static struct repeat *list_repeats(const GPtrArray *slices, size_t volumes)
{
    struct repeat *all = g_new(struct repeat, slices->len);
    for (size_t i = 0; i < slices->len; i++)
        all[i] = describe(slices->pdata[i], slices->pdata[0]);
    for (int key = 0; key < KEYS; key++)
        if (!tells_volumes(all, slices->len, volumes, key))
            for (size_t i = 0; i < slices->len; i++)
                all[i].keys[key] = 0;
    return all;
}

/* Whether the volumes differ only in time, and their foremost clock somewhere goes back. */
static bool runs_backwards(const struct repeat *repeats, size_t volumes)
{
    int clock = -1;
    for (int key = DELAY; key >= SEGMENT; key--) {
        bool varies = false;
        for (size_t volume = 1; volume < volumes; volume++)
            varies |= repeats[volume].keys[key] != repeats[0].keys[key];
        if (varies && (key == SEGMENT || (key >= CONTRAST && key < DELAY)))
            return false;
        clock = varies ? key : clock;
    }
    for (size_t volume = 1; volume < volumes && clock >= 0; volume++)
        if (repeats[volume].keys[clock] < repeats[volume - 1].keys[clock])
            return true;
    return false;
}

static double number_step(const dicom_slice *from, const dicom_slice *to)
{
    if (from->instance == to->instance)
        return to->frame - from->frame;
    const double step = to->instance->number - from->instance->number;
    return step != 0 ? step : to->instance->part - from->instance->part;
}

static bool comes_later(const dicom_slice *before, const dicom_slice *after)
{
    const dicom_acquisition *from = &before->acquisition, *to = &after->acquisition;
    return before->instance == after->instance || dicom_seconds_between(from, to) > 0 ||
           to->values[DICOM_TRIGGER_TIME] > from->values[DICOM_TRIGGER_TIME] ||
           to->number > from->number;
}

/*
 * Whether something sets `volume` after the one before it at every position: numbers that are one
 * distance apart, numbers that are all greater, or a later time.
 */
static bool follows(const struct repeat *all, size_t count, size_t volumes, size_t volume)
{
    const double first_step = number_step(all[volume - 1].slice, all[volume].slice);
    bool parallel = first_step != 0, later = true;
    double last_before = -INFINITY, first_after = INFINITY;
    for (size_t i = volume; i < count; i += volumes) {
        const dicom_slice *before = all[i - 1].slice, *after = all[i].slice;
        parallel &= number_step(before, after) == first_step;
        last_before = MAX(last_before, before->instance->number);
        first_after = MIN(first_after, after->instance->number);
        later &= comes_later(before, after);
    }
    return parallel || later || last_before < first_after;
}

static bool is_settled(const struct repeat *all, size_t count, size_t volumes)
{
    for (size_t volume = 1; volume < volumes; volume++)
        if (by_keys(&all[volume - 1], &all[volume], NULL) == 0 &&
            !follows(all, count, volumes, volume))
            return false;
    return true;
}

/* Instance Numbers need not mean anything, and some scanners deal them out at random. */
vf_status dicom_order_repeats(const vf_read_request *request, GPtrArray *slices, size_t volumes,
                              vf_error **err)
{
    if (volumes == 1)
        return VF_OK;
    const size_t count = slices->len;
    for (size_t start = 0; start < count; start += volumes)
        dicom_sort_by_number((dicom_slice **)slices->pdata + start, volumes);
    g_autofree struct repeat *all = list_repeats(slices, volumes);
    if (mixes_volumes(all, count, volumes) || runs_backwards(all, volumes)) {
        for (size_t start = 0; start < count; start += volumes)
            g_qsort_with_data(all + start, (int)volumes, sizeof *all, by_keys, NULL);
        if (mixes_volumes(all, count, volumes))
            return VF_DOUBT(request, ORDER, err,
                            "%s: no order makes the slices of each volume alike, so volumes that "
                            "follow Instance Number may be mixed",
                            request->path);
        for (size_t i = 0; i < count; i++)
            slices->pdata[i] = all[i].slice;
        vf_warn(
            request->warnings,
            "%s: the order of the images would mix the volumes or run back in time, so they are "
            "sorted by segment, time and contrast",
            request->path);
    }
    if (is_settled(all, count, volumes))
        return VF_OK;
    return VF_DOUBT(request, ORDER, err,
                    "%s: each position has %zu images, and neither their headers nor their numbers "
                    "tell which belong together, so volumes may be mixed or doubled; put the files "
                    "of each in a folder of their own",
                    request->path, volumes);
}
