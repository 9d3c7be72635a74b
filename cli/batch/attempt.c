#include "cli/batch/attempt.h"

#include "cli/batch/case_folder.h"
#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/record.h"

#include <fcntl.h>
#include <unistd.h>

enum { MOST_WARNINGS = 100 };

struct attempt {
    const batch_case *c;
    workbench *bench;
    json_t *record;
    const char *stage;
    GPtrArray *staged;  /* the paths that the pipeline writes in place of its own */
    GPtrArray *outside; /* those that it writes outside the case's folder */
    GHashTable *reads;
};

/* Users know nothing of the stage. */
static char *without_stage(const struct attempt *a, const char *message)
{
    GString *text = g_string_new(message);
    g_string_replace(text, a->stage, a->c->folder, 0);
    return g_string_free(text, FALSE);
}

static void note_warning(void *user, const char *message)
{
    struct attempt *a = user;
    json_t *warnings = json_object_get(a->record, "warnings");
    g_autofree char *text = without_stage(a, message);
    if (json_array_size(warnings) < MOST_WARNINGS)
        json_array_append_new(warnings, json_text(text));
}

/* What cannot be read gets no checksum. The pipeline will say why, or else is never up to date. */
static const char *note_input(void *user, const char *path, bool written)
{
    struct attempt *a = user;
    if (written || !g_hash_table_add(a->reads, g_strdup(path)))
        return NULL;
    json_t *input = json_deep_copy(json_object_get(a->bench->last_inputs, path));
    if (!input || !fingerprint_holds(input, path, AS_INPUT, false)) {
        json_decref(input);
        if (fingerprint_take(path, path, AS_INPUT, &input, NULL) != VF_OK)
            input = json_pack("{so}", "path", json_text(path));
    }
    json_array_append_new(json_object_get(a->record, "inputs"), input);
    return NULL;
}

static const char *stage_output(void *user, const char *path, bool written)
{
    struct attempt *a = user;
    if (!written)
        return NULL;
    g_autofree char *within = path_inside(a->c->folder, path);
    if (!within) {
        g_ptr_array_add(a->outside, g_canonicalize_filename(path, NULL));
        return NULL;
    }
    bool is_folder = !*within || g_str_has_suffix(path, "/");
    char *staged = g_build_filename(a->stage, within, is_folder ? "/" : NULL, NULL);
    g_ptr_array_add(a->staged, staged);
    return staged;
}

static void remember_inputs(const struct attempt *a)
{
    json_object_clear(a->bench->last_inputs);
    size_t i;
    json_t *input;
    json_array_foreach(json_object_get(a->record, "inputs"), i, input)
        json_object_set(a->bench->last_inputs, text_at(input, "path"), input);
}

static json_t *profile_of(const vf_pipeline *pipeline)
{
    VF_AUTO(vf_table) table = vf_pipeline_profile(pipeline);
    json_t *rows = json_array();
    for (size_t row = 0; row < vf_table_row_count(table); row++) {
        json_t *cells = json_object();
        for (size_t column = 0; column < vf_table_column_count(table); column++) {
            const char *text = vf_table_text(table, row, column);
            json_object_set_new(cells, vf_table_column_name(table, column),
                                text ? json_text(text)
                                     : json_real(vf_table_number(table, row, column)));
        }
        json_array_append_new(rows, cells);
    }
    return rows;
}

