/* The table of `batch --table`, up to a name and a checked pipeline for each case. */
#include "cli/batch/batch.h"
#include "tests/fuzz/support/fuzz.h"

/* In place of the fork, which only keeps OpenCL out of the parent. */
vf_status call_in_child(child_fn *function, const batch *b, void *result,
                        size_t bytes G_GNUC_UNUSED, vf_error **err)
{
    return function(b, result, err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_write_file("cases.csv", data, size);
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(cohort_free_case);
    json_auto_t *marked_paths = json_array(), *notes = json_array(), *stats_paths = json_object();
    batch b = { .cases = cases,
                .marked_paths = marked_paths,
                .stats_paths = stats_paths,
                .notes = notes,
                .pipeline_path = "cases.flow",
                .folder = "out",
                .options = *VF_RUN_OPTIONS(),
                .quiet = true };
    vf_error *err = NULL;
    char *words[] = { "batch", "cases.flow", NULL };
    if (fuzz_succeeded(cohort_plan(&b, words, NULL, "cases.csv", &err), &err) &&
        json_array_size(notes) != cases->len + 1)
        g_error("the notes do not match the cases");
    g_free(b.run);
    g_free(b.pipeline_text);
    return 0;
}
