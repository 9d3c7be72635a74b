#include "cli.h"

vf_status command_check(int argc, char **argv, vf_error **err)
{
    gboolean as_dot = FALSE;
    const GOptionEntry flags[] = {
        { "dot", 0, 0, G_OPTION_ARG_NONE, &as_dot, "Print the graph for Graphviz", NULL },
        { 0 },
    };
    VF_TRY(parse_flags(&argc, &argv, flags, run_flags, err));
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(load_with_params(argc, argv, &pipeline, err));
    VF_TRY(check_pipeline(pipeline, err));
    if (as_dot) {
        g_autofree char *dot = vf_pipeline_dot(pipeline);
        fputs(dot, stdout);
    } else {
        VF_AUTO(vf_table) outline = vf_pipeline_outline(pipeline);
        print_table(stdout, outline);
    }
    return VF_OK;
}
