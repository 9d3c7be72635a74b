/* The ready pipelines, which commands take by name. */
#include "cli.h"

#include <string.h>

/* Where they are installed, or else as in a checkout or a wheel. NULL if neither exists. */
static char *ready_folder(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *beside = program ? g_path_get_dirname(program) : NULL;
    const char *const *places = VF_WORDS(VF_READY_PIPELINES, "../pipelines");
    for (const char *const *place = places; beside && *place; place++) {
        g_autofree char *folder = g_canonicalize_filename(*place, beside);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

char *find_ready_pipeline(const char *name)
{
    g_autofree char *folder = strchr(name, '/') ? NULL : ready_folder();
    g_autofree char *path = folder ? g_strdup_printf("%s/%s.flow", folder, name) : NULL;
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

static vf_status read_text(const char *path, char **text, vf_error **err)
{
    g_autoptr(GError) failure = NULL;
    if (!g_file_get_contents(path, text, NULL, &failure))
        return vf_fail(err, VF_EIO, "%s", failure->message);
    return VF_OK;
}

/* Each with the comment that opens it. */
static vf_status print_list(vf_error **err)
{
    g_autofree char *folder = ready_folder();
    g_autoptr(GDir) files = folder ? g_dir_open(folder, 0, NULL) : NULL;
    if (!files)
        return vf_fail(err, VF_EIO, "the ready pipelines are not installed");
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    g_autoptr(GSList) names = NULL;
    for (const char *file; (file = g_dir_read_name(files));) {
        if (g_str_has_suffix(file, ".flow"))
            names = g_slist_insert_sorted(
                names, g_string_chunk_insert_len(texts, file, strrchr(file, '.') - file),
                (GCompareFunc)strcmp);
    }
    for (const GSList *name = names; name; name = name->next) {
        g_autofree char *path = g_strdup_printf("%s/%s.flow", folder, (char *)name->data);
        g_autofree char *text = NULL;
        VF_TRY(read_text(path, &text, err));
        puts(name->data);
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        for (char **line = lines; *line && **line == '#'; line++)
            printf("   %s\n", *line + 1);
    }
    printf("\nThey are in %s\n"
           "Run one:  voxflow run NAME input=SCAN\n"
           "Copy one: voxflow pipelines NAME > mine.flow\n",
           folder);
    return VF_OK;
}

vf_status command_pipelines(int argc, char **argv, vf_error **err)
{
    const GOptionEntry no_flags[] = { { 0 } };
    VF_TRY(parse_flags(&argc, &argv, no_flags, NULL, err));
    if (argc > 2)
        return vf_fail(err, VF_EUSAGE, "name one pipeline or none: voxflow pipelines [NAME]");
    if (argc == 1)
        return print_list(err);
    g_autofree char *path = find_ready_pipeline(argv[1]), *text = NULL;
    if (!path)
        return vf_fail(err, VF_EUSAGE,
                       "no ready pipeline is called '%s'; `voxflow pipelines` lists them", argv[1]);
    VF_TRY(read_text(path, &text, err));
    fputs(text, stdout);
    return VF_OK;
}
