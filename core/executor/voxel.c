/* Generates one kernel for a chain of per-voxel filters. */
#include "core/executor/job.h"
#include "core/executor/launch.h"
#include "voxel.cl.h"

/* OpenCL promises 1024 bytes of kernel arguments. */
enum { MOST_CONSTANTS = 96, GPU_ACCESS_BYTES = 16 };

struct constant {
    const char *name;
    vf_type type;
    uint64_t bits;
};

struct vf_voxel {
    const vf_plan *plan;
    GString *body;
    GArray *constants, *types; /* a type is a constant without a value */
    GStringChunk *names;
};

const vf_plan *vf_voxel_plan(const vf_voxel *voxel)
{
    return voxel->plan;
}

void vf_voxel_code(vf_voxel *voxel, const char *code)
{
    g_string_append(voxel->body, code);
}

void vf_voxel_constant(vf_voxel *voxel, const char *name, vf_type type, double value)
{
    struct constant constant = { g_string_chunk_insert(voxel->names, name), type };
    vf_type_store(type, &constant.bits, 0, value);
    g_array_append_val(voxel->constants, constant);
}

void vf_voxel_type(vf_voxel *voxel, const char *name, vf_type type)
{
    struct constant named = { g_string_chunk_insert(voxel->names, name), type };
    g_array_append_val(voxel->types, named);
}

static void free_voxel(void *data)
{
    vf_voxel *voxel = data;
    g_string_free(voxel->body, TRUE);
    g_array_unref(voxel->constants);
    g_array_unref(voxel->types);
    g_string_chunk_free(voxel->names);
    g_free(voxel);
}

static GPtrArray *ask_filters(const vf_stage *stages, int count)
{
    GPtrArray *voxels = g_ptr_array_new_with_free_func(free_voxel);
    for (const vf_stage *stage = stages; stage < stages + count; stage++) {
        vf_voxel *voxel = g_new(vf_voxel, 1);
        *voxel = (vf_voxel){ stage->plan, g_string_new(""),
                             g_array_new(FALSE, FALSE, sizeof(struct constant)),
                             g_array_new(FALSE, FALSE, sizeof(struct constant)),
                             g_string_chunk_new(64) };
        for (int input = 0; input < stage->plan->input_count; input++)
            vf_voxel_type(voxel, (char[]){ (char)('A' + input), 0 },
                          stage->plan->inputs[input].type);
        vf_voxel_type(voxel, "OUT", stage->plan->outputs[0].type);
        stage->plan->filter->voxel(voxel, stage->args);
        g_ptr_array_add(voxels, voxel);
    }
    return voxels;
}

bool vf_stages_fit_one_kernel(const vf_stage *stages, int count)
{
    g_autoptr(GPtrArray) voxels = ask_filters(stages, count);
    guint constants = 0;
    for (int i = 0; i < count; i++) {
        constants += ((vf_voxel *)voxels->pdata[i])->constants->len;
        if (stages[i].plan->outputs[0].components != stages[0].plan->outputs[0].components)
            return false;
    }
    return constants <= MOST_CONSTANTS;
}

/* The parts of the generated kernel, which grow side by side. */
struct generator {
    vf_program *program;
    GString *functions, *parameters, *steps;
    GArray *args;
};

static void add_argument(struct generator *g, vf_arg arg)
{
    g_array_append_val(g->args, arg);
}

static void add_input(struct generator *g, int index, vf_image *image, int components)
{
    const char *type = vf_program_type_name(g->program, vf_image_shape(image)->type);
    g_string_append_printf(g->parameters, ", global const %s *restrict in%d", type, index);
    add_argument(g, VF_IN(vf_image_buffer(image)));
    g_string_append_printf(g->steps, "VEC(%s) v%d = ", type, index);
    if (vf_image_shape(image)->components == components) {
        g_string_append_printf(g->steps, "LOAD_SPAN(%s, in%d, at, count);\n", type, index);
    } else {
        g_string_append_printf(g->functions, "DEFINE_SPREAD(spread%d, %s)\n", index, type);
        g_string_append_printf(g->steps, "spread%d(in%d, at, count, components);\n", index, index);
    }
}

