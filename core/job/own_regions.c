#include "core/job/own_regions.h"

#include "core/base/text.h"
#include "core/data/image.h"
#include "core/job/job.h"
#include "core/tiling/tiling.h"

#include <string.h>

void vf_plan_own_regions(vf_plan *plan)
{
    plan->has_own_regions = true;
    if (!vf_plan_input(plan, 0))
        plan->inputs[0] = (vf_shape){ plan->outputs[0].grid, VF_U8, 1 };
}

bool vf_job_is_tiled(const vf_job *job)
{
    return job->tiling != NULL;
}

vf_status vf_job_region(vf_job *job, vf_image *image, const vf_region *region, vf_image **out)
{
    double bytes = (double)vf_region_voxels(region) * (double)vf_voxel_bytes(&image->shape);
    double limit = job->tiling ? vf_tiling_setup_of(job->tiling)->device_bytes / 2 : bytes;
    if (bytes > limit)
        return vf_fail(vf_job_error(job), VF_ENOMEM,
                       "it reads a box of %s, but may use only %s of device memory for that",
                       vf_bytes_text(bytes).text, vf_bytes_text(limit).text);
    VF_TRY(vf_image_region(image, region, out, vf_job_error(job)));
    vf_job_own_image(job, *out);
    return VF_OK;
}

vf_status vf_job_cut_input(vf_job *job, const vf_region *region)
{
    vf_image *part = NULL;
    VF_TRY(vf_job_region(job, vf_job_input(job, 0), region, &part));
    vf_value_set(&job->inputs[0], (vf_value){ VF_IMAGE, .image = part });
    job->plan->inputs[0] = part->shape;
    memcpy(job->offset, region->start, sizeof job->offset);
    return VF_OK;
}
