#include "io/formats/dicom/structures/strokes.h"

#include "core/base/file_limits.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/private/palette.h"
#include "io/common/geometry.h"
#include "io/formats/dicom/dataset/ordering.h"
#include "io/formats/dicom/structures/painting.h"
#include "io/formats/dicom/structures/rows.h"
#include "io/formats/dicom/structures/thickness.h"

/* As a part of a voxel. A regular scan may have its slices half as far from their places. */
static const double VOXEL_SLACK = 0.2;

typedef struct sampling {
    const vf_shape *shape;
    const void *voxels;
    const dicom_planes *planes;
    bool is_exact;
    dicom_painting *found; /* a patch for each plane */
} sampling;

typedef struct plane_sampling {
    const sampling *all;
    dicom_patch *patch;
    int64_t *offsets; /* of the voxel under each pixel of a row */
    double bad_value; /* one that is no label; else 0 */
} plane_sampling;

/* Takes a column and a row of the plane to the index of a voxel. */
static vf_affine plane_to_index(const dicom_planes *planes, size_t plane, const vf_grid *grid)
{
    const vec3 position =
        planes->fit == DICOM_AS_STORED
            ? vec3_move(planes->at->position, planes->axes[2], (double)plane * planes->spacing[2])
            : planes->at[plane].position;
    const vec3 columns[4] = { vec3_move((vec3){ 0 }, planes->axes[0], planes->spacing[0]),
                              vec3_move((vec3){ 0 }, planes->axes[1], planes->spacing[1]),
                              planes->axes[2], position };
    vf_affine to_world;
    for (int k = 0; k < 4; k++) {
        to_world.m[0][k] = columns[k].x;
        to_world.m[1][k] = columns[k].y;
        to_world.m[2][k] = columns[k].z;
    }
    const vf_affine of_grid = vf_grid_index_to_world(grid), back = vf_affine_invert(&of_grid);
    return vf_affine_then(&to_world, &back);
}

/* The image may be cropped, and its axes may be in another order and run the other way. */
static bool has_pixels_as_voxels(const dicom_planes *planes, const vf_grid *grid)
{
    if (planes->fit == DICOM_RESAMPLED ||
        (planes->count > 1 &&
         fabs(dicom_grid_step(grid, planes->axes[2]) / planes->spacing[2] - 1) > 0.01))
        return false;
    for (size_t plane = 0; plane < planes->count; plane++) {
        const vf_affine map = plane_to_index(planes, plane, grid);
        double moves[2] = { 0 };
        for (int axis = 0; axis < 3; axis++) {
            const double *m = map.m[axis];
            const double off = fabs(m[3] - rint(m[3])) + fabs(m[0] - rint(m[0])) * planes->columns +
                               fabs(m[1] - rint(m[1])) * planes->rows;
            if (!(off <= VOXEL_SLACK))
                return false;
            moves[0] += fabs(rint(m[0]));
            moves[1] += fabs(rint(m[1]));
        }
        if (moves[0] != 1 || moves[1] != 1)
            return false;
    }
    return true;
}

static dicom_planes *planes_of_grid(const vf_grid *grid)
{
    const vec3 row = vec3_unit(dicom_grid_axis(grid, 0)),
               column = vec3_unit(dicom_grid_axis(grid, 1));
    const vec3 origin = { grid->origin[0], grid->origin[1], grid->origin[2] };
    dicom_planes *planes = g_new(dicom_planes, 1);
    *planes = (dicom_planes){
        .axes = { row, column, vec3_cross(row, column) },
        .spacing = { grid->spacing[0], grid->spacing[1], grid->spacing[2] },
        .columns = (int)grid->size[0],
        .rows = (int)grid->size[1],
        .placed = true,
        .at = g_new0(dicom_plane, grid->size[2]),
        .count = (size_t)grid->size[2],
    };
    for (size_t i = 0; i < planes->count; i++)
        planes->at[i].position =
            vec3_move(origin, dicom_grid_axis(grid, 2),
                      (double)(vf_grid_handedness(grid) < 0 ? planes->count - 1 - i : i));
    return planes;
}

static bool has_voxels_of(const vf_image *scan, const vf_grid *grid)
{
    VF_AUTO(dicom_planes) planes = planes_of_grid(&vf_image_shape(scan)->grid);
    return has_pixels_as_voxels(planes, grid);
}

