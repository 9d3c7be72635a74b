#include "io/codecs/deflate_bytes.h"
#include "support.h"

#include <zlib.h>

enum { MOST_BYTES = 600, ROOM = 2 * MOST_BYTES };

/* With its state that much further down the stack. */
__attribute__((noinline)) static size_t deflate_below(size_t depth, const uint8_t *plain,
                                                      size_t count, uint8_t *packed)
{
    volatile char *gap = g_alloca(depth + 1);
    *gap = 0;
    size_t bytes = vf_deflate_bytes(plain, count, packed, ROOM);
    return bytes + (size_t)*gap;
}

Test(deflate, the_same_bytes_give_the_same_blocks_in_any_place_and_zlib_reads_them)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < 4000; i++) {
        uint8_t plain[MOST_BYTES], packed[ROOM], again[ROOM], back[MOST_BYTES];
        size_t count = i < 40 ? i + 1 : MOST_BYTES;
        for (size_t at = 0; at < count; at++)
            plain[at] = (uint8_t)g_rand_int_range(random, 0, 3);
        size_t bytes = deflate_below(0, plain, count, packed);
        cr_assert_eq(deflate_below(1 << 18, plain, count, again), bytes);
        cr_assert_arr_eq(packed, again, bytes);

        memcpy(packed + bytes, VF_DEFLATE_END, VF_DEFLATE_END_BYTES);
        z_stream stream = { .next_in = packed,
                            .avail_in = (uInt)bytes + VF_DEFLATE_END_BYTES,
                            .next_out = back,
                            .avail_out = sizeof back };
        inflateInit2(&stream, -MAX_WBITS);
        cr_assert_eq(inflate(&stream, Z_FINISH), Z_STREAM_END);
        inflateEnd(&stream);
        cr_assert_eq(stream.total_out, count);
        cr_assert_arr_eq(back, plain, count);
    }
}
