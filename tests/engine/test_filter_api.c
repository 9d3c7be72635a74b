/* What descriptors promise, and what a filter sees of the engine. */
#include "core/job/execute.h"
#include "core/job/job.h"
#include "core/job/recipe.h"
#include "core/registry/descriptor.h"
#include "core/registry/validate.h"
#include "core/tiling/tiling.h"
#include "support.h"

#include <math.h>

Test(descriptors, keep_the_rules_for_plugins)
{
    for (const vf_filter *const *at = vf_filters(); *at; at++) {
        const vf_filter *filter = *at;
        VF_AUTO(vf_error) error = NULL;
        if (vf_descriptor_validate(filter, &error) != VF_OK)
            cr_expect_fail("%s: %s", filter->name, vf_error_message(error));
        for (const vf_param *param = filter->params; param && param->name; param++)
            cr_expect(param->help, "%s %s", filter->name, param->name);
    }
}

static vf_status plan_rows(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_plan_halo(plan, (int64_t[]){ 0, 0, 1 });
    return vf_plan_output_like_input(plan, 0, VF_F32, false);
}

static vf_status write_slice_numbers(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_image *out = vf_job_output(job, 0);
    vf_program *program = vf_job_program(job, 1);
    vf_program_add(program, "kernel void number(global float *out, int first) {"
                            "    out[get_global_id(0)] = first + get_global_id(0); }");
    vf_range range = { { vf_image_shape(out)->grid.size[2] } };
    return VF_LAUNCH(program, "number", range, VF_OUT(vf_image_buffer(out)),
                     VF_INT(vf_job_offset(job)[2]));
}

static vf_status launch_missing_kernel(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_program *program = vf_job_program(job, 1);
    vf_program_add(program, "kernel void present(int a) {}");
    return VF_LAUNCH(program, "absent", (vf_range){ 0 }, VF_INT(1));
}

static vf_status execute(vf_status (*run)(vf_job *, const void *), double budget, vf_image **out,
                         vf_error **err)
{
    const vf_filter filter = { VF_FILTER_ABI,
                               .inputs = VF_PORTS({ "in", VF_IMAGE }),
                               .outputs = VF_PORTS({ "out", VF_IMAGE }),
                               .plan = plan_rows,
                               .run = run,
                               .name = "rows" };
    vf_image *in = noise_image(1, 1, 50);
    vf_plan plan = { &filter, 1, { VF_IMAGE }, { *vf_image_shape(in) }, .err = err };
    double compile_ms = 0;
    g_auto(vf_job) job = { &plan, .site = vf_site_on(test_device()), .compile_ms = &compile_ms,
                           .input_count = 1, .inputs = { { VF_IMAGE, .image = in } } };
    VF_TRY(vf_plan_make(&plan, NULL));
    job.tiling = vf_tiling_new(
        &(vf_tiling_setup){ .device_bytes = budget, .host_bytes = INFINITY, .nodes = 1 });
    vf_status status = budget ? vf_job_defer(&job) : vf_job_execute(&job);
    vf_tiling_leave(job.tiling);
    VF_TRY(status);
    *out = vf_image_ref(vf_job_output(&job, 0));
    const void *voxels = NULL;
    return vf_image_read(*out, &voxels, err);
}

Test(filter_api, a_region_knows_its_offset)
{
    VF_AUTO(vf_image) out = NULL;
    ASSERT_OK(execute(write_slice_numbers, 80, &out, &error));
    for (int z = 0; z < 50; z++)
        cr_assert_eq(((const float *)voxels_of(out))[z], z);
}

Test(filter_api, a_failed_launch_names_the_kernel_the_call_and_the_cause)
{
    vf_image *out = NULL;
    ASSERT_FAILS(execute(launch_missing_kernel, 0, &out, &error), VF_EDEVICE,
                 "kernel absent: clCreateKernel failed: the program has no such kernel");
}

static vf_status give_one_slice(vf_job *job, const void *args G_GNUC_UNUSED)
{
    VF_AUTO(vf_image) slice = noise_image(1, 1, 1);
    vf_job_set_output(job, 0, slice);
    return VF_OK;
}