static void find_offsets(const sampling *all, const dicom_row *row, int64_t *offsets)
{
    const int64_t *size = all->shape->grid.size, layers = all->shape->components;
    const int64_t strides[3] = { layers, layers * size[0], layers * size[0] * size[1] };
    int64_t step = 0;
    for (int axis = 0; axis < 3; axis++)
        step += strides[axis] * llrint(row->step[axis]);
    for (int64_t x = row->first; x < (all->is_exact ? row->first + 1 : row->end); x++) {
        offsets[x] = 0;
        for (int axis = 0; axis < 3; axis++) {
            const int64_t index = (int64_t)(row->at[axis] + (double)x * row->step[axis] + 0.5);
            offsets[x] += strides[axis] * CLAMP(index, 0, size[axis] - 1);
        }
    }
    for (int64_t x = row->first + 1, offset = offsets[row->first]; all->is_exact && x < row->end;
         x++)
        offsets[x] = offset += step;
}

static void add_run(plane_sampling *self, int64_t start, int64_t length, double value)
{
    if (!(fabs(value) < INT32_MAX) || value != trunc(value))
        self->bad_value = value;
    else if (value != 0)
        dicom_patch_add(self->patch, start, length, (int32_t)value);
}

static void sample_row(void *user, const dicom_row *row)
{
    plane_sampling *self = user;
    const int64_t *offsets = self->offsets;
    find_offsets(self->all, row, self->offsets);
#define FIND_RUNS(voxel)                                                                           \
    for (int64_t start = row->first, x = start; start < row->end; start = x) {                     \
        const voxel *values = (const voxel *)self->all->voxels + layer;                            \
        const voxel value = values[offsets[x++]];                                                  \
        while (x < row->end && values[offsets[x]] == value)                                        \
            x++;                                                                                   \
        add_run(self, row->start + start, x - start, (double)value);                               \
    }
    for (int layer = 0; layer < self->all->shape->components; layer++) {
        FOR_VOXEL_TYPE(self->all->shape->type, FIND_RUNS)
    }
}

static vf_status sample_plane(void *user, size_t plane, vf_error **err)
{
    const sampling *all = user;
    const vf_grid *grid = &all->shape->grid;
    g_autofree int64_t *offsets = g_new(int64_t, all->planes->columns);
    plane_sampling self = { all, &all->found->patches[plane], offsets };
    vf_affine map = plane_to_index(all->planes, plane, grid);
    /* Reading breaks a tie upwards, so writing must break it downwards to undo that. */
    for (int axis = 0; axis < 3; axis++)
        map.m[axis][3] -= 2 * DICOM_NUDGE;
    const dicom_box box = { { -0.5, -0.5, -0.5 },
                            { (double)grid->size[0] - 0.5, (double)grid->size[1] - 0.5,
                              (double)grid->size[2] - 0.5 } };
    dicom_visit_rows(&all->found->shape.grid, &map, &box, sample_row, &self);
    if (self.bad_value != 0)
        return vf_fail(err, VF_EDATA,
                       "labels are whole numbers of 32 bits, and this image holds %s; `threshold` "
                       "makes a mask of it",
                       vf_number_text(self.bad_value).text);
    return self.patch->lacks_memory ? vf_fail(err, VF_ENOMEM, "out of memory for its labels")
                                    : VF_OK;
}

static int by_label_and_plane(const void *first, const void *second)
{
    const dicom_stroke *a = first, *b = second;
    return a->label != b->label ? dicom_compare(a->label, b->label)
                                : dicom_compare(a->plane, b->plane);
}

static vf_status gather(const dicom_painting *found, dicom_strokes *strokes, vf_error **err)
{
    size_t count = 1;
    for (size_t plane = 0; plane < found->count; plane++)
        count += found->patches[plane].count;
    g_free(strokes->at);
    strokes->at = g_try_new(dicom_stroke, count);
    strokes->count = 0;
    if (!strokes->at)
        return vf_fail(err, VF_ENOMEM, "out of memory for its labels");
    const int64_t columns = strokes->planes->columns;
    for (size_t plane = 0; plane < found->count; plane++) {
        for (size_t i = 0; i < found->patches[plane].count; i++) {
            const dicom_run *run = &found->patches[plane].runs[i];
            const int32_t first = (int32_t)(run->start % columns);
            strokes->at[strokes->count++] =
                (dicom_stroke){ run->value, (int32_t)plane, (int32_t)(run->start / columns), first,
                                first + run->length };
        }
    }
    qsort(strokes->at, strokes->count, sizeof *strokes->at, by_label_and_plane);
    return VF_OK;
}

