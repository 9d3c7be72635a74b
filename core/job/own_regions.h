/* Tiles of a filter that learns from data, such as a displacement field, where it must read. */
#ifndef VF_CORE_OWN_REGIONS_H
#define VF_CORE_OWN_REGIONS_H

#include <voxflow/filter.h>

/*
 * After vf_plan_mapped_halo, which then only estimates the memory of a tile: each tile gets the
 * whole inputs, which may be lazy. If the first input is no image, the output's grid stands for it.
 */
void vf_plan_own_regions(vf_plan *plan);

/* Whether the job is a tile, or the inspection that comes before tiles. */
bool vf_job_is_tiled(const vf_job *job);

/*
 * As vf_image_region, but the job owns *out. If the part would crowd the device it fails with
 * VF_ENOMEM, and a tile that returns that is halved.
 */
vf_status vf_job_region(vf_job *job, vf_image *image, const vf_region *region, vf_image **out);

/* Puts such a part in the place of the first input. vf_job_offset then tells where it starts. */
vf_status vf_job_cut_input(vf_job *job, const vf_region *region);

#endif
