#include "cli.h"
#include "cli/result.h"

vf_status command_apply(int argc, char **argv, vf_error **err)
{
    g_autofree char *output = NULL;
    const GOptionEntry flags[] = {
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
          "The file to write; without it, a table is printed", "OUTPUT" },
        FORCE_FLAG,
        { 0 },
    };
    VF_TRY(parse_flags(&argc, &argv, flags, run_flags, err));
    if (argc < 2)
        return vf_fail(err, VF_EUSAGE,
                       "the input is missing: voxflow apply INPUT [FILTER [key=value]...]... "
                       "[-o OUTPUT]");
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(vf_pipeline_chain(argv[1], (const char *const *)argv + 2, output, &pipeline, err));
    return output ? run_pipeline(pipeline, NULL, err) : run_and_print_result(pipeline, err);
}
