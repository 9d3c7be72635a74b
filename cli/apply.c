#include "cli.h"

vf_status command_apply(int argc, char **argv, vf_error **err)
{
    g_autofree char *output = NULL;
    const GOptionEntry flags[] = {
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The file to write", "OUTPUT" },
        FORCE_FLAG,
        { 0 },
    };
    VF_TRY(parse_flags(&argc, &argv, flags, run_flags, err));
    if (argc < 2 || !output)
        return vf_fail(err, VF_EUSAGE,
                       "%s is missing: voxflow apply INPUT [FILTER [key=value]...]... -o OUTPUT",
                       argc < 2 ? "the input" : "-o OUTPUT");
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(vf_pipeline_chain(argv[1], (const char *const *)argv + 2, output, &pipeline, err));
    return run_pipeline(pipeline, err);
}
