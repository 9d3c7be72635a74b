#include "cli/batch/servers.h"

#include "cli/batch/files.h"
#include "cli/batch/record.h"
#include "core/private/engine.h"

static GHashTable *stored_uids(const batch *b)
{
    GHashTable *uids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) names = list_folder(b->folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(b->folder, names->pdata[i], RECORD_NAME, NULL);
        json_auto_t *record = read_json(path);
        size_t at;
        json_t *url;
        json_array_foreach(json_object_get(record, STORED_SERIES), at, url) {
            if (json_is_string(url))
                g_hash_table_add(uids, g_path_get_basename(json_string_value(url)));
        }
    }
    return uids;
}

static vf_status find_series(const char *url, json_t *series, bool *is_search, vf_error **err)
{
    const vf_dicomweb *web = NULL;
    VF_TRY(vf_private_engine.load_dicomweb(&web, err));
    VF_TRY(web->find(NULL, url, series, is_search, err));
    return json_array_size(series) ? VF_OK
                                   : vf_fail(err, VF_EIO, "%s: the search finds no series", url);
}

vf_status servers_expand_searches(const batch *b, char **inputs, GPtrArray *found, vf_error **err)
{
    g_autoptr(GHashTable) stored = NULL;
    for (; *inputs; inputs++) {
        if (!vf_is_web_address(*inputs)) {
            g_ptr_array_add(found, g_strdup(*inputs));
            continue;
        }
        json_auto_t *all = json_array();
        bool is_search = false;
        VF_TRY(find_series(*inputs, all, &is_search, err));
        stored = stored ? stored : stored_uids(b);
        size_t i;
        json_t *series;
        json_array_foreach(all, i, series) {
            if (!is_search || !g_hash_table_contains(stored, text_at(series, "uid")))
                g_ptr_array_add(found, g_strdup(text_at(series, "url")));
        }
    }
    return found->len ? VF_OK
                      : vf_fail(err, VF_EDATA, "the search finds only what this batch has stored");
}

vf_status servers_describe(const char *url, char **text, vf_error **err)
{
    json_auto_t *series = json_array();
    bool is_search = false;
    VF_TRY(find_series(url, series, &is_search, err));
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    const vf_dicomweb *web = NULL;
    VF_TRY(vf_private_engine.load_dicomweb(&web, err));
    if (is_search)
        g_ptr_array_add(lines, g_strdup(url));
    else
        VF_TRY(web->list(url, lines, err));
    g_ptr_array_add(lines, g_strdup(""));
    g_ptr_array_add(lines, NULL);
    *text = g_strjoinv("\n", (char **)lines->pdata);
    return VF_OK;
}

vf_status servers_check_no_secret(const json_t *json, vf_error **err)
{
    if (json_is_string(json))
        return vf_check_no_url_secret(json_string_value(json), err);
    size_t i;
    const char *key;
    json_t *part;
    json_array_foreach(json, i, part)
        VF_TRY(servers_check_no_secret(part, err));
    json_object_foreach((json_t *)json, key, part)
        VF_TRY(servers_check_no_secret(part, err));
    return VF_OK;
}

bool servers_is_credential(const char *variable)
{
    return g_strv_contains(VF_WORDS("VOXFLOW_DICOMWEB_HOST", "VOXFLOW_DICOMWEB_PASSWORD",
                                    "VOXFLOW_DICOMWEB_TOKEN", "VOXFLOW_DICOMWEB_USER"),
                           variable);
}
