/* Filters that rely on what plugins are promised of a GPU's work-groups. */
#include <voxflow/kernel.h>
#include <voxflow/plugin.h>

enum { REACH = 7, GROUP = 256, WORKERS = 5 };

static vf_status plan(vf_plan *plan, const void *args)
{
    (void)args;
    vf_plan_halo(plan, (const int64_t[]){ REACH, REACH, REACH });
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

/* The image holds whole groups of voxels. */
static vf_status launch(vf_job *job, const char *source)
{
    vf_image *out = vf_job_output(job, 0);
    vf_program *program = vf_job_program(job, 1);
    vf_program_add(program, source);
    return VF_LAUNCH(program, "k", vf_program_workers(program, WORKERS),
                     VF_OUT(vf_image_buffer(out)),
                     VF_INT(vf_grid_voxels(&vf_image_shape(out)->grid) / GROUP));
}

static vf_status run_places(vf_job *job, const void *args)
{
    (void)args;
    return launch(job, "/* This needs no barrier. */\n"
                       "kernel void k(global float *out, int tiles) {\n"
                       "    FOR_EACH_TILE(tile, tiles, 0)\n"
                       "        out[tile * 256 + get_local_id(0)] = get_global_id(0) +\n"
                       "            get_group_id(0) * 10000 + get_global_size(0) +\n"
                       "            get_local_size(0) + get_num_groups(0) + get_global_id(1);\n"
                       "}\n");
}

static vf_status run_mirror(vf_job *job, const void *args)
{
    (void)args;
    return launch(job,
                  "kernel void k(global float *out, int tiles) {\n"
                  "    local float shared[256];\n"
                  "    shared[get_local_id(0)] = get_local_id(0);\n"
                  "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                  "    FOR_EACH_TILE(tile, tiles, 0)\n"
                  "        out[tile * 256 + get_local_id(0)] = shared[255 - get_local_id(0)];\n"
                  "}\n");
}

static vf_status run_corners(vf_job *job, const void *args)
{
    (void)args;
    return vf_job_stencil(job,
                          "INLINE VEC(float) stencil(window w, global const float *numbers) {\n"
                          "    return AT(w, 7, 7, 7) - AT(w, -7, -7, -7);\n"
                          "}\n",
                          vf_job_input(job, 0), vf_job_output(job, 0),
                          (const int64_t[]){ REACH, REACH, REACH }, NULL, 0);
}

#define FILTER(its_name, its_summary)                                                              \
    static const vf_filter its_name = { VF_FILTER_ABI,                                             \
                                        .name = #its_name,                                         \
                                        .summary = (its_summary),                                  \
                                        .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" }),       \
                                        .outputs = VF_PORTS({ "out", VF_IMAGE, "The result" }),    \
                                        .plan = plan,                                              \
                                        .run = run_##its_name }

FILTER(places, "Where each work-item finds itself");
FILTER(mirror, "The number of the item at the other end of the group");
FILTER(corners, "The difference between two corners of a box");

VF_PLUGIN(&places, &mirror, &corners);
