/* What voxflow itself reads of an ONNX file: the names of its weights' files, and its sizes. */
#include "filters/networks/onnx/free_sizes.h"
#include "filters/networks/onnx/weight_files.h"
#include "tests/fuzz/support/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    vf_error *err = NULL;
    fuzz_succeeded(vf_model_weight_files(data, size, names, &err), &err);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!*name || !memmem(data, size, name, strlen(name)))
            g_error("a name is empty, or not in the file");
    }
    g_autofree uint8_t *copy = g_memdup2(data, size);
    if (copy)
        vf_model_free_sizes(copy, size);
    return 0;
}
