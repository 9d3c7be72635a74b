#include "core/job/voxel.h"

#include "core/job/program.h"
#include "cpu_hints.cl.h"
#include "voxel.cl.h"

/* OpenCL promises 1024 bytes of kernel arguments. */
enum { MOST_CONSTANTS = 96, GPU_ACCESS_BYTES = 16 };

/* So many for each tally, so that 32 bits are enough and work-groups do not queue on one. */
enum { COUNTERS = 64 };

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
    bool has_fp64;
    GArray *losses; /* of vf_loss; NULL if there are none */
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

bool vf_voxel_has_fp64(const vf_voxel *voxel)
{
    return voxel->has_fp64;
}

void vf_voxel_count_loss(vf_voxel *voxel, const char *lost, vf_loss loss)
{
    if (!voxel->plan->losses && (loss.warning || loss.if_labels))
        return;
    if (!voxel->losses)
        voxel->losses = g_array_new(FALSE, FALSE, sizeof loss);
    g_string_append_printf(voxel->body, "TALLY(%u, %s);\n", voxel->losses->len, lost);
    loss.warning = g_intern_string(loss.warning);
    loss.refusal = g_intern_string(loss.refusal);
    g_array_append_val(voxel->losses, loss);
}

static void free_voxel(void *data)
{
    vf_voxel *voxel = data;
    g_string_free(voxel->body, TRUE);
    g_array_unref(voxel->constants);
    g_array_unref(voxel->types);
    g_string_chunk_free(voxel->names);
    g_clear_pointer(&voxel->losses, g_array_unref);
    g_free(voxel);
}