static vf_status sample(sampling *all, dicom_strokes *strokes, vf_error **err)
{
    const dicom_planes *planes = all->planes = strokes->planes;
    const vf_grid slice = vf_grid_make(3, planes->columns, planes->rows, 1);
    VF_AUTO(dicom_painting) found = all->found = dicom_painting_new(&slice, planes->count);
    VF_TRY(vf_parallel_try(planes->count, sample_plane, all, err));
    return gather(found, strokes, err);
}

/* Whether the strokes hold all labelled voxels. */
static bool is_complete(const sampling *all, const dicom_strokes *strokes)
{
    const size_t count = (size_t)vf_grid_voxels(&all->shape->grid) * all->shape->components;
    int64_t labelled = 0;
#define COUNT(voxel)                                                                               \
    for (size_t i = 0; i < count; i++)                                                             \
    labelled += ((const voxel *)all->voxels)[i] != 0
    FOR_VOXEL_TYPE(all->shape->type, COUNT)
    for (size_t i = 0; i < strokes->count; i++)
        labelled -= strokes->at[i].end - strokes->at[i].first;
    return labelled == 0;
}

static vf_status list_labels(const vf_label_set *set, dicom_strokes *strokes, vf_error **err)
{
    strokes->labels = g_new(vf_label, VF_MOST_FILE_LABELS);
    size_t named = 0, stroke = 0;
    for (const vf_label *known; (known = vf_label_set_at(set, named)) || stroke < strokes->count;) {
        if (strokes->label_count == VF_MOST_FILE_LABELS)
            return vf_fail(err, VF_EDATA, "the limit is %d labels", VF_MOST_FILE_LABELS);
        const bool is_named =
            known && (stroke == strokes->count || known->value <= strokes->at[stroke].label);
        vf_label label = is_named ? *known : (vf_label){ strokes->at[stroke].label, "" };
        named += is_named;
        while (stroke < strokes->count && strokes->at[stroke].label == label.value)
            stroke++;
        if (llabs(label.value) >= INT32_MAX)
            return vf_fail(err, VF_EDATA,
                           "labels are whole numbers of 32 bits; `relabel` numbers them from 1");
        if (!label.has_colour)
            memcpy(label.colour, vf_label_colour((double)label.value), sizeof label.colour);
        label.has_colour = true;
        strokes->labels[strokes->label_count++] = label;
    }
    /* Neither object may be without a segment. */
    if (strokes->label_count == 0)
        strokes->labels[strokes->label_count++] = (vf_label){ 1, "" };
    return VF_OK;
}

vf_status dicom_strokes_make(const dicom_object *object, vf_image *image, bool may_keep_grid,
                             dicom_strokes *strokes, vf_error **err)
{
    const dicom_planes *planes = strokes->planes = object->planes;
    sampling all = { vf_image_shape(image) };
    const vf_grid *grid = &all.shape->grid;
    VF_TRY(vf_image_read(image, &all.voxels, err));
    all.is_exact = has_pixels_as_voxels(planes, grid);
    const bool goes_back = planes->fit == DICOM_RESAMPLED && has_voxels_of(object->scan, grid);
    if (all.is_exact || goes_back)
        VF_TRY(sample(&all, strokes, err));
    if (goes_back) {
        vf_warn(object->warnings,
                "%s: the scan's slices are tilted or uneven, so each of their pixels takes "
                "the nearest label",
                object->path);
    } else if (!all.is_exact || !is_complete(&all, strokes)) {
        if (!may_keep_grid || !planes->placed || planes->fit == DICOM_AS_STORED ||
            MAX(grid->size[0], grid->size[1]) > UINT16_MAX)
            return vf_fail(err, VF_EDATA,
                           "it must lie on the slices of its scan, and the labels %s; put them on "
                           "the scan's grid with `resample labels scan`",
                           all.is_exact ? "reach beyond those" : "have another grid");
        vf_warn(object->warnings,
                "%s keeps the grid of the labels, which some viewers refuse since it is not "
                "the scan's; `resample labels scan` puts them on that",
                object->path);
        strokes->planes = strokes->own = planes_of_grid(grid);
        all.is_exact = true;
        VF_TRY(sample(&all, strokes, err));
    }
    return list_labels(vf_image_label_set(image), strokes, err);
}

void dicom_strokes_clear(dicom_strokes *strokes)
{
    dicom_planes_free(strokes->own);
    g_free(strokes->at);
    g_free(strokes->labels);
}

size_t dicom_strokes_slice_end(const dicom_strokes *strokes, size_t first)
{
    size_t end = first;
    while (end < strokes->count && by_label_and_plane(&strokes->at[first], &strokes->at[end]) == 0)
        end++;
    return end;
}
