/* The ready pipelines, which commands take by name. */
#include "cli.h"

#include <string.h>

static vf_status read_text(const char *path, char **text, vf_error **err)
{
    g_autoptr(GError) failure = NULL;
    if (!g_file_get_contents(path, text, NULL, &failure))
        return vf_fail(err, VF_EIO, "%s", failure->message);
    return VF_OK;
}

/* Each with the comment that opens it. */
static vf_status print_list(const char *const *paths, vf_error **err)
{
    g_autofree char *folder = g_path_get_dirname(*paths);
    for (; *paths; paths++) {
        g_autofree char *name = g_path_get_basename(*paths), *text = NULL;
        VF_TRY(read_text(*paths, &text, err));
        *strrchr(name, '.') = '\0';
        puts(name);
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        for (char **line = lines; *line && **line == '#'; line++)
            printf("   %s\n", *line + 1);
    }
    printf("\nThey are in %s\n"
           "Run one:     voxflow run NAME input=SCAN\n"
           "As a filter: voxflow apply SCAN NAME -o OUTPUT; `voxflow filters NAME` has its keys\n"
           "Copy one:    voxflow pipelines NAME > mine.flow\n",
           folder);
    return VF_OK;
}

/* Their descriptors, as `voxflow filters --json` has those of filters. */
static vf_status print_json(const char *const *paths, vf_error **err)
{
    for (const char *const *path = paths; *path; path++) {
        const vf_filter *filter = NULL;
        VF_TRY(vf_pipeline_filter(*path, &filter, err));
        g_autofree char *json = vf_filter_to_json(filter);
        printf("%s%s%s", path == paths ? "[" : "", json, path[1] ? ",\n" : "]\n");
    }
    return VF_OK;
}

vf_status command_pipelines(int argc, char **argv, vf_error **err)
{
    gboolean as_json = FALSE;
    const GOptionEntry flags[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Describe them all as filters, in JSON",
          NULL },
        { 0 },
    };
    VF_TRY(parse_flags(&argc, &argv, flags, NULL, err));
    if (argc + as_json > 2)
        return vf_fail(err, VF_EUSAGE,
                       "name one pipeline or none: voxflow pipelines [NAME | --json]");
    if (!*vf_ready_pipelines())
        return vf_fail(err, VF_EIO, "the ready pipelines are not installed");
    if (argc == 1)
        return (as_json ? print_json : print_list)(vf_ready_pipelines(), err);
    const char *path = vf_ready_pipeline(argv[1]);
    if (!path)
        return vf_fail(err, VF_EUSAGE,
                       "no ready pipeline is called '%s'; `voxflow pipelines` lists them", argv[1]);
    g_autofree char *text = NULL;
    VF_TRY(read_text(path, &text, err));
    fputs(text, stdout);
    return VF_OK;
}
