#include "cli/batch/verdict.h"

#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/record.h"

const char *case_state_name(case_state state)
{
    return VF_WORDS("failed", "blocked", "stale", "missing", "edited", "done")[state];
}

/* Outside a case's folder, a path may hold the name that a neutral one stands for. */
static const char *shown_path(const batch *b, const batch_case *c, const char *path,
                              const char *otherwise)
{
    g_autofree char *within = path_inside(c->folder, path);
    return within || !b->names_are_neutral ? path : otherwise;
}

static const char *shown_output(const batch *b, const batch_case *c, const char *path)
{
    return shown_path(b, c, path, "a file outside the case's folder");
}

/* A plugin may move, as long as it stays the same. */
static bool same_plugins(const json_t *before, const json_t *now)
{
    size_t i, j, found = 0;
    json_t *plugin, *earlier;
    json_array_foreach(now, i, plugin) {
        json_array_foreach(before, j, earlier) {
            if (g_strcmp0(text_at(plugin, "sha256"), text_at(earlier, "sha256")) == 0) {
                found++;
                break;
            }
        }
    }
    return found == json_array_size(now) && found == json_array_size(before);
}

/* The record would watch the files of the folder that this one is a copy of. */
static bool reads_in_former_folder(const batch_case *c, const json_t *record)
{
    const char *former = text_at(json_object_get(record, "parameters"), "out");
    if (!former || same_file(former, c->folder))
        return false;
    size_t i;
    json_t *input;
    json_array_foreach(json_object_get(record, "inputs"), i, input) {
        const char *path = text_at(input, "path");
        g_autofree char *within = path ? path_inside(former, path) : NULL;
        if (within)
            return true;
    }
    return false;
}

/* Only the texts count, since the same files may be named from another folder. */
static char *changed_inner_pipeline(const batch *b, const json_t *before)
{
    size_t i;
    json_t *inner;
    json_array_foreach(b->inner_pipelines, i, inner) {
        if (g_strcmp0(text_at(json_array_get(before, i), "text"), text_at(inner, "text")) != 0) {
            g_autofree char *name = g_path_get_basename(text_at(inner, "path"));
            return g_strdup_printf("the pipeline %s changed", name);
        }
    }
    return json_array_size(before) > json_array_size(b->inner_pipelines)
               ? g_strdup("a pipeline that it used is gone")
               : NULL;
}

static char *changed_recipe(const batch *b, const batch_case *c, json_t *record, bool by_content)
{
    const json_t *pipeline = json_object_get(record, "pipeline");
    if (g_strcmp0(text_at(pipeline, "text"), b->pipeline_text) != 0)
        return g_strdup("the pipeline changed");
    char *change = changed_inner_pipeline(b, json_object_get(pipeline, "uses"));
    if (change)
        return change;
    if (!same_plugins(json_object_get(record, "plugins"), b->plugins))
        return g_strdup("the plugins changed");
    if (c->is_unlisted)
        return NULL;
    if (by_content)
        record_follow_inputs(b, c, record);
    const char *name;
    json_t *value;
    json_object_foreach(c->parameters, name, value) {
        const char *before = text_at(json_object_get(record, "parameters"), name);
        if (!g_str_equal(name, "out") && !(before && same_file(before, json_string_value(value))))
            return g_strdup_printf("the param %s changed", name);
    }
    return reads_in_former_folder(c, record) ? g_strdup("the param out changed") : NULL;
}

static bool is_list_of_files(const json_t *files)
{
    size_t i;
    json_t *file;
    json_array_foreach(files, i, file) {
        if (!text_at(file, "path"))
            return false;
    }
    return json_is_array(files);
}