/* Without locks, a second attempt may remove the stage, and `write` would quietly make it anew. */
static vf_status fill_stage(struct attempt *a, vf_pipeline *pipeline, const vf_run_options *options,
                            vf_error **err)
{
    VF_TRY(make_folder(a->stage, err));
    int stage = open(a->stage, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    vf_status status = vf_pipeline_run(pipeline, options, err);
    if (status == VF_OK)
        status = case_folder_list_stage(a->stage, a->record, err);
    struct stat about;
    if (status == VF_OK && (fstat(stage, &about) != 0 || about.st_nlink == 0))
        status = vf_fail(err, VF_EIO, "another process has cleared %s", a->c->folder);
    close(stage);
    return status;
}

static vf_status compute(const batch *b, struct attempt *a, vf_error **err)
{
    vf_run_options options = a->bench->options;
    options.warning = note_warning;
    options.user = a;
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(case_pipeline_load(b, a->c->parameters, &pipeline, err));
    VF_TRY(vf_pipeline_visit_paths(pipeline, stage_output, a, err));

    /* Fingerprints come before the reading, so a file that changes meanwhile is found stale. */
    VF_TRY(vf_pipeline_visit_paths(pipeline, note_input, a, err));
    VF_TRY(vf_pipeline_check(pipeline, &options, err));
    VF_TRY(vf_pipeline_visit_paths(pipeline, note_input, a, err));
    remember_inputs(a);
    for (guint i = 0; i < a->outside->len; i++)
        VF_TRY(check_is_no_input(a->outside->pdata[i], a->record, err));

    case_folder_clear(a->c, json_object_get(a->record, "inputs"));
    VF_TRY(fill_stage(a, pipeline, &options, err));
    for (guint i = 0; i < a->outside->len; i++) {
        json_t *output = NULL;
        const char *path = a->outside->pdata[i];
        if (fingerprint_take(path, path, AS_OUTPUT, &output, NULL) == VF_OK)
            json_array_append_new(json_object_get(a->record, "outputs"), output);
    }
    if (options.profile)
        json_object_set_new(a->record, "profile", profile_of(pipeline));
    return VF_OK;
}

/* An unmounted disk must not cost the results of a night. */
static bool lacks_an_input(const json_t *record)
{
    size_t i;
    json_t *input;
    json_array_foreach(json_object_get(record, "inputs"), i, input) {
        if (!text_at(input, "sha256"))
            return true;
    }
    return false;
}

static vf_status redo(const batch *b, const batch_case *c, workbench *bench, vf_error **err)
{
    g_autoptr(GTimer) timer = g_timer_new();
    json_auto_t *record = record_begin(b, c);
    json_object_set(record, "device", bench->device);
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *stage = g_strconcat(c->folder, "/" DRAFT_PREFIX, unique, NULL);
    g_autoptr(GPtrArray) staged = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) outside = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) reads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct attempt a = { c, bench, record, stage, staged, outside, reads };

    VF_AUTO(vf_error) error = NULL;
    vf_status status = compute(b, &a, &error);
    if (status == VF_OK) {
        record_end(record, g_timer_elapsed(timer, NULL), NULL);
        status = case_folder_publish(c, stage, record, &error);
    }
    if (status == VF_OK)
        return VF_OK;
    bool had_a_share = status == VF_ENOMEM && bench->options.host_bytes != b->options.host_bytes;
    g_autofree char *cause = without_stage(&a, vf_error_message(error));
    g_autofree char *failure = g_strconcat(
        had_a_share ? "the workers share the memory, so lower --jobs: " : "", cause, NULL);
    json_auto_t *earlier = record_load(c->folder);
    if (!record_says_done(earlier) || !lacks_an_input(record))
        case_folder_fail(c, record, g_timer_elapsed(timer, NULL), failure);
    return vf_fail(err, status, "%s", failure);
}

vf_status attempt_case(const batch *b, const batch_case *c, workbench *bench, bool *skipped,
                       vf_error **err)
{
    g_auto(name_lock) lock = -1;
    lock_name(b, c->name, true, &lock);
    json_auto_t *record = record_load(c->folder);
    const char *input = text_at(c->parameters, "input");
    if (input && !b->names_are_given && record_is_of_another(record, c->folder, input))
        return vf_fail(err, VF_EDATA,
                       "another batch has taken %s for another input; run this one again",
                       c->folder);
    g_autofree char *reason = NULL;
    *skipped = record_judge(b, c, record, true, &reason) == CASE_DONE;
    if (*skipped)
        return record_save(c->folder, record, err); /* with the new stamps */
    if (record_is_newer(record))
        return vf_fail(err, VF_EFORMAT, "%s", reason);
    return redo(b, c, bench, err);
}

void attempt_abandon(const batch *b, const batch_case *c, double seconds, const char *failure)
{
    g_auto(name_lock) lock = -1;
    if (!lock_name(b, c->name, false, &lock))
        return;
    /* Such a record is that of work that had ended, or of earlier work that is still whole. */
    json_auto_t *found = record_load(c->folder);
    if (record_says_done(found) || record_is_newer(found))
        return;
    json_auto_t *record = record_begin(b, c);
    if (failure) {
        case_folder_fail(c, record, seconds, failure);
    } else if (!found) {
        case_folder_clear(c, NULL);
        rmdir(c->folder);
    }
}
