#include "io/formats/zarr/node.h"

#include "core/base/byte_order_mark.h"
#include "core/base/file_limits.h"
#include "core/base/text.h"

#include <string.h>

/* Python writes NaN, Infinity and integers past int64 bare. Jansson takes them only as strings. */
static char *quote_odd_numbers(const char *text)
{
    g_autoptr(GRegex) odd = g_regex_new("\"(?:[^\"\\\\]++|\\\\.)*+\"?(*SKIP)(*FAIL)|NaN|-?Infinity|"
                                        "(?<![\\d.eE+-])-?\\d{19,}+(?![.eE])",
                                        G_REGEX_RAW, 0, NULL);
    return g_regex_replace(odd, text, -1, 0, "\"\\0\"", 0, NULL);
}

/* An upper bound, since strings may hold these signs too. A value takes up to 250 bytes parsed. */
static size_t count_values(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == ',' || *text == '[' || *text == '{';
    return count;
}

/* Leaves *out NULL if there is no such file. */
static vf_status load_json(const zarr_node *node, const char *name, json_t **out, vf_error **err)
{
    g_autofree char *path = g_build_filename(node->folder, name, NULL);
    VF_AUTO(zarr_file) file = NULL;
    if (zarr_store_has_folder(node->archive, node->folder))
        VF_TRY(zarr_file_open(node->archive, path, &file, err));
    if (!file)
        return VF_OK;
    if (file->size > VF_MOST_HEADER_BYTES)
        return vf_fail(err, VF_EFORMAT, "%s: the limit for metadata is %s", path,
                       vf_bytes_text(VF_MOST_HEADER_BYTES).text);
    g_autofree char *bytes = g_malloc0(file->size + 1);
    VF_TRY(zarr_file_read(file, 0, bytes, file->size, err));
    if (vf_is_utf16(bytes))
        return vf_fail(err, VF_EFORMAT, "%s: " VF_UTF16_ADVICE, path);
    const char *text = vf_after_byte_order_mark(bytes);
    if (count_values(text) > VF_MOST_ZARR_JSON_VALUES)
        return vf_fail(err, VF_EFORMAT, "%s: the limit for metadata is %d values", path,
                       VF_MOST_ZARR_JSON_VALUES);

    json_error_t fault;
    *out = json_loads(text, JSON_ALLOW_NUL, &fault);
    g_autofree char *quoted = *out ? NULL : quote_odd_numbers(text);
    if (quoted)
        *out = json_loads(quoted, JSON_ALLOW_NUL, &fault);
    if (!*out)
        return vf_fail(err, VF_EFORMAT, "%s:%d: this is not JSON: %s", path, fault.line,
                       fault.text);
    return VF_OK;
}

/* An unknown field of version 3 may change what the others mean, unless it says otherwise. */
static vf_status check_fields(const char *folder, json_t *metadata, vf_error **err)
{
    /* Python's zarr gives groups a consolidated_metadata of null. */
    const char *const *known =
        VF_WORDS("zarr_format", "node_type", "shape", "data_type", "chunk_grid",
                 "chunk_key_encoding", "fill_value", "codecs", "attributes", "storage_transformers",
                 "dimension_names", "consolidated_metadata");
    const char *key;
    json_t *value;
    json_object_foreach(metadata, key, value)
        if (!g_strv_contains(known, key) &&
            !json_is_false(json_object_get(value, "must_understand")))
            return vf_fail(err, VF_EFORMAT, "%s: the field '%.40s' is not supported", folder, key);
    return VF_OK;
}

vf_status zarr_node_load(zarr_archive *archive, const char *folder, zarr_node *node, vf_error **err)
{
    *node = (zarr_node){ zarr_archive_ref(archive), g_strdup(folder), .version = 3 };
    json_auto_t *metadata = NULL;
    VF_TRY(load_json(node, "zarr.json", &metadata, err));
    if (metadata) {
        node->attributes = json_incref(json_object_get(metadata, "attributes"));
        if (g_str_equal(zarr_text(metadata, "node_type", ""), "array"))
            node->array = json_incref(metadata);
    } else {
        node->version = 2;
        VF_TRY(load_json(node, ".zattrs", &node->attributes, err));
        VF_TRY(load_json(node, ".zarray", &node->array, err));
        metadata = json_incref(node->array);
        if (!metadata)
            VF_TRY(load_json(node, ".zgroup", &metadata, err));
    }
    if (!metadata)
        return vf_fail(err, VF_EFORMAT,
                       "%s: this is no Zarr folder, as it lacks zarr.json, .zarray and .zgroup; "
                       "copying with * leaves out such hidden files",
                       folder);
    if (json_integer_value(json_object_get(metadata, "zarr_format")) != node->version)
        return vf_fail(err, VF_EFORMAT, "%s: zarr_format should be %d", folder, node->version);
    if (node->array)
        node->array_file =
            g_build_filename(folder, node->version == 2 ? ".zarray" : "zarr.json", NULL);
    return node->version == 3 ? check_fields(folder, metadata, err) : VF_OK;
}

void zarr_node_clear(zarr_node *node)
{
    zarr_archive_unref(node->archive);
    g_free(node->folder);
    g_free(node->array_file);
    json_decref(node->array);
    json_decref(node->attributes);
    *node = (zarr_node){ 0 };
}

json_t *zarr_ome_attribute(const zarr_node *node, const char *key)
{
    json_t *value = json_object_get(json_object_get(node->attributes, "ome"), key);
    return value ? value : json_object_get(node->attributes, key);
}

const char *zarr_text(const json_t *object, const char *key, const char *absent)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : absent;
}

bool zarr_numbers(const json_t *list, int count, double *numbers)
{
    if (json_array_size(list) != (size_t)count)
        return false;
    for (int i = 0; i < count; i++) {
        if (!json_is_number(json_array_get(list, i)))
            return false;
        numbers[i] = json_number_value(json_array_get(list, i));
    }
    return true;
}
