#include "cli/batch/attempt.h"

#include "cli/batch/case_folder.h"
#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/record.h"
#include "cli/batch/verdict.h"
#include "core/private/engine.h"

#include <unistd.h>

enum { MOST_WARNINGS = 100 };

struct attempt {
    const batch_case *c;
    workbench *bench;
    json_t *record;
    stage *stage;
    GPtrArray *targets;
    GHashTable *reads;
    GHashTable *servers; /* the URLs that the pipeline writes to */
    bool is_forced;
    bool keeps_results; /* the earlier ones, until it is clear that the new ones lose nothing */
    bool is_blocked;
};

static void note_warning(void *user, const char *message)
{
    struct attempt *a = user;
    json_t *warnings = json_object_get(a->record, "warnings");
    g_autofree char *text = stage_hide_in(a->stage, message);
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
    if (written && vf_is_web_address(path))
        g_hash_table_add(a->servers, g_strdup(path));
    if (!targets_include(path, written))
        return NULL;
    g_ptr_array_add(a->targets, g_strdup(path));
    return stage_divert(a->stage, path);
}

/* After the run, nodes also name the series that they have stored, or found only then. */
static const char *note_series(void *user, const char *path, bool written)
{
    const struct attempt *a = user;
    if (!vf_is_web_address(path) || (written && g_hash_table_contains(a->servers, path)))
        return NULL;
    if (!written)
        return note_input(user, path, written);
    if (!json_object_get(a->record, STORED_SERIES))
        json_object_set_new(a->record, STORED_SERIES, json_array());
    json_array_append_new(json_object_get(a->record, STORED_SERIES), json_text(path));
    return NULL;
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

static vf_status check_are_no_inputs(const GPtrArray *paths, const json_t *record, vf_error **err)
{
    for (guint i = 0; i < paths->len; i++)
        VF_TRY(check_is_no_input(paths->pdata[i], record, err));
    return VF_OK;
}

static vf_status compute(const batch *b, struct attempt *a, vf_error **err)
{
    vf_run_options options = a->bench->options;
    options.warning = note_warning;
    options.user = a;
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(case_pipeline_load(b, a->c->parameters, &pipeline, err));
    if (a->is_forced)
        VF_TRY(vf_private_engine.pipeline_force_writes(pipeline, err));
    VF_TRY(vf_pipeline_visit_paths(pipeline, stage_output, a, err));

    /* Fingerprints come before the reading, so a file that changes meanwhile is found stale. */
    VF_TRY(vf_pipeline_visit_paths(pipeline, note_input, a, err));
    VF_TRY(vf_pipeline_check(pipeline, &options, err));
    VF_TRY(vf_pipeline_visit_paths(pipeline, note_input, a, err));
    remember_inputs(a);
    VF_TRY(check_are_no_inputs(a->targets, a->record, err));

    if (a->keeps_results)
        case_folder_tidy(a->c);
    else
        case_folder_clear(a->c, json_object_get(a->record, "inputs"));
    VF_TRY(stage_open(a->stage, err));
    vf_status status = vf_pipeline_run(pipeline, &options, err);
    vf_pipeline_visit_paths(pipeline, note_series, a, NULL);
    VF_TRY(status);
    if (options.profile)
        json_object_set_new(a->record, "profile", profile_of(pipeline));
    return stage_list(a->stage, targets_are_of_plugins(pipeline),
                      json_object_get(a->record, "outputs"), err);
}

/* The files in the way are looked at only now, since one may have come while the case ran. */
static vf_status publish(const batch *b, struct attempt *a, vf_error **err)
{
    g_autoptr(GPtrArray) replaced = case_folder_list_replaced(a->c, a->targets, a->record);
    VF_TRY(check_are_no_inputs(replaced, a->record, err));
    const char *loss = a->is_forced ? NULL : case_folder_find_loss(a->c, replaced, a->record);
    if (!loss)
        return case_folder_publish(a->c, a->stage, a->targets, replaced, a->record, err);
    VF_AUTO(holdings) held = holdings_load(a->c);
    g_autofree char *kept = verdict_on_obstacle(b, a->c, loss, holdings_origin_of(held, loss));
    a->is_blocked = a->keeps_results;
    return vf_fail(err, VF_EDATA, "%s", kept);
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

static vf_status redo(const batch *b, struct attempt *a, vf_error **err)
{
    g_autoptr(GTimer) timer = g_timer_new();
    json_auto_t *record = a->record = record_begin(b, a->c);
    json_object_set(record, "device", a->bench->device);
    VF_AUTO(stage) hidden = a->stage = stage_new(a->c);
    g_autoptr(GPtrArray) targets = a->targets = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) reads = a->reads =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) servers = a->servers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    VF_AUTO(vf_error) error = NULL;
    vf_status status = compute(b, a, &error);
    if (status == VF_OK) {
        record_end(record, g_timer_elapsed(timer, NULL), NULL);
        status = publish(b, a, &error);
    }
    if (status == VF_OK)
        return VF_OK;
    bool had_a_share = status == VF_ENOMEM && a->bench->options.host_bytes != b->options.host_bytes;
    g_autofree char *cause = stage_hide_in(hidden, vf_error_message(error));
    g_autofree char *failure = g_strconcat(
        had_a_share ? "the workers share the memory, so lower --jobs: " : "", cause, NULL);
    json_auto_t *earlier = record_load(a->c->folder);
    if (!a->is_blocked && !(record_says_done(earlier) && lacks_an_input(record)))
        case_folder_fail(a->c, record, g_timer_elapsed(timer, NULL), failure);
    return vf_fail(err, status, "%s", failure);
}

/* A file that no record tells of may be just what the case gives, as when a record was deleted. */
static bool may_be_harmless(const batch *b, const batch_case *c)
{
    g_autoptr(GPtrArray) targets = targets_of_case(b, c);
    VF_AUTO(holdings) held = holdings_load(c);
    origin its = ORIGIN_OURS;
    g_free(holdings_find_obstacle(held, targets, &its));
    return its != ORIGIN_EDITED;
}

vf_status attempt_case(const batch *b, const batch_case *c, workbench *bench, bool *skipped,
                       vf_error **err)
{
    g_auto(name_lock) lock = -1;
    lock_name(b, c->name, true, &lock);
    json_auto_t *record = record_load(c->folder);
    const char *input = text_at(c->parameters, "input");
    if (input && !b->names_are_given && record_is_of_another(record, c->folder, input) &&
        !record_has_content_of(record, input))
        return vf_fail(err, VF_EDATA,
                       "another batch has taken %s for another input; run this one again",
                       c->folder);
    g_autofree char *reason = NULL;
    case_state state = verdict_on(b, c, record, true, &reason);
    *skipped = case_is_finished(state);
    if (*skipped)
        return record_save(c->folder, record, err); /* with the new stamps */
    if (record_is_newer(record) || (state == CASE_BLOCKED && !may_be_harmless(b, c)))
        return vf_fail(err, VF_EDATA, "%s", reason);
    struct attempt a = { c, bench, .is_forced = case_is_forced(b, c, record),
                         .keeps_results = state == CASE_BLOCKED };
    return redo(b, &a, err);
}

void attempt_abandon(const batch *b, const batch_case *c, double seconds, const char *failure)
{
    g_auto(name_lock) lock = -1;
    if (!lock_name(b, c->name, false, &lock))
        return;
    case_folder_tidy(c);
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
