/* What `apply`, `run` and `check` share. */
#include "cli.h"
#include "core/private/engine.h"

#include <unistd.h>

static char *device, *device_memory, *memory;
static gboolean profile, quiet;
gboolean forces_writes;

const GOptionEntry run_flags[] = {
    { "device", 0, 0, G_OPTION_ARG_FILENAME, &device,
      "auto, cpu, gpu, an index, all, part of a name, or a saved .json description", "DEVICE" },
    { "device-memory", 0, 0, G_OPTION_ARG_FILENAME, &device_memory,
      "The most to hold on a device, such as 2G; larger work then runs in tiles", "SIZE" },
    PLUGIN_FLAG,
    { "memory", 0, 0, G_OPTION_ARG_FILENAME, &memory,
      "The most host memory to use, such as 1G; larger files then stream through", "SIZE" },
    { "profile", 0, 0, G_OPTION_ARG_NONE, &profile,
      "Show each node's time, device and bytes moved, and what was fused", NULL },
    { "quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "Show no progress and no warnings", NULL },
    { 0 },
};

static vf_status parse_size(const char *flag, const char *text, uint64_t *bytes, vf_error **err)
{
    VF_AUTO(vf_error) why = NULL;
    if (text && vf_parse_size(text, bytes, &why) != VF_OK)
        return vf_fail(err, VF_EUSAGE, "%s: %s", flag, vf_error_message(why));
    return VF_OK;
}

vf_status chosen_options(vf_run_options *options, vf_error **err)
{
    *options = *VF_RUN_OPTIONS(.device = device, .profile = profile,
                               .warning = quiet ? NULL : print_warning);
    VF_TRY(parse_size("--memory", memory, &options->host_bytes, err));
    return parse_size("--device-memory", device_memory, &options->device_bytes, err);
}

vf_status load_with_params(int argc, char **argv, vf_pipeline **out, vf_error **err)
{
    if (argc < 2)
        return vf_fail(err, VF_EUSAGE,
                       "a pipeline file is needed: voxflow %s PIPELINE [name=value]...", argv[0]);
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(vf_pipeline_load(argv[1], &pipeline, err));
    for (int i = 2; i < argc; i++) {
        g_auto(GStrv) parts = g_strsplit(argv[i], "=", 2);
        if (g_strv_length(parts) != 2)
            return vf_fail(err, VF_EUSAGE, "'%s' is not of the form name=value", argv[i]);
        VF_TRY(vf_pipeline_set_param(pipeline, parts[0], parts[1], err));
    }
    *out = VF_MOVE(pipeline);
    return VF_OK;
}

vf_status check_pipeline(vf_pipeline *pipeline, vf_error **err)
{
    vf_run_options options;
    VF_TRY(chosen_options(&options, err));
    return vf_pipeline_check(pipeline, &options, err);
}

vf_status run_pipeline(vf_pipeline *pipeline, const wanted_output *wanted, vf_error **err)
{
    vf_run_options options;
    VF_TRY(chosen_options(&options, err));
    if (forces_writes)
        VF_TRY(vf_private_engine.pipeline_force_writes(pipeline, err));
    VF_TRY(hide_unneeded_gpu(pipeline, &options, err));
    if (!quiet && isatty(STDERR_FILENO)) {
        options.progress = progress_update;
        progress_start();
    }
    interrupt_ends_streams_of(pipeline);
    options.user = wanted ? wanted->user : NULL;
    vf_status status = wanted ? vf_pipeline_receive(pipeline, VF_WORDS(wanted->name), &options,
                                                    wanted->receive, err)
                              : vf_pipeline_run(pipeline, &options, err);
    interrupt_ends_streams_of(NULL);
    if (options.progress)
        progress_stop();
    if (profile && status == VF_OK) {
        VF_AUTO(vf_table) costs = vf_pipeline_profile(pipeline);
        print_table(stderr, costs);
    }
    return status;
}
