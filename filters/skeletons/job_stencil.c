/* The simplest use of the neighbourhood skeleton: one result, computed in float32. */
#include "filters/skeletons/common.h"
#include "job_stencil.cl.h"

#include <voxflow/neighbourhood.h>

enum { GUESSED_STEPS_PER_READ = 4 };

vf_status vf_job_stencil(vf_job *job, const char *source, vf_image *in, vf_image *out,
                         const int64_t radius[3], const double *numbers, size_t count)
{
    if (in && out && vf_image_shape(in)->components != vf_image_shape(out)->components)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "a stencil needs two images with the same components");
    vf_neighbourhood *n =
        VF_NEIGHBOURHOOD(.in = in, .out = out, .radius = { radius[0], radius[1], radius[2] },
                         .staged = VF_F32,
                         .params = count ? vf_job_numbers(job, VF_F32, numbers, count) : NULL);
    vf_program *program = NULL;
    VF_TRY(vf_neighbourhood_program(job, n, &program));
    n->steps = GUESSED_STEPS_PER_READ * fmin(vf_box_voxels(radius), VF_LARGEST_BOX);
    vf_program_add(program, job_stencil_cl);
    vf_program_add(program, "#line 1 \"stencil\"\n");
    vf_program_add(program, source);
    return vf_neighbourhood_run(job, program, n);
}
