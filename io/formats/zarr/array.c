#include "io/formats/zarr/array.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "io/payload/values.h"

#include <string.h>

static const char *const type_codes[] = { "u1", "i1", "u2", "i2", "u4", "i4",
                                          "u8", "i8", "f4", "f8", NULL };

const char *zarr_type_code(vf_type type)
{
    return type_codes[type];
}

static vf_status refuse(const char *what, const char *name, vf_error **err)
{
    return vf_fail(err, VF_EFORMAT, "the %s '%.40s' is not supported", what, name);
}

static vf_status refuse_codec(const char *name, vf_error **err)
{
    vf_status status = refuse("codec", name, err);
    vf_error_append(err, " here; a chunk may have crc32c and one of blosc, zstd, gzip and zlib");
    return status;
}

static vf_status get_sizes(const json_t *object, const char *key, int rank, int64_t *sizes,
                           vf_error **err)
{
    const json_t *list = json_object_get(object, key);
    for (int dim = 0; dim < rank; dim++) {
        sizes[dim] = json_integer_value(json_array_get(list, dim));
        if (json_array_size(list) != (size_t)rank || sizes[dim] < 1 ||
            sizes[dim] > VF_MAX_AXIS_SIZE)
            return vf_fail(err, VF_EFORMAT, "%s must be %d whole numbers from 1 to %d", key, rank,
                           VF_MAX_AXIS_SIZE);
    }
    return VF_OK;
}

static vf_status get_type(const char *name, const char *const *names, zarr_array *array,
                          vf_error **err)
{
    array->type = VF_U8;
    if (g_str_equal(name, "bool") || g_str_equal(name, "b1"))
        return VF_OK;
    for (; names[array->type]; array->type++)
        if (g_str_equal(name, names[array->type]))
            return VF_OK;
    return refuse("data type", name, err);
}

static vf_status get_fill(const json_t *value, zarr_array *array, vf_error **err)
{
    const char *text = json_string_value(value);
    if (text && g_str_has_prefix(text, "0x")) {
        array->fill = g_ascii_strtoull(text, NULL, 16);
        return VF_OK;
    }
    g_autofree char *number = json_is_integer(value)
                                  ? vf_format("%" JSON_INTEGER_FORMAT, json_integer_value(value))
                                  : g_strdup(vf_number_text(json_real_value(value)).text);
    if (!text)
        text = json_is_true(value) ? "1" : number;
    if (vf_values_parse(text, array->type, &array->fill, 1, NULL) != VF_OK)
        return vf_fail(err, VF_EFORMAT, "fill_value is '%.40s', which is no %s", text,
                       vf_type_names[array->type]);
    return VF_OK;
}

static vf_status get_separator(const char *text, zarr_array *array, vf_error **err)
{
    array->separator = text[0];
    return g_str_equal(text, ".") || g_str_equal(text, "/") ? VF_OK
                                                            : refuse("separator", text, err);
}

/* Early OME-Zarr nests its chunks in folders without saying so. */
static bool has_numbered_folder(const zarr_node *node)
{
    g_auto(GStrv) names = zarr_store_list(node->archive, node->folder);
    for (char **entry = names; *entry; entry++) {
        const char *name = *entry;
        if (name[strspn(name, "0123456789.")])
            continue;
        g_autofree char *path = g_build_filename(node->folder, name, NULL);
        if (strchr(name, '.') || zarr_store_has_folder(node->archive, path))
            return !strchr(name, '.');
    }
    return false;
}

