/*
 * A plugin whose descriptors are shorter than today's, or with SPARE longer. What follows the short
 * ones in memory is not zero, so reading past their end shows.
 */
#include <voxflow/plugin.h>

#ifndef NEW_FIELD
#define NEW_FIELD 0
#endif

struct terms {
    double a, b;
};

static vf_status run(vf_job *job, const void *args)
{
    const struct terms *terms = args;
    VF_AUTO(vf_table) table = vf_table_new(VF_WORDS("sum"));
    vf_table_add_row(table, (const double[]){ terms->a + terms->b });
    vf_job_set_output_table(job, 0, table);
    return VF_OK;
}

struct port {
    const char *name;
    int kind;
#if SPARE
    char rest[256];
#endif
};

struct param {
    const char *name;
    int kind;
    size_t offset;
    const char *def;
#if SPARE
    char rest[256];
#endif
};

struct filter {
    uint32_t filter_size, port_size, param_size;
    const char *name, *summary, *details, *reference, *example;
    const struct port *inputs, *outputs;
    const struct param *params;
    size_t args_size;
    unsigned flags;
    const void *check, *plan;
    vf_status (*run)(vf_job *job, const void *args);
#if SPARE
    char rest[256];
    int64_t new_field;
#endif
};

static const struct port inputs[] = { { "in", 1 }, { 0 }, { "beyond", -1 } };
static const struct port outputs[] = { { "out", 2 }, { 0 }, { "beyond", -1 } };
static const struct param params[] = { { "a", 3, 0, "1" }, { "b", 3, 8, "2" }, { 0 } };

static const struct {
    struct filter filter;
    int64_t beyond[4];
} memory = {
    {
        sizeof(struct filter),
        sizeof(struct port),
        sizeof(struct param),
        .name = "add",
        .summary = "Add two numbers",
        .inputs = inputs,
        .outputs = outputs,
        .params = params,
        .args_size = sizeof(struct terms),
        .flags = 1,
        .run = run,
#if SPARE
        .new_field = NEW_FIELD,
#endif
    },
    { -1, -1, -1, -1 },
};

VF_PLUGIN((const vf_filter *)&memory.filter);
