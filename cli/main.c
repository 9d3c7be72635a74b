#include "cli.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>

enum { EXIT_DONE = 0, EXIT_WORK_FAILED = 1, EXIT_WRONG_COMMAND = 2 };

static const struct command {
    const char *name, *words, *summary;
    vf_status (*run)(int argc, char **argv, vf_error **err);
} commands[] = {
    { "apply", "INPUT [key=value]... [FILTER [key=value]...]... [-o OUTPUT]",
      "Send an image through a chain of filters; with none, convert it", command_apply },
    { "run", "PIPELINE [name=value]...", "Run a pipeline file", command_run },
    { "view", "(IMAGE... [key=value]... | PIPELINE [name=value]...) [--screenshot OUT.png]",
      "Look at images, or tune a pipeline while looking at its results", command_view },
    { "batch", "PIPELINE (--inputs PATH... | --table CASES.csv) --out DIR [name=value]...",
      "Run a pipeline on many cases, here or on Slurm; run it again to resume", command_batch },
    { "check", "PIPELINE [name=value]... [--dot | --flow]",
      "Check a pipeline file and show its plan", command_check },
    { "info", "INPUT [key=value]... [--json]", "Describe an image file or a folder", command_info },
    { "devices", "[--json]", "List the devices", command_devices },
    { "filters", "[NAME] [--json]", "List the filters, or explain one", command_filters },
    { "pipelines", "[NAME | --json]", "List the ready pipelines, or print one", command_pipelines },
    { "new-plugin", "NAME", "Write the folder NAME with a plugin to start from",
      command_new_plugin },
    { 0 },
};

static const struct command *find_command(const char *name)
{
    for (const struct command *command = commands; command->name; command++) {
        if (g_str_equal(command->name, name))
            return command;
    }
    return NULL;
}

static void print_usage(FILE *stream)
{
    fputs("voxflow runs medical image pipelines on any OpenCL device.\n\n", stream);
    for (const struct command *command = commands; command->name; command++)
        fprintf(stream, "  voxflow %s %s\n      %s\n", command->name, command->words,
                command->summary);
    fputs("\n`voxflow COMMAND --help` lists a command's flags.\n"
          "Exit status: 0 done, 1 the work failed, 2 the command or pipeline is wrong.\n",
          stream);
}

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
    const struct command *command = find_command((*argv)[0]);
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

static int run_command(const struct command *command, int argc, char **argv)
{
    VF_AUTO(vf_error) error = NULL;
    vf_status status = command->run(argc, argv, &error);
    if (status == VF_OK)
        return EXIT_DONE;
    fprintf(stderr, "voxflow: %s\n", vf_error_message(error));
    return status == VF_EUSAGE ? EXIT_WRONG_COMMAND : EXIT_WORK_FAILED;
}

static int dispatch(int argc, char **argv)
{
    const struct command *command = argc > 1 ? find_command(argv[1]) : NULL;
    if (command)
        return run_command(command, argc - 1, argv + 1);
    if (argc > 1 && g_str_equal(argv[1], "--version")) {
        printf("voxflow %s\n", vf_version());
        return EXIT_DONE;
    }
    if (argc > 1 && g_strv_contains(VF_WORDS("--help", "-h", "help"), argv[1])) {
        print_usage(stdout);
        return EXIT_DONE;
    }
    if (argc > 1)
        fprintf(stderr, "voxflow: unknown command '%s'\n\n", argv[1]);
    print_usage(stderr);
    return EXIT_WRONG_COMMAND;
}

int main(int argc, char **argv)
{
    /* A file size limit should fail the write, which cleans up, and not kill us. */
    signal(SIGXFSZ, SIG_IGN);
    /* PoCL would compile each kernel a second time, for its group size, and gain nothing. */
    g_setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", FALSE);
    int status = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_DONE) {
        fprintf(stderr, "voxflow: cannot write to standard output: %s\n", g_strerror(errno));
        return EXIT_WORK_FAILED;
    }
    return status;
}
