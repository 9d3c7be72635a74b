#include "io/codecs/gzip_index.h"

#include "core/base/parallel.h"
#include "io/codecs/deflate_bytes.h"
#include "io/files/bulk.h"

#include <libdeflate.h>
#include <string.h>
#include <zlib.h>

/* The fixed header, the extra field's length, then our subfield: "VF", its length, the entries. */
enum { FLAGS_AT = 3, FIXED_BYTES = 10, NAME_AT = 12, LENGTH_AT = 14, ENTRIES_AT = 16 };
enum { HAS_EXTRA_FIELD = 4, SUBFIELD_HEAD = 4, TRAILER_BYTES = 8 };
enum { LEAST_INDEXED_BYTES = 4 * VF_CHUNK_BYTES };

/* Little-endian in the file. */
struct entry {
    uint32_t packed_bytes, crc;
};

struct vf_gzip_index {
    const vf_input_file *file;
    size_t chunks;
    struct entry *entries;
    uint64_t *starts; /* of each chunk in the file, then of the end */

    /* The chunk in which the last range ended, as the next often starts there. */
    vf_bulk *kept;
    size_t kept_chunk, kept_bytes;
};

static void append_uint16(GByteArray *bytes, size_t value)
{
    g_byte_array_append(bytes, (guint8[]){ (guint8)value, (guint8)(value >> 8) }, 2);
}

GByteArray *vf_gzip_header_new(uint64_t total)
{
    static const guint8 fixed[FIXED_BYTES] = { 0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3 };
    GByteArray *header = g_byte_array_append(g_byte_array_new(), fixed, sizeof fixed);
    size_t index_bytes = vf_parts(total, VF_CHUNK_BYTES) * sizeof(struct entry);
    if (total < LEAST_INDEXED_BYTES || SUBFIELD_HEAD + index_bytes > UINT16_MAX)
        return header;
    header->data[FLAGS_AT] = HAS_EXTRA_FIELD;
    append_uint16(header, SUBFIELD_HEAD + index_bytes);
    g_byte_array_append(header, (const guint8 *)"VF", 2);
    append_uint16(header, index_bytes);
    g_byte_array_set_size(header, (guint)(ENTRIES_AT + index_bytes));
    memset(header->data + ENTRIES_AT, 0, index_bytes);
    return header;
}

void vf_gzip_header_note_chunk(GByteArray *header, size_t chunk, uint32_t packed_bytes,
                               uint32_t crc)
{
    struct entry entry = { GUINT32_TO_LE(packed_bytes), GUINT32_TO_LE(crc) };
    size_t at = ENTRIES_AT + chunk * sizeof entry;
    if (at + sizeof entry <= header->len)
        memcpy(header->data + at, &entry, sizeof entry);
}

void vf_gzip_index_free(vf_gzip_index *index)
{
    if (!index)
        return;
    g_free(index->entries);
    g_free(index->starts);
    free(index->kept);
    g_free(index);
}
VF_DEFINE_AUTO(vf_gzip_index, vf_gzip_index_free)

static bool agrees_with_trailer(const vf_gzip_index *index)
{
    uint32_t trailer[2];
    if (vf_input_file_read(index->file, index->file->size - sizeof trailer, trailer, sizeof trailer,
                           NULL) != VF_OK)
        return false;
    uint32_t last_bytes = (GUINT32_FROM_LE(trailer[1]) - 1) % VF_CHUNK_BYTES + 1;
    uLong crc = 0;
    for (size_t i = 0; i < index->chunks; i++)
        crc = crc32_combine(crc, GUINT32_FROM_LE(index->entries[i].crc),
                            i + 1 < index->chunks ? VF_CHUNK_BYTES : last_bytes);
    return crc == GUINT32_FROM_LE(trailer[0]);
}

