/* The floating type that a kernel computes in, on devices with and without float64. */
#ifndef VF_FILTERS_REAL_TYPE_H
#define VF_FILTERS_REAL_TYPE_H

#include "filters/skeletons/reduction.h"

/*
 * What vf_real_type_for gives for the image's type. But a device without float64 takes float32 for
 * wide integers if that holds all their values, as it does a CT's, and refuses them otherwise. Only
 * such a device looks at the voxels.
 */
static inline vf_status vf_job_real_type(vf_job *job, vf_image *image, vf_type *real)
{
    const vf_device_info *device = vf_job_device_info(job);
    vf_type type = vf_image_shape(image)->type;
    *real = vf_real_type_for(type);
    if (device->fp64 || *real == VF_F32 || type == VF_F64)
        return VF_OK;
    double least = 0, greatest = 0;
    VF_TRY(vf_value_range(job, image, &least, &greatest));
    *real = VF_F32;
    if (fmax(-least, greatest) < 0x1p24)
        return VF_OK;
    return vf_fail(vf_job_error(job), VF_EDEVICE,
                   "integers from 2^24 up need float64, which %s lacks; add device=fp64 to this "
                   "node",
                   device->name);
}

#endif
