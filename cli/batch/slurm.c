/* A cohort as a Slurm job array, and the job that sums it up. Both read the plan from a file. */
#include "cli/batch/files.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { JOB_VERSION = 1, USUAL_CASES_PER_TASK = 25, USUAL_MAX_ARRAY_SIZE = 1001 };

static const char passed_variables[] = "VOXFLOW_";

/* The tool's messages go to our stderr. */
static vf_status call(char **words, char **output, int *exit_status, vf_error **err)
{
    g_autoptr(GError) failure = NULL;
    int ending = 0;
    if (!g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, output, NULL, &ending,
                      &failure))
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

static json_t *job_of(const batch *b, const slurm_request *request, const GArray *todo, guint tasks)
{
    json_t *words = json_array(), *environment = json_object();
    json_t *cases = json_array(), *shares = json_array();
    for (char **word = request->words; *word; word++)
        json_array_append_new(words, json_string(*word));
    g_auto(GStrv) variables = g_listenv();
    for (char **name = variables; *name; name++) {
        if (g_str_has_prefix(*name, passed_variables))
            json_object_set_new(environment, *name, json_string(g_getenv(*name)));
    }
    for (guint i = 0; i < b->cases->len; i++) {
        const batch_case *c = b->cases->pdata[i];
        json_array_append(cases, c->parameters);
    }
    for (guint i = 0; i < todo->len; i++) {
        if (i < tasks)
            json_array_append_new(shares, json_array());
        json_array_append_new(json_array_get(shares, i % tasks),
                              json_integer(g_array_index(todo, guint, i)));
    }
    g_autofree char *directory = g_get_current_dir();
    return json_pack("{si ss ss so so ss sO sO sb so so}", "version", JOB_VERSION, "run", b->run,
                     "directory", directory, "words", words, "environment", environment, "pipeline",
                     b->pipeline_text, "marked_paths", b->marked_paths, "notes", b->notes,
                     "names_are_given", b->names_are_given, "cases", cases, "tasks", shares);
}

struct submission {
    const char *folder; /* holds the job file and the logs */
    GPtrArray *options; /* the user's */
    const char *before; /* shell commands that the job runs first */
};

/* Of two options the later counts, so the user's override the name and the log, but not `fixed`. */
static vf_status submit(const struct submission *s, const char *name, const char *const *fixed,
                        const char *task, char **id, int *exit_status, vf_error **err)
{
    g_autoptr(GString) log = g_string_new(s->folder);
    g_string_replace(log, "%", "%%", 0);
    g_string_append_printf(log, "/%s-%%j.log", name);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *job = g_build_filename(s->folder, "job.json", NULL);
    g_autofree char *quoted_program = g_shell_quote(program), *quoted_job = g_shell_quote(job);
    g_autofree char *wrap = g_strdup_printf("--wrap=%sexec %s batch " SLURM_JOB_FLAG " %s %s",
                                            s->before, quoted_program, quoted_job, task);

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "sbatch", "--parsable", "--job-name", name, "--output",
                            log->str, "--open-mode=append", NULL);
    g_strv_builder_addv(builder, (const char **)s->options->pdata);
    g_strv_builder_addv(builder, (const char **)fixed);
    g_strv_builder_add(builder, wrap);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    VF_TRY(call(words, id, exit_status, err));
    (*id)[strspn(*id, "0123456789")] = '\0';
    return **id ? VF_OK : vf_fail(err, VF_EIO, "sbatch did not take the job");
}

static vf_status submit_report(const batch *b, const struct submission *s, const char *array,
                               bool wait, vf_error **err)
{
    g_autofree char *dependency = g_strconcat("--dependency=afterany:", array, NULL);
    g_autofree char *id = NULL;
    int exit_status = 0;
    if (submit(s, "voxflow-report", VF_WORDS(dependency, "--requeue", wait ? "--wait" : NULL),
               "report", &id, &exit_status, err) != VF_OK) {
        fprintf(stderr, "voxflow: job %s runs on, but no job will write its report\n", array);
        return VF_EIO;
    }
    if (!wait)
        printf("%s\n", id);
    if (exit_status != 0)
        return vf_fail(err, VF_EDATA, "not all cases are done; see %s/%s, and the logs in %s",
                       b->folder, REPORT_NAME, s->folder);
    if (wait && !b->quiet)
        fprintf(stderr, "All cases are done; see %s/%s\n", b->folder, REPORT_NAME);
    return VF_OK;
}

static vf_status split_options(char **given, GPtrArray *options, vf_error **err)
{
    for (; given && *given; given++) {
        g_autofree char **words = NULL;
        g_autoptr(GError) failure = NULL;
        if (!g_shell_parse_argv(*given, NULL, &words, &failure))
            return vf_fail(err, VF_EUSAGE, "--sbatch: %s", failure->message);
        for (char **word = words; *word; word++)
            g_ptr_array_add(options, *word);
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
    json_auto_t *job = job_of(b, request, todo, tasks);
    VF_TRY(write_json(folder, path, job, err));

    struct submission s = { folder, options, "" };
    g_autofree char *indices = g_strdup_printf("--array=0-%u", tasks - 1);
    g_autofree char *array = NULL;
    int exit_status = 0;
    VF_TRY(submit(&s, "voxflow", VF_WORDS(indices), "\"$SLURM_ARRAY_TASK_ID\"", &array,
                  &exit_status, err));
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

vf_status slurm_enter_job(const char *path, json_t **job, char ***words, vf_error **err)
{
    *job = read_json(path);
    if (json_integer_value(json_object_get(*job, "version")) != JOB_VERSION)
        return vf_fail(err, VF_EFORMAT, "%s is missing, or no job file of this voxflow", path);
    if (chdir(text_at(*job, "directory")) != 0)
        return fail_on_file("enter", text_at(*job, "directory"), err);
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(*job, "environment"), name, value)
        g_setenv(name, json_string_value(value), TRUE);

    size_t i;
    *words = g_new0(char *, json_array_size(json_object_get(*job, "words")) + 1);
    json_array_foreach(json_object_get(*job, "words"), i, value)
        (*words)[i] = g_strdup(json_string_value(value));
    return VF_OK;
}

void slurm_adopt_plan(batch *b, const json_t *job, int task)
{
    b->run = g_strdup(text_at(job, "run"));
    b->pipeline_text = g_strdup(text_at(job, "pipeline"));
    json_array_extend(b->marked_paths, json_object_get(job, "marked_paths"));
    json_array_extend(b->notes, json_object_get(job, "notes"));
    b->names_are_given = json_is_true(json_object_get(job, "names_are_given"));
    size_t i, at;
    json_t *parameters, *share, *index;
    json_array_foreach(json_object_get(job, "cases"), i, parameters)
        cohort_add(b, text_at(parameters, "case"), parameters);
    json_array_foreach(json_object_get(job, "tasks"), i, share) {
        json_array_foreach(share, at, index) {
            batch_case *c = b->cases->pdata[json_integer_value(index)];
            c->selected = task < 0 || (size_t)task == i;
        }
    }
}
