/* The words and flags of `voxflow batch`, and the order of its steps. */
#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/record.h"
#include "cli/batch/summary.h"

#include <signal.h>
#include <string.h>

enum { MOST_JOBS = 1024 };

typedef struct request {
    char **first_inputs; /* the word after each --inputs; the others are left among the words */
    char *table, *shard;
    gboolean slurm;
    slurm_request cluster;
    GPtrArray *words, *inputs; /* both end with NULL */
    guint shard_index, shard_count;
} request;

static void clear_request(request *r)
{
    g_strfreev(r->first_inputs);
    g_free(r->table);
    g_free(r->shard);
    g_strfreev(r->cluster.words);
    g_strfreev(r->cluster.options);
    g_ptr_array_unref(r->words);
    g_ptr_array_unref(r->inputs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(request, clear_request)

static void clear_batch(batch *b)
{
    g_free(b->run);
    g_free(b->pipeline_text);
    json_decref(b->inner_pipelines);
    g_ptr_array_unref(b->cases);
    json_decref(b->marked_paths);
    json_decref(b->stats_paths);
    json_decref(b->notes);
    g_free(b->folder);
    json_decref(b->plugins);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(batch, clear_batch)

static vf_status check_encoding(const char *text, vf_error **err)
{
    if (g_utf8_validate(text, -1, NULL))
        return VF_OK;
    g_autofree char *shown = printable(text);
    return vf_fail(err, VF_EUSAGE, "'%s' is not UTF-8, so no record could hold it; rename it",
                   shown);
}

static bool sets_a_param(const char *word)
{
    size_t length = strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-");
    return word[length] == '=' && !g_file_test(word, G_FILE_TEST_EXISTS);
}

static void sort_words(request *r, char **argv)
{
    for (char **input = r->first_inputs; input && *input; input++)
        g_ptr_array_add(r->inputs, *input);
    for (int i = 0; argv[i]; i++)
        g_ptr_array_add(i < 2 || r->table || sets_a_param(argv[i]) ? r->words : r->inputs, argv[i]);
    g_ptr_array_add(r->inputs, NULL);
    g_ptr_array_add(r->words, NULL);
}

static vf_status parse_shard(request *r, vf_error **err)
{
    g_auto(GStrv) parts = g_strsplit(r->shard ? r->shard : "1/1", "/", -1);
    guint64 index = 0, count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return vf_fail(err, VF_EUSAGE, "--shard takes I/N, with I from 1 to N, not '%s'", r->shard);
    r->shard_index = (guint)index - 1;
    r->shard_count = (guint)count;
    return VF_OK;
}

static vf_status check_flags(const batch *b, const request *r, vf_error **err)
{
    if (!b->pipeline_path || !r->first_inputs == !r->table || !b->folder || !*b->folder)
        return vf_fail(err, VF_EUSAGE,
                       "a pipeline, its cases and a folder are needed: voxflow batch PIPELINE "
                       "(--inputs PATH... | --table CASES.csv) --out DIR");
    if (b->jobs < 0 || b->jobs > MOST_JOBS)
        return vf_fail(err, VF_EUSAGE, "--jobs takes a number from 1 to %d", MOST_JOBS);
    if (!(b->timeout >= 0) || r->cluster.cases_per_task < 0)
        return vf_fail(err, VF_EUSAGE, "--timeout and --cases-per-task take positive numbers");
    if (!r->slurm && (r->cluster.wait || r->cluster.options || r->cluster.cases_per_task))
        return vf_fail(err, VF_EUSAGE, "--wait, --sbatch and --cases-per-task need --slurm");
    return VF_OK;
}

static vf_status fingerprint_plugins(json_t *plugins, vf_error **err)
{
    const char *const *paths = NULL;
    VF_TRY(vf_plugin_files(&paths, err));
    for (; *paths; paths++) {
        json_t *plugin = NULL;
        VF_TRY(fingerprint_take(*paths, *paths, AS_INPUT, &plugin, err));
        json_object_del(plugin, "stamp");
        json_array_append_new(plugins, plugin);
    }
    return VF_OK;
}

static vf_status parse_command(int argc, char **argv, batch *b, request *r, vf_error **err)
{
    const GOptionEntry flags[] = {
        { "inputs", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &r->first_inputs,
          "Files, DICOM folders or DICOMweb URLs; a case for each, or for each series of a search",
          "PATH..." },
        { "table", 0, 0, G_OPTION_ARG_FILENAME, &r->table,
          "A row for each case; its columns set params, and `case` names it", "CASES.csv" },
        { "out", 0, 0, G_OPTION_ARG_FILENAME, &b->folder,
          "Gets a folder for each case, the summary and the report", "DIR" },
        { "jobs", 0, 0, G_OPTION_ARG_INT, &b->jobs,
          "Worker processes; by default one a core, up to 8, or 4 a GPU", "N" },
        { "timeout", 0, 0, G_OPTION_ARG_DOUBLE, &b->timeout, "Fail a case that takes longer",
          "SECONDS" },
        { "force", 0, 0, G_OPTION_ARG_NONE, &b->force,
          "Redo the cases that are done too, and replace edited outputs and other files in the way",
          NULL },
        { "neutral-names", 0, 0, G_OPTION_ARG_NONE, &b->names_are_neutral,
          "Number the cases, and keep the inputs' paths out of the tables and the report", NULL },
        { "dry-run", 0, 0, G_OPTION_ARG_NONE, &b->dry_run, "Show the plan, and change nothing",
          NULL },
        { "shard", 0, 0, G_OPTION_ARG_FILENAME, &r->shard,
          "Do only every Nth case, from the Ith on; I is 1 to N", "I/N" },
        { "slurm", 0, 0, G_OPTION_ARG_NONE, &r->slurm, "Submit the cases as a job array", NULL },
        { "sbatch", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &r->cluster.options,
          "Options for sbatch, such as \"-p gpu --gpus=1\"; may be repeated", "OPTIONS" },
        { "cases-per-task", 0, 0, G_OPTION_ARG_INT, &r->cluster.cases_per_task,
          "For --slurm; 25 by default, and more if MaxArraySize demands it", "N" },
        { "wait", 0, 0, G_OPTION_ARG_NONE, &r->cluster.wait, "For --slurm: wait for the report",
          NULL },
        { 0 },
    };
    g_autofree char *directory = g_get_current_dir();
    VF_TRY(check_encoding(directory, err));
    for (int i = 0; i < argc; i++) {
        VF_TRY(vf_check_no_url_secret(argv[i], err));
        VF_TRY(check_encoding(argv[i], err));
    }
    r->cluster.words = g_strdupv(argv);
    VF_TRY(parse_flags(&argc, &argv, flags, run_flags, err));
    b->pipeline_path = argv[1];
    VF_TRY(check_flags(b, r, err));
    VF_TRY(parse_shard(r, err));
    sort_words(r, argv);
    VF_TRY(chosen_options(&b->options, err));
    b->quiet = !b->options.warning;
    return fingerprint_plugins(b->plugins, err);
}

static void print_plan(const batch *b)
{
    VF_AUTO(vf_table) plan = vf_table_new(VF_WORDS("case", "status", "action", "input", "reason"));
    for (guint i = 0; i < b->cases->len; i++) {
        const batch_case *c = b->cases->pdata[i];
        if (!c->selected)
            continue;
        json_auto_t *record = record_load(c->folder);
        g_autofree char *reason = NULL;
        case_state state = verdict_on(b, c, record, true, &reason);
        bool keeps = state == CASE_EDITED || state == CASE_BLOCKED;
        const char *cells[] = { c->name, case_state_name(state),
                                keeps                ? "keep"
                                : state == CASE_DONE ? "skip"
                                                     : "run",
                                text_at(c->parameters, "input"), reason };
        size_t row = vf_table_add_row(plan, NULL);
        for (size_t column = 0; column < G_N_ELEMENTS(cells); column++) {
            g_autofree char *text = printable(cells[column] ? cells[column] : "");
            text[strcspn(text, "\n")] = '\0';
            vf_table_set_text(plan, row, column, text);
        }
    }
    print_table(stdout, plan);
}

static void print_count(guint count, const char *what)
{
    if (count > 0)
        fprintf(stderr, "voxflow: warning: %s %u of the cases\n", what, count);
}

static void print_counts(const summary_counts *counts)
{
    print_count(counts->warned, "the summary has warnings for");
    print_count(counts->empty, "a mask or a table is empty in");
    print_count(counts->edited, "edited outputs are kept, but not measured anew, in");
    if (counts->unlisted > 0)
        fprintf(stderr, "The summary keeps %u cases of earlier commands\n", counts->unlisted);
    print_count(counts->unlisted_stale,
                "list them again to redo them: the cohort tables have stale rows for");
}

static vf_status conclude(const batch *b, guint tried, guint left, guint blocked, vf_error **err)
{
    guint selected = 0;
    for (guint i = 0; i < b->cases->len; i++)
        selected += ((batch_case *)b->cases->pdata[i])->selected;
    g_autofree char *report = g_build_filename(b->folder, REPORT_NAME, NULL);
    if (blocked > 0)
        return vf_fail(err, VF_EDATA,
                       "%u of %u cases are not done; %u of them would lose a file, and need it "
                       "moved away or --force; see %s",
                       left, selected, blocked, report);
    if (left > 0)
        return vf_fail(err, VF_EDATA, "%u of %u cases are not done; see %s", left, selected,
                       report);
    if (!b->quiet)
        fprintf(stderr, "%u cases done, %u of them earlier; see %s\n", selected, selected - tried,
                report);
    return VF_OK;
}

/* Without `works` it only sums up. A `cluster` takes the work over. */
static vf_status run_cohort(batch *b, bool works, const slurm_request *cluster, vf_error **err)
{
    g_autofree char *state = state_folder(b);
    VF_TRY(make_folder(state, err));
    /* Summing up first means that after a kill, no summary calls a stale case done. */
    g_autoptr(GArray) todo = g_array_new(FALSE, FALSE, sizeof(guint));
    VF_AUTO(vf_error) error = NULL;
    summary_counts counts;
    vf_status status = summary_write(b, todo, &counts, &error);
    guint tried = works ? todo->len : 0;
    if (tried > 0 && cluster)
        return slurm_submit(b, cluster, todo, err);
    int signal_number = 0;
    if (tried > 0) {
        VF_TRY(pool_run(b, todo, &signal_number, err));
        g_array_set_size(todo, 0);
        g_clear_pointer(&error, vf_error_free);
        status = summary_write(b, todo, &counts, &error);
    }
    if (signal_number) {
        fprintf(stderr, "voxflow: stopped; the same command does the other %u cases\n", todo->len);
        raise(signal_number);
    }
    if (status != VF_OK)
        return vf_fail(err, status, "%s", vf_error_message(error));
    if (!b->quiet)
        print_counts(&counts);
    return conclude(b, tried, todo->len, counts.blocked, err);
}

/* Only the report job sums up: a thousand tasks that read every record would slow all down. */
static vf_status run_task(batch *b, vf_error **err)
{
    g_autoptr(GArray) todo = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < b->cases->len; i++) {
        if (((batch_case *)b->cases->pdata[i])->selected)
            g_array_append_val(todo, i);
    }
    int signal_number = 0;
    VF_TRY(pool_run(b, todo, &signal_number, err));
    if (signal_number)
        raise(signal_number);
    for (guint i = 0; i < b->cases->len; i++) {
        if (((batch_case *)b->cases->pdata[i])->failure)
            return vf_fail(err, VF_EDATA, "not all cases of this task are done");
    }
    return VF_OK;
}

/* `task` is an index of the array, or "report". */
static vf_status serve_slurm(const char *path, const char *task, batch *b, request *r,
                             vf_error **err)
{
    json_auto_t *job = NULL;
    g_auto(GStrv) words = NULL;
    VF_TRY(slurm_enter_job(path, &job, &words, err));
    guint count = g_strv_length(words);
    g_autofree char **argv = g_memdup2(words, (count + 1) * sizeof *words); /* parsing thins it */
    VF_TRY(parse_command((int)count, argv, b, r, err));
    bool reports = g_str_equal(task, "report");
    slurm_adopt_plan(b, job, reports ? -1 : (int)g_ascii_strtoll(task, NULL, 10));
    return reports ? run_cohort(b, false, NULL, err) : run_task(b, err);
}

vf_status command_batch(int argc, char **argv, vf_error **err)
{
    g_auto(request) r = { .words = g_ptr_array_new(), .inputs = g_ptr_array_new() };
    g_auto(batch) b = { .cases = g_ptr_array_new_with_free_func(cohort_free_case),
                        .inner_pipelines = json_array(),
                        .marked_paths = json_array(),
                        .stats_paths = json_object(),
                        .notes = json_array(),
                        .plugins = json_array() };
    if (argc == 4 && g_str_equal(argv[1], SLURM_JOB_FLAG))
        return serve_slurm(argv[2], argv[3], &b, &r, err);

    VF_TRY(parse_command(argc, argv, &b, &r, err));
    VF_TRY(cohort_plan(&b, (char **)r.words->pdata, (char **)r.inputs->pdata, r.table, err));
    for (guint i = r.shard_index; i < b.cases->len; i += r.shard_count)
        ((batch_case *)b.cases->pdata[i])->selected = true;
    if (!b.dry_run)
        return run_cohort(&b, true, r.slurm ? &r.cluster : NULL, err);
    print_plan(&b);
    return VF_OK;
}
