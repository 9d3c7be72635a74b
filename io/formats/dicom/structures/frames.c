#include "io/formats/dicom/structures/frames.h"

#include "core/base/file_limits.h"
#include "io/formats/dicom/dataset/ordering.h"
#include "io/formats/dicom/structures/rows.h"

/* As a part of a voxel. */
static const double VOXEL_SLACK = 0.1;

static const dicom_plane *source_plane(dicom_item *groups, GHashTable *planes)
{
    dicom_item *derived = dicom_next_item(groups, TAG_DERIVATION_IMAGE_SEQUENCE, NULL);
    dicom_item *source = dicom_next_item(derived, TAG_SOURCE_IMAGE_SEQUENCE, NULL);
    g_autofree char *uid = dicom_printable(source, TAG_REFERENCED_SOP_INSTANCE_UID);
    g_autofree char *key = g_strdup_printf(
        "%s %.0f", uid, fmax(dicom_number(source, TAG_REFERENCED_FRAME_NUMBER, 1), 1));
    return g_hash_table_lookup(planes, key);
}

/* Frames without a position lie on the images that they name, if the scan has all of those. */
static bool place_on_sources(const dicom_contents *contents, const dicom_planes *planes,
                             dicom_frames *frames)
{
    if (!planes || contents->series->instances->len > 1 ||
        planes->columns != frames->at->slice.columns || planes->rows != frames->at->slice.rows)
        return false;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (dicom_plane *plane = planes->at; plane < planes->at + planes->count; plane++)
        g_hash_table_insert(known, g_strdup_printf("%s %d", plane->uid, MAX(plane->frame, 1)),
                            plane);
    g_autofree const dicom_plane **sources = g_new(const dicom_plane *, frames->count);
    dicom_item *groups = NULL;
    for (size_t i = 0; i < frames->count; i++) {
        groups = dicom_next_item(contents->dataset, TAG_PER_FRAME_GROUPS_SEQUENCE, groups);
        if (!(sources[i] = source_plane(groups, known)))
            return false;
    }
    for (size_t i = 0; i < frames->count; i++) {
        dicom_slice *slice = &frames->at[i].slice;
        slice->position = sources[i]->position;
        for (int axis = 0; axis < 3; axis++) {
            slice->axes[axis] = planes->axes[axis];
            slice->spacing[axis] = planes->spacing[axis];
        }
    }
    return true;
}

/* Without any places, the frames of each segment are taken for a whole stack. */
static vf_status place_in_order(dicom_frames *frames, vf_error **err)
{
    g_autoptr(GHashTable) depths = g_hash_table_new(NULL, NULL);
    guint deepest = 0;
    for (dicom_frame *frame = frames->at; frame < frames->at + frames->count; frame++) {
        dicom_slice *slice = &frame->slice;
        void *key = GINT_TO_POINTER((int)fmin(fabs(slice->segment), INT32_MAX));
        const guint depth = GPOINTER_TO_UINT(g_hash_table_lookup(depths, key));
        slice->position =
            vec3_move(frames->at->slice.position, slice->axes[2], depth * slice->spacing[2]);
        g_hash_table_insert(depths, key, GUINT_TO_POINTER(depth + 1));
        deepest = MAX(deepest, depth + 1);
    }
    if ((size_t)deepest * g_hash_table_size(depths) == frames->count)
        return VF_OK;
    return vf_fail(err, VF_EDATA,
                   "its frames have no positions, and its segments cover different ones; give the "
                   "scan with like=");
}

static int by_height(const void *a, const void *b)
{
    return dicom_compare(((const dicom_span *)a)->height, ((const dicom_span *)b)->height);
}

/* The planes that have a frame. */
static GArray *list_spans(const dicom_frames *frames)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(dicom_span));
    for (size_t i = 0; i < frames->count; i++)
        g_array_append_val(spans, frames->at[i].span);
    g_array_sort(spans, by_height);
    dicom_span *all = (dicom_span *)spans->data;
    guint kept = 1;
    for (guint i = 1; i < spans->len; i++)
        if (all[i].height - all[kept - 1].height > DICOM_SAME_PLANE_MM)
            all[kept++] = all[i];
    return g_array_set_size(spans, kept);
}

static void take_spans(dicom_frames *frames, const GArray *spans)
{
    const dicom_span *all = (const dicom_span *)spans->data;
    for (dicom_frame *frame = frames->at; frame < frames->at + frames->count; frame++) {
        guint low = 0, high = spans->len;
        while (high - low > 1) {
            const guint middle = (low + high) / 2;
            *(all[middle].height <= frame->span.height ? &low : &high) = middle;
        }
        frame->span = all[low];
    }
}