static char *changed_input(const batch *b, const batch_case *c, json_t *record, bool by_content)
{
    size_t i;
    json_t *file;
    json_array_foreach(json_object_get(record, "inputs"), i, file) {
        /* A case that is not listed may have run elsewhere, and its input may be archived by now.
         */
        g_autofree char *path = c->is_unlisted ? record_whole_path(record, text_at(file, "path"))
                                               : g_strdup(text_at(file, "path"));
        bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
        if ((exists || !c->is_unlisted) &&
            !fingerprint_holds(file, path, AS_INPUT, by_content || c->is_unlisted))
            return g_strdup_printf("%s %s", shown_path(b, c, path, "an input"),
                                   vf_is_web_address(path)
                                       ? "changed, or its server does not answer"
                                   : exists ? "changed"
                                            : "is gone");
    }
    return NULL;
}

static case_state judge_outputs(const batch *b, const batch_case *c, json_t *record, char **reason)
{
    g_autofree char *first = NULL;
    size_t i, edited = 0;
    json_t *file;
    json_array_foreach(json_object_get(record, "outputs"), i, file) {
        g_autofree char *path = record_output_path(c, file);
        if (fingerprint_holds(file, path, AS_OUTPUT, true))
            continue;
        if (holds_nothing(path)) {
            *reason = g_strdup_printf("%s is %s", shown_output(b, c, path),
                                      is_present(path) ? "empty" : "gone");
            return CASE_STALE;
        }
        if (edited++ == 0)
            first = g_steal_pointer(&path);
    }
    if (edited == 0)
        return CASE_DONE;
    g_autofree char *others = g_strdup_printf(" and %zu more were edited, and are", edited - 1);
    *reason = g_strconcat(shown_output(b, c, first), edited > 1 ? others : " was edited, and is",
                          " kept; the case's other results do not reflect that. To undo it, run "
                          "the case with --force",
                          NULL);
    return CASE_EDITED;
}

/* A task that is requeued must not force its own work again. */
bool case_is_forced(const batch *b, const batch_case *c, const json_t *record)
{
    return b->force && c->selected &&
           !(record_says_done(record) && record_is_of_this_run(b, record));
}

static case_state judge_record(const batch *b, const batch_case *c, json_t *record, bool by_content,
                               char **reason)
{
    if (text_at(record, "error")) {
        *reason = g_strdup(text_at(record, "error"));
        return CASE_FAILED;
    }
    if (!record_says_done(record))
        return CASE_MISSING;
    *reason = case_is_forced(b, c, record) ? g_strdup("--force")
                                           : changed_recipe(b, c, record, by_content);
    if (!*reason && !(is_list_of_files(json_object_get(record, "inputs")) &&
                      is_list_of_files(json_object_get(record, "outputs"))))
        *reason = g_strdup("the record is damaged");
    if (!*reason)
        *reason = changed_input(b, c, record, by_content);
    return *reason ? CASE_STALE : judge_outputs(b, c, record, reason);
}

char *verdict_on_obstacle(const batch *b, const batch_case *c, const char *path, origin its)
{
    return g_strdup_printf("%s %s, and is kept; to do the case, move it away, or let --force "
                           "replace it",
                           shown_output(b, c, path),
                           its == ORIGIN_EDITED ? "was edited" : "is not in the case's record");
}

case_state verdict_on(const batch *b, const batch_case *c, json_t *record, bool by_content,
                      char **reason)
{
    if (record_is_newer(record)) {
        *reason = g_strdup("its record is from a newer voxflow; upgrade, or use another --out");
        return CASE_FAILED;
    }
    case_state state = judge_record(b, c, record, by_content, reason);
    if (case_is_finished(state) || c->is_unlisted || case_is_forced(b, c, record) ||
        (state == CASE_FAILED && record_is_of_this_run(b, record)))
        return state;

    g_autoptr(GPtrArray) targets = targets_of_case(b, c);
    VF_AUTO(holdings) held = holdings_load(c);
    origin its = ORIGIN_OURS;
    g_autofree char *obstacle = holdings_find_obstacle(held, targets, &its);
    if (!obstacle)
        return state;
    g_autofree char *why = g_steal_pointer(reason);
    g_autofree char *kept = verdict_on_obstacle(b, c, obstacle, its);
    *reason = state == CASE_STALE ? g_strconcat(why, ", but ", kept, NULL) : g_steal_pointer(&kept);
    return CASE_BLOCKED;
}
