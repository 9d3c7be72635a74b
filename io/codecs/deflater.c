#include "io/codecs/deflater.h"

#include "core/base/parallel.h"
#include "io/codecs/deflate_bytes.h"
#include "io/codecs/gzip_index.h"
#include "io/files/bulk.h"

#include <libdeflate.h>
#include <string.h>
#include <zlib.h>

enum { CHUNKS_PER_CORE = 2 };

struct vf_deflater {
    vf_output_file *file;
    uint64_t start;
    GByteArray *gzip_header; /* NULL for zlib */
    uint64_t plain_bytes;    /* that are in the file */
    uint32_t checksum;       /* of those */

    /* Small writes, and the ends of large ones, wait here until there is work for every core. */
    vf_bulk *waiting;
    size_t waiting_bytes, waiting_room;
};

/* Chunks are deflated at once, and take turns to be written. */
struct batch {
    vf_deflater *deflater;
    const uint8_t *bytes;
    size_t count;

    GMutex lock;
    GCond turn_changed;
    size_t turn;
    vf_status status;
    vf_error **err;
};

vf_status vf_deflater_new(vf_output_file *file, bool gzip, uint64_t total, vf_deflater **out,
                          vf_error **err)
{
    VF_AUTO(vf_deflater) deflater = g_new0(vf_deflater, 1);
    deflater->file = file;
    deflater->start = vf_output_file_size(file);
    deflater->waiting_room = (size_t)vf_core_count() * CHUNKS_PER_CORE * VF_CHUNK_BYTES;
    VF_TRY(vf_bulk_new(MIN(deflater->waiting_room, total), &deflater->waiting, err));
    if (gzip) {
        GByteArray *header = deflater->gzip_header = vf_gzip_header_new(total);
        VF_TRY(vf_output_file_append(file, header->data, header->len, err));
    } else {
        deflater->checksum = 1;
        VF_TRY(vf_output_file_append(file, VF_ZLIB_HEADER, VF_ZLIB_HEADER_BYTES, err));
    }
    *out = VF_MOVE(deflater);
    return VF_OK;
}

void vf_deflater_free(vf_deflater *deflater)
{
    if (!deflater)
        return;
    if (deflater->gzip_header)
        g_byte_array_unref(deflater->gzip_header);
    free(deflater->waiting);
    g_free(deflater);
}

struct chunk {
    const uint8_t *packed;
    size_t packed_bytes, plain_bytes;
    uint32_t checksum;
};

static vf_status append_chunk(vf_deflater *deflater, const struct chunk *chunk, vf_error **err)
{
    if (chunk->packed_bytes == 0)
        return vf_fail(err, VF_ENOMEM, "not enough memory to compress");
    if (deflater->gzip_header)
        vf_gzip_header_note_chunk(deflater->gzip_header, deflater->plain_bytes / VF_CHUNK_BYTES,
                                  (uint32_t)chunk->packed_bytes, chunk->checksum);
    deflater->checksum = (uint32_t)(deflater->gzip_header ? crc32_combine : adler32_combine)(
        deflater->checksum, chunk->checksum, (z_off_t)chunk->plain_bytes);
    deflater->plain_bytes += chunk->plain_bytes;
    return vf_output_file_append(deflater->file, chunk->packed, chunk->packed_bytes, err);
}

static void write_chunk(void *user, size_t index)
{
    struct batch *batch = user;
    const uint8_t *plain = batch->bytes + index * VF_CHUNK_BYTES;
    struct chunk chunk = { .plain_bytes =
                               MIN(batch->count - index * VF_CHUNK_BYTES, VF_CHUNK_BYTES) };
    VF_AUTO(vf_bulk) packed = NULL;
    if (vf_bulk_new(VF_PACKED_CHUNK_BYTES, &packed, NULL) == VF_OK)
        chunk.packed_bytes =
            vf_deflate_bytes(plain, chunk.plain_bytes, packed, VF_PACKED_CHUNK_BYTES);
    chunk.packed = packed;
    chunk.checksum = batch->deflater->gzip_header ? libdeflate_crc32(0, plain, chunk.plain_bytes)
                                                  : libdeflate_adler32(1, plain, chunk.plain_bytes);

    g_mutex_lock(&batch->lock);
    while (batch->turn != index)
        g_cond_wait(&batch->turn_changed, &batch->lock);
    if (batch->status == VF_OK)
        batch->status = append_chunk(batch->deflater, &chunk, batch->err);
    batch->turn++;
    g_cond_broadcast(&batch->turn_changed);
    g_mutex_unlock(&batch->lock);
}

static vf_status write_chunks(vf_deflater *deflater, const uint8_t *bytes, size_t count,
                              vf_error **err)
{
    struct batch batch = { .deflater = deflater, .bytes = bytes, .count = count, .err = err };
    g_mutex_init(&batch.lock);
    g_cond_init(&batch.turn_changed);
    vf_parallel_for(vf_parts(count, VF_CHUNK_BYTES), write_chunk, &batch);
    g_cond_clear(&batch.turn_changed);
    g_mutex_clear(&batch.lock);
    return batch.status;
}

vf_status vf_deflater_write(vf_deflater *deflater, const void *bytes, size_t count, vf_error **err)
{
    for (const uint8_t *next = bytes, *end = next + count; next < end;) {
        size_t taken = (size_t)(end - next);
        if (deflater->waiting_bytes == 0 && taken >= deflater->waiting_room) {
            taken -= taken % VF_CHUNK_BYTES;
            VF_TRY(write_chunks(deflater, next, taken, err));
        } else {
            taken = MIN(taken, deflater->waiting_room - deflater->waiting_bytes);
            memcpy(deflater->waiting + deflater->waiting_bytes, next, taken);
            deflater->waiting_bytes += taken;
        }
        if (deflater->waiting_bytes == deflater->waiting_room) {
            VF_TRY(write_chunks(deflater, deflater->waiting, deflater->waiting_bytes, err));
            deflater->waiting_bytes = 0;
        }
        next += taken;
    }
    return VF_OK;
}

vf_status vf_deflater_finish(vf_deflater *deflater, vf_error **err)
{
    vf_output_file *file = deflater->file;
    VF_TRY(write_chunks(deflater, deflater->waiting, deflater->waiting_bytes, err));
    VF_TRY(vf_output_file_append(file, VF_DEFLATE_END, VF_DEFLATE_END_BYTES, err));
    const GByteArray *header = deflater->gzip_header;
    if (!header) {
        uint32_t adler = GUINT32_TO_BE(deflater->checksum);
        return vf_output_file_append(file, &adler, sizeof adler, err);
    }
    uint32_t trailer[] = { GUINT32_TO_LE(deflater->checksum),
                           GUINT32_TO_LE((uint32_t)deflater->plain_bytes) };
    VF_TRY(vf_output_file_append(file, trailer, sizeof trailer, err));
    return vf_output_file_write_at(file, deflater->start, header->data, header->len, err);
}