/* The step, made precise, if each gap is about a whole number of them; else 0. */
static double fitted_step(const GArray *spans, double step)
{
    const dicom_span *all = (const dicom_span *)spans->data;
    double steps = 0;
    for (guint i = 1; i < spans->len; i++) {
        const double gap = (all[i].height - all[i - 1].height) / step;
        if (rint(gap) < 1 || fabs(gap - rint(gap)) > VOXEL_SLACK + 0.001 * gap)
            return 0;
        steps += rint(gap);
    }
    return steps > 0 ? (all[spans->len - 1].height - all->height) / steps : step;
}

/* Returns the step of their grid. Empty slices are left out, so a gap may be many steps. */
static double give_thickness(dicom_frames *frames)
{
    g_autoptr(GArray) spans = list_spans(frames);
    dicom_span *all = (dicom_span *)spans->data;
    const dicom_slice *first = &frames->at->slice;
    double least = spans->len > 1 ? INFINITY : first->spacing[2];
    for (guint i = 1; i < spans->len; i++)
        least = fmin(least, all[i].height - all[i - 1].height);
    double step = first->states_step ? fitted_step(spans, first->spacing[2]) : 0;
    step = step > 0 ? step : fitted_step(spans, least);
    for (guint i = 0; i < spans->len; i++)
        all[i].below = all[i].above = step / 2;
    if (step == 0)
        dicom_spans_meet(all, spans->len, least);
    take_spans(frames, spans);
    return step > 0 ? step : least;
}

bool dicom_frames_fit_slices(dicom_frames *frames, const dicom_slicing *slicing)
{
    g_autoptr(GArray) spans = list_spans(frames);
    if (!dicom_spans_fit_slices((dicom_span *)spans->data, spans->len, frames->at->slice.axes[2],
                                slicing))
        return false;
    take_spans(frames, spans);
    return true;
}

vf_affine dicom_grid_to_frame(const vf_grid *grid, const dicom_slice *slice)
{
    vf_affine from_world;
    for (int axis = 0; axis < 3; axis++) {
        const vec3 row =
            vec3_move((vec3){ 0 }, slice->axes[axis], axis < 2 ? 1 / slice->spacing[axis] : 1);
        double *m = from_world.m[axis];
        m[0] = row.x;
        m[1] = row.y;
        m[2] = row.z;
        m[3] = -vec3_dot(row, slice->position);
    }
    const vf_affine to_world = vf_grid_index_to_world(grid);
    return vf_affine_then(&to_world, &from_world);
}

/* Where one of the frame's four corner pixels lies in the grid. */
static void corner_index(const vf_grid *grid, const dicom_slice *slice, int corner, double index[3])
{
    const vf_affine to_frame = dicom_grid_to_frame(grid, slice), back = vf_affine_invert(&to_frame);
    const double pixel[3] = { corner & 1 ? slice->columns - 1 : 0,
                              corner & 2 ? slice->rows - 1 : 0 };
    vf_affine_apply(&back, pixel, index);
}

bool dicom_frames_match(const dicom_frames *frames, const vf_grid *grid)
{
    for (const dicom_frame *frame = frames->at; frame < frames->at + frames->count; frame++) {
        const dicom_slice *slice = &frame->slice;
        const double sides[3] = { slice->spacing[0], slice->spacing[1],
                                  frame->span.below + frame->span.above };
        for (int axis = 0; axis < 3; axis++)
            if (fabs(dicom_grid_step(grid, slice->axes[axis]) / sides[axis] - 1) >
                (axis < 2 ? 0.001 : VOXEL_SLACK))
                return false;
        for (int corner = 0; corner < 4; corner++) {
            double index[3];
            corner_index(grid, slice, corner, index);
            for (int axis = 0; axis < 3; axis++)
                if (!(fabs(index[axis] - rint(index[axis])) <= 2 * VOXEL_SLACK))
                    return false;
        }
    }
    return true;
}

bool dicom_frames_lie_within(const dicom_frames *frames, const vf_grid *grid)
{
    for (size_t i = 0; i < 4 * frames->count; i++) {
        double index[3];
        corner_index(grid, &frames->at[i / 4].slice, (int)(i % 4), index);
        if (dicom_is_beyond(grid, index, 0.5))
            return false;
    }
    return true;
}