static GPtrArray *ask_filters(const vf_stage *stages, int count, bool has_fp64)
{
    GPtrArray *voxels = g_ptr_array_new_with_free_func(free_voxel);
    for (const vf_stage *stage = stages; stage < stages + count; stage++) {
        vf_voxel *voxel = g_new(vf_voxel, 1);
        *voxel = (vf_voxel){ stage->plan,
                             g_string_new(""),
                             g_array_new(FALSE, FALSE, sizeof(struct constant)),
                             g_array_new(FALSE, FALSE, sizeof(struct constant)),
                             g_string_chunk_new(64),
                             has_fp64 };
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
    g_autoptr(GPtrArray) voxels = ask_filters(stages, count, true);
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
    GArray *args, *tallies;
};

static void add_argument(struct generator *g, vf_arg arg)
{
    g_array_append_val(g->args, arg);
}

/* The text is made anew for every run, and printf would take as long as a GPU's launch. */
#define APPEND(text, ...) append_all(text, VF_WORDS(__VA_ARGS__))

static void append_all(GString *text, const char *const *parts)
{
    for (; *parts; parts++)
        g_string_append(text, *parts);
}

/* Three digits that tell names apart. */
typedef struct {
    char text[4];
} tag;

static tag tag_of(guint index)
{
    return (tag){ { (char)('0' + index / 100), (char)('0' + index / 10 % 10),
                    (char)('0' + index % 10) } };
}

static void add_input(struct generator *g, int index, vf_image *image, int components)
{
    const char *type = vf_program_type_name(g->program, vf_image_shape(image)->type);
    tag n = tag_of(index);
    APPEND(g->parameters, ", global const ", type, " *restrict in", n.text);
    add_argument(g, VF_IN(vf_image_buffer(image)));
    APPEND(g->steps, "VEC(", type, ") v", n.text, " = ");
    if (vf_image_shape(image)->components == components) {
        APPEND(g->steps, "LOAD_AHEAD(", type, ", in", n.text, ", at, count);\n");
    } else {
        APPEND(g->functions, "DEFINE_SPREAD(spread", n.text, ", ", type, ")\n");
        APPEND(g->steps, "spread", n.text, "(in", n.text, ", at, count, components);\n");
    }
}

static void add_tallies(struct generator *g, const vf_stage *stage, const GArray *losses)
{
    g_string_append(g->functions, ", VEC(int) *tallies, MASK(int) present");
    g_string_append_printf(g->steps, ", tallies + %u, PRESENT(at, count)", g->tallies->len);
    for (guint i = 0; i < losses->len; i++) {
        vf_tally tally = { g_array_index(losses, vf_loss, i), *stage };
        g_array_append_val(g->tallies, tally);
    }
}

static void add_stage(struct generator *g, int index, const vf_stage *stage, const vf_voxel *voxel)
{
    const struct constant *types = (void *)voxel->types->data,
                          *constants = (void *)voxel->constants->data;
    for (guint i = 0; i < voxel->types->len; i++)
        APPEND(g->functions, "#define ", types[i].name, " ",
               vf_program_type_name(g->program, types[i].type), "\n");
    tag n = tag_of(VF_MAX_INPUTS + index);
    APPEND(g->functions, "INLINE VEC(OUT) stage", n.text, "(");
    APPEND(g->steps, "VEC(", vf_program_type_name(g->program, stage->plan->outputs[0].type), ") v",
           n.text, " = stage", n.text, "(");
    for (int i = 0; i < stage->plan->input_count; i++) {
        const char type[] = { (char)('A' + i), 0 }, name[] = { (char)('a' + i), 0 };
        tag source = tag_of(stage->sources[i]);
        APPEND(g->functions, i ? ", " : "", "VEC(", type, ") ", name);
        APPEND(g->steps, i ? ", v" : "v", source.text);
    }
    for (guint i = 0; i < voxel->constants->len; i++) {
        const char *type = vf_program_type_name(g->program, constants[i].type);
        tag argument = tag_of(g->args->len);
        APPEND(g->functions, ", ", type, " ", constants[i].name);
        APPEND(g->parameters, ", ", type, " c", argument.text);
        APPEND(g->steps, ", c", argument.text);
        add_argument(g, VF_BYTES(&constants[i].bits, vf_type_size(constants[i].type)));
    }
    if (voxel->losses)
        add_tallies(g, stage, voxel->losses);
    g_string_append(g->functions, ")\n{\n");
    vf_append_line_mark(g->functions, stage->plan->filter);
    APPEND(g->functions, voxel->body->str, "\n}\n");
    g_string_append(g->steps, ");\n");
    for (guint i = 0; i < voxel->types->len; i++)
        APPEND(g->functions, "#undef ", types[i].name, "\n");
}

static void add_kernel(struct generator *g, vf_type out, int stage_count, vf_buffer *counters)
{
    const char *type = vf_program_type_name(g->program, out);
    tag last = tag_of(VF_MAX_INPUTS + stage_count - 1);
    APPEND(g->functions, "kernel void map_voxels(global ", type,
           " *restrict out, long count, int components", g->parameters->str,
           counters ? ", global uint *counters" : "", ")\n{\n");
    if (counters) {
        add_argument(g, VF_INOUT(counters));
        vf_program_define(g->program, "COUNTERS", COUNTERS);
        g_string_append_printf(g->functions, "VEC(int) tallies[%u];\n", g->tallies->len);
    }
    for (guint i = 0; i < g->tallies->len; i++)
        g_string_append_printf(g->functions, "tallies[%u] = 0;\n", i);
    APPEND(g->functions, "FOR_EACH_SPAN(at, count) {\n", g->steps->str, "STORE_AHEAD(", type,
           ", out, at, count, v", last.text, ");\n}\n");
    for (guint i = 0; i < g->tallies->len; i++)
        g_string_append_printf(g->functions, "ADD_TALLY(%u)\n", i);
    g_string_append(g->functions, "}\n");
}

static vf_status read_tallies(vf_job *job, vf_buffer *counters, GArray *tallies)
{
    const uint32_t *counts = NULL;
    VF_TRY(vf_job_read(job, counters, (const void **)&counts));
    for (guint i = 0; i < tallies->len * COUNTERS; i++)
        g_array_index(tallies, vf_tally, i / COUNTERS).count += counts[i];
    return VF_OK;
}

static int choose_lanes(vf_job *job)
{
    size_t widest = vf_type_size(job->plan->outputs[0].type);
    for (int input = 0; input < job->input_count; input++)
        widest = MAX(widest, vf_type_size(vf_image_shape(vf_job_input(job, input))->type));
    return vf_job_is_gpu(job) ? MAX((int)(GPU_ACCESS_BYTES / widest), 4) : 16;
}

vf_status vf_job_map_voxels(vf_job *job, GArray *tallies)
{
    vf_stage only = { job->plan, job->args };
    for (int input = 0; input < job->input_count; input++)
        only.sources[input] = input;
    const vf_stage *stages = job->stages ? job->stages : &only;
    int stage_count = job->stages ? job->stage_count : 1;
    g_autoptr(GPtrArray) voxels =
        ask_filters(stages, stage_count, job->site.device && job->site.device->info.fp64);

    g_autoptr(GString) functions = g_string_new(voxel_cl), parameters = g_string_new(""),
                       steps = g_string_new("");
    g_autoptr(GArray) args = g_array_new(TRUE, FALSE, sizeof(vf_arg));
    struct generator g = {
        vf_job_program(job, choose_lanes(job)), functions, parameters, steps, args, tallies
    };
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

    vf_buffer *counters =
        tallies->len ? vf_job_zeros(job, sizeof(uint32_t) * COUNTERS * tallies->len) : NULL;
    add_kernel(&g, shape->type, stage_count, counters);
    vf_program_add(g.program, cpu_hints_cl);
    vf_program_add(g.program, functions->str);
    vf_status status =
        vf_program_launch(g.program, "map_voxels", vf_program_spans(g.program, count),
                          (const vf_arg *)(void *)args->data);
    for (int i = stage_count - 2; status != VF_OK && i >= 0; i--)
        vf_error_prefix(vf_job_error(job), "%s%s%s", i ? "" : "fused with ",
                        stages[i].plan->filter->name, i == stage_count - 2 ? ": " : ", ");
    return status == VF_OK && counters ? read_tallies(job, counters, tallies) : status;
}
