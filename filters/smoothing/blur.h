/* The Gaussian blur, for the filters that begin with one. */
#ifndef VF_FILTERS_BLUR_H
#define VF_FILTERS_BLUR_H

#include <voxflow/filter.h>

/* Both in voxels. */
typedef struct vf_blur {
    double sigma[3];
    int64_t radius[3];
} vf_blur;

/* For a filter's `sigma` key. Warns if the blur reaches no other voxel. */
vf_status vf_plan_blur(vf_plan *plan, const vf_lengths *sigma, vf_blur *blur);

/* `out` is float32. */
vf_status vf_blur_into(vf_job *job, const vf_blur *blur, vf_image *in, vf_image *out);

/* A float32 image of the job with the grid and components of `like`. */
vf_status vf_job_float_image(vf_job *job, const vf_image *like, vf_image **out);

/* The first input, blurred; that input itself if the blur has no effect. The job owns *out. */
vf_status vf_blurred_input(vf_job *job, const vf_blur *blur, vf_image **out);

#endif
