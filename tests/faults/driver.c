/*
 * fault-driver PIPELINE DEVICE_BYTES HOST_BYTES runs the pipeline once for each line of its input,
 * which is an order for the shim, and answers with a line of JSON.
 */
#include "shim.h"

#include <glib.h>
#include <jansson.h>
#include <voxflow/voxflow.h>

static int count_descriptors(void)
{
    g_autoptr(GDir) entries = g_dir_open("/proc/self/fd", 0, NULL);
    int count = 0;
    while (g_dir_read_name(entries))
        count++;
    return count;
}

static json_int_t voxel_bytes_held(void)
{
    vf_device_trim(NULL);
    uint64_t bytes = vf_device_memory_use(NULL).held;
    /* A run on the host alone has no device to ask. */
    for (vf_device *const *device = opencl_objects() ? vf_devices() : NULL; device && *device;
         device++) {
        vf_device_trim(*device);
        bytes += vf_device_memory_use(*device).held;
    }
    return (json_int_t)bytes;
}

static vf_status run(char **words, int *tiles, vf_error **err)
{
    VF_AUTO(vf_pipeline) pipeline = NULL;
    VF_TRY(vf_pipeline_load(words[0], &pipeline, err));
    VF_TRY(vf_pipeline_run(pipeline,
                           VF_RUN_OPTIONS(.device = "cpu",
                                          .device_bytes = g_ascii_strtoull(words[1], NULL, 10),
                                          .host_bytes = g_ascii_strtoull(words[2], NULL, 10)),
                           err));
    VF_AUTO(vf_table) costs = vf_pipeline_profile(pipeline);
    for (size_t column = 0; column < vf_table_column_count(costs); column++) {
        bool counts = g_str_equal(vf_table_column_name(costs, column), "tiles");
        for (size_t row = 0; counts && row < vf_table_row_count(costs); row++)
            *tiles += vf_table_number(costs, row, column) > 1;
    }
    return VF_OK;
}

int main(int argc, char **argv)
{
    for (char order[1024]; argc == 4 && fgets(order, sizeof order, stdin);) {
        fault_arm(g_strchomp(order));
        VF_AUTO(vf_error) error = NULL;
        int tiled = 0;
        vf_status status = run(argv + 1, &tiled, &error);
        const char *hit = fault_hit();
        fault_arm("");
        json_int_t held = voxel_bytes_held();
        json_auto_t *answer = json_pack(
            "{si ss ss si sI sI sI si}", "status", status, "message",
            error ? vf_error_message(error) : "", "hit", hit, "tiled_nodes", tiled, "voxel_bytes",
            held, "opencl_objects", (json_int_t)opencl_objects(), "compiled_objects",
            (json_int_t)compiled_objects(), "descriptors", count_descriptors());
        json_dumpf(answer, stdout, JSON_COMPACT);
        putchar('\n');
        fflush(stdout);
    }
    return argc != 4;
}
