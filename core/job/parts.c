/* How a filter that reads by region goes through its images. */
#include "core/base/text.h"
#include "core/job/need.h"
#include "core/tiling/store.h"
#include "core/tiling/sweep.h"

#include <math.h>
#include <string.h>

struct vf_parts {
    vf_sweep *sweep; /* NULL if the images are one part */
    vf_job job;
};

static void free_parts(struct vf_parts *parts)
{
    vf_job_clear(&parts->job);
    vf_sweep_free(parts->sweep);
    g_free(parts);
}

bool vf_job_is_in_parts(const vf_job *job)
{
    return job->is_in_parts;
}

static vf_status order_parts(vf_job *job, vf_image *const *images, vf_cut cut,
                             vf_sweep_order *order)
{
    const vf_grid *grid = &images[0]->shape.grid;
    int axis = cut.axis < 0 ? vf_slowest_axis(grid) : cut.axis;
    double all = (double)vf_grid_voxels(grid), layer = all / (double)grid->size[axis];
    vf_need need = vf_job_need(job);
    double bytes_per_voxel = (need.outputs + need.scratch) / all, voxels = all;
    for (vf_image *const *image = images; *image; image++) {
        bytes_per_voxel += (double)vf_voxel_bytes(&(*image)->shape);
        if (vf_image_part_voxels(*image))
            voxels = fmin(voxels, (double)vf_image_part_voxels(*image));
    }
    const vf_tiling_setup *setup = vf_tiling_setup_of(job->tiling);
    double least = fmin(layer * (1 + cut.overlap), all) * bytes_per_voxel;
    double limit = fmin(setup->device_bytes, setup->host_bytes);
    if (least > limit)
        return vf_fail(vf_job_error(job), VF_ENOMEM,
                       "its thinnest slab needs %s of memory, but the limit is %s",
                       vf_bytes_text(least).text, vf_bytes_text(limit).text);

    voxels = fmin(voxels, vf_tiling_tile_bytes(job->tiling) / bytes_per_voxel);
    *order = (vf_sweep_order){ .voxels = (int64_t)fmax(voxels, 1), .overlap = cut.overlap };
    if (cut.overlap && !job->overlapping_voxels)
        job->overlapping_voxels = order->voxels;
    if (cut.overlap)
        order->voxels = job->overlapping_voxels;
    memcpy(order->unit, grid->size, sizeof order->unit);
    order->unit[axis] = 1;
    return VF_OK;
}

static vf_job *start_part(vf_job *job, vf_image *const *images, const int64_t start[3])
{
    vf_job *part = &job->parts->job;
    *part = vf_job_child(job, job->plan);
    for (part->input_count = 0; images[part->input_count]; part->input_count++)
        vf_value_set(&part->inputs[part->input_count],
                     (vf_value){ VF_IMAGE, .image = images[part->input_count] });
    memcpy(part->offset, start, sizeof part->offset);
    return part;
}

vf_status vf_job_next_part(vf_job *job, vf_image *const *images, vf_cut cut, vf_job **part)
{
    if (!*part) {
        g_clear_pointer(&job->parts, free_parts);
        job->parts = g_new0(struct vf_parts, 1);
        job->free_parts = free_parts;
        if (!job->is_in_parts) {
            *part = start_part(job, images, (int64_t[3]){ 0 });
            return VF_OK;
        }
        vf_sweep_order order;
        VF_TRY(order_parts(job, images, cut, &order));
        job->parts->sweep = vf_sweep_new(images, &order, job->tiling);
    }
    *part = NULL;
    vf_job_clear(&job->parts->job);
    vf_region region;
    vf_image *const *next = NULL;
    if (job->parts->sweep)
        VF_TRY(vf_sweep_next(job->parts->sweep, &region, &next, vf_job_error(job)));
    if (next)
        *part = start_part(job, next, region.start);
    else
        g_clear_pointer(&job->parts, free_parts);
    return VF_OK;
}

vf_status vf_job_paste(vf_job *part, vf_image *image, vf_image *whole)
{
    return vf_store_paste(whole, part->offset, image, vf_job_error(part));
}
