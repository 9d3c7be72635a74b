#include "cli/batch/case_folder.h"

#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/holdings.h"
#include "cli/batch/places.h"
#include "cli/batch/record.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

vf_status check_is_no_input(const char *path, const json_t *record, vf_error **err)
{
    if (!is_among_inputs(path, json_object_get(record, "inputs")))
        return VF_OK;
    return vf_fail(err, VF_EUSAGE,
                   "writing %s would change what the pipeline reads; choose another name or "
                   "another --out",
                   path);
}

/* Also the folders below `top` that this leaves empty, or that a kill has left so. */
static void remove_with_empty_folders(const char *top, const char *path)
{
    g_autofree char *within = path_inside(top, path);
    unlink(path);
    for (char *end; (end = strrchr(within, '/'));) {
        *end = '\0';
        g_autofree char *folder = g_build_filename(top, within, NULL);
        if (rmdir(folder) != 0 && errno != ENOENT)
            return;
    }
}

void case_folder_tidy(const batch_case *c)
{
    stage_remove_leftovers(c);
    remove_drafts(c->folder, HIDDEN_RECORD_NAME);
}

/* Returns the fingerprints of the outputs that last. */
static json_t *withdraw_results(const batch_case *c, const json_t *inputs)
{
    g_autofree char *shown = g_build_filename(c->folder, RECORD_NAME, NULL);
    g_autofree char *hidden = g_build_filename(c->folder, HIDDEN_RECORD_NAME, NULL);
    VF_AUTO(holdings) held = holdings_load(c);
    g_autoptr(GPtrArray) obsolete = g_ptr_array_new_with_free_func(g_free);
    json_t *lasting = json_array();
    holdings_sort(held, inputs, obsolete, lasting);
    /* A power cut must not bring the record back beside newer outputs, which would seem edited. */
    if (rename(shown, hidden) == 0)
        sync_folder(c->folder, NULL);
    for (guint i = 0; i < obsolete->len; i++)
        remove_with_empty_folders(c->folder, obsolete->pdata[i]);
    unlink(shown); /* a full disk may have had no room even for a name */
    return lasting;
}

void case_folder_clear(const batch_case *c, const json_t *inputs)
{
    g_autofree char *hidden = g_build_filename(c->folder, HIDDEN_RECORD_NAME, NULL);
    case_folder_tidy(c);
    json_auto_t *rest = json_pack("{so}", EARLIER_OUTPUTS, withdraw_results(c, inputs));
    if (json_array_size(json_object_get(rest, EARLIER_OUTPUTS)) > 0)
        write_json(c->folder, hidden, rest, NULL);
    else
        unlink(hidden);
}

GPtrArray *case_folder_list_replaced(const batch_case *c, const GPtrArray *targets,
                                     const json_t *record)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < targets->len; i++)
        place_list_files(targets->pdata[i], files);
    /* A plugin may write other files than its path stands for. */
    size_t i;
    json_t *output;
    json_array_foreach(json_object_get(record, "outputs"), i, output) {
        g_autofree char *path = record_output_path(c, output);
        if (is_present(path))
            g_ptr_array_add(files, g_steal_pointer(&path));
    }
    return files;
}

const char *case_folder_find_loss(const batch_case *c, const GPtrArray *replaced,
                                  const json_t *record)
{
    VF_AUTO(holdings) held = holdings_load(c);
    json_auto_t *successors = json_object();
    size_t at;
    json_t *output;
    json_array_foreach(json_object_get(record, "outputs"), at, output) {
        g_autofree char *path = record_output_path(c, output);
        g_autofree char *whole = g_canonicalize_filename(path, NULL);
        json_object_set_new_nocheck(successors, whole, json_copy(output));
    }
    for (guint i = 0; i < replaced->len; i++) {
        const char *path = replaced->pdata[i];
        g_autofree char *whole = g_canonicalize_filename(path, NULL);
        json_t *successor = json_object_get(successors, whole);
        if (holdings_origin_of(held, path) != ORIGIN_OURS &&
            !(successor && fingerprint_has_content_of(successor, path)))
            return path;
    }
    return NULL;
}

static void remove_replaced(const batch_case *c, const GPtrArray *replaced,
                            const GPtrArray *targets)
{
    /* A Zarr goes first and as a whole, so that no link in it is followed. */
    for (guint i = 0; i < targets->len; i++) {
        g_autofree char *whole = g_canonicalize_filename(targets->pdata[i], NULL);
        g_autofree char *holds_case = path_inside(whole, c->folder);
        if (place_is_zarr(whole) && !holds_case)
            remove_tree(whole);
    }
    for (guint i = 0; i < replaced->len; i++)
        unlink(replaced->pdata[i]);
}

static void note_lasting(json_t *record, json_t *lasting)
{
    if (json_array_size(lasting) > 0)
        json_object_set(record, EARLIER_OUTPUTS, lasting);
    else
        json_object_del(record, EARLIER_OUTPUTS);
}

vf_status case_folder_publish(const batch_case *c, const stage *s, const GPtrArray *targets,
                              const GPtrArray *replaced, json_t *record, vf_error **err)
{
    g_autofree char *shown = g_build_filename(c->folder, RECORD_NAME, NULL);
    g_autofree char *hidden = g_build_filename(c->folder, HIDDEN_RECORD_NAME, NULL);
    remove_replaced(c, replaced, targets);
    json_auto_t *lasting = withdraw_results(c, json_object_get(record, "inputs"));
    note_lasting(record, lasting);
    VF_TRY(write_json(c->folder, hidden, record, err));
    VF_TRY(stage_move(s, err));
    if (rename(hidden, shown) != 0)
        return fail_on_file("write", shown, err);
    return sync_folder(c->folder, err);
}

void case_folder_fail(const batch_case *c, json_t *record, double seconds, const char *failure)
{
    g_autofree char *hidden = g_build_filename(c->folder, HIDDEN_RECORD_NAME, NULL);
    case_folder_tidy(c);
    json_auto_t *lasting = withdraw_results(c, json_object_get(record, "inputs"));
    note_lasting(record, lasting);
    record_end(record, seconds, failure);
    if (json_array_size(lasting) == 0)
        unlink(hidden);
    if (make_folder(c->folder, NULL) == VF_OK && record_save(c->folder, record, NULL) == VF_OK)
        unlink(hidden);
}
