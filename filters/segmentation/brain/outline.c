/* The centre, the shading and the outline each depend on the others, so they are found in turns. */
#include "filters/segmentation/brain/outline.h"

#include "filters/segmentation/brain/outline_costs.h"
#include "filters/segmentation/brain/shading.h"
#include "filters/segmentation/brain/smoothest_cut.h"

#include <string.h>
#include <voxflow/call.h>

enum { TURNS = 4 };
static const float first_radius_mm = 56, least_scalp_mm = 6;
static const float fluid_mm = 2.5F, stripped_fluid_mm = 1;

static void sample_ray(const vf_coarse_scan *scan, vf_brain_search *search, int ray)
{
    double start[3];
    float stride[3], steps = VF_RAY_STEPS;
    vf_affine_apply(&scan->to_index, search->centre, start);
    for (int axis = 0; axis < 3; axis++) {
        const double *row = scan->to_index.m[axis];
        const float *towards = search->rays.direction[ray];
        stride[axis] = VF_RAY_STEP_MM *
                       (float)(row[0] * towards[0] + row[1] * towards[1] + row[2] * towards[2]);
        double room = stride[axis] > 0 ? scan->voxels->size[axis] - 1 - start[axis] : start[axis];
        if (stride[axis] != 0)
            steps = fminf(steps, (float)(room + 0.5) / fabsf(stride[axis]) + 1);
    }
    search->seen[ray] = (int)MAX(steps, 1);
    float *values = search->values[ray];
    for (int step = 0; step < VF_RAY_STEPS; step++) {
        float index[3];
        for (int axis = 0; axis < 3; axis++)
            index[axis] = (float)start[axis] + (float)step * stride[axis];
        values[step] =
            step < search->seen[ray] ? vf_volume_sample(scan->voxels, index) : values[step - 1];
    }
}

/* Where grey and white matter look alike, as in a spin echo, a smaller difference is no brain. */
static void stretch_contrast(vf_brain_search *search)
{
    static const float usual_spread = 0.145F, most_gain = 2.5F;
    float gain = usual_spread / CLAMP(search->spread, usual_spread / most_gain, usual_spread);
    for (int ray = 0; ray < VF_RAYS; ray++) {
        for (int step = 0; step < VF_RAY_STEPS; step++) {
            float value = 1 + (search->values[ray][step] - 1) * gain;
            search->values[ray][step] = MAX(value, 0);
        }
    }
}

static void find_skin(vf_brain_search *search)
{
    for (int ray = 0; ray < VF_RAYS; ray++) {
        int air = search->seen[ray];
        while (air > 0 && search->values[ray][air - 1] < 0.4F)
            air--;
        search->skin[ray] = air < search->seen[ray] ? (float)air * VF_RAY_STEP_MM : INFINITY;
    }
}

static bool lies_under_scalp(const vf_brain_search *search)
{
    int covered = 0, bare = 0;
    for (int ray = 0; ray < VF_RAYS; ray++) {
        float cover_mm = search->skin[ray] - search->radii[ray];
        bare += cover_mm < least_scalp_mm;
        covered += cover_mm >= least_scalp_mm && isfinite(cover_mm);
    }
    return covered >= bare;
}

/* Moves the centre to the centroid of what is seen within the outline, which keeps its place. */
static void centre_on_outline(vf_brain_search *search)
{
    double volume = 0, moment[3] = { 0 };
    for (int ray = 0; ray < VF_RAYS; ray++) {
        double radius = (float)vf_steps_within(search, ray, 0) * VF_RAY_STEP_MM;
        double cone = search->rays.solid_angle[ray] * radius * radius * radius / 3;
        volume += cone;
        for (int axis = 0; axis < 3; axis++)
            moment[axis] += cone * 0.75 * radius * search->rays.direction[ray][axis];
    }
    for (int axis = 0; axis < 3; axis++) {
        double shift = moment[axis] / volume;
        search->centre[axis] += shift;
        for (int ray = 0; ray < VF_RAYS; ray++)
            search->radii[ray] -= (float)shift * search->rays.direction[ray][axis];
    }
}