static vf_status cover(dicom_frames *frames, double step, vf_error **err)
{
    const dicom_slice *first = &frames->at->slice;
    const vec3 *axes = first->axes;
    vf_grid grid = {
        .dims = 3,
        .spacing = { first->spacing[0], first->spacing[1], step },
        .origin = { first->position.x, first->position.y, first->position.z },
        .direction = { axes[0].x, axes[1].x, axes[2].x, axes[0].y, axes[1].y, axes[2].y, axes[0].z,
                       axes[1].z, axes[2].z },
    };
    dicom_box box = { 0 };
    for (size_t i = 0; i < 4 * frames->count; i++) {
        double index[3];
        corner_index(&grid, &frames->at[i / 4].slice, (int)(i % 4), index);
        for (int axis = 0; axis < 3; axis++) {
            box.low[axis] = fmin(box.low[axis], rint(index[axis]));
            box.high[axis] = fmax(box.high[axis], rint(index[axis]));
        }
    }
    double voxels = 1;
    for (int axis = 0; axis < 3; axis++) {
        voxels *= box.high[axis] - box.low[axis] + 1;
        grid.size[axis] = (int64_t)fmin(box.high[axis] - box.low[axis] + 1, VF_MAX_AXIS_SIZE + 1.0);
    }
    if (voxels > VF_MOST_DICOM_REGRID_GROWTH * (double)frames->count * first->columns * first->rows)
        return vf_fail(err, VF_EDATA,
                       "its frames lie so far apart that a grid for them is past the limit of %d "
                       "times their pixels",
                       VF_MOST_DICOM_REGRID_GROWTH);
    const vf_affine to_world = vf_grid_index_to_world(&grid);
    vf_affine_apply(&to_world, box.low, grid.origin);
    frames->grid = grid;
    return vf_shape_validate(&(vf_shape){ grid, VF_U8, 1 }, err);
}

static int by_label_and_place(const void *first, const void *second)
{
    const dicom_slice *a = &((const dicom_frame *)first)->slice,
                      *b = &((const dicom_frame *)second)->slice;
    const double left[] = { a->segment, a->position.z, a->position.y, a->position.x };
    const double right[] = { b->segment, b->position.z, b->position.y, b->position.x };
    int order = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(left) && order == 0; i++)
        order = dicom_compare(left[i], right[i]);
    return order;
}

static vf_status label_frames(const dicom_contents *contents, dicom_frames *frames, vf_error **err)
{
    const size_t segments = vf_label_set_count(contents->labels);
    qsort(frames->at, frames->count, sizeof *frames->at, by_label_and_place);
    for (dicom_frame *frame = frames->at; frame < frames->at + frames->count; frame++) {
        const dicom_slice *slice = &frame->slice;
        if (frame > frames->at && by_label_and_place(frame - 1, frame) == 0)
            return vf_fail(err, VF_EDATA,
                           "a segment has several frames in one place, as for several times, and "
                           "one image would merge them%s",
                           contents->series->instances->len > 1 ? "; name one file" : "");
        if (!dicom_are_parallel(slice->axes[2], frames->at->slice.axes[2]))
            return vf_fail(err, VF_EDATA, "its frames are not parallel, so they form no volume");
        frame->span.height = vec3_dot(slice->position, frames->at->slice.axes[2]);
        if (contents->is_label_map)
            continue;
        const bool is_unnumbered = slice->segment == 0 && !contents->zero_label;
        if (is_unnumbered && segments > 1)
            return vf_fail(err, VF_EFORMAT, "a frame does not say which segment it shows");
        const int64_t only = segments ? vf_label_set_at(contents->labels, 0)->value : 1;
        frame->label = dicom_label_of(contents, is_unnumbered ? (double)only : slice->segment);
    }
    return VF_OK;
}

vf_status dicom_frames_read(const dicom_contents *contents, const dicom_planes *planes,
                            dicom_frames *frames, vf_error **err)
{
    g_autoptr(GPtrArray) slices = g_ptr_array_new();
    VF_TRY(dicom_series_slices(contents->series, NULL, slices, err));
    *frames = (dicom_frames){ g_new0(dicom_frame, slices->len), slices->len, .is_placed = true };
    for (size_t i = 0; i < frames->count; i++) {
        frames->at[i].slice = *(dicom_slice *)slices->pdata[i];
        frames->is_placed &= frames->at[i].slice.placed;
    }
    if (!frames->is_placed)
        frames->is_placed = place_on_sources(contents, planes, frames);
    if (!frames->is_placed)
        VF_TRY(place_in_order(frames, err));
    VF_TRY(label_frames(contents, frames, err));
    return cover(frames, give_thickness(frames), err);
}

void dicom_frames_clear(dicom_frames *frames)
{
    g_free(frames->at);
}
