#ifndef VF_TESTS_FUZZ_IMAGE_H
#define VF_TESTS_FUZZ_IMAGE_H

#include "io/formats/formats.h"
#include "tests/fuzz/support/fuzz.h"

/*
 * Describes a file or folder as `info` does, and reads its first and last frame if they are small.
 * A region must equal that part of the whole. `key` is one of `read`, or NULL.
 */
void fuzz_read_image(const char *path, const char *key, const char *value);

/* The same for the first file of a bundle, if its name is one of that format. */
void fuzz_read_first_file(const uint8_t *data, size_t size, const vf_format_entry *format);

#endif