/* Or bone, between the outline and that radius. */
static bool holds_air(const vf_brain_search *search, int ray, float radius_mm)
{
    int first = vf_steps_within(search, ray, 0), dark = 0;
    int end = MIN((int)(radius_mm / VF_RAY_STEP_MM), search->seen[ray]);
    for (int step = first; step < end; step++)
        dark += search->values[ray][step] < 0.4F;
    return 4 * dark > end - first;
}

/* The skull's base has deep pits, but one just under the scalp is a lesion that stopped the rays.
 */
static void bridge_lesions(vf_brain_search *search)
{
    enum { REACH = 8, LEAST_DEPTH_MM = 10, THICKEST_VAULT_MM = 22 };
    float closed[VF_RAYS];
    for (int ray = 0; ray < VF_RAYS; ray++)
        closed[ray] = fminf(search->radii[ray], (float)search->seen[ray] * VF_RAY_STEP_MM);
    vf_rays_close(&search->rays, closed, REACH);
    for (int ray = 0; ray < VF_RAYS; ray++) {
        float cover_mm = search->skin[ray] - closed[ray];
        if (closed[ray] > search->radii[ray] + LEAST_DEPTH_MM && cover_mm >= least_scalp_mm &&
            cover_mm < THICKEST_VAULT_MM && !holds_air(search, ray, closed[ray]))
            search->radii[ray] = closed[ray];
    }
}

vf_status vf_find_outline(vf_job *job, const vf_coarse_scan *scan, const double start[3],
                          vf_brain_search *search)
{
    memcpy(search->centre, start, sizeof search->centre);
    search->has_scalp = false;
    for (int ray = 0; ray < VF_RAYS; ray++)
        search->radii[ray] = first_radius_mm;
    for (int turn = 0; turn < TURNS; turn++) {
        VF_TRY(vf_job_progress(job, (double)turn / TURNS));
        if (turn > 0)
            centre_on_outline(search);
        for (int ray = 0; ray < VF_RAYS; ray++)
            sample_ray(scan, search, ray);
        VF_TRY(vf_remove_shading(search, vf_job_error(job)));
        find_skin(search);
        stretch_contrast(search);
        vf_outline_costs(search);
        VF_TRY(vf_smoothest_cut(&search->rays, search->costs[0], search->stiffness, search->radii,
                                vf_job_error(job)));
        search->has_scalp = lies_under_scalp(search);
    }
    bridge_lesions(search);
    return VF_OK;
}

/* Raises what lies below its surroundings, and leaves the rest. */
static void fill_dents(vf_brain_search *search)
{
    for (int round = 0; round < 4; round++) {
        float smooth[VF_RAYS];
        memcpy(smooth, search->radii, sizeof smooth);
        vf_rays_smooth(&search->rays, smooth, 2);
        for (int ray = 0; ray < VF_RAYS; ray++)
            search->radii[ray] = MAX(search->radii[ray], smooth[ray]);
    }
}

void vf_take_in_fluid(vf_brain_search *search)
{
    enum { STEPS = 3 };
    float margins[VF_RAYS] = { 0 }, most_mm = search->has_scalp ? fluid_mm : stripped_fluid_mm;
    for (int ray = 0; ray < VF_RAYS; ray++) {
        int first = vf_steps_within(search, ray, 0) + 1;
        for (int step = first; step < MIN(first + STEPS, search->seen[ray]); step++)
            margins[ray] += most_mm / STEPS
        *vf_ramp(search->values[ray][step], 0.9F, 0.5F);
    }
    vf_rays_smooth(&search->rays, margins, 4);
    vf_rays_smooth(&search->rays, search->radii, 2);
    fill_dents(search);
    for (int ray = 0; ray < VF_RAYS; ray++)
        search->radii[ray] += margins[ray];
}
