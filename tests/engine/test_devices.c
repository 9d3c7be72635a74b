#include "core/device/device.h"
#include "support.h"

static vf_device machine[] = {
    { .info = { 0, VF_DEVICE_CPU, "Big CPU", "Acme", "PoCL", .compute_units = 192,
                .memory_bytes = 900, .fp64 = true } },
    { .info = { 1, VF_DEVICE_GPU, "Desktop GPU", "Verdant", "V", .compute_units = 80,
                .memory_bytes = 16, .fp64 = true, .drives_screen = true } },
    { .info = { 2, VF_DEVICE_GPU, "Small GPU", "Acme", "A", .compute_units = 20,
                .memory_bytes = 32 } },
    { .info = { 3, VF_DEVICE_HOST, "host", "", "", .compute_units = 192, .fp64 = true } },
};
static vf_device *const all[] = { machine, machine + 1, machine + 2, machine + 3, NULL };

/* The lesser a GPU is, the more it claims. */
static vf_device laptop[] = {
    { .info = { 0, VF_DEVICE_GPU, "llvmpipe", "", "", .compute_units = 128, .memory_bytes = 99 },
      .is_software = true },
    { .info = { 1, VF_DEVICE_CPU, "CPU", "", "", .compute_units = 8, .memory_bytes = 32 } },
    { .info = { 2, VF_DEVICE_GPU, "Integrated", "", "", .compute_units = 96, .memory_bytes = 26 },
      .is_integrated = true },
    { .info = { 3, VF_DEVICE_GPU, "Discrete", "", "", .compute_units = 20, .memory_bytes = 4 } },
    { .info = { 4, VF_DEVICE_GPU, "Faulty", "", "", .compute_units = 80, .memory_bytes = 80 },
      .fault = "it miscounts" },
};
static vf_device *const in_laptop[] = {
    laptop, laptop + 1, laptop + 2, laptop + 3, laptop + 4, NULL
};

static void expect_among(vf_device *const *devices, const vf_device_criteria *criteria,
                         const char *expected)
{
    g_autofree vf_device **matches = NULL;
    ASSERT_OK(vf_devices_match_among(devices, criteria, &matches, &error));
    g_autoptr(GString) indices = g_string_new("");
    for (vf_device **device = matches; *device; device++)
        g_string_append_printf(indices, "%d", (*device)->info.index);
    cr_expect_str_eq(indices->str, expected);
}

static void expect_indices(const vf_device_criteria *criteria, const char *expected)
{
    expect_among(all, criteria, expected);
}

Test(devices, criteria_filter)
{
    expect_indices(VF_DEVICE_CRITERIA(.types = VF_DEVICE_GPU), "12");
    expect_indices(VF_DEVICE_CRITERIA(.types = VF_DEVICE_HOST), "3");
    expect_indices(VF_DEVICE_CRITERIA(.vendor = "acme"), "20");
    expect_indices(VF_DEVICE_CRITERIA(.name = "DESK"), "1");
    expect_indices(VF_DEVICE_CRITERIA(.fp64 = true), "10");
    expect_indices(VF_DEVICE_CRITERIA(.most = 1), "1");
    expect_indices(VF_DEVICE_CRITERIA(.name = "absent"), "");
}

Test(devices, preferences_rank)
{
    expect_indices(NULL, "120");
    expect_indices(VF_DEVICE_CRITERIA(.prefer = VF_PREFER_COMPUTE_UNITS), "012");
    expect_indices(VF_DEVICE_CRITERIA(.prefer = VF_PREFER_MEMORY), "021");
    expect_indices(VF_DEVICE_CRITERIA(.prefer = VF_PREFER_NO_SCREEN), "201");
}

Test(devices, discrete_gpus_rank_first_and_software_last)
{
    expect_among(in_laptop, NULL, "3210");
    expect_among(in_laptop, VF_DEVICE_CRITERIA(.types = VF_DEVICE_GPU, .most = 1), "3");
    expect_among(in_laptop, VF_DEVICE_CRITERIA(.prefer = VF_PREFER_MEMORY), "1230");
}

Test(devices, a_faulty_device_is_refused_with_the_cause)
{
    vf_device **matches = NULL;
    ASSERT_FAILS(vf_devices_match_among(in_laptop, VF_DEVICE_CRITERIA(.name = "faulty", .least = 1),
                                        &matches, &error),
                 VF_EDEVICE, "Faulty is refused: it miscounts");
}

