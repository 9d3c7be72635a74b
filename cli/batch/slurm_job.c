/* The file from which a cohort's Slurm jobs take their command line and their plan. */
#include "cli/batch/files.h"
#include "cli/batch/servers.h"

#include <unistd.h>

enum { JOB_VERSION = 1 };

static const char passed_variables[] = "VOXFLOW_";

json_t *slurm_describe_job(const batch *b, const slurm_request *request, const GArray *todo,
                           guint tasks)
{
    json_t *words = json_array(), *environment = json_object();
    json_t *cases = json_array(), *shares = json_array();
    for (char **word = request->words; *word; word++)
        json_array_append_new(words, json_string(*word));
    g_auto(GStrv) variables = g_listenv();
    for (char **name = variables; *name; name++) {
        if (g_str_has_prefix(*name, passed_variables) && !servers_is_credential(*name))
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
    return json_pack("{si ss ss so so ss sO sO sO sO sb sb so so}", "version", JOB_VERSION, "run",
                     b->run, "directory", directory, "words", words, "environment", environment,
                     "pipeline", b->pipeline_text, "uses", b->inner_pipelines, "marked_paths",
                     b->marked_paths, "stats_paths", b->stats_paths, "notes", b->notes,
                     "names_are_neutral", b->names_are_neutral, "names_are_given",
                     b->names_are_given, "cases", cases, "tasks", shares);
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
    json_array_extend(b->inner_pipelines, json_object_get(job, "uses"));
    json_array_extend(b->marked_paths, json_object_get(job, "marked_paths"));
    json_object_update(b->stats_paths, json_object_get(job, "stats_paths"));
    b->names_are_neutral = json_is_true(json_object_get(job, "names_are_neutral"));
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
