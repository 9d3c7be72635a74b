#include "cli.h"

vf_status command_run(int argc, char **argv, vf_error **err)
{
    const GOptionEntry flags[] = { FORCE_FLAG, { 0 } };
    VF_TRY(parse_flags(&argc, &argv, flags, run_flags, err));
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(load_with_params(argc, argv, &pipeline, err));
    return run_pipeline(pipeline, NULL, err);
}
