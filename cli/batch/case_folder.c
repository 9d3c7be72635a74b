#include "cli/batch/case_folder.h"

#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/record.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define HIDDEN_RECORD_NAME DRAFT_PREFIX "record"

static bool is_read(const char *path, const json_t *inputs)
{
    size_t i;
    json_t *input;
    json_array_foreach(inputs, i, input) {
        g_autofree char *within = path_inside(text_at(input, "path"), path);
        if (within || same_file(text_at(input, "path"), path))
            return true;
    }
    return false;
}

vf_status check_is_no_input(const char *path, const json_t *record, vf_error **err)
{
    if (!is_read(path, json_object_get(record, "inputs")))
        return VF_OK;
    return vf_fail(err, VF_EUSAGE,
                   "writing %s would change what the pipeline reads; choose another name or "
                   "another --out",
                   path);
}

static void remove_with_empty_folders(const char *folder, char *within)
{
    for (char *end = within + strlen(within); end; end = strrchr(within, '/')) {
        *end = '\0';
        g_autofree char *path = g_build_filename(folder, within, NULL);
        if (remove(path) != 0 && errno != ENOENT)
            return;
    }
}

static void remove_outputs(const batch_case *c, const char *record_path, const json_t *inputs)
{
    json_auto_t *record = read_json(record_path);
    size_t i;
    json_t *output;
    json_array_foreach(json_object_get(record, "outputs"), i, output) {
        g_autofree char *path = record_output_path(c, output);
        g_autofree char *within = path_inside(c->folder, path);
        if (!within || !*within || is_read(path, inputs))
            continue;
        /* A kill may have come between the removal of a file and that of its folder. */
        struct stat about;
        if (lstat(path, &about) != 0 || fingerprint_holds(output, path, AS_OUTPUT, true))
            remove_with_empty_folders(c->folder, within);
    }
}

void case_folder_clear(const batch_case *c, const json_t *inputs)
{
    g_autofree char *shown = g_build_filename(c->folder, RECORD_NAME, NULL);
    g_autofree char *hidden = g_build_filename(c->folder, HIDDEN_RECORD_NAME, NULL);
    remove_outputs(c, hidden, inputs);
    if (rename(shown, hidden) == 0) {
        remove_outputs(c, hidden, inputs);
    } else { /* a full disk may have no room even for a name */
        remove_outputs(c, shown, inputs);
        unlink(shown);
    }
    remove_drafts(c->folder);
}

static vf_status add_output(void *record, const char *path, const char *within,
                            const struct stat *about G_GNUC_UNUSED, vf_error **err)
{
    if (g_ascii_strcasecmp(within, RECORD_NAME) == 0)
        return vf_fail(err, VF_EUSAGE, "the name %s is taken by the case's record", RECORD_NAME);
    json_t *output = NULL;
    VF_TRY(fingerprint_take(path, within, AS_OUTPUT, &output, err));
    json_array_append_new(json_object_get(record, "outputs"), output);
    return VF_OK;
}

vf_status case_folder_list_stage(const char *stage, json_t *record, vf_error **err)
{
    return walk_files(stage, add_output, record, err);
}

vf_status case_folder_publish(const batch_case *c, const char *stage, const json_t *record,
                              vf_error **err)
{
    g_autofree char *shown = g_build_filename(c->folder, RECORD_NAME, NULL);
    g_autofree char *hidden = g_build_filename(c->folder, HIDDEN_RECORD_NAME, NULL);
    size_t i;
    json_t *output;
    json_array_foreach(json_object_get(record, "outputs"), i, output) {
        g_autofree char *path = record_output_path(c, output);
        VF_TRY(check_is_no_input(path, record, err));
    }
    VF_TRY(write_json(c->folder, hidden, record, err));
    json_array_foreach(json_object_get(record, "outputs"), i, output) {
        const char *within = text_at(output, "path");
        if (g_path_is_absolute(within))
            continue;
        g_autofree char *from = g_build_filename(stage, within, NULL);
        g_autofree char *to = record_output_path(c, output);
        g_autofree char *folder = g_path_get_dirname(to);
        VF_TRY(make_folder(folder, err));
        if (rename(from, to) != 0)
            return fail_on_file("write", to, err);
    }
    remove_tree(stage);
    return rename(hidden, shown) == 0 ? VF_OK : fail_on_file("write", shown, err);
}

void case_folder_fail(const batch_case *c, json_t *record, double seconds, const char *failure)
{
    case_folder_clear(c, json_object_get(record, "inputs"));
    record_end(record, seconds, failure);
    if (make_folder(c->folder, NULL) == VF_OK)
        record_save(c->folder, record, NULL);
}
