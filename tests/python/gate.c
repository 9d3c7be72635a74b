/* A filter whose kernel runs until the first voxel of its input is no longer 0. */
#include <voxflow/kernel.h>
#include <voxflow/plugin.h>

static const char source[] = "kernel void gate(global const volatile int *in, global int *out) {\n"
                             "    while (!in[0]) {}\n"
                             "    out[0] = in[0];\n"
                             "}\n";

static vf_status plan(vf_plan *plan, const void *args)
{
    (void)args;
    return vf_plan_output_like_input(plan, 0, VF_I32, false);
}

static vf_status run(vf_job *job, const void *args)
{
    (void)args;
    vf_program *program = vf_job_program(job, 1);
    vf_program_add(program, source);
    return VF_LAUNCH(program, "gate", vf_program_spans(program, 1),
                     VF_IN(vf_image_buffer(vf_job_input(job, 0))),
                     VF_OUT(vf_image_buffer(vf_job_output(job, 0))));
}

static const vf_filter gate = {
    VF_FILTER_ABI,
    .name = "gate",
    .summary = "Keep the device busy until the test says otherwise",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "One int32 voxel" }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "The value that opened the gate" }),
    .plan = plan,
    .run = run,
};

VF_PLUGIN(&gate);
