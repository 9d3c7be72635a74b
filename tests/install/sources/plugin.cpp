// The macros of descriptors, launches and parts, in C++.
#include <voxflow/kernel.h>
#include <voxflow/plugin.h>

struct settings {
    int with;
};

static const vf_param params[] = {
    { VF_PARAM(CHOICE, settings, with), .choices = VF_WORDS("zero", "one", "two") },
    {},
};

static vf_status plan(vf_plan *plan, const void *)
{
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status fill(vf_job *job, vf_image *out, const void *args)
{
    int64_t count = vf_grid_voxels(&vf_image_shape(out)->grid);
    vf_program *program = vf_job_program(job, 1);
    vf_program_add(program, "kernel void fill(global float *out, long count, float value)"
                            "{ FOR_EACH_SPAN(at, count) out[at] = value; }");
    return VF_LAUNCH(program, "fill", vf_program_spans(program, count),
                     VF_OUT(vf_image_buffer(out)), VF_LONG(count),
                     VF_FLOAT(static_cast<const settings *>(args)->with));
}

static vf_status run(vf_job *job, const void *args)
{
    const vf_cut slabs = { -1 };
    VF_FOR_EACH_CUT(part, job, VF_IMAGES(vf_job_input(job, 0)), slabs) {
        vf_shape shape = *vf_image_shape(vf_job_input(part, 0));
        shape.type = VF_F32;
        vf_image *slab = NULL;
        VF_TRY(vf_job_image(part, &shape, &slab));
        VF_TRY(fill(part, slab, args));
        VF_TRY(vf_job_paste(part, slab, vf_job_output(job, 0)));
    }
    return VF_OK;
}

static const vf_filter filter = {
    VF_FILTER_ABI,
    .name = "fill",
    .summary = "Fill an image",
    .inputs = VF_PORTS({ .name = "in", .kind = VF_IMAGE, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE }),
    .params = params,
    .args_size = sizeof(settings),
    .plan = plan,
    .run = run,
};

VF_PLUGIN(&filter);
