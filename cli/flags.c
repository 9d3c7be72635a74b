/* Parsing a command's flags. */
#include "cli.h"

#include <locale.h>
#include <string.h>

const struct command *running_command;

/* A ready pipeline's name stands for its file, unless the user has a file of that name. */
static void resolve_pipeline(const struct command *command, char **word)
{
    bool may_be_image = !g_str_has_prefix(command->words, "PIPELINE");
    bool is_own = g_file_test(*word, may_be_image ? G_FILE_TEST_EXISTS : G_FILE_TEST_IS_REGULAR);
    if (strstr(command->words, "PIPELINE") && !is_own && vf_ready_pipeline(*word))
        *word = (char *)vf_ready_pipeline(*word);
}

vf_status parse_flags(int *argc, char ***argv, const GOptionEntry *flags,
                      const GOptionEntry *more_flags, vf_error **err)
{
    const struct command *command = running_command;
    g_autofree char *program = g_strconcat("voxflow ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->words);
    g_option_context_set_summary(context, command->summary);
    g_option_context_add_main_entries(context, flags, NULL);
    if (more_flags)
        g_option_context_add_main_entries(context, more_flags, NULL);

    if (strstr(command->words, "PIPELINE"))
        VF_TRY(rewrite_fpl_words(argc, *argv, flags, more_flags, err));

    /* GLib prints its help in the locale's character set, which nothing else may depend on. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse(context, argc, argv, &failure))
        return vf_fail(err, VF_EUSAGE, "%s; see `%s --help`", failure->message, program);
    int kept = 0;
    for (int i = 0; i < *argc; i++) {
        if (!g_str_equal((*argv)[i], "--"))
            (*argv)[kept++] = (*argv)[i];
    }
    *argc = kept;
    (*argv)[kept] = NULL;
    if (kept > 1)
        resolve_pipeline(command, &(*argv)[1]);
    return load_plugins(err);
}
