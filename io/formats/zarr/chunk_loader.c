#include "io/formats/zarr/chunk_loader.h"

#include "io/files/bulk.h"
#include "io/payload/values.h"

struct extent {
    uint64_t offset, bytes;
};

struct zarr_loader {
    const zarr_node *node;
    const zarr_array *array;
    vf_bulk *packed, *plain;
    size_t packed_room;

    /* The last file stays open, since a shard holds the next chunks too. */
    char *path;
    zarr_file *file; /* NULL if it does not exist */
    vf_bulk *index;
};

zarr_loader *zarr_loader_new(const zarr_node *node, const zarr_array *array)
{
    zarr_loader loader = { node, array };
    return g_memdup2(&loader, sizeof loader);
}

void zarr_loader_free(zarr_loader *loader)
{
    free(loader->packed);
    free(loader->plain);
    free(loader->index);
    zarr_file_free(loader->file);
    g_free(loader->path);
    g_free(loader);
}

static vf_status fail_damaged(const zarr_loader *loader, const char *what, vf_error **err)
{
    return vf_fail(err, VF_EFORMAT,
                   "%s: the %s is damaged or truncated, or not of the size that the metadata "
                   "state; copy or download it again",
                   loader->file->path, what);
}

static char *file_path(const zarr_loader *loader, const int64_t *place)
{
    const zarr_array *array = loader->array;
    GString *path = g_string_new(loader->node->folder);
    g_string_append(path, array->key_has_prefix ? "/c" : "");
    for (int dim = 0; dim < array->rank; dim++)
        g_string_append_printf(path, "%c%" G_GINT64_FORMAT,
                               dim > 0 || array->key_has_prefix ? array->separator : '/',
                               place[dim] / array->chunks_per_file[dim]);
    return g_string_free(path, FALSE);
}

static vf_status load_index(zarr_loader *loader, vf_error **err)
{
    const zarr_array *array = loader->array;
    zarr_file *file = loader->file;
    size_t bytes =
        array->index_bytes + (array->index_codecs.checks_packed ? ZARR_CHECKSUM_BYTES : 0);
    if (file->size < bytes)
        return fail_damaged(loader, "shard", err);
    if (!loader->index)
        VF_TRY(vf_bulk_new(bytes, &loader->index, err));
    VF_TRY(zarr_file_read(file, array->index_first ? 0 : file->size - bytes, loader->index, bytes,
                          err));
    if (!zarr_decode(&array->index_codecs, loader->index, bytes, NULL, array->index_bytes))
        return fail_damaged(loader, "shard", err);
    if (array->index_codecs.big_endian)
        vf_values_swap_bytes(loader->index, sizeof(uint64_t),
                             array->index_bytes / sizeof(uint64_t));
    return VF_OK;
}

static vf_status use_file(zarr_loader *loader, const int64_t *place, vf_error **err)
{
    g_autofree char *path = file_path(loader, place);
    if (g_strcmp0(path, loader->path) == 0)
        return VF_OK;
    g_clear_pointer(&loader->path, g_free);
    zarr_file_free(VF_MOVE(loader->file));
    VF_TRY(zarr_file_open(loader->node->archive, path, &loader->file, err));
    if (loader->file && loader->array->index_bytes)
        VF_TRY(load_index(loader, err));
    loader->path = g_steal_pointer(&path);
    return VF_OK;
}

/* False if the chunk is not stored. */
static bool find_extent(const zarr_loader *loader, const int64_t *place, struct extent *extent)
{
    const zarr_array *array = loader->array;
    if (!loader->file)
        return false;
    int64_t entry = 0;
    for (int dim = 0; dim < array->rank; dim++)
        entry = entry * array->chunks_per_file[dim] + place[dim] % array->chunks_per_file[dim];
    *extent = loader->index ? ((const struct extent *)loader->index)[entry]
                            : (struct extent){ 0, loader->file->size };
    return extent->offset != UINT64_MAX || extent->bytes != UINT64_MAX;
}

vf_status zarr_load_chunk(zarr_loader *loader, const int64_t *place, const void **values,
                          vf_error **err)
{
    const zarr_array *array = loader->array;
    struct extent extent;
    *values = NULL;
    VF_TRY(use_file(loader, place, err));
    if (!find_extent(loader, place, &extent))
        return VF_OK;
    if (extent.bytes > MIN(zarr_packed_room(array->chunk_bytes), loader->file->size) ||
        extent.offset > loader->file->size - extent.bytes)
        return fail_damaged(loader, "chunk", err);

    if (!loader->packed || extent.bytes > loader->packed_room) {
        g_clear_pointer(&loader->packed, free);
        loader->packed_room = zarr_packed_room(extent.bytes);
        VF_TRY(vf_bulk_new(loader->packed_room, &loader->packed, err));
    }
    if (!loader->plain && array->codecs.compressor)
        VF_TRY(vf_bulk_new(array->chunk_bytes + ZARR_CHECKSUM_BYTES, &loader->plain, err));
    VF_TRY(zarr_file_read(loader->file, extent.offset, loader->packed, extent.bytes, err));
    void *plain = zarr_decode(&array->codecs, loader->packed, extent.bytes, loader->plain,
                              array->chunk_bytes);
    if (!plain)
        return fail_damaged(loader, "chunk", err);
    size_t value_bytes = vf_type_size(array->type);
    if (array->codecs.big_endian)
        vf_values_swap_bytes(plain, value_bytes, array->chunk_bytes / value_bytes);
    *values = plain;
    return VF_OK;
}
