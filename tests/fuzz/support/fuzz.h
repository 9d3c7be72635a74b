/* What the fuzz targets share. They run in a scratch folder, which scripts/fuzz makes. */
#ifndef VF_TESTS_FUZZ_H
#define VF_TESTS_FUZZ_H

#include <glib.h>
#include <voxflow/base.h>

/* Each target defines this, and returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Writes a file in the scratch folder, with any folders that its name has. */
void fuzz_write_file(const char *name, const void *data, size_t size);

/* Ends the run unless an error came exactly with a failure. Clears it, and tells of success. */
bool fuzz_succeeded(vf_status status, vf_error **err);

#endif
