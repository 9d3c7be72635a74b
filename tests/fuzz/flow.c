/*
 * .flow files: parsed, linked, planned and printed again, but never run. A line "@@@@NAME" starts
 * another file, which the first may use. They are given as sources, so no other can be reached.
 */
#include "tests/fuzz/support/pipeline.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) files = g_strsplit(text ? text : "", "@@@@", -1);
    VF_AUTO(vf_table) sources = vf_table_new(VF_WORDS("path", "text"));
    for (size_t row = 0; files[row]; row++) {
        size_t length = row ? strcspn(files[row], "\n") : 0;
        g_autofree char *name = g_strndup(files[row], length);
        vf_table_add_row(sources, NULL);
        vf_table_set_text(sources, row, 0, row ? name : "fuzzed.flow");
        vf_table_set_text(sources, row, 1, files[row] + length);
    }
    vf_error *err = NULL;
    VF_AUTO(vf_pipeline) pipeline = NULL;
    if (fuzz_succeeded(vf_pipeline_load_sources(sources, &pipeline, &err), &err))
        fuzz_pipeline(pipeline);
    return 0;
}