/* `order` lists the dimensions of a stored chunk, the slowest first. */
static vf_status parse_v2(const zarr_node *node, zarr_array *array, int *order, vf_error **err)
{
    const json_t *metadata = node->array;
    VF_TRY(get_sizes(metadata, "chunks", array->rank, array->chunk, err));
    const char *dtype = zarr_text(metadata, "dtype", "structured");
    array->codecs.big_endian = dtype[0] == '>';
    VF_TRY(get_type(dtype + strspn(dtype, "<>|"), type_codes, array, err));

    const char *layout = zarr_text(metadata, "order", "C");
    if (!g_str_equal(layout, "C") && !g_str_equal(layout, "F"))
        return refuse("order", layout, err);
    for (int dim = 0; dim < array->rank && layout[0] == 'F'; dim++)
        order[dim] = array->rank - 1 - dim;

    json_auto_t *codecs = json_array();
    json_array_extend(codecs, json_object_get(metadata, "filters"));
    json_array_append(codecs, json_object_get(metadata, "compressor"));
    size_t index;
    json_t *codec;
    json_array_foreach(codecs, index, codec)
        if (!json_is_null(codec) && !zarr_codecs_add(&array->codecs, zarr_text(codec, "id", "")))
            return refuse_codec(zarr_text(codec, "id", ""), err);
    const char *separator = zarr_text(metadata, "dimension_separator", NULL);
    if (!separator)
        separator = has_numbered_folder(node) ? "/" : ".";
    return get_separator(separator, array, err);
}

/* Version 3 names an extension by a string, or by an object that may hold settings too. */
static const char *name_of(const json_t *extension)
{
    return json_is_string(extension) ? json_string_value(extension)
                                     : zarr_text(extension, "name", "");
}

static const json_t *settings_of(const json_t *extension)
{
    return json_object_get(extension, "configuration");
}

static bool transpose(const json_t *list, int rank, int *order)
{
    int before[ZARR_MOST_DIMS];
    memcpy(before, order, sizeof before);
    for (int dim = 0; dim < rank; dim++) {
        json_int_t from = json_integer_value(json_array_get(list, dim));
        if (json_array_size(list) != (size_t)rank || from < 0 || from >= rank || before[from] < 0)
            return false;
        order[dim] = before[from];
        before[from] = -1;
    }
    return true;
}

/* With `order` NULL, transposing is refused. */
static vf_status parse_codecs(const json_t *list, int rank, int *order, zarr_codecs *codecs,
                              vf_error **err)
{
    bool is_bytes = false;
    size_t index;
    json_t *codec;
    json_array_foreach(list, index, codec) {
        const char *name = name_of(codec);
        if (!is_bytes && order && g_str_equal(name, "transpose")) {
            if (!transpose(json_object_get(settings_of(codec), "order"), rank, order))
                return vf_fail(err, VF_EFORMAT, "transpose must name each dimension once");
        } else if (!is_bytes && g_str_equal(name, "bytes")) {
            is_bytes = true;
            const char *endian = zarr_text(settings_of(codec), "endian", "little");
            codecs->big_endian = g_str_equal(endian, "big");
            if (!codecs->big_endian && !g_str_equal(endian, "little"))
                return refuse("byte order", endian, err);
        } else if (!is_bytes || !zarr_codecs_add(codecs, name)) {
            return refuse_codec(name, err);
        }
    }
    return is_bytes ? VF_OK : vf_fail(err, VF_EFORMAT, "the codec 'bytes' is missing");
}

static vf_status parse_shards(const json_t *settings, zarr_array *array, vf_error **err)
{
    int64_t shard[ZARR_MOST_DIMS];
    memcpy(shard, array->chunk, sizeof shard);
    VF_TRY(get_sizes(settings, "chunk_shape", array->rank, array->chunk, err));
    array->index_bytes = ZARR_INDEX_ENTRY_BYTES;
    for (int dim = 0; dim < array->rank; dim++) {
        if (shard[dim] % array->chunk[dim] != 0)
            return vf_fail(err, VF_EFORMAT, "a shard must be made of whole chunks");
        array->chunks_per_file[dim] = shard[dim] / array->chunk[dim];
        array->index_bytes *= (size_t)array->chunks_per_file[dim];
        if (array->index_bytes / ZARR_INDEX_ENTRY_BYTES > VF_MOST_ZARR_SHARD_CHUNKS)
            return vf_fail(err, VF_EFORMAT, "the limit for a shard is %d chunks",
                           VF_MOST_ZARR_SHARD_CHUNKS);
    }
    const char *location = zarr_text(settings, "index_location", "end");
    array->index_first = g_str_equal(location, "start");
    if (!array->index_first && !g_str_equal(location, "end"))
        return refuse("index location", location, err);
    VF_TRY(parse_codecs(json_object_get(settings, "index_codecs"), 0, NULL, &array->index_codecs,
                        err));
    if (array->index_codecs.compressor)
        return vf_fail(err, VF_EFORMAT, "the index of a shard cannot be compressed");
    return VF_OK;
}

