/* What the subcommands share. Each takes its own name as argv[0]. */
#ifndef VF_CLI_H
#define VF_CLI_H

#include <glib.h>
#include <stdio.h>
#include <voxflow/voxflow.h>

vf_status command_apply(int argc, char **argv, vf_error **err);
vf_status command_batch(int argc, char **argv, vf_error **err);
vf_status command_check(int argc, char **argv, vf_error **err);
vf_status command_devices(int argc, char **argv, vf_error **err);
vf_status command_filters(int argc, char **argv, vf_error **err);
vf_status command_info(int argc, char **argv, vf_error **err);
vf_status command_new_plugin(int argc, char **argv, vf_error **err);
vf_status command_pipelines(int argc, char **argv, vf_error **err);
vf_status command_run(int argc, char **argv, vf_error **err);
vf_status command_view(int argc, char **argv, vf_error **err);

struct command {
    const char *name, *words, *summary;
    vf_status (*run)(int argc, char **argv, vf_error **err);
};

/* flags.c. `main` sets the command, whose help parse_flags may have to show. */
extern const struct command *running_command;

/* Takes the flags out of argv, and leaves the words, ended by NULL, from argv[1] on. */
vf_status parse_flags(int *argc, char ***argv, const GOptionEntry *flags,
                      const GOptionEntry *more_flags, vf_error **err);

/* fpl_words.c: with an .fpl file among the words, turns FAST's `--name value` into `name=value`. */
vf_status rewrite_fpl_words(int *argc, char **argv, const GOptionEntry *flags,
                            const GOptionEntry *more_flags, vf_error **err);

/* output.c */
/* Text from users with its control characters replaced, line ends aside. Free it with g_free. */
char *printable(const char *text);
void print_warning(void *unused, const char *message);
void print_table(FILE *stream, const vf_table *table); /* in aligned columns */

/* plugins.c: parse_flags loads the plugins for any command that lists PLUGIN_FLAG. */
extern char **plugin_paths;
#define PLUGIN_FLAG                                                                                \
    {                                                                                              \
        "plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &plugin_paths,                                \
            "Load a plugin's filters; may be repeated", "FILE"                                     \
    }
vf_status load_plugins(vf_error **err);

/* running.c: the flags of commands that run or check a pipeline. */
extern const GOptionEntry run_flags[];
extern gboolean forces_writes;
#define FORCE_FLAG                                                                                 \
    {                                                                                              \
        "force", 0, 0, G_OPTION_ARG_NONE, &forces_writes,                                          \
            "Replace a Zarr, a DICOM series or numbered files, even if that loses other data",     \
            NULL                                                                                   \
    }
vf_status chosen_options(vf_run_options *options, vf_error **err);
vf_status load_with_params(int argc, char **argv, vf_pipeline **out, vf_error **err);
vf_status check_pipeline(vf_pipeline *pipeline, vf_error **err);

typedef struct wanted_output {
    const char *name;
    vf_receive_fn *receive;
    void *user;
} wanted_output;

/* Runs the sinks, or if `wanted` is not NULL, computes only that. */
vf_status run_pipeline(vf_pipeline *pipeline, const wanted_output *wanted, vf_error **err);

/* unneeded_gpu.c. Call it before any device is listed. */
vf_status hide_unneeded_gpu(vf_pipeline *pipeline, const vf_run_options *options, vf_error **err);

/* interrupt.c. NULL once the run is over. */
void interrupt_ends_streams_of(vf_pipeline *pipeline);

/* progress.c: a status line on stderr that appears once the work has taken a while. */
void progress_start(void);
bool progress_update(void *unused, const char *node, double done);
void progress_erase(void);
void progress_stop(void);

#endif
