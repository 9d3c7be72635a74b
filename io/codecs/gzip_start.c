#include "io/codecs/gzip_start.h"

#include <glib.h>
#include <zlib.h>

/* Room for a gzip header with a long name, and for the tables of the first block. */
enum { PACKED_BYTES = 8192, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

size_t vf_gzip_start(const vf_input_file *file, uint8_t *bytes, size_t room)
{
    uint8_t packed[PACKED_BYTES];
    z_stream stream = { .next_in = packed, .avail_in = (uInt)MIN(file->size, sizeof packed) };
    if (!vf_input_file_has(file, 0, "\x1f\x8b", 2) ||
        vf_input_file_read(file, 0, packed, stream.avail_in, NULL) != VF_OK ||
        inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK)
        return 0;
    stream.next_out = bytes;
    stream.avail_out = (uInt)room;
    inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    return room - stream.avail_out;
}
