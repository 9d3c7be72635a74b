#include "io/formats/dicom/structures/segments.h"

#include "core/base/parallel.h"
#include "io/formats/dicom/pixels/samples.h"
#include "io/formats/dicom/structures/rows.h"

#include <string.h>

typedef struct job {
    const dicom_contents *contents;
    const dicom_frames *frames;
    dicom_painting *painting;
} job;

/* One frame on its way into runs, whose values are still the stored ones. */
typedef struct sampling {
    const dicom_slice *slice;
    dicom_samples samples;
    uint32_t background;
    dicom_patch *patch;
} sampling;

static uint32_t sample_at(const dicom_samples *samples, size_t index)
{
    const void *cells = samples->bytes;
    const uint32_t cell = samples->cell_bytes == 1   ? samples->bytes[index]
                          : samples->cell_bytes == 2 ? ((const uint16_t *)cells)[index]
                                                     : ((const uint32_t *)cells)[index];
    return cell >> samples->low_bit & UINT32_MAX >> (32 - MIN(samples->bits, 31));
}

static bool is_blank(const uint8_t *bytes, size_t size)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* The box around the pixels that are not background. False if there are none. */
static bool find_box(const sampling *self, dicom_box *box)
{
    const int columns = self->slice->columns;
    const size_t row_bytes = (size_t)columns * self->samples.cell_bytes;
    int left = columns, right = 0, top = -1, bottom = 0;
    for (int y = 0; y < self->slice->rows; y++) {
        if (self->background == 0 && is_blank(self->samples.bytes + y * row_bytes, row_bytes))
            continue;
        const size_t start = (size_t)y * columns;
        int first = 0, end = columns;
        while (first < end && sample_at(&self->samples, start + first) == self->background)
            first++;
        if (first == end)
            continue;
        while (end > right && sample_at(&self->samples, start + end - 1) == self->background)
            end--;
        left = MIN(left, first);
        right = end;
        top = top < 0 ? y : top;
        bottom = y + 1;
    }
    *box = (dicom_box){ { left - 0.5, top - 0.5 }, { right - 0.5, bottom - 0.5 } };
    return top >= 0;
}

static void sample_row(void *user, const dicom_row *row)
{
    const sampling *self = user;
    const int64_t columns = self->slice->columns, rows = self->slice->rows;
    uint32_t value = self->background;
    for (int64_t x = row->first, start = x; x <= row->end; x++) {
        uint32_t next = self->background;
        if (x < row->end) {
            const int64_t u = (int64_t)(row->at[0] + (double)x * row->step[0] + 0.5);
            const int64_t v = (int64_t)(row->at[1] + (double)x * row->step[1] + 0.5);
            next = sample_at(&self->samples,
                             CLAMP(v, 0, rows - 1) * columns + CLAMP(u, 0, columns - 1));
        }
        if (next == value)
            continue;
        if (value != self->background)
            dicom_patch_add(self->patch, row->start + start, x - start, (int32_t)value);
        value = next;
        start = x;
    }
}

static bool reaches_beyond(const dicom_box *box, const vf_grid *grid, const vf_affine *to_frame)
{
    const vf_affine to_index = vf_affine_invert(to_frame);
    bool beyond = false;
    for (int corner = 0; corner < 4; corner++) {
        double index[3];
        vf_affine_apply(&to_index,
                        (double[]){ corner & 1 ? box->high[0] - 0.5 : box->low[0] + 0.5,
                                    corner & 2 ? box->high[1] - 0.5 : box->low[1] + 0.5, 0 },
                        index);
        beyond |= dicom_is_beyond(grid, index, 0.5);
    }
    return beyond;
}

