#include "io/formats/vtk/xml_array.h"

#include "core/base/file_limits.h"
#include "core/base/parallel.h"
#include "io/files/bulk.h"
#include "io/files/input_file.h"
#include "io/payload/binary_header.h"
#include "io/payload/payload.h"
#include "io/payload/values.h"

#include <libdeflate.h>
#include <string.h>

/* Compressed data start with these counts, and then the packed size of each block. */
enum { BLOCK_COUNT, BLOCK_BYTES, LAST_BLOCK_BYTES, PACKED_BYTES };

typedef struct reader {
    vf_input_file *file;
    vf_vtk_array array;
    vf_type type;
    size_t bytes;
} reader;

static void close_reader(void *user)
{
    reader *r = user;
    vf_input_file_free(r->file);
    g_free(r);
}
VF_DEFINE_AUTO(reader, close_reader)

static vf_status fail_damaged(const reader *r, vf_error **err)
{
    return vf_fail(err, VF_EFORMAT,
                   "%s: its values are truncated or damaged, or do not fit its extent",
                   r->file->path);
}

struct blocks {
    const reader *reader;
    const vf_bulk *packed;
    const size_t *starts; /* of each, and the end of the last */
    size_t bytes;
    char *values;
};

static vf_status inflate_block(void *user, size_t block, vf_error **err)
{
    const struct blocks *b = user;
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        return vf_fail(err, VF_ENOMEM, "%s: not enough memory", b->reader->file->path);
    size_t first = block * b->bytes;
    enum libdeflate_result result = libdeflate_zlib_decompress(
        decompressor, b->packed + b->starts[block], b->starts[block + 1] - b->starts[block],
        b->values + first, MIN(b->bytes, b->reader->bytes - first), NULL);
    libdeflate_free_decompressor(decompressor);
    return result == LIBDEFLATE_SUCCESS ? VF_OK : fail_damaged(b->reader, err);
}

static vf_status inflate(const reader *r, const vf_binary_header *data, size_t size, void *values,
                         vf_error **err)
{
    vf_type type = r->array.size_type;
    size_t word = vf_type_size(type), room = MIN(size / word, INT_MAX);
    if (room < PACKED_BYTES)
        return fail_damaged(r, err);
    double block_bytes = MIN(vf_header_get(data, 0, type, BLOCK_BYTES), (double)r->bytes);
    size_t count = block_bytes > 0 ? vf_parts(r->bytes, (size_t)block_bytes) : 0;
    if (count == 0 || (double)count != vf_header_get(data, 0, type, BLOCK_COUNT) ||
        count > room - PACKED_BYTES)
        return fail_damaged(r, err);
    VF_AUTO(vf_bulk) list = NULL;
    VF_TRY(vf_bulk_new((count + 1) * sizeof(size_t), &list, err));
    size_t *starts = (size_t *)list;
    starts[0] = (PACKED_BYTES + count) * word;
    for (size_t i = 0; i < count; i++) {
        double packed = vf_header_get(data, 0, type, PACKED_BYTES + (int)i);
        if (packed > (double)(size - starts[i]))
            return fail_damaged(r, err);
        starts[i + 1] = starts[i] + (size_t)packed;
    }
    struct blocks blocks = { r, data->bytes, starts, (size_t)block_bytes, values };
    return vf_parallel_try(count, inflate_block, &blocks, err);
}

static vf_status unpack(const reader *r, const vf_binary_header *data, size_t size, void *values,
                        vf_error **err)
{
    if (r->array.compressed)
        return inflate(r, data, size, values, err);
    size_t word = vf_type_size(r->array.size_type);
    if (size < word + r->bytes || vf_header_get(data, 0, r->array.size_type, 0) != (double)r->bytes)
        return fail_damaged(r, err);
    memcpy(values, data->bytes + word, r->bytes);
    return VF_OK;
}

static vf_status read_frame(void *user, int64_t frame G_GNUC_UNUSED, void *voxels, vf_error **err)
{
    const reader *r = user;
    size_t size = r->file->size - r->array.start, value_bytes = vf_type_size(r->type);
    VF_AUTO(vf_bulk) bytes = NULL;
    VF_TRY(vf_bulk_new(size + 1, &bytes, err));
    VF_TRY(vf_input_file_read(r->file, r->array.start, bytes, size, err));
    char *text = (char *)bytes;
    text[size] = '\0';
    if (r->array.encoding != VF_VTK_RAW) {
        size = strcspn(text, "<");
        if (!text[size])
            return fail_damaged(r, err);
        text[size] = '\0';
    }
    if (r->array.encoding == VF_VTK_TEXT) {
        vf_status status = vf_values_parse(text, r->type, voxels, r->bytes / value_bytes, err);
        if (status != VF_OK)
            vf_error_prefix(err, "%s: ", r->file->path);
        return status;
    }
    /* This decoder goes on past the padding that ends the counts. */
    if (r->array.encoding == VF_VTK_BASE64)
        size = g_base64_decode_step(text, size, bytes, &(int){ 0 }, &(guint){ 0 });
    VF_TRY(unpack(r, &(vf_binary_header){ bytes, r->array.big_endian }, size, voxels, err));
    if (r->array.big_endian)
        vf_values_swap_bytes(voxels, value_bytes, r->bytes / value_bytes);
    return VF_OK;
}

/* Plain bytes can be read in parts. */
static vf_status open_plain(const reader *r, vf_source *source, vf_error **err)
{
    const vf_vtk_array *array = &r->array;
    uint8_t count[sizeof(uint64_t)];
    size_t word = vf_type_size(array->size_type);
    VF_TRY(vf_input_file_read(r->file, array->start, count, word, err));
    if (vf_header_get(&(vf_binary_header){ count, array->big_endian }, 0, array->size_type, 0) !=
        (double)r->bytes)
        return fail_damaged(r, err);
    vf_payload payload = { .encoding = VF_ENCODING_RAW,
                           .start = array->start + word,
                           .big_endian = array->big_endian };
    return vf_payload_open_attached(r->file->path, &payload, source, err);
}

vf_status vf_vtk_array_open(const char *path, const vf_vtk_array *array, vf_source *source,
                            vf_error **err)
{
    VF_TRY(vf_source_validate(path, source, err));
    VF_AUTO(reader) r = g_new(reader, 1);
    *r = (reader){ NULL, *array, source->shape.type, vf_shape_bytes(&source->shape) };
    VF_TRY(vf_input_file_open(path, &r->file, err));
    size_t ratio = array->compressed ? VF_MOST_DEFLATE_RATIO : vf_type_size(r->type);
    if (array->start > r->file->size || r->bytes / ratio > r->file->size - array->start)
        return vf_fail(err, VF_EFORMAT,
                       "%s: the header claims more than the file holds; it may be truncated", path);
    if (array->encoding == VF_VTK_RAW && !array->compressed)
        return open_plain(r, source, err);
    source->read_frame = read_frame;
    source->close = close_reader;
    source->reader = VF_MOVE(r);
    return VF_OK;
}
