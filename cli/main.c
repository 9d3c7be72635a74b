#include "cli.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

enum { EXIT_DONE = 0, EXIT_WORK_FAILED = 1, EXIT_WRONG_COMMAND = 2 };

static const struct command commands[] = {
    { "apply", "INPUT [key=value]... [FILTER [key=value]...]... [-o OUTPUT]",
      "Send an image through a chain of filters; with none, convert it", command_apply },
    { "run", "PIPELINE [name=value]...", "Run a pipeline file", command_run },
    { "view", "(IMAGE... [key=value]... | PIPELINE [name=value]...) [--screenshot OUT.png]",
      "Look at images, or tune a pipeline while looking at its results", command_view },
    { "batch", "PIPELINE (--inputs PATH... | --table CASES.csv) --out DIR [name=value]...",
      "Run a pipeline on many cases, here or on Slurm; run it again to resume", command_batch },
    { "check", "PIPELINE [name=value]... [--dot | --flow]",
      "Check a pipeline file and show its plan", command_check },
    { "info", "INPUT [key=value]... [--json]", "Describe a file or a folder, or search a server",
      command_info },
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

static int run_command(const struct command *command, int argc, char **argv)
{
    VF_AUTO(vf_error) error = NULL;
    running_command = command;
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
