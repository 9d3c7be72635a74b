/* Submitting a cohort as a Slurm job array, and the job that sums it up. */
#include "cli/batch/files.h"

#include <string.h>
#include <sys/wait.h>

enum { USUAL_CASES_PER_TASK = 25, USUAL_MAX_ARRAY_SIZE = 1001 };

/* These would make the report an array, or change what the `squeue` in its job lists. */
static GStrv environment_for_slurm(void)
{
    GStrv environment = g_environ_unsetenv(g_get_environ(), "SBATCH_ARRAY_INX");
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++) {
        if (g_str_has_prefix(*name, "SQUEUE_"))
            environment = g_environ_unsetenv(environment, *name);
    }
    return environment;
}

/* The tool's messages go to our stderr. */
static vf_status call(char **words, char **output, int *exit_status, vf_error **err)
{
    g_auto(GStrv) environment = environment_for_slurm();
    g_autoptr(GError) failure = NULL;
    int ending = 0;
    if (!g_spawn_sync(NULL, words, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, output, NULL,
                      &ending, &failure))
        return vf_fail(err, VF_EIO, "--slurm needs Slurm's commands: %s", failure->message);
    *exit_status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
    return VF_OK;
}

static guint setting(const char *configuration, const char *name, guint otherwise)
{
    const char *found = strstr(configuration, name);
    if (!found)
        return otherwise;
    found += strlen(name);
    return (guint)g_ascii_strtoull(found + strspn(found, " ="), NULL, 10);
}

/* Indices start at 0 and stay below MaxArraySize. */
static vf_status find_most_tasks(guint *most, vf_error **err)
{
    g_autofree char *configuration = NULL;
    int exit_status = 0;
    VF_TRY(
        call((char **)VF_WORDS("scontrol", "show", "config"), &configuration, &exit_status, err));
    *most = MIN(setting(configuration, "\nMaxArraySize", USUAL_MAX_ARRAY_SIZE),
                setting(configuration, "max_array_tasks", G_MAXUINT));
    return *most ? VF_OK
                 : vf_fail(err, VF_EIO, "this cluster takes no job arrays; use --shard instead");
}

struct submission {
    const char *folder;  /* holds the job file and the logs */
    GPtrArray *options;  /* the user's */
    const char *before;  /* shell commands that the job runs first */
    const char *cluster; /* the option that names where the array went; NULL for this one */
};

/* A backslash anywhere turns off Slurm's replacements, and then all tasks share one log. */
static GString *log_pattern(const char *folder, const char *name, const char *numbers)
{
    GString *log = g_string_new(folder);
    bool is_literal = g_string_replace(log, "\\", "\\\\", 0) > 0;
    if (!is_literal)
        g_string_replace(log, "%", "%%", 0);
    g_string_append_printf(log, "/%s%s.log", name, is_literal ? "" : numbers);
    return log;
}

/*
 * Of two options the later counts, so the user's override the name and the log, but not `fixed`.
 * Without a `task` it is the report.
 */
static vf_status submit(struct submission *s, const char *const *fixed, const char *task, char **id,
                        int *exit_status, vf_error **err)
{
    const char *name = task ? "voxflow" : "voxflow-report";
    g_autoptr(GString) log = log_pattern(s->folder, name, task ? "-%A_%a" : "-%j");
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *job = g_build_filename(s->folder, "job.json", NULL);
    g_autofree char *quoted_program = g_shell_quote(program), *quoted_job = g_shell_quote(job);
    g_autofree char *wrap =
        g_strdup_printf("--wrap=%sexec %s batch " SLURM_JOB_FLAG " %s %s", s->before,
                        quoted_program, quoted_job, task ? task : "report");

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sbatch", "--parsable", "--job-name", name, "--output",
                            log->str, "--open-mode=append", NULL);
    g_strv_builder_addv(builder, (const char **)s->options->pdata);
    g_strv_builder_add_many(builder, s->cluster, NULL);
    g_strv_builder_addv(builder, (const char **)fixed);
    g_strv_builder_add(builder, wrap);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    VF_TRY(call(words, id, exit_status, err));
    g_strstrip(*id);
    char *end = *id + strspn(*id, G_CSET_DIGITS);
    /* Of several clusters Slurm has picked one, and only there does the number mean this job. */
    if (*end == ';') {
        g_autofree char *option = g_strconcat("--clusters=", end + 1, NULL);
        s->cluster = g_intern_string(option);
    }
    *end = '\0';
    return **id ? VF_OK : vf_fail(err, VF_EIO, "sbatch did not take the job");
}