static vf_status sample_frame(void *user, size_t index, vf_error **err)
{
    const job *all = user;
    const dicom_frame *frame = &all->frames->at[index];
    const bool is_map = all->contents->is_label_map;
    sampling self = { &frame->slice, .background = is_map ? (uint32_t)all->contents->padding : 0,
                      .patch = &all->painting->patches[index] };
    self.patch->label = frame->label;
    if (!frame->label && !is_map)
        return VF_OK;
    const dicom_layout *layout = &frame->slice.instance->layout;
    if (layout->samples != 1 || layout->is_float || layout->columns != frame->slice.columns ||
        layout->rows != frame->slice.rows)
        return vf_fail(err, VF_EFORMAT, "its frames are not of one whole number for each pixel");
    const vf_status status =
        dicom_samples_read(frame->slice.instance, frame->slice.frame, 1, &self.samples, err);
    dicom_box box;
    if (status == VF_OK && find_box(&self, &box)) {
        const vf_grid *grid = &all->painting->shape.grid;
        const vf_affine to_frame = dicom_grid_to_frame(grid, &frame->slice);
        box.low[2] = -frame->span.below;
        box.high[2] = frame->span.above;
        self.patch->is_cut = reaches_beyond(&box, grid, &to_frame);
        dicom_visit_rows(grid, &to_frame, &box, sample_row, &self);
    }
    g_free(self.samples.bytes);
    return status;
}

double dicom_whole_fraction(const dicom_contents *contents)
{
    if (!dicom_has_value(contents->dataset, TAG_SEGMENTATION_TYPE, "FRACTIONAL"))
        return 0;
    const double stated = dicom_number(contents->dataset, TAG_MAXIMUM_FRACTIONAL_VALUE, 0);
    return stated >= 1 ? stated : UINT8_MAX;
}

static bool has_fractions(const dicom_painting *painting, double whole)
{
    for (size_t i = 0; whole > 0 && i < painting->count; i++)
        for (size_t k = 0; k < painting->patches[i].count; k++)
            if (painting->patches[i].runs[k].value < whole)
                return true;
    return false;
}

static vf_status keep_fractions(const dicom_contents *contents, dicom_painting *painting,
                                vf_error **err)
{
    const vf_label_set *set = contents->labels;
    const bool is_one = contents->chosen || vf_label_set_count(set) <= 1;
    painting->shape.labels = false;
    painting->shape.components = is_one ? 1 : (int)vf_label_set_count(set);
    for (size_t i = 0; i < painting->count && !is_one; i++) {
        const vf_label *label = vf_label_set_find(set, painting->patches[i].label);
        if (!label)
            return vf_fail(err, VF_EFORMAT, "a frame shows a segment that it does not list");
        painting->patches[i].layer = (int)(label - vf_label_set_at(set, 0));
    }
    return VF_OK;
}

static void give_labels(const dicom_contents *contents, double whole, dicom_patch *patch)
{
    size_t kept = 0;
    for (size_t i = 0; i < patch->count; i++) {
        dicom_run run = patch->runs[i];
        if (contents->is_label_map)
            run.value = (int32_t)dicom_label_of(contents, run.value);
        else
            run.value = 2.0 * run.value >= whole ? (int32_t)patch->label : 0;
        if (run.value)
            patch->runs[kept++] = run;
    }
    patch->count = kept;
}

vf_status dicom_segments_paint(const dicom_contents *contents, const dicom_frames *frames,
                               const vf_grid *grid, bool wants_labels, dicom_painting **out,
                               vf_error **err)
{
    VF_AUTO(dicom_painting) painting = dicom_painting_new(grid, frames->count);
    VF_TRY(vf_parallel_try(frames->count, sample_frame, &(job){ contents, frames, painting }, err));
    const double whole = dicom_whole_fraction(contents);
    if (!wants_labels && has_fractions(painting, whole))
        VF_TRY(keep_fractions(contents, painting, err));
    for (size_t i = 0; i < painting->count && painting->shape.labels; i++)
        give_labels(contents, whole, &painting->patches[i]);
    *out = VF_MOVE(painting);
    return VF_OK;
}