Test(devices, too_few_matches_list_what_there_is)
{
    vf_device **matches = NULL;
    ASSERT_FAILS(vf_devices_match_among(all, VF_DEVICE_CRITERIA(.types = VF_DEVICE_GPU, .least = 3),
                                        &matches, &error),
                 VF_EDEVICE, "2 (gpu) Small GPU");
    ASSERT_FAILS(vf_devices_match_among(all + 3, VF_DEVICE_CRITERIA(.least = 1), &matches, &error),
                 VF_EDEVICE, "pocl-opencl-icd");
}

Test(devices, only_a_large_job_repays_opening_a_gpu)
{
    cr_expect(!vf_device_repays_opening(machine + 1, machine, 256.0 * 256));
    cr_expect(vf_device_repays_opening(machine + 1, machine, 1e10));
    cr_expect(vf_device_repays_opening(machine + 1, machine, 0));
}

Test(devices, a_cpu_does_not_share_with_gl)
{
    const intptr_t no_context[] = { 0 };
    g_autofree vf_device **matches = NULL;
    ASSERT_OK(vf_devices_match(VF_DEVICE_CRITERIA(.types = VF_DEVICE_CPU, .gl_sharing = no_context),
                               &matches, &error));
    cr_expect_null(matches[0]);
}

Test(devices, a_description_finds_its_device_again)
{
    vf_device *device = test_device(), *found = NULL;
    g_autofree char *json = vf_device_to_json(device);
    ASSERT_OK(vf_device_from_json(json, &found, &error));
    cr_expect_eq(found, device);
    ASSERT_FAILS(vf_device_from_json("{\"name\": \"x\", \"uuid\": \"12\"}", &found, &error),
                 VF_EDEVICE, "UUID 12");
    ASSERT_FAILS(vf_device_from_json("{\"version\": 99, \"name\": \"x\"}", &found, &error),
                 VF_EFORMAT, "version 99");
    ASSERT_FAILS(vf_device_from_json("{", &found, &error), VF_EFORMAT, "not JSON");
}

Test(devices, a_handle_keeps_its_context_alive)
{
    vf_device *device = test_device();
    cl_context raw = clCreateContext(NULL, 1, &device->id, NULL, NULL, NULL);
    vf_cl_context *context = vf_cl_context_adopt(NULL, raw);
    VF_AUTO(vf_cl_memory) memory =
        vf_cl_memory_adopt(context, clCreateBuffer(raw, 0, 64, NULL, NULL));
    vf_cl_context_unref(context);
    cl_uint devices = 0;
    ASSERT_OK(VF_CL(&error, clGetContextInfo, memory->context->raw, CL_CONTEXT_NUM_DEVICES,
                    sizeof devices, &devices, NULL));
    cr_expect_eq(devices, 1);
}

Test(devices, a_failed_call_is_told_in_words)
{
    ASSERT_FAILS(VF_CL(&error, clFinish, NULL), VF_EDEVICE,
                 "clFinish failed: the queue is not valid");
}

Test(devices, nodes_of_one_graph_run_on_different_devices)
{
    g_setenv("POCL_DEVICES", "basic pthread", TRUE);
    g_autofree vf_device **two = NULL;
    if (vf_devices_match(VF_DEVICE_CRITERIA(.least = 2), &two, NULL) != VF_OK)
        cr_skip_test("this needs PoCL, or two devices");
    VF_AUTO(vf_image) in = noise_image(33, 7, 5);
    g_autofree char *text =
        g_strdup_printf("a = math in expr=a*2 device=%d\nb = math a expr=a*2 device=%d",
                        two[0]->info.index, two[1]->info.index);
    for (int pass = 0; pass < 2; pass++, act_as_gpu()) {
        VF_AUTO(vf_pipeline) pipeline = pipeline_on(in, text);
        VF_AUTO(vf_image) out = pull_image(pipeline, "b", NULL);
        const float *before = voxels_of(in), *after = voxels_of(out);
        for (int i = 0; i < 33 * 7 * 5; i++)
            cr_assert_eq(after[i], before[i] * 4);
        g_autofree char *first = profile_text(pipeline, "a", "device"),
                        *second = profile_text(pipeline, "b", "device");
        cr_expect_str_eq(first, two[0]->info.name);
        cr_expect_str_eq(second, two[1]->info.name);
    }
}
