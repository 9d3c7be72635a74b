#include "filters/transforms/shifts.h"

#include "core/private/callee.h"
#include "helpers.cl.h"
#include "shifts.cl.h"
#include "vectors.cl.h"

vf_region vf_output_box(vf_job *job)
{
    vf_region box = vf_region_whole(vf_image_shape(vf_job_output(job, 0)));
    for (int axis = 0; axis < 3; axis++)
        box.start[axis] = vf_job_output_offset(job)[axis];
    return box;
}

vf_shifts vf_shifts_then(const vf_shifts *shifts, const vf_affine *affine)
{
    vf_shifts result = *shifts;
    result.map = vf_affine_then(&shifts->map, affine);
    result.per_vector = vf_affine_then(&shifts->per_vector, affine);
    return result;
}

vf_status vf_make_floats(vf_job *job, vf_image **image)
{
    if (!*image || vf_image_shape(*image)->type == VF_F32)
        return VF_OK;
    return vf_job_call_once(job, VF_BUILTIN(cast), VF_IMAGES(*image),
                            VF_SETTINGS({ "type", "float32" }), image);
}

vf_program *vf_vectors_program(vf_job *job, const char *source)
{
    vf_program *program = vf_job_program(job, 1);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, vectors_cl);
    vf_program_add(program, source);
    return program;
}

vf_status vf_shifts_program(vf_job *job, vf_shifts *shifts, vf_program **out)
{
    VF_TRY(vf_make_floats(job, &shifts->vectors));
    *out = vf_vectors_program(job, shifts_cl);
    vf_program_define(*out, "COMPONENTS",
                      shifts->vectors ? vf_image_shape(shifts->vectors)->components : 0);
    return VF_OK;
}

const int64_t *vf_shifts_tile(const vf_job *job)
{
    static const int64_t on_gpu[3] = { 32, 8, 4 }, on_cpu[3] = { 512, 16, 8 };
    return vf_job_is_gpu(job) ? on_gpu : on_cpu;
}

vf_range vf_shifts_workers(const vf_job *job, const vf_program *program, const int64_t size[3])
{
    return vf_program_workers(program, vf_tile_count(size, vf_shifts_tile(job)));
}

static void bounds_of_corners(const vf_shifts *shifts, int64_t low[3], int64_t high[3])
{
    const vf_region *box = &shifts->box;
    for (int row = 0; row < 3; row++) {
        const double *m = shifts->map.m[row];
        double least = m[3], most = m[3];
        for (int axis = 0; axis < 3; axis++) {
            double first = m[axis] * (double)box->start[axis];
            double last = first + m[axis] * (double)(box->size[axis] - 1);
            least += fmin(first, last);
            most += fmax(first, last);
        }
        low[row] = (int64_t)floor(CLAMP(least, INT32_MIN, INT32_MAX));
        high[row] = (int64_t)floor(CLAMP(most, INT32_MIN, INT32_MAX));
    }
}

vf_status vf_shifts_bounds(vf_job *job, vf_shifts *shifts, int64_t low[3], int64_t high[3])
{
    if (!shifts->vectors) {
        bounds_of_corners(shifts, low, high);
        return VF_OK;
    }
    static const int32_t none[] = { 1 << 29, 1 << 29, 1 << 29, -(1 << 29), -(1 << 29), -(1 << 29) };
    vf_buffer *bounds = vf_job_copy(job, none, sizeof none);
    vf_program *program = NULL;
    const int32_t *found = NULL;
    VF_TRY(vf_shifts_program(job, shifts, &program));
    /* Each work-item ends with atomics on the same six numbers, so there are few of them. */
    int64_t workers = MIN(vf_tile_count(shifts->box.size, vf_shifts_tile(job)), 256);
    VF_TRY(VF_LAUNCH(
        program, "find_bounds", vf_program_workers(program, workers), VF_IMAGE_IN(shifts->vectors),
        VF_INT3(shifts->box.start), VF_INT3(shifts->box.size), VF_INT3(vf_shifts_tile(job)),
        VF_COLUMNS(shifts->map), VF_COLUMNS(shifts->per_vector), VF_INOUT(bounds), VF_TICKET(job)));
    VF_TRY(vf_job_read(job, bounds, (const void **)&found));
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = found[axis];
        high[axis] = found[3 + axis];
    }
    return VF_OK;
}

vf_region vf_region_around(const int64_t low[3], const int64_t high[3], int64_t margin,
                           int64_t least, const int64_t size[3])
{
    vf_region region;
    for (int axis = 0; axis < 3; axis++) {
        int64_t fewest = MIN(least, size[axis]);
        int64_t first = CLAMP(low[axis] - margin, 0, size[axis] - fewest);
        int64_t last = CLAMP(high[axis] + margin, first + fewest - 1, size[axis] - 1);
        region.start[axis] = first;
        region.size[axis] = last - first + 1;
    }
    return region;
}