Test(filter_api, a_tile_must_have_its_planned_size)
{
    VF_AUTO(vf_image) out = NULL;
    ASSERT_FAILS(execute(give_one_slice, 80, &out, &error), VF_EUSAGE, "size or type");
}

static vf_status write_nothing(vf_job *job, const void *args G_GNUC_UNUSED)
{
    const void *voxels = NULL;
    return vf_image_read(vf_job_output(job, 0), &voxels, vf_job_error(job));
}

static vf_status give_null(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_job_set_output(job, 0, vf_job_input(job, -1));
    return VF_OK;
}

static vf_status give_undeclared(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_job_set_output(job, 99, vf_job_input(job, 0));
    return VF_OK;
}

static vf_status use_missing_cell(vf_job *job, const void *args)
{
    VF_AUTO(vf_table) table = vf_table_new(VF_WORDS("only"));
    vf_table_set_text(table, vf_table_add_row(table, NULL), 1, "stray");
    cr_expect(isnan(vf_table_number(table, 1 << 30, 0)) && !vf_table_text(table, 0, 1));
    return write_slice_numbers(job, args);
}

Test(filter_api, mistakes_in_a_run_are_errors)
{
    vf_image *out = NULL;
    ASSERT_FAILS(execute(write_nothing, 0, &out, &error), VF_EUSAGE,
                 "never wrote its output 'out'");
    ASSERT_FAILS(execute(give_null, 0, &out, &error), VF_EUSAGE, "gave NULL as an output");
    ASSERT_FAILS(execute(give_undeclared, 0, &out, &error), VF_EUSAGE, "does not declare");
    ASSERT_FAILS(execute(use_missing_cell, 0, &out, &error), VF_EUSAGE, "a cell outside its table");
}

static vf_status call_the_viewer(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_image *out = NULL;
    return vf_job_call(job, "view", VF_IMAGES(vf_job_input(job, 0)), NULL, &out);
}

Test(filter_api, a_sink_cannot_be_called)
{
    vf_image *out = NULL;
    ASSERT_FAILS(execute(call_the_viewer, 0, &out, &error), VF_EUSAGE, "'view' gives no image");
}

Test(descriptors, components_are_taken_apart_only_for_one_image_without_a_past)
{
    vf_filter filter = { VF_FILTER_ABI,
                         .name = "rows",
                         .summary = "Rows",
                         .inputs = VF_PORTS({ "in", VF_IMAGE }),
                         .outputs = VF_PORTS({ "out", VF_IMAGE }),
                         .flags = VF_EACH_COMPONENT | VF_REMEMBERS_FRAMES,
                         .plan = plan_rows,
                         .run = write_nothing };
    ASSERT_FAILS(vf_descriptor_validate(&filter, &error), VF_EUSAGE, "nor remember frames");
    filter.outputs = NULL;
    ASSERT_FAILS(vf_descriptor_validate(&filter, &error), VF_EUSAGE, "one output image");
}

static vf_status plan_half_with_halo(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_shape half = *vf_plan_input(plan, 0);
    half.grid.size[2] /= 2;
    vf_plan_halo(plan, (int64_t[]){ 0, 0, 1 });
    return vf_plan_output(plan, 0, &half);
}

static vf_status make_plan(const vf_filter *filter, vf_error **err)
{
    vf_plan plan = {
        filter, 1, { VF_IMAGE }, { { vf_grid_make(3, 4, 4, 4), VF_F32, 1 } }, .err = err
    };
    return vf_plan_make(&plan, NULL);
}

Test(filter_api, a_halo_needs_outputs_on_the_grid_of_the_input)
{
    const vf_filter filter = { VF_FILTER_ABI, .inputs = VF_PORTS({ "in", VF_IMAGE }),
                               .outputs = VF_PORTS({ "out", VF_IMAGE }),
                               .plan = plan_half_with_halo };
    ASSERT_FAILS(make_plan(&filter, &error), VF_EUSAGE, "vf_plan_mapped_halo");
}
