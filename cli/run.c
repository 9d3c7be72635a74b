#include "cli.h"

vf_status command_run(int argc, char **argv, vf_error **err)
{
    VF_TRY(parse_flags(&argc, &argv, run_flags, NULL, err));
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(load_with_params(argc, argv, &pipeline, err));
    return run_pipeline(pipeline, err);
}
