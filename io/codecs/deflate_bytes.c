#include "io/codecs/deflate_bytes.h"

#include "io/files/bulk.h"

#include <glib.h>
#include <isa-l/igzip_lib.h>

/*
 * If the fast loop of ISA-L 2.30 gets a stream's first byte, it hashes the address of its own state
 * in place of the third, and so now and then finds other repeats. So few bytes go to a plain loop.
 */
enum { LEADING_BYTES = 16 };

static bool flush(struct isal_zstream *stream, size_t count)
{
    stream->avail_in = (uint32_t)count;
    return isal_deflate(stream) == COMP_OK && stream->avail_in == 0 && stream->avail_out > 0;
}

size_t vf_deflate_bytes(const uint8_t *plain, size_t count, uint8_t *packed, size_t room)
{
    VF_AUTO(vf_bulk) tables = NULL;
    if (MAX(count, room) > UINT32_MAX || vf_bulk_new(ISAL_DEF_LVL2_DEFAULT, &tables, NULL) != VF_OK)
        return 0;
    struct isal_zstream stream;
    isal_deflate_init(&stream);
    stream.level = 2;
    stream.level_buf = tables;
    stream.level_buf_size = ISAL_DEF_LVL2_DEFAULT;
    stream.flush = SYNC_FLUSH;
    stream.next_in = (uint8_t *)plain;
    stream.next_out = packed;
    stream.avail_out = (uint32_t)room;
    size_t leading = MIN(count, LEADING_BYTES);
    return flush(&stream, leading) && flush(&stream, count - leading) ? stream.total_out : 0;
}