/* `sbatch --wait` exits with 0 for a job that was cancelled before it started. */
static bool was_cancelled(const struct submission *s, const char *id)
{
    g_autofree char *job = g_strconcat("--jobs=", id, NULL), *state = NULL;
    char **words =
        (char **)VF_WORDS("squeue", "--noheader", "--states=all", "--format=%T", job, s->cluster);
    return call(words, &state, &(int){ 0 }, NULL) == VF_OK && strstr(state, "CANCELLED");
}

static vf_status submit_report(const batch *b, struct submission *s, const char *array, bool wait,
                               vf_error **err)
{
    g_autofree char *dependency = g_strconcat("--dependency=afterany:", array, NULL);
    g_autofree char *id = NULL;
    int exit_status = 0;
    if (submit(s, VF_WORDS(dependency, "--requeue", wait ? "--wait" : NULL), NULL, &id,
               &exit_status, err) != VF_OK) {
        fprintf(stderr, "voxflow: job %s runs on, but no job will write its report\n", array);
        return VF_EIO;
    }
    if (!wait)
        printf("%s\n", id);
    if (wait && was_cancelled(s, id))
        return vf_fail(err, VF_EDATA, "job %s was cancelled, so it wrote no report", id);
    if (exit_status != 0)
        return vf_fail(err, VF_EDATA, "not all cases are done; see %s/%s, and the logs in %s",
                       b->folder, REPORT_NAME, s->folder);
    if (wait && !b->quiet)
        fprintf(stderr, "All cases are done; see %s/%s\n", b->folder, REPORT_NAME);
    return VF_OK;
}

/* These would spoil the array, or keep sbatch from telling its number. */
static bool is_reserved(const char *option)
{
    g_autofree char *name =
        g_strndup(option, g_str_has_prefix(option, "--") ? strcspn(option, "=") : 2);
    return g_strv_contains(VF_WORDS("-a", "--array", "-Q", "--quiet", "--wrap"), name);
}

static vf_status split_options(char **given, GPtrArray *options, vf_error **err)
{
    for (; given && *given; given++) {
        g_auto(GStrv) words = NULL;
        g_autoptr(GError) failure = NULL;
        if (!g_shell_parse_argv(*given, NULL, &words, &failure))
            return vf_fail(err, VF_EUSAGE, "--sbatch: %s", failure->message);
        for (char **word = words; *word; word++) {
            if (is_reserved(*word))
                return vf_fail(err, VF_EUSAGE,
                               "--sbatch cannot pass %s, since voxflow sets up the job array",
                               *word);
            g_ptr_array_add(options, g_strdup(*word));
        }
    }
    g_ptr_array_add(options, NULL);
    return VF_OK;
}

vf_status slurm_submit(const batch *b, const slurm_request *request, const GArray *todo,
                       vf_error **err)
{
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    VF_TRY(split_options(request->options, options, err));
    guint most = 0;
    VF_TRY(find_most_tasks(&most, err));
    guint each = request->cases_per_task ? (guint)request->cases_per_task : USUAL_CASES_PER_TASK;
    guint tasks = MIN((todo->len + each - 1) / each, most);

    g_autofree char *relative =
        g_strdup_printf("%s/" STATE_FOLDER_NAME "/slurm-%.8s", b->folder, b->run);
    VF_TRY(make_folder(relative, err));
    g_autofree char *folder = realpath(relative, NULL);
    g_autofree char *path = g_build_filename(folder, "job.json", NULL);
    json_auto_t *job = slurm_describe_job(b, request, todo, tasks);
    VF_TRY(write_json(folder, path, job, err));

    struct submission s = { folder, options, "" };
    g_autofree char *indices = g_strdup_printf("--array=0-%u", tasks - 1);
    g_autofree char *array = NULL;
    int exit_status = 0;
    VF_TRY(submit(&s, VF_WORDS(indices), "\"$SLURM_ARRAY_TASK_ID\"", &array, &exit_status, err));
    printf("%s\n", array);
    fflush(stdout);
    if (!b->quiet)
        fprintf(stderr, "Job %s does %u cases in %u tasks, and logs to %s\n", array, todo->len,
                tasks, folder);
    /*
     * Slurm may take an array for ended in the moment when its last task is being requeued. The
     * report job then waits, but in the queue if it might hold the place that the task needs.
     */
    g_autofree char *outwait = g_strdup_printf(
        "while left=$(squeue --noheader --format=%%T --jobs=%s 2>/dev/null); [ -n \"$left\" ]; do "
        "case $left in *PENDING*) exec scontrol requeue \"$SLURM_JOB_ID\";; esac; sleep 2; done; ",
        array);
    s.before = outwait;
    return submit_report(b, &s, array, request->wait, err);
}
