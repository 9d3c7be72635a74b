#include "io/formats/zarr/codecs.h"

#include <blosc.h>
#include <isa-l/crc.h>
#include <libdeflate.h>
#include <string.h>
#include <zstd.h>

enum { GZIP_LEVEL = 1, LZ4_LEVEL = 5 };

/* Three times as fast as Zstandard, whose chunks are much smaller only for 8-bit values. */
static const char blosc_codec[] = "lz4";

bool zarr_codecs_add(zarr_codecs *codecs, const char *name)
{
    static const char *const compressors[] = {
        [ZARR_BLOSC] = "blosc", [ZARR_ZSTD] = "zstd", [ZARR_GZIP] = "gzip", [ZARR_ZLIB] = "zlib"
    };
    if (g_str_has_prefix(name, "numcodecs."))
        name += strlen("numcodecs.");
    if (g_str_equal(name, "crc32c") && !codecs->checks_packed) {
        codecs->checks_packed = true;
        return true;
    }
    for (zarr_compressor known = ZARR_BLOSC; known <= ZARR_ZLIB && !codecs->compressor; known++) {
        if (g_str_equal(name, compressors[known])) {
            *codecs = (zarr_codecs){ codecs->big_endian, known, codecs->checks_packed, false };
            return true;
        }
    }
    return false;
}

size_t zarr_packed_room(size_t plain_bytes)
{
    return plain_bytes + plain_bytes / 4 + 4096;
}

static bool checksum_follows(unsigned char *bytes, size_t count)
{
    uint32_t crc = GUINT32_TO_LE(~crc32_iscsi(bytes, (int)count, UINT32_MAX));
    return memcmp(bytes + count, &crc, sizeof crc) == 0;
}

static bool decompress(zarr_compressor compressor, const void *packed, size_t packed_bytes,
                       void *plain, size_t plain_bytes)
{
    size_t stated = 0;
    if (compressor == ZARR_BLOSC)
        return blosc_cbuffer_validate(packed, packed_bytes, &stated) == 0 &&
               stated == plain_bytes &&
               blosc_decompress_ctx(packed, plain, plain_bytes, 1) == (int)plain_bytes;
    if (compressor == ZARR_ZSTD)
        return ZSTD_decompress(plain, plain_bytes, packed, packed_bytes) == plain_bytes;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool inflated =
        inflater &&
        (compressor == ZARR_GZIP ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
            inflater, packed, packed_bytes, plain, plain_bytes, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return inflated;
}

void *zarr_decode(const zarr_codecs *codecs, void *packed, size_t packed_bytes, void *plain,
                  size_t plain_bytes)
{
    if (codecs->checks_packed) {
        if (packed_bytes < ZARR_CHECKSUM_BYTES)
            return NULL;
        packed_bytes -= ZARR_CHECKSUM_BYTES;
        if (!checksum_follows(packed, packed_bytes))
            return NULL;
    }
    if (!codecs->compressor)
        return packed_bytes == plain_bytes ? packed : NULL;
    if (!decompress(codecs->compressor, packed, packed_bytes, plain,
                    plain_bytes + (codecs->checks_plain ? ZARR_CHECKSUM_BYTES : 0)))
        return NULL;
    return !codecs->checks_plain || checksum_follows(plain, plain_bytes) ? plain : NULL;
}

size_t zarr_compress(zarr_compressor compressor, const void *plain, size_t plain_bytes,
                     size_t value_bytes, void *packed)
{
    size_t room = zarr_packed_room(plain_bytes);
    if (compressor == ZARR_BLOSC) {
        int count = blosc_compress_ctx(LZ4_LEVEL, BLOSC_SHUFFLE, value_bytes, plain_bytes, plain,
                                       packed, room, blosc_codec, 0, 1);
        return (size_t)MAX(count, 0);
    }
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(GZIP_LEVEL);
    size_t count =
        deflater ? libdeflate_gzip_compress(deflater, plain, plain_bytes, packed, room) : 0;
    libdeflate_free_compressor(deflater);
    return count;
}

json_t *zarr_compressor_json(zarr_compressor compressor)
{
    if (compressor == ZARR_BLOSC)
        return json_pack("{ss ss si si si}", "id", "blosc", "cname", blosc_codec, "clevel",
                         LZ4_LEVEL, "shuffle", BLOSC_SHUFFLE, "blocksize", 0);
    return compressor ? json_pack("{ss si}", "id", "gzip", "level", GZIP_LEVEL) : json_null();
}
