#include "cli.h"

vf_status command_check(int argc, char **argv, vf_error **err)
{
    gboolean as_dot = FALSE, as_flow = FALSE;
    const GOptionEntry flags[] = {
        { "dot", 0, 0, G_OPTION_ARG_NONE, &as_dot, "Print the graph for Graphviz", NULL },
        { "flow", 0, 0, G_OPTION_ARG_NONE, &as_flow, "Print it as a .flow file", NULL },
        { 0 },
    };
    VF_TRY(parse_flags(&argc, &argv, flags, run_flags, err));
    if (as_dot && as_flow)
        return vf_fail(err, VF_EUSAGE, "give --dot or --flow, not both");
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(load_with_params(argc, argv, &pipeline, err));
    VF_TRY(check_pipeline(pipeline, err));
    if (as_dot) {
        g_autofree char *dot = vf_pipeline_dot(pipeline);
        fputs(dot, stdout);
    } else if (as_flow) {
        g_autofree char *flow = NULL;
        VF_TRY(vf_pipeline_flow(pipeline, &flow, err));
        fputs(flow, stdout);
    } else {
        VF_AUTO(vf_table) outline = vf_pipeline_outline(pipeline);
        print_table(stdout, outline);
    }
    return VF_OK;
}
