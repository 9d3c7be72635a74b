/*
 * Deflate for 32-bit values. Most float images hold few distinct values, having been integers once.
 * Fast deflaters that look at bytes pack those 60% larger than zlib does; looking only for repeats
 * of whole values, a quarter of the places, leaves time to find the long ones.
 */
#ifndef VF_IO_DEFLATE_WORDS_H
#define VF_IO_DEFLATE_WORDS_H

#include <stddef.h>
#include <stdint.h>

/* As vf_deflate_bytes, for a `count` that is a multiple of 4. */
size_t vf_deflate_words(const uint8_t *plain, size_t count, uint8_t *packed, size_t room);

#endif
