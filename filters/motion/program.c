#include "filters/motion/program.h"

#include "cpu_hints.cl.h"
#include "motion_descent.cl.h"
#include "motion_points.cl.h"
#include "motion_similarity.cl.h"
#include "motion_spline.cl.h"
#include "motion_thinning.cl.h"

vf_program *vf_motion_program(vf_job *job)
{
    vf_program *program = vf_job_own_program(job, vf_job_is_gpu(job) ? 1 : 8);
    vf_program_define(program, "POINT_PLACE", VF_POINT_PLACE);
    vf_program_define(program, "POINT_GRADIENT", VF_POINT_GRADIENT);
    vf_program_define(program, "POINT_VALUE", VF_POINT_VALUE);
    vf_program_define(program, "POINT_WEIGHT", VF_POINT_WEIGHT);
    vf_program_add(program, cpu_hints_cl);
    vf_program_add(program, motion_spline_cl);
    vf_program_add(program, motion_points_cl);
    vf_program_add(program, motion_descent_cl);
    vf_program_add(program, motion_similarity_cl);
    vf_program_add(program, motion_thinning_cl);
    return program;
}
