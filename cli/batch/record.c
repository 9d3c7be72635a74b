#include "cli/batch/record.h"

#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"

#include <math.h>

const char *case_state_name(case_state state)
{
    return VF_WORDS("failed", "stale", "missing", "done")[state];
}

json_t *record_load(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, RECORD_NAME, NULL);
    return read_json(path);
}

vf_status record_save(const char *folder, const json_t *record, vf_error **err)
{
    g_autofree char *path = g_build_filename(folder, RECORD_NAME, NULL);
    return write_json(folder, path, record, err);
}

bool record_is_newer(const json_t *record)
{
    return json_integer_value(json_object_get(record, "version")) > RECORD_VERSION;
}

bool record_says_done(const json_t *record)
{
    return g_strcmp0(text_at(record, "status"), case_state_name(CASE_DONE)) == 0;
}

json_t *record_begin(const batch *b, const batch_case *c)
{
    g_autofree char *directory = g_get_current_dir();
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    return json_pack("{si ss sn sn s[] ss ss so sn ss sn so s{ss ss} sO sO s[] s[]}", "version",
                     RECORD_VERSION, "case", c->name, "status", "error", "warnings", "voxflow",
                     vf_version(), "run", b->run, "host", json_text(g_get_host_name()), "device",
                     "started", started, "seconds", "directory", json_text(directory), "pipeline",
                     "path", b->pipeline_path, "text", b->pipeline_text, "parameters",
                     c->parameters, "plugins", b->plugins, "inputs", "outputs");
}

void record_end(json_t *record, double seconds, const char *failure)
{
    json_object_set_new(record, "status",
                        json_string(case_state_name(failure ? CASE_FAILED : CASE_DONE)));
    json_object_set_new(record, "error", failure ? json_text(failure) : json_null());
    json_object_set_new(record, "seconds", json_real(round(seconds * 1000) / 1000));
    if (failure)
        json_array_clear(json_object_get(record, "outputs"));
}

char *record_output_path(const batch_case *c, const json_t *output)
{
    const char *path = text_at(output, "path");
    return path && g_path_is_absolute(path) ? g_strdup(path)
                                            : g_build_filename(c->folder, path, NULL);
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

static char *changed_recipe(const batch *b, const batch_case *c, const json_t *record)
{
    if (g_strcmp0(text_at(json_object_get(record, "pipeline"), "text"), b->pipeline_text) != 0)
        return g_strdup("the pipeline changed");
    if (!same_plugins(json_object_get(record, "plugins"), b->plugins))
        return g_strdup("the plugins changed");
    const char *name;
    json_t *value;
    json_object_foreach(c->parameters, name, value) {
        const char *before = text_at(json_object_get(record, "parameters"), name);
        if (!g_str_equal(name, "out") && !(before && same_file(before, json_string_value(value))))
            return g_strdup_printf("the param %s changed", name);
    }
    return reads_in_former_folder(c, record) ? g_strdup("the param out changed") : NULL;
}

static char *changed_file(const batch_case *c, json_t *record, file_role role, bool by_content)
{
    json_t *files = json_object_get(record, role == AS_INPUT ? "inputs" : "outputs"), *file;
    if (!json_is_array(files))
        return g_strdup("the record is damaged");
    size_t i;
    json_array_foreach(files, i, file) {
        if (!text_at(file, "path"))
            return g_strdup("the record is damaged");
        g_autofree char *path =
            role == AS_INPUT ? g_strdup(text_at(file, "path")) : record_output_path(c, file);
        if (!fingerprint_holds(file, path, role, by_content))
            return g_strdup_printf("%s %s", path,
                                   g_file_test(path, G_FILE_TEST_EXISTS) ? "changed" : "is gone");
    }
    return NULL;
}

case_state record_judge(const batch *b, const batch_case *c, json_t *record, bool by_content,
                        char **reason)
{
    if (record_is_newer(record)) {
        *reason = g_strdup("its record is from a newer voxflow; upgrade, or use another --out");
        return CASE_FAILED;
    }
    if (text_at(record, "error")) {
        *reason = g_strdup(text_at(record, "error"));
        return CASE_FAILED;
    }
    if (!record_says_done(record))
        return CASE_MISSING;
    /* A task that is requeued must not force its own work again. */
    bool forced = b->force && c->selected && g_strcmp0(text_at(record, "run"), b->run) != 0;
    *reason = forced ? g_strdup("--force") : changed_recipe(b, c, record);
    if (!*reason)
        *reason = changed_file(c, record, AS_OUTPUT, by_content);
    if (!*reason)
        *reason = changed_file(c, record, AS_INPUT, by_content);
    return *reason ? CASE_STALE : CASE_DONE;
}