static vf_status parse_v3(const zarr_node *node, zarr_array *array, int *order, vf_error **err)
{
    const json_t *metadata = node->array, *grid = json_object_get(metadata, "chunk_grid");
    if (!g_str_equal(name_of(grid), "regular"))
        return refuse("chunk grid", name_of(grid), err);
    VF_TRY(get_sizes(settings_of(grid), "chunk_shape", array->rank, array->chunk, err));
    VF_TRY(get_type(name_of(json_object_get(metadata, "data_type")), vf_type_names, array, err));
    const json_t *transformer =
        json_array_get(json_object_get(metadata, "storage_transformers"), 0);
    if (transformer)
        return refuse("storage transformer", name_of(transformer), err);

    const json_t *keys = json_object_get(metadata, "chunk_key_encoding");
    array->key_has_prefix = g_str_equal(name_of(keys), "default");
    if (!array->key_has_prefix && !g_str_equal(name_of(keys), "v2"))
        return refuse("chunk key encoding", name_of(keys), err);
    const char *usual = array->key_has_prefix ? "/" : ".";
    VF_TRY(get_separator(zarr_text(settings_of(keys), "separator", usual), array, err));

    const json_t *codecs = json_object_get(metadata, "codecs"), *first = json_array_get(codecs, 0);
    if (json_array_size(codecs) == 1 && g_str_equal(name_of(first), "sharding_indexed")) {
        VF_TRY(parse_shards(settings_of(first), array, err));
        codecs = json_object_get(settings_of(first), "codecs");
    }
    return parse_codecs(codecs, array->rank, order, &array->codecs, err);
}

static vf_status parse(const zarr_node *node, zarr_array *array, vf_error **err)
{
    if (!node->array)
        return vf_fail(err, VF_EFORMAT, "this should be an array, but it is a group");
    size_t rank = json_array_size(json_object_get(node->array, "shape"));
    if (rank < 1 || rank > ZARR_MOST_DIMS)
        return vf_fail(err, VF_EFORMAT, "the array has %zu dimensions; an image has 1 to %d", rank,
                       ZARR_MOST_DIMS);
    *array = (zarr_array){ .rank = (int)rank, .chunks_per_file = { 1, 1, 1, 1, 1 } };
    int order[ZARR_MOST_DIMS] = { 0, 1, 2, 3, 4 };
    VF_TRY(get_sizes(node->array, "shape", array->rank, array->shape, err));
    VF_TRY((node->version == 2 ? parse_v2 : parse_v3)(node, array, order, err));

    size_t value_bytes = vf_type_size(array->type);
    array->chunk_bytes = value_bytes;
    for (size_t place = rank; place-- > 0;) {
        array->step[order[place]] = array->chunk_bytes / value_bytes;
        array->chunk_bytes *= (size_t)array->chunk[order[place]];
        if (array->chunk_bytes > VF_MOST_ZARR_CHUNK_BYTES)
            return vf_fail(err, VF_EFORMAT, "the limit for a chunk is %s",
                           vf_bytes_text(VF_MOST_ZARR_CHUNK_BYTES).text);
    }
    return get_fill(json_object_get(node->array, "fill_value"), array, err);
}

vf_status zarr_array_parse(const zarr_node *node, zarr_array *array, vf_error **err)
{
    vf_status status = parse(node, array, err);
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", node->folder);
    return status;
}
