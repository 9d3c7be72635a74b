/* The words of FAST's runPipeline: `FILE --name value...`. */
#include "cli.h"

#include <string.h>

static const GOptionEntry *find_flag(const GOptionEntry *flags, const char *name)
{
    while (flags && flags->long_name && !g_str_equal(flags->long_name, name))
        flags++;
    return flags && flags->long_name ? flags : NULL;
}

static bool has_variable(const vf_table *params, const char *name)
{
    for (size_t row = 0; row < vf_table_row_count(params); row++) {
        if (g_str_equal(vf_table_text(params, row, 0), name))
            return true;
    }
    return false;
}

static char *joined(const char *name, const char *value)
{
    g_autofree char *word = g_strconcat(name, "=", value, NULL);
    return (char *)g_intern_string(word);
}

static bool is_fpl_file(const char *word)
{
    const char *ending = strrchr(word, '.');
    return *word != '-' && ending && g_ascii_strcasecmp(ending, ".fpl") == 0;
}

/* A variable wins over a flag of its name, which is then written --name=value. */
vf_status rewrite_fpl_words(int *argc, char **argv, const GOptionEntry *flags,
                            const GOptionEntry *more_flags, vf_error **err)
{
    int file = 1;
    while (file < *argc && !is_fpl_file(argv[file]))
        file++;
    if (file == *argc || (file > 1 && *argv[1] != '-'))
        return VF_OK;
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(vf_pipeline_load(argv[file], &pipeline, err));
    VF_AUTO(vf_table) params = vf_pipeline_params(pipeline);
    bool is_batch = g_str_equal(argv[0], "batch");

    int kept = file + 1;
    for (int i = file + 1; i < *argc; i++) {
        char *word = argv[i];
        const char *name = g_str_has_prefix(word, "--") && !strchr(word, '=') ? word + 2 : "";
        const GOptionEntry *flag = find_flag(flags, name);
        flag = flag ? flag : find_flag(more_flags, name);
        bool is_variable = has_variable(params, name) &&
                           !(is_batch && g_strv_contains(VF_WORDS("inputs", "table", "out"), name));
        if (!is_variable && (!*name || flag || g_str_equal(name, "help"))) {
            argv[kept++] = word;
            if (flag && flag->arg != G_OPTION_ARG_NONE && i + 1 < *argc)
                argv[kept++] = argv[++i];
        } else if (!is_variable && g_str_equal(name, "verbose")) {
            continue;
        } else if (++i == *argc) {
            return vf_fail(err, VF_EUSAGE, "%s needs a value", word);
        } else if (is_variable) {
            argv[kept++] = joined(name, argv[i]);
        } else if (g_str_equal(name, "opencl-platform")) {
            argv[kept++] = joined("--device", g_str_equal(argv[i], "pocl") ? "Portable" : argv[i]);
        } else {
            g_autofree char *message =
                g_strdup_printf("%s has no variable '%s', so %s is unused", argv[file], name, word);
            print_warning(NULL, message);
        }
    }
    *argc = kept;
    argv[kept] = NULL;
    return VF_OK;
}