vf_gzip_index *vf_gzip_index_load(const vf_input_file *file, uint64_t start)
{
    guint8 head[ENTRIES_AT];
    if (vf_input_file_read(file, start, head, sizeof head, NULL) != VF_OK ||
        head[FLAGS_AT] != HAS_EXTRA_FIELD || memcmp(head + NAME_AT, "VF", 2) != 0)
        return NULL;

    VF_AUTO(vf_gzip_index) index = g_new0(vf_gzip_index, 1);
    index->file = file;
    index->chunks = (size_t)(head[LENGTH_AT] | head[LENGTH_AT + 1] << 8) / sizeof(struct entry);
    index->entries = g_new(struct entry, index->chunks);
    index->starts = g_new(uint64_t, index->chunks + 1);
    size_t index_bytes = index->chunks * sizeof(struct entry);
    if (vf_input_file_read(file, start + ENTRIES_AT, index->entries, index_bytes, NULL) != VF_OK)
        return NULL;

    index->starts[0] = start + ENTRIES_AT + index_bytes;
    for (size_t i = 0; i < index->chunks; i++) {
        uint32_t packed_bytes = GUINT32_FROM_LE(index->entries[i].packed_bytes);
        if (packed_bytes > VF_PACKED_CHUNK_BYTES)
            return NULL;
        index->starts[i + 1] = index->starts[i] + packed_bytes;
    }
    if (index->starts[index->chunks] + VF_DEFLATE_END_BYTES + TRAILER_BYTES != file->size ||
        !agrees_with_trailer(index))
        return NULL;
    return VF_MOVE(index);
}

/* `plain` has room for a whole chunk. */
static vf_status inflate_chunk(const vf_gzip_index *index, size_t chunk, vf_bulk *plain,
                               size_t *plain_bytes, vf_error **err)
{
    size_t packed_bytes = index->starts[chunk + 1] - index->starts[chunk];
    VF_AUTO(vf_bulk) packed = NULL;
    VF_TRY(vf_bulk_new(VF_PACKED_CHUNK_BYTES + VF_DEFLATE_END_BYTES, &packed, err));
    VF_TRY(vf_input_file_read(index->file, index->starts[chunk], packed, packed_bytes, err));
    memcpy(packed + packed_bytes, VF_DEFLATE_END, VF_DEFLATE_END_BYTES);

    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool inflated = inflater && libdeflate_deflate_decompress(
                                    inflater, packed, packed_bytes + VF_DEFLATE_END_BYTES, plain,
                                    VF_CHUNK_BYTES, plain_bytes) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    if (inflated &&
        libdeflate_crc32(0, plain, *plain_bytes) == GUINT32_FROM_LE(index->entries[chunk].crc))
        return VF_OK;
    return vf_fail(err, VF_EFORMAT, "damaged chunk");
}

struct range {
    vf_gzip_index *index;
    uint64_t offset, end;
    vf_bulk *bytes;
};

static vf_status read_chunk(void *user, size_t task, vf_error **err)
{
    const struct range *range = user;
    size_t chunk = range->offset / VF_CHUNK_BYTES + task, plain_bytes = 0;
    uint64_t chunk_start = (uint64_t)chunk * VF_CHUNK_BYTES;
    uint64_t from = MAX(chunk_start, range->offset);
    uint64_t to = MIN(chunk_start + VF_CHUNK_BYTES, range->end);
    vf_bulk *target = range->bytes + (from - range->offset);

    VF_AUTO(vf_bulk) partly_wanted = NULL;
    if (to - from < VF_CHUNK_BYTES)
        VF_TRY(vf_bulk_new(VF_CHUNK_BYTES, &partly_wanted, err));
    VF_TRY(inflate_chunk(range->index, chunk, partly_wanted ? partly_wanted : target, &plain_bytes,
                         err));
    if (chunk_start + plain_bytes < to)
        return vf_fail(err, VF_EFORMAT, "short chunk");
    if (partly_wanted)
        memcpy(target, partly_wanted + (from - chunk_start), to - from);
    if (partly_wanted && to == range->end) {
        free(range->index->kept);
        range->index->kept = VF_MOVE(partly_wanted);
        range->index->kept_chunk = chunk;
        range->index->kept_bytes = plain_bytes;
    }
    return VF_OK;
}

bool vf_gzip_index_read(vf_gzip_index *index, uint64_t offset, void *bytes, size_t count)
{
    struct range range = { index, offset, offset + count, bytes };
    size_t within = offset % VF_CHUNK_BYTES;
    if (offset / VF_CHUNK_BYTES == index->kept_chunk && within < index->kept_bytes) {
        size_t taken = MIN(count, index->kept_bytes - within);
        memcpy(bytes, index->kept + within, taken);
        if (taken == count)
            return true;
        range.offset += taken;
        range.bytes += taken;
    }
    size_t end = vf_parts(range.end, VF_CHUNK_BYTES);
    return end <= index->chunks &&
           vf_parallel_try(end - range.offset / VF_CHUNK_BYTES, read_chunk, &range, NULL) == VF_OK;
}
