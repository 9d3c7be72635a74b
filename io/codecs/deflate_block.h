/* Codes repeats and literals as deflate blocks (RFC 1951) with Huffman codes of their own. */
#ifndef VF_IO_DEFLATE_BLOCK_H
#define VF_IO_DEFLATE_BLOCK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { VF_SHORTEST_REPEAT = 3, VF_LONGEST_REPEAT = 258, VF_FARTHEST_REPEAT = 32768 };

/* Bytes as they are, in fours, and then a copy of earlier bytes unless `length` is 0. */
typedef struct vf_phrase {
    uint32_t literal_words;
    uint16_t length, distance;
} vf_phrase;

typedef struct vf_bit_writer {
    uint8_t *next, *end;
    uint64_t bits; /* that do not fill a byte yet */
    unsigned count;
} vf_bit_writer;

/* Appends a block for the phrases, which spell the bytes at `plain`. False if it does not fit. */
bool vf_deflate_block(vf_bit_writer *writer, const uint8_t *plain, const vf_phrase *phrases,
                      size_t count);

/* Ends on a byte, by way of an empty block. After vf_deflate_block there is room for it. */
void vf_deflate_align(vf_bit_writer *writer);

#endif
