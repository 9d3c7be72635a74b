// Thresholds scan.nii into the file that its argument names, and prints each failure on the way.
#include <cstdio>
#include <voxflow/voxflow.h>

static vf_error *error;

static void report(vf_status status)
{
    if (status != VF_OK)
        std::printf("%d %s\n", status, vf_error_message(error));
    vf_error_free(VF_MOVE(error));
}

static bool cancel(void *, const char *, double)
{
    return false;
}

static vf_status load_nothing(void *, const vf_region *region, void *, vf_error **err)
{
    return vf_fail(err, VF_EIO, "no %d voxels in a row", static_cast<int>(region->size[0]));
}

int main(int, char **argv)
{
    VF_AUTO(vf_pipeline) p = vf_pipeline_new();
    report(vf_pipeline_add(p, "scan", "read", NULL, VF_SETTINGS({ "path", "scan.nii" }), &error));
    report(vf_pipeline_add(p, "scan", "read", NULL, NULL, &error));
    report(vf_pipeline_add(p, "a.b", "read", NULL, NULL, &error));
    report(vf_pipeline_add(p, "mask", "treshold", VF_WORDS("scan"), NULL, &error));
    report(vf_pipeline_add(p, "mask", "threshold", NULL, VF_SETTINGS({ "lower", "x" }), &error));
    report(vf_pipeline_add(p, "mask", "threshold", VF_WORDS("scan"),
                           VF_SETTINGS({ "lower", NULL, 0.1 }), &error));
    report(vf_pipeline_add(p, NULL, "write", VF_WORDS("mask.out"), VF_SETTINGS({ "path", argv[1] }),
                           &error));

    vf_device **devices = NULL;
    report(vf_devices_match(VF_DEVICE_CRITERIA(.least = 1), &devices, &error));
    vf_run_options options = *VF_RUN_OPTIONS();
    options.device = vf_device_info_of(devices[0])->name;
    vf_free(devices);
    vf_run_options unsized = {};
    report(vf_pipeline_run(p, &unsized, &error));
    vf_device_criteria any = {};
    report(vf_devices_match(&any, &devices, &error));
    report(vf_pipeline_run(p, VF_RUN_OPTIONS(.progress = cancel), &error));
    report(vf_pipeline_run(p, &options, &error));

    const vf_shape shape = { vf_grid_make(2, 3, 2, 1), VF_U8, 1 };
    VF_AUTO(vf_image) lazy = NULL;
    const void *voxels = NULL;
    report(vf_image_new_lazy(&shape, VF_LAZY_VOXELS(), &lazy, &error));
    report(vf_image_new_lazy(&shape, VF_LAZY_VOXELS(.load = load_nothing), &lazy, &error));
    report(vf_image_read(lazy, &voxels, &error));
}
