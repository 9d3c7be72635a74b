#include "io/formats/dicom/series/geometry.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "io/formats/dicom/series/gaps.h"

/* A slice is on the grid if it is within this part of a voxel, and along the normal these mm. */
static const double VOXEL_SLACK = 0.1, NORMAL_SLACK_MM = 0.1;

static vf_grid grid_at(const dicom_slice *first, vec3 origin, double step, const int64_t size[3])
{
    const vec3 *axes = first->axes;
    return (vf_grid){
        .dims = 3,
        .size = { size[0], size[1], size[2] },
        .spacing = { first->spacing[0], first->spacing[1], step },
        .origin = { origin.x, origin.y, origin.z },
        .direction = { axes[0].x, axes[1].x, axes[2].x, axes[0].y, axes[1].y, axes[2].y, axes[0].z,
                       axes[1].z, axes[2].z },
    };
}

static void measure(const dicom_stack *stack, dicom_geometry *geometry)
{
    const dicom_slice *first = dicom_stack_slice(stack, 0, 0);
    double step = first->spacing[2];
    vec3 last = dicom_stack_offset(stack, stack->depth - 1);
    if (stack->placed && last.z > 0)
        step = last.z / (double)(stack->depth - 1);
    *geometry = (dicom_geometry){
        .grid = grid_at(first, first->position, step,
                        (int64_t[]){ first->columns, first->rows, (int64_t)stack->depth }),
        .tilt_degrees = atan2(hypot(last.x, last.y), last.z) * 180 / G_PI,
    };
    for (size_t i = 1; i < stack->depth && stack->placed; i++) {
        vec3 offset = dicom_stack_offset(stack, i);
        geometry->uneven |=
            fabs(offset.z - step * (double)i) > MIN(VOXEL_SLACK * step, NORMAL_SLACK_MM);
        geometry->tilted |= fabs(offset.x) > VOXEL_SLACK * first->spacing[0] ||
                            fabs(offset.y) > VOXEL_SLACK * first->spacing[1];
    }
}

/* The finest step that occurs twice. A lone thin one is only the seam between two parts. */
static double target_step(const dicom_steps *steps)
{
    for (size_t i = 0; i + 1 < steps->count; i++)
        if (dicom_steps_equal(steps->sorted[i], steps->sorted[i + 1]))
            return MIN(steps->sorted[i], dicom_steps_median(steps));
    return dicom_steps_median(steps);
}

/* It has the pixels of the first slice, and as many more around them as the others reach. */
static vf_grid covering_grid(const dicom_stack *stack, double wanted_step, bool tilted)
{
    const dicom_slice *first = dicom_stack_slice(stack, 0, 0);
    double low[2] = { 0, 0 }, high[2] = { 0, 0 };
    for (size_t i = 1; i < stack->depth && tilted; i++) {
        vec3 offset = dicom_stack_offset(stack, i);
        double pixels[2] = { offset.x / first->spacing[0], offset.y / first->spacing[1] };
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = MIN(low[axis], floor(pixels[axis] + VOXEL_SLACK));
            high[axis] = MAX(high[axis], ceil(pixels[axis] - VOXEL_SLACK));
        }
    }
    vec3 origin = vec3_move(first->position, first->axes[0], low[0] * first->spacing[0]);
    origin = vec3_move(origin, first->axes[1], low[1] * first->spacing[1]);
    double length = dicom_stack_offset(stack, stack->depth - 1).z;
    double intervals = rint(length / wanted_step);
    const double wanted[3] = { first->columns + high[0] - low[0], first->rows + high[1] - low[1],
                               intervals + 1 };
    int64_t size[3]; /* one past the limit is refused when the shape is validated */
    for (int axis = 0; axis < 3; axis++)
        size[axis] = (int64_t)fmin(wanted[axis], VF_MAX_AXIS_SIZE + 1.0);
    return grid_at(first, origin, length / intervals, size);
}

static char *describe_faults(const dicom_geometry *geometry, const dicom_steps *steps)
{
    g_autofree char *tilt = vf_format("tilted by %.3g degrees", geometry->tilt_degrees);
    g_autofree char *uneven = vf_format("unevenly spaced (steps of %.4g to %.4g mm)",
                                        steps->sorted[0], steps->sorted[steps->count - 1]);
    if (geometry->tilted && geometry->uneven)
        return g_strconcat(tilt, " and ", uneven, NULL);
    return g_strdup(geometry->tilted ? tilt : uneven);
}

vf_status dicom_geometry_choose(const vf_read_request *request, const dicom_stack *stack,
                                dicom_geometry *geometry, vf_error **err)
{
    measure(stack, geometry);
    if (!geometry->uneven && !geometry->tilted)
        return VF_OK;

    g_auto(dicom_steps) steps = dicom_steps_list(stack);
    g_autofree char *faults = describe_faults(geometry, &steps);
    if (request->regrid == VF_REGRID_NEVER) {
        vf_warn(request->warnings,
                "%s: the slices are %s and were kept as stored, so the grid does not give their "
                "true places",
                request->path, faults);
        return VF_OK;
    }
    if (request->regrid == VF_REGRID_AUTO)
        VF_TRY(dicom_check_steps(request, stack, &steps, err));

    double step = geometry->uneven ? target_step(&steps) : geometry->grid.spacing[2];
    vf_grid grid = covering_grid(stack, step, geometry->tilted);
    double growth = 1;
    for (int axis = 0; axis < 3; axis++)
        growth *= (double)grid.size[axis] / (double)geometry->grid.size[axis];
    if (growth > VF_MOST_DICOM_REGRID_GROWTH)
        return vf_fail(err, VF_EDATA,
                       "%s: the slices are %s, and a grid for them is past the limit of %d times "
                       "their voxels; regrid=never gives them as stored",
                       request->path, faults, VF_MOST_DICOM_REGRID_GROWTH);
    geometry->grid = grid;
    geometry->resampled = true;
    vf_warn(request->warnings,
            "%s: the slices are %s, so they are resampled onto a regular grid with a step of %.4g "
            "mm; regrid=never keeps them as stored",
            request->path, faults, geometry->grid.spacing[2]);
    return VF_OK;
}
