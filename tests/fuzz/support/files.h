/* For formats whose inputs are several files. seeds/bundles.py packs them into one input. */
#ifndef VF_TESTS_FUZZ_FILES_H
#define VF_TESTS_FUZZ_FILES_H

#include "tests/fuzz/support/fuzz.h"

/*
 * Replaces the folder "case" with the files of the input, each of which starts with a line
 * "@@@@NAME". Gives the path of the first, or NULL if there is none.
 */
char *fuzz_unpack(const uint8_t *data, size_t size);

/* Whether a header in the input could name a file outside that folder. */
bool fuzz_may_lead_outside(const uint8_t *data, size_t size);

#endif