static void add_stage(struct generator *g, int index, const vf_stage *stage, const vf_voxel *voxel)
{
    const struct constant *types = (void *)voxel->types->data,
                          *constants = (void *)voxel->constants->data;
    for (guint i = 0; i < voxel->types->len; i++)
        g_string_append_printf(g->functions, "#define %s %s\n", types[i].name,
                               vf_program_type_name(g->program, types[i].type));
    g_string_append_printf(g->functions, "INLINE VEC(OUT) stage%d(", index);
    g_string_append_printf(g->steps, "VEC(%s) v%d = stage%d(",
                           vf_program_type_name(g->program, stage->plan->outputs[0].type),
                           VF_MAX_INPUTS + index, index);
    for (int i = 0; i < stage->plan->input_count; i++) {
        g_string_append_printf(g->functions, "%sVEC(%c) %c", i ? ", " : "", 'A' + i, 'a' + i);
        g_string_append_printf(g->steps, "%sv%d", i ? ", " : "", stage->sources[i]);
    }
    for (guint i = 0; i < voxel->constants->len; i++) {
        const char *type = vf_program_type_name(g->program, constants[i].type);
        g_string_append_printf(g->functions, ", %s %s", type, constants[i].name);
        g_string_append_printf(g->parameters, ", %s c%u", type, g->args->len);
        g_string_append_printf(g->steps, ", c%u", g->args->len);
        add_argument(g, VF_BYTES(&constants[i].bits, vf_type_size(constants[i].type)));
    }
    g_string_append(g->functions, ")\n{\n");
    vf_append_line_mark(g->functions, stage->plan->filter);
    g_string_append_printf(g->functions, "%s\n}\n", voxel->body->str);
    g_string_append(g->steps, ");\n");
    for (guint i = 0; i < voxel->types->len; i++)
        g_string_append_printf(g->functions, "#undef %s\n", types[i].name);
}

static int choose_lanes(vf_job *job)
{
    size_t widest = vf_type_size(job->plan->outputs[0].type);
    for (int input = 0; input < job->input_count; input++)
        widest = MAX(widest, vf_type_size(vf_image_shape(vf_job_input(job, input))->type));
    return vf_job_is_gpu(job) ? MAX((int)(GPU_ACCESS_BYTES / widest), 4) : 16;
}

vf_status vf_job_execute_voxels(vf_job *job)
{
    vf_stage only = { job->plan, job->args };
    for (int input = 0; input < job->input_count; input++)
        only.sources[input] = input;
    const vf_stage *stages = job->stages ? job->stages : &only;
    int stage_count = job->stages ? job->stage_count : 1;
    g_autoptr(GPtrArray) voxels = ask_filters(stages, stage_count);

    g_autoptr(GString) functions = g_string_new(voxel_cl), parameters = g_string_new(""),
                       steps = g_string_new("");
    g_autoptr(GArray) args = g_array_new(TRUE, FALSE, sizeof(vf_arg));
    struct generator g = { vf_job_program(job, choose_lanes(job)), functions, parameters, steps,
                           args };
    vf_image *out = vf_job_output(job, 0);
    const vf_shape *shape = vf_image_shape(out);
    int64_t count = vf_grid_voxels(&shape->grid) * shape->components;
    add_argument(&g, VF_OUT(vf_image_buffer(out)));
    add_argument(&g, VF_LONG(count));
    add_argument(&g, VF_INT(shape->components));
    for (int input = 0; input < job->input_count; input++)
        add_input(&g, input, vf_job_input(job, input), shape->components);
    for (int i = 0; i < stage_count; i++)
        add_stage(&g, i, &stages[i], voxels->pdata[i]);

    const char *type = vf_program_type_name(g.program, shape->type);
    g_string_append_printf(
        functions,
        "kernel void map_voxels(global %s *restrict out, long count, int components%s)\n"
        "{\nFOR_EACH_SPAN(at, count) {\n%sSTORE_SPAN(%s, out, at, count, v%d);\n}\n}\n",
        type, parameters->str, steps->str, type, VF_MAX_INPUTS + stage_count - 1);
    vf_program_add(g.program, functions->str);
    vf_status status =
        vf_program_launch(g.program, "map_voxels", vf_program_spans(g.program, count),
                          (const vf_arg *)(void *)args->data);
    for (int i = stage_count - 2; status != VF_OK && i >= 0; i--)
        vf_error_prefix(vf_job_error(job), "%s%s%s", i ? "" : "fused with ",
                        stages[i].plan->filter->name, i == stage_count - 2 ? ": " : ", ");
    return status;
}
