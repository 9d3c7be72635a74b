#ifndef VF_FILTERS_LANES_H
#define VF_FILTERS_LANES_H

#include "core/private/builtin.h"

#include "cpu_hints.cl.h"
#include "lanes.cl.h"

/* A program with cpu_hints.cl and lanes.cl in it. */
static inline vf_program *vf_lanes_program(vf_job *job, int lanes)
{
    vf_program *program = vf_job_own_program(job, lanes);
    vf_program_add(program, cpu_hints_cl);
    vf_program_add(program, lanes_cl);
    return program;
}

#endif
