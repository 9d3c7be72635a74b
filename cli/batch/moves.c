/* Bringing a record up to date whose files were moved or copied, but are the same. */
#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/record.h"

/* True if some params differ, and all of those are `out` or named a file that was read. */
static bool only_paths_differ(const batch_case *c, const json_t *record)
{
    bool any_differs = false;
    const char *name;
    json_t *value;
    json_object_foreach(c->parameters, name, value) {
        const char *before = text_at(json_object_get(record, "parameters"), name);
        if (before && same_file(before, json_string_value(value)))
            continue;
        if (!before || (!g_str_equal(name, "out") && !record_input(record, before)))
            return false;
        any_differs = true;
    }
    return any_differs;
}

struct paths {
    const char *out;
    json_t *read, *written_elsewhere;
};

static const char *note_path(void *user, const char *path, bool written)
{
    const struct paths *paths = user;
    g_autofree char *within = path_inside(paths->out, path);
    if (!written || !within)
        json_array_append_new(written ? paths->written_elsewhere : paths->read, json_text(path));
    return NULL;
}

static bool list_paths(const batch *b, json_t *parameters, json_t *read, json_t *written_elsewhere)
{
    struct paths paths = { text_at(parameters, "out"), read, written_elsewhere };
    VF_AUTO(vf_pipeline) pipeline = NULL;
    return paths.out && case_pipeline_load(b, parameters, &pipeline, NULL) == VF_OK &&
           vf_pipeline_visit_paths(pipeline, note_path, &paths, NULL) == VF_OK;
}

/*
 * `before` and `now` are the paths that the pipeline names. Any other file, such as detached
 * voxels, goes with one in its folder, unless that has a new name. NULL if there is no telling.
 */
static char *new_place_of(const char *path, const json_t *before, const json_t *now)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    const char *old_neighbour = NULL, *new_neighbour = NULL;
    for (size_t i = 0; i < json_array_size(before); i++) {
        const char *was = json_string_value(json_array_get(before, i));
        const char *is = json_string_value(json_array_get(now, i));
        if (g_str_equal(was, path))
            return g_strdup(is);
        g_autofree char *its_folder = g_path_get_dirname(was);
        if (same_file(its_folder, folder) && (!old_neighbour || !g_str_equal(was, is))) {
            old_neighbour = was;
            new_neighbour = is;
        }
    }
    if (!old_neighbour)
        return NULL;
    g_autofree char *old_name = g_path_get_basename(old_neighbour);
    g_autofree char *new_name = g_path_get_basename(new_neighbour);
    g_autofree char *new_folder = g_path_get_dirname(new_neighbour);
    return g_str_equal(old_name, new_name) ? g_build_filename(new_folder, name, NULL) : NULL;
}

void record_follow_inputs(const batch *b, const batch_case *c, json_t *record)
{
    json_auto_t *before = json_array(), *now = json_array();
    json_auto_t *wrote = json_array(), *writes = json_array();
    if (!only_paths_differ(c, record) ||
        !list_paths(b, json_object_get(record, "parameters"), before, wrote) ||
        !list_paths(b, c->parameters, now, writes) || !json_equal(wrote, writes) ||
        json_array_size(before) != json_array_size(now))
        return;
    json_auto_t *inputs = json_deep_copy(json_object_get(record, "inputs"));
    size_t i;
    json_t *file;
    json_array_foreach(inputs, i, file) {
        const char *was = text_at(file, "path");
        g_autofree char *path = was ? new_place_of(was, before, now) : NULL;
        /* A stamp vouches only for the file that it was taken of. */
        if (path && !g_str_equal(path, was))
            json_object_del(file, "stamp");
        if (!path || !fingerprint_holds(file, path, AS_INPUT, true))
            return;
        json_object_set_new(file, "path", json_text(path));
    }
    g_autofree char *here = g_get_current_dir();
    json_object_set(record, "inputs", inputs);
    json_object_set(record, "parameters", c->parameters);
    json_object_set_new(record, "directory", json_text(here));
}
