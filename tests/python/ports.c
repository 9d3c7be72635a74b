/* A plugin whose filters tell which of their inputs are connected. */
#include <voxflow/plugin.h>

#ifndef ABI /* the one that it claims */
#define ABI VF_PLUGIN_ABI
#endif

struct ports {
    double level;
    vf_constants constants;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct ports, level), .def = "0", .help = "A key with the name of an input" },
    { VF_PARAM(CONSTANTS, struct ports, constants), .help = "Any other numbers" },
    { 0 },
};

static vf_status run(vf_job *job, const void *args)
{
    const struct ports *p = args;
    double row[7] = { [5] = p->level, [6] = p->constants.count };
    for (int input = 0; input < 5; input++) {
        const vf_shape *shape = vf_plan_input(vf_job_plan(job), input);
        if (vf_job_input_table(job, input))
            row[input] = -1;
        else if (vf_job_input(job, input))
            row[input] = (double)shape->grid.size[0];
    }
    VF_AUTO(vf_table) table = vf_table_new(
        VF_WORDS("in", "first-mask", "second-mask", "rows", "level", "level_key", "constants"));
    vf_table_add_row(table, row);
    vf_job_set_output_table(job, 0, table);
    return VF_OK;
}

static const vf_filter ports = {
    VF_FILTER_ABI,
    .name = "ports",
    .summary = "For each input its width, -1 for a table, or 0 if it is left out",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image" },
                       { "first-mask", VF_IMAGE, "An image", .optional = true, .any_grid = true },
                       { "second-mask", VF_IMAGE, "An image", .optional = true, .any_grid = true },
                       { "rows", VF_TABLE, "A table", .optional = true },
                       { "level", VF_IMAGE, "An image", .optional = true, .any_grid = true }),
    .outputs = VF_PORTS({ "out", VF_TABLE, "One row" }),
    .params = params,
    .args_size = sizeof(struct ports),
    .flags = VF_ON_HOST,
    .run = run,
};

static const vf_filter *const filters[] = { &ports, NULL };
const vf_plugin vf_plugin_entry = { ABI, filters };
