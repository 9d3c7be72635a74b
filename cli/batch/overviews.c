#include "cli/batch/overviews.h"

#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"

#include <string.h>
#include <unistd.h>

#define LIST_NAME STATE_FOLDER_NAME "/tables.json"

enum { LIST_VERSION = 1 };

static char *list_path(const batch *b)
{
    return g_build_filename(b->folder, LIST_NAME, NULL);
}

/* NULL if the file cannot be read. */
static json_t *checksum_of(const char *path)
{
    json_auto_t *fingerprint = NULL;
    fingerprint_take(path, path, AS_OUTPUT, &fingerprint, NULL);
    return json_incref(json_object_get(fingerprint, "sha256"));
}

static bool holds(const json_t *array, const json_t *value)
{
    size_t i;
    json_t *each;
    json_array_foreach(array, i, each) {
        if (json_equal(each, value))
            return true;
    }
    return false;
}

/* The list of 0.1.0 has no checksums, so any table of that time may hold notes. */
static bool is_as_written(const json_t *list, const char *name, const json_t *checksum)
{
    const json_t *checksums = json_object_get(list, "checksums");
    return checksums ? holds(json_object_get(checksums, name), checksum)
                     : list && g_str_equal(name, REPORT_NAME);
}

static vf_status set_aside(const char *path, vf_error **err)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *other = NULL;
    for (int number = 1; !other || is_present(other); number++) {
        g_free(other);
        other = g_strdup_printf("%.*s.kept-%d%s", (int)(dot - path), path, number, dot);
    }
    if (rename(path, other) != 0)
        return fail_on_file("write", other, err);
    g_autofree char *warning =
        g_strdup_printf("%s may have been edited, so it is kept as %s", path, other);
    g_autofree char *shown = printable(warning);
    print_warning(NULL, shown);
    return VF_OK;
}

/* Adds the checksum of a file that may be replaced to `ours`, and sets any other aside. */
static vf_status make_way(const batch *b, const json_t *list, const char *name, json_t *ours,
                          vf_error **err)
{
    g_autofree char *path = g_build_filename(b->folder, name, NULL);
    if (holds_nothing(path))
        return VF_OK;
    json_auto_t *checksum = checksum_of(path);
    if (!holds(ours, checksum) && !is_as_written(list, name, checksum))
        return set_aside(path, err);
    json_array_append(ours, checksum);
    return VF_OK;
}

static vf_status remove_obsolete(const batch *b, const json_t *list, const json_t *successors,
                                 vf_error **err)
{
    size_t i;
    json_t *entry;
    json_array_foreach(json_object_get(list, "tables"), i, entry) {
        const char *name = json_string_value(entry);
        if (!name || !g_str_has_prefix(name, TABLE_PREFIX) || !g_str_has_suffix(name, ".csv") ||
            strchr(name, '/') || json_object_get(successors, name))
            continue;
        VF_TRY(make_way(b, list, name, NULL, err));
        g_autofree char *path = g_build_filename(b->folder, name, NULL);
        unlink(path);
    }
    return VF_OK;
}

vf_status overviews_commit(const batch *b, const GPtrArray *drafts, vf_error **err)
{
    g_autofree char *path = list_path(b), *state = state_folder(b);
    json_auto_t *earlier = read_json(path), *tables = json_array(), *checksums = json_object();
    /* A kill may leave the older file or the newer, so the list knows both. */
    for (guint i = 0; i < drafts->len; i++) {
        const draft *file = drafts->pdata[i];
        g_autofree char *name = g_path_get_basename(file->path);
        if (fflush(file->stream) != 0)
            return fail_on_file("write", file->path, err);
        json_auto_t *ours = json_pack("[o*]", checksum_of(file->hidden));
        VF_TRY(make_way(b, earlier, name, ours, err));
        json_object_set(checksums, name, ours);
        if (g_str_has_prefix(name, TABLE_PREFIX))
            json_array_append_new(tables, json_string(name));
    }
    VF_TRY(remove_obsolete(b, earlier, checksums, err));
    json_auto_t *list =
        json_pack("{si sO sO}", "version", LIST_VERSION, "tables", tables, "checksums", checksums);
    VF_AUTO(draft) list_file = NULL;
    VF_TRY(overview_draft_open(b, LIST_NAME, &list_file, err));
    VF_TRY(draft_commit_json(list_file, list, err));
    VF_TRY(sync_folder(state, err));
    for (guint i = 0; i < drafts->len; i++)
        VF_TRY(draft_commit(drafts->pdata[i], err));
    return sync_folder(b->folder, err);
}

void overviews_withdraw(const batch *b)
{
    g_autofree char *path = list_path(b);
    json_auto_t *list = read_json(path);
    for (const char *const *name = VF_WORDS(SUMMARY_NAME, REPORT_NAME); *name; name++) {
        g_autofree char *file = g_build_filename(b->folder, *name, NULL);
        if (make_way(b, list, *name, NULL, NULL) == VF_OK)
            unlink(file);
    }
}
