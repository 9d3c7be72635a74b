#include "io/formats/dicom/series/tracking.h"

#include "io/formats/dicom/series/positions.h"

/* A head in its coil moves no further than this: in mm, and as the cosine of 10 degrees. */
static const double MOST_SHIFT = 20, LEAST_COSINE = 0.985;

/* Volumes that are nearer than this, in mm, lie in one place. */
static const double LEAST_SHIFT = 0.01;

static const dicom_slice *slice_of(const dicom_instance *volume, guint index)
{
    return &g_array_index(volume->slices, dicom_slice, index);
}

static vec3 centre_of(const dicom_slice *slice)
{
    const vec3 at =
        vec3_move(slice->position, slice->axes[0], slice->spacing[0] * slice->columns / 2);
    return vec3_move(at, slice->axes[1], slice->spacing[1] * slice->rows / 2);
}

static vec3 turned(vec3 vector, const dicom_slice *from, const dicom_slice *to)
{
    vec3 result = { 0 };
    for (int axis = 0; axis < 3; axis++)
        result = vec3_move(result, to->axes[axis], vec3_dot(vector, from->axes[axis]));
    return result;
}

/* Whether the file is one echo-planar volume, and the same slab as `first` but for a small move. */
static bool follows(const dicom_instance *volume, const dicom_instance *first)
{
    const guint depth = volume->slices->len;
    if (!volume->pace.is_echo_planar || depth < 2 || depth != first->slices->len ||
        isnan(slice_of(volume, 0)->acquisition.number) ||
        fabs(volume->label.number - first->label.number) > 0)
        return false;
    for (guint i = 0; i < depth; i++) {
        const dicom_slice *slice = slice_of(volume, i), *model = slice_of(first, i);
        const vec3 offset = vec3_minus(slice->position, slice_of(volume, 0)->position);
        const vec3 wanted = vec3_minus(model->position, slice_of(first, 0)->position);
        dicom_slice level = *slice;
        for (int axis = 0; axis < 3; axis++) {
            if (vec3_dot(slice->axes[axis], model->axes[axis]) < LEAST_COSINE)
                return false;
            level.axes[axis] = model->axes[axis];
        }
        if (!slice->placed || dicom_grid_difference(&level, model) ||
            vec3_length(vec3_minus(centre_of(slice), centre_of(model))) > MOST_SHIFT ||
            vec3_length(vec3_minus(turned(offset, slice, model), wanted)) > model->spacing[0] / 10)
            return false;
    }
    return true;
}

static bool lie_apart(const dicom_instance *a, const dicom_instance *b)
{
    const dicom_slice *left = slice_of(a, 0), *right = slice_of(b, 0);
    return left->acquisition.number != right->acquisition.number &&
           (vec3_length(vec3_minus(left->position, right->position)) > LEAST_SHIFT ||
            vec3_length(vec3_minus(centre_of(left), centre_of(right))) > LEAST_SHIFT);
}

/* Two places may be two slabs that were planned so. A head that is tracked visits more. */
static bool is_tracked(const GPtrArray *instances, const dicom_instance *first)
{
    const dicom_instance *second = NULL;
    bool has_third = false;
    for (guint i = 0; i < instances->len; i++) {
        const dicom_instance *volume = instances->pdata[i];
        if (!follows(volume, first))
            return false;
        if (!lie_apart(volume, first))
            continue;
        has_third |= second && lie_apart(volume, second);
        second = second ? second : volume;
    }
    return has_third;
}

static void put_in_place_of(const dicom_slice *model, dicom_slice *slice)
{
    double *gradient = slice->acquisition.gradient;
    const vec3 along = turned((vec3){ gradient[0], gradient[1], gradient[2] }, slice, model);
    gradient[0] = along.x;
    gradient[1] = along.y;
    gradient[2] = along.z;
    slice->position = model->position;
    for (int axis = 0; axis < 3; axis++)
        slice->axes[axis] = model->axes[axis];
}

bool dicom_undo_tracking(const GPtrArray *instances)
{
    const dicom_instance *first = instances->pdata[0];
    for (guint i = 1; i < instances->len; i++)
        if (slice_of(instances->pdata[i], 0)->acquisition.number <
            slice_of(first, 0)->acquisition.number)
            first = instances->pdata[i];
    if (!is_tracked(instances, first))
        return false;
    for (guint i = 0; i < instances->len; i++) {
        const dicom_instance *volume = instances->pdata[i];
        for (guint k = 0; k < volume->slices->len && volume != first; k++)
            put_in_place_of(slice_of(first, k), &g_array_index(volume->slices, dicom_slice, k));
    }
    return true;
}
