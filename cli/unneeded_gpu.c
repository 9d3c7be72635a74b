/*
 * Merely listing devices wakes an NVIDIA GPU, which takes longer than a small job does on the CPU.
 * Only the environment keeps its driver away, and that is the program's to change.
 */
#include "cli.h"
#include "core/private/engine.h"

static const char *const visible_gpus = "CUDA_VISIBLE_DEVICES";

/* A process lists devices only once, so another one looks. */
static bool has_cpu_device(void)
{
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), visible_gpus, "", TRUE);
    int status = 1;
    g_spawn_sync(NULL, (char **)VF_WORDS("/proc/self/exe", "devices", "--device=cpu"), environment,
                 G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                 &status, NULL);
    return status == 0;
}

vf_status hide_unneeded_gpu(vf_pipeline *pipeline, const vf_run_options *options, vf_error **err)
{
    bool unneeded = false;
    if (g_file_test("/dev/nvidiactl", G_FILE_TEST_EXISTS))
        VF_TRY(vf_private_engine.pipeline_needs_no_gpu(pipeline, options, &unneeded, err));
    if (unneeded && has_cpu_device())
        g_setenv(visible_gpus, "", TRUE);
    return VF_OK;
}
