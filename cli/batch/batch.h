/* `voxflow batch`: one pipeline over many cases. docs/batch.md describes what it leaves on disk. */
#ifndef VF_CLI_BATCH_H
#define VF_CLI_BATCH_H

#include "cli/cli.h"

#include <jansson.h>

#define SUMMARY_NAME "summary.csv"
#define REPORT_NAME "report.html"
#define NAME_KEY_NAME "neutral_names.csv"
#define STATE_FOLDER_NAME ".voxflow"

typedef struct batch_case {
    char *name;
    char *folder;
    guint index;        /* among the cases of the batch, if it is listed */
    json_t *parameters; /* every param of the pipeline, as text */
    bool selected;      /* this process is to do it, unless it is done */
    bool is_unlisted;   /* only an earlier command named it, so it is just summed up */
    char *failure;      /* why this process could not, which a full disk keeps out of the record */
} batch_case;

typedef struct batch {
    /* The plan, which Slurm tasks take from a file. */
    char *run; /* tells this run's records from those of others */
    char *pipeline_text;
    json_t *inner_pipelines; /* the `path` and `text` of each that it uses */
    GPtrArray *cases;
    json_t *marked_paths; /* outputs that are named after their case, with CASE_MARK for it */
    json_t *stats_paths;  /* the outputs of `stats`, named alike: true if it measures objects */
    json_t *notes;        /* the table's columns that set no param: headings, then each case's */
    bool names_are_given; /* by a table, so a case's folder is its own whatever it holds */

    /* From the command line. */
    const char *pipeline_path;
    char *folder;
    json_t *plugins;
    vf_run_options options;
    double timeout;
    int jobs;
    gboolean force;
    gboolean dry_run;
    gboolean names_are_neutral; /* also if an earlier command asked for that */
    bool quiet;
} batch;

#define CASE_MARK "\x01"

/* NULL if there is no such text. */
static inline const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* cohort.c: fills in the plan. `words` are those of load_with_params; `table` may be NULL. */
vf_status cohort_plan(batch *b, char **words, char **inputs, const char *table, vf_error **err);
batch_case *cohort_new_case(const batch *b, const char *name, json_t *parameters);
batch_case *cohort_add(batch *b, const char *name, json_t *parameters);
void cohort_free_case(void *data);

/* case_pipeline.c: loading gives the pipeline as it was when remembered, with these params set. */
vf_status case_pipeline_remember(batch *b, vf_pipeline *pipeline, vf_error **err);
vf_status case_pipeline_load(const batch *b, json_t *parameters, vf_pipeline **out, vf_error **err);

/* targets.c: the files and folders that a pipeline writes, as it names them. */
GPtrArray *targets_of_case(const batch *b, const batch_case *c);
bool targets_include(const char *path, bool written);

/* Whether a plugin writes some of them, which unlike `write` may not wait for the disk. */
bool targets_are_of_plugins(const vf_pipeline *pipeline);

/* Fills in marked_paths and stats_paths, from the params of any case. */
void targets_survey(batch *b, const json_t *parameters);

/*
 * case_table.c: appends an object of params for each row, named as in the array `params`, and fills
 * in the notes.
 */
vf_status case_table_read(batch *b, const char *path, const char *const *params, json_t *rows,
                          vf_error **err);

/*
 * earlier.c: fills `names` with that of the earlier case that each row is, or NULL for a new one.
 * `defaults` has every param of the pipeline. No case must have been added yet.
 */
vf_status earlier_names_find(const batch *b, const json_t *rows, json_t *defaults, GPtrArray *names,
                             vf_error **err);

/* names.c: gives each row a `case` that is a safe folder name, and unlike all others. */
void names_assign(batch *b, json_t *rows, const GPtrArray *earlier_names);

/* The same for all names that would get one folder. Free it with g_free. */
char *names_key(const char *name);

/* The name of an input without folders and extensions. Free it with g_free. */
char *names_bare(const char *input);

/* neutral_names.c: finds out whether names are neutral, and if so stands in for names_assign. */
vf_status neutral_names_assign(batch *b, json_t *rows, const GPtrArray *earlier_names,
                               vf_error **err);

/*
 * child.c: workers are forked, so their parent must never start OpenCL or a library's threads.
 * Whatever might is done in a child, which fills in `result`, zeroed at first. That may be NULL.
 */
typedef vf_status child_fn(const batch *b, void *result, vf_error **err);
vf_status call_in_child(child_fn *function, const batch *b, void *result, size_t bytes,
                        vf_error **err);

/* pool.c: does the cases with these indices. Returns early, with *signal_number set, if asked. */
vf_status pool_run(batch *b, const GArray *todo, int *signal_number, vf_error **err);

/* slurm.c: its jobs run `voxflow batch SLURM_JOB_FLAG FILE TASK`. */
#define SLURM_JOB_FLAG "--slurm-job"

typedef struct slurm_request {
    char **words;   /* the whole command line, which tasks parse again */
    char **options; /* for sbatch; may be NULL */
    int cases_per_task;
    gboolean wait;
} slurm_request;

vf_status slurm_submit(const batch *b, const slurm_request *request, const GArray *todo,
                       vf_error **err);

/* slurm_job.c: the content of the job file, with the cases to do dealt to so many tasks. */
json_t *slurm_describe_job(const batch *b, const slurm_request *request, const GArray *todo,
                           guint tasks);

/* Reads a job file, and takes on the folder and the environment in which it was submitted. */
vf_status slurm_enter_job(const char *path, json_t **job, char ***words, vf_error **err);

/* Fills in the plan. It selects the cases of an array task, or of all if `task` < 0. */
void slurm_adopt_plan(batch *b, const json_t *job, int task);

#endif
