#include "core/language/sources.h"

#include "core/base/typed_text.h"
#include "core/language/script.h"

#include <string.h>

enum { MOST_BYTES_IN_ALL = 4 * VF_MAX_SCRIPT_BYTES };

static GHashTable *texts_of(vf_sources *sources)
{
    if (!sources->texts) {
        sources->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        sources->used = g_ptr_array_new_with_free_func(g_free);
    }
    return sources->texts;
}

void vf_sources_clear(vf_sources *sources)
{
    g_clear_pointer(&sources->texts, g_hash_table_unref);
    g_clear_pointer(&sources->used, g_ptr_array_unref);
}

vf_status vf_sources_take_table(vf_sources *sources, const vf_table *table, vf_error **err)
{
    sources->is_closed = true;
    bool is_valid = vf_table_column_count(table) == 2 && vf_table_row_count(table) > 0;
    for (size_t row = 0; is_valid && row < vf_table_row_count(table); row++) {
        const char *path = vf_table_text(table, row, 0), *text = vf_table_text(table, row, 1);
        is_valid = path && text;
        if (is_valid)
            g_hash_table_insert(texts_of(sources), g_strdup(path), g_strdup(text));
    }
    return is_valid ? VF_OK
                    : vf_fail(err, VF_EUSAGE, "a pipeline's sources are rows of a path and a text");
}

bool vf_sources_have(vf_sources *sources, const char *path)
{
    void *text = NULL;
    if (g_hash_table_lookup_extended(texts_of(sources), path, NULL, &text) || sources->is_closed)
        return text != NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_hash_table_insert(sources->texts, g_strdup(path), NULL);
    return false;
}

vf_status vf_sources_read(vf_sources *sources, const char *path, const char **text, vf_error **err)
{
    *text = g_hash_table_lookup(texts_of(sources), path);
    if (*text)
        return VF_OK;
    g_autofree char *read = NULL;
    if (sources->is_closed)
        vf_fail(err, VF_EUSAGE, "%s is not among the pipeline's sources", path);
    if (sources->is_closed || vf_read_text_file(path, VF_MAX_SCRIPT_BYTES, &read, err) != VF_OK)
        return VF_EUSAGE;
    if (sources->bytes + strlen(read) > MOST_BYTES_IN_ALL) {
        vf_fail(err, VF_EUSAGE, "a pipeline and those that it uses may have at most %d MiB in all",
                MOST_BYTES_IN_ALL >> 20);
        return VF_EUSAGE;
    }
    sources->bytes += strlen(read);
    *text = read;
    g_hash_table_insert(sources->texts, g_strdup(path), g_steal_pointer(&read));
    return VF_OK;
}

void vf_sources_use(vf_sources *sources, const char *path)
{
    g_ptr_array_add(sources->used, g_strdup(path));
}

vf_table *vf_sources_table(const vf_sources *sources)
{
    vf_table *table = vf_table_new(VF_WORDS("path", "text"));
    for (guint i = 0; sources->used && i < sources->used->len; i++) {
        const char *path = sources->used->pdata[i];
        size_t row = vf_table_add_row(table, NULL);
        vf_table_set_text(table, row, 0, path);
        vf_table_set_text(table, row, 1, g_hash_table_lookup(sources->texts, path));
    }
    return table;
}
