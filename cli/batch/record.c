#include "cli/batch/record.h"

#include "cli/batch/files.h"

#include <math.h>

static void shift_outputs(const json_t *outputs, const char *from, const char *to)
{
    size_t i;
    json_t *output;
    json_array_foreach(outputs, i, output) {
        const char *path = text_at(output, "path");
        g_autofree char *within = path && g_path_is_absolute(path) ? path_inside(from, path) : NULL;
        g_autofree char *shifted = within ? g_build_filename(to, within, NULL) : NULL;
        if (shifted)
            json_object_set_new(output, "path", json_text(shifted));
    }
}

/* If `folder` has come here along with the record's directory, so have its other outputs. */
static void follow_directory(json_t *record, const char *folder)
{
    const char *out = text_at(json_object_get(record, "parameters"), "out");
    const char *directory = text_at(record, "directory");
    if (!out || !directory)
        return;
    g_autofree char *was = record_whole_path(record, out);
    if (same_file(was, folder))
        return;
    g_autofree char *within = g_path_is_absolute(out) ? path_inside(directory, out) : g_strdup(out);
    if (!within || !same_file(within, folder))
        return;
    g_autofree char *here = g_get_current_dir();
    shift_outputs(json_object_get(record, "outputs"), directory, here);
    shift_outputs(json_object_get(record, EARLIER_OUTPUTS), directory, here);
    json_object_set_new(record, "directory", json_text(here));
}

json_t *record_load_named(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    json_t *record = read_json(path);
    follow_directory(record, folder);
    return record;
}

json_t *record_load(const char *folder)
{
    return record_load_named(folder, RECORD_NAME);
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
    return g_strcmp0(text_at(record, "status"), "done") == 0;
}

bool record_is_of_this_run(const batch *b, const json_t *record)
{
    return g_strcmp0(text_at(record, "run"), b->run) == 0;
}

char *record_whole_path(const json_t *record, const char *path)
{
    const char *directory = text_at(record, "directory");
    return whole_path(path, directory && g_path_is_absolute(directory) ? directory : NULL);
}

json_t *record_input(const json_t *record, const char *path)
{
    size_t i;
    json_t *file;
    json_array_foreach(json_object_get(record, "inputs"), i, file) {
        if (path && g_strcmp0(text_at(file, "path"), path) == 0)
            return file;
    }
    return NULL;
}

json_t *record_begin(const batch *b, const batch_case *c)
{
    g_autofree char *directory = g_get_current_dir();
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    json_auto_t *earlier = record_load(c->folder);
    json_t *stored = json_object_get(earlier, STORED_SERIES); /* no redo removes them */
    return json_pack("{si ss sn sn s[] ss ss so sn ss sn so s{ss ss sO} sO sO s[] s[] sO*}",
                     "version", RECORD_VERSION, "case", c->name, "status", "error", "warnings",
                     "voxflow", vf_version(), "run", b->run, "host", json_text(g_get_host_name()),
                     "device", "started", started, "seconds", "directory", json_text(directory),
                     "pipeline", "path", b->pipeline_path, "text", b->pipeline_text, "uses",
                     b->inner_pipelines, "parameters", c->parameters, "plugins", b->plugins,
                     "inputs", "outputs", STORED_SERIES, json_is_array(stored) ? stored : NULL);
}

void record_end(json_t *record, double seconds, const char *failure)
{
    json_object_set_new(record, "status", json_string(failure ? "failed" : "done"));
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
