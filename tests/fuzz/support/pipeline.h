#ifndef VF_TESTS_FUZZ_PIPELINE_H
#define VF_TESTS_FUZZ_PIPELINE_H

#include "tests/fuzz/support/fuzz.h"

/* Saves the bytes under that name, and does with the file what `voxflow check` does. */
void fuzz_pipeline_file(const char *name, const uint8_t *data, size_t size);

#endif
