#include "io/formats/zarr/spool.h"

#include "core/base/lock.h"
#include "io/files/input_file.h"
#include "io/files/output_file.h"

struct slot {
    uint64_t offset;
    size_t bytes; /* that have come */
};

struct zarr_spool {
    char *path;
    vf_output *scratch; /* never committed */
    vf_output_file *file;
    size_t chunk_bytes;

    GMutex lock;
    GHashTable *waiting; /* from a chunk's id to its slot */
    GQueue spare_slots;
    uint64_t end;
};

vf_status zarr_spool_new(const char *path, size_t chunk_bytes, zarr_spool **out, vf_error **err)
{
    zarr_spool *spool = *out = g_new0(zarr_spool, 1);
    spool->path = g_strdup(path);
    spool->scratch = vf_output_new();
    spool->chunk_bytes = chunk_bytes;
    g_mutex_init(&spool->lock);
    spool->waiting =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    return vf_output_add_scratch(spool->scratch, spool->path, &spool->file, err);
}

void zarr_spool_free(zarr_spool *spool)
{
    if (!spool)
        return;
    g_hash_table_unref(spool->waiting);
    g_queue_clear_full(&spool->spare_slots, g_free);
    g_mutex_clear(&spool->lock);
    vf_output_free(spool->scratch);
    g_free(spool->path);
    g_free(spool);
}

static struct slot *find_slot(zarr_spool *spool, GBytes *id)
{
    struct slot *slot = g_hash_table_lookup(spool->waiting, id);
    if (slot)
        return slot;
    slot = g_queue_pop_head(&spool->spare_slots);
    if (!slot) {
        slot = g_new(struct slot, 1);
        slot->offset = spool->end;
        spool->end += spool->chunk_bytes;
    }
    slot->bytes = 0;
    g_hash_table_insert(spool->waiting, g_bytes_ref(id), slot);
    return slot;
}

vf_status zarr_spool_add(zarr_spool *spool, const zarr_block *block, void *values, bool *complete,
                         vf_error **err)
{
    g_autoptr(GBytes) id = g_bytes_new(&block->chunk, sizeof block->chunk);
    VF_HOLD(&spool->lock);
    struct slot *slot = find_slot(spool, id);
    VF_TRY(vf_output_file_write_at(spool->file, slot->offset + block->offset, values, block->bytes,
                                   err));
    slot->bytes += block->bytes;
    *complete = slot->bytes == block->total_bytes;
    if (!*complete)
        return VF_OK;
    vf_input_file file = { spool->path, vf_output_file_descriptor(spool->file), spool->end };
    VF_TRY(vf_input_file_read(&file, slot->offset, values, block->total_bytes, err));
    g_queue_push_head(&spool->spare_slots, g_memdup2(slot, sizeof *slot));
    g_hash_table_remove(spool->waiting, id);
    return VF_OK;
}
