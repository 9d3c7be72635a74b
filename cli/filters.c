#include "cli.h"

static void print_all(bool as_json)
{
    for (const vf_filter *const *filter = vf_filters(); *filter; filter++) {
        if (as_json) {
            g_autofree char *json = vf_filter_to_json(*filter);
            printf("%s%s%s", filter == vf_filters() ? "[" : "", json, filter[1] ? ",\n" : "]\n");
        } else {
            printf("%-20s %s\n", (*filter)->name, (*filter)->summary);
        }
    }
}

static vf_status print_ready_pipelines(vf_error **err)
{
    for (const char *const *path = vf_ready_pipelines(); *path; path++) {
        const vf_filter *filter = NULL;
        VF_TRY(vf_pipeline_filter(*path, &filter, err));
        if (vf_filter_find(filter->name, &(const vf_filter *){ NULL }, NULL) != VF_OK)
            printf("%-20s Ready pipeline: %s\n", filter->name, filter->summary);
    }
    return VF_OK;
}

vf_status command_filters(int argc, char **argv, vf_error **err)
{
    gboolean as_json = FALSE;
    const GOptionEntry flags[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON", NULL },
        PLUGIN_FLAG,
        { 0 },
    };
    VF_TRY(parse_flags(&argc, &argv, flags, NULL, err));
    if (argc > 2)
        return vf_fail(err, VF_EUSAGE, "name one filter or none: voxflow filters [NAME]");
    if (argc == 1) {
        const char *const *plugins = NULL;
        VF_TRY(vf_plugin_files(&plugins, err)); /* a broken one must not just be missing */
        print_all(as_json);
        return as_json ? VF_OK : print_ready_pipelines(err);
    }
    const vf_filter *filter = NULL;
    VF_TRY(vf_pipeline_filter(argv[1], &filter, err));
    g_autofree char *text = as_json ? vf_filter_to_json(filter) : vf_filter_help(filter);
    printf("%s%s", text, as_json ? "\n" : "");
    return VF_OK;
}
