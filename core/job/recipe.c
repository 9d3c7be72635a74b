#include "core/job/recipe.h"

#include "core/base/text.h"
#include "core/device/commands.h"
#include "core/job/boxes.h"
#include "core/job/execute.h"
#include "core/memory/buffer.h"
#include "core/registry/args.h"
#include "core/registry/registry.h"
#include "core/tiling/store.h"

#include <math.h>
#include <string.h>

struct recipe {
    vf_job whole; /* with the plans and arguments below; it is never run */
    vf_tile_rates rates;
    vf_lazy estimate; /* what its lazy images say of their cost */
    vf_image *sources[VF_MAX_INPUTS + 1];
    int stage_count;
    vf_stage *stages;
    vf_plan *plans;
    vf_args **args;
};

/* What one of its lazy images holds. */
struct output {
    struct recipe *recipe;
    int port;
};

static void clear_recipe(void *data)
{
    struct recipe *r = data;
    vf_tiling_unref(r->whole.tiling);
    vf_job_clear(&r->whole);
    for (int i = 0; i < r->stage_count; i++) {
        vf_plan_set_state(&r->plans[i], NULL, NULL);
        vf_plan_set_files(&r->plans[i], NULL);
        g_clear_pointer(&r->plans[i].losses, g_hash_table_unref);
        vf_args_free(r->args[i]);
    }
    g_free(r->stages);
    g_free(r->plans);
    g_free((void *)r->args);
}

typedef struct recipe recipe;
static void release_recipe(struct recipe *r)
{
    g_atomic_rc_box_release_full(r, clear_recipe);
}
VF_DEFINE_AUTO(recipe, release_recipe)

static void release_output(void *data)
{
    release_recipe(((struct output *)data)->recipe);
    g_free(data);
}

static void note_warning(void *user, const char *message)
{
    const struct recipe *r = user;
    vf_tiling_add_warning(r->whole.tiling, r->whole.node, message);
}

/* A node may change while its result lives on, so each filter plans anew for a state of our own. */
static vf_status copy_stage(struct recipe *r, const vf_stage *stage, vf_error **err)
{
    int index = r->stage_count++;
    vf_plan *plan = &r->plans[index];
    r->args[index] = vf_args_of_values(stage->plan->filter, stage->args);
    r->stages[index] = *stage;
    r->stages[index].plan = plan;
    r->stages[index].args = vf_args_values(r->args[index]);
    *plan = *stage->plan;
    if (plan->losses)
        g_hash_table_ref(plan->losses);
    plan->state = NULL;
    plan->files = NULL;
    plan->watcher = NULL;
    plan->warnings = (vf_warnings){ 0 };
    plan->err = err;
    VF_TRY(vf_plan_check(plan, r->stages[index].args));
    VF_TRY(vf_plan_make(plan, r->stages[index].args));
    plan->warnings = (vf_warnings){ note_warning, r };
    plan->err = NULL;
    return VF_OK;
}

static vf_status copy_job(struct recipe *r, vf_job *job)
{
    vf_stage only = { job->plan, job->args };
    int count = job->stages ? job->stage_count : 1;
    r->stages = g_new0(vf_stage, count);
    r->plans = g_new0(vf_plan, count);
    r->args = g_new0(vf_args *, count);
    r->whole = vf_job_child(job, &r->plans[count - 1]);
    r->whole.tiling = vf_tiling_ref(job->tiling);
    r->whole.stages = job->stages ? r->stages : NULL;
    r->whole.compile_ms = NULL;
    r->whole.defer = vf_job_defer;
    for (int input = 0; input < job->input_count; input++)
        vf_value_set(&r->whole.inputs[input], job->inputs[input]);
    for (int i = 0; i < count; i++)
        VF_TRY(copy_stage(r, job->stages ? &job->stages[i] : &only, vf_job_error(job)));
    r->whole.args = r->stages[count - 1].args;
    r->rates = vf_job_tile_rates(&r->whole);
    return VF_OK;
}

static bool gets_box(const struct recipe *r, int input)
{
    return vf_job_cuts_input(&r->whole, input) && !r->whole.plan->has_own_regions;
}

static vf_plan plan_of_tile(const struct recipe *r, const vf_boxes *boxes, vf_error **err)
{
    vf_plan plan = *r->whole.plan;
    plan.err = err;
    plan.inspect = NULL;
    plan.annotate = NULL;
    for (int input = 0; input < plan.input_count; input++) {
        if (r->whole.stages || gets_box(r, input))
            plan.inputs[input] = vf_region_shape(&boxes->in, &plan.inputs[input]);
    }
    for (int output = 0; output < vf_port_count(plan.filter->outputs); output++)
        plan.outputs[output] = vf_region_shape(&boxes->out, &plan.outputs[output]);
    return plan;
}

static vf_status fetch_inputs(const struct recipe *r, const vf_region *box, vf_job *tile)
{
    for (int input = 0; input < tile->input_count; input++) {
        const vf_value *whole = &r->whole.inputs[input];
        if (!gets_box(r, input)) {
            vf_value_set(&tile->inputs[input], *whole);
            continue;
        }
        VF_TRY(vf_image_region(whole->image, box, &tile->inputs[input].image, vf_job_error(tile)));
        tile->inputs[input].kind = VF_IMAGE;
    }
    return VF_OK;
}

/* Runs the filter, and cuts the wanted part out of its result. */
static vf_status compute(vf_job *tile, int port, const vf_region *inner, vf_image **out)
{
    vf_error **err = vf_job_error(tile);
    VF_TRY(vf_job_execute(tile));
    VF_AUTO(vf_image) result = vf_image_ref(tile->outputs[port].image);
    vf_job_clear(tile);
    const vf_shape *planned = &tile->plan->outputs[port];
    if (memcmp(result->shape.grid.size, planned->grid.size, sizeof planned->grid.size) != 0 ||
        result->shape.type != planned->type || result->shape.components != planned->components)
        return vf_fail(err, VF_EUSAGE, "its result lacks the size or type that it planned");
    if (tile->site.device && vf_tiling_setup_of(tile->tiling)->waits)
        VF_TRY(vf_device_finish(tile->site.device, err));
    return vf_image_region(result, inner, out, err);
}

/* *is_own_failure tells a failure of this filter from one of those before it. */
static vf_status run_tile(const struct output *output, const vf_region *wanted, vf_image **out,
                          bool *is_own_failure, vf_error **err)
{
    const struct recipe *r = output->recipe;
    vf_boxes boxes = vf_tile_boxes(r->whole.plan, wanted);
    vf_plan plan = plan_of_tile(r, &boxes, err);
    vf_tile_cost cost = { .tiles = 1 };
    g_auto(vf_job) tile = vf_job_child(&r->whole, &plan);
    tile.compile_ms = &cost.compile_ms;
    tile.whole = &r->whole;
    if (r->whole.site.device && !r->whole.is_pinned && vf_tiling_thread_device())
        tile.site = vf_site_on(vf_tiling_thread_device());
    vf_region inner = *wanted;
    for (int axis = 0; axis < 3; axis++) {
        tile.offset[axis] = boxes.in.start[axis];
        tile.output_offset[axis] = boxes.out.start[axis];
        inner.start[axis] -= boxes.out.start[axis];
    }
    VF_TRY(fetch_inputs(r, &boxes.in, &tile));

    vf_traffic before = vf_thread_traffic();
    gint64 start = g_get_monotonic_time();
    vf_status status = compute(&tile, output->port, &inner, out);
    *is_own_failure = status != VF_OK;
    cost.ms = (double)(g_get_monotonic_time() - start) / 1000 - cost.compile_ms;
    vf_traffic moved = vf_claim_traffic(before);
    cost.uploaded = moved.uploaded;
    cost.downloaded = moved.downloaded;
    vf_tiling_add_cost(r->whole.tiling, r->whole.node, tile.site.device,
                       (double)vf_region_voxels(&boxes.out), cost);
    if (status != VF_OK)
        vf_error_prefix(err, "a tile of %s: ", plan.filter->name);
    return status;
}

/* Gives the region as one tile, or else leaves *out NULL and sets the halves to try instead. */
static vf_status try_tile(const struct output *output, const vf_region *wanted, vf_image **out,
                          vf_region halves[2], vf_error **err)
{
    const struct recipe *r = output->recipe;
    double bytes = vf_tile_bytes(r->whole.plan, r->rates, wanted);
    bool has_halves = vf_tile_halve(r->whole.plan, r->rates, wanted, halves);
    if (has_halves && bytes > vf_tiling_tile_bytes(r->whole.tiling))
        return VF_OK;

    VF_AUTO(vf_error) failure = NULL;
    bool is_own_failure = false;
    vf_status status = run_tile(output, wanted, out, &is_own_failure, &failure);
    if (status == VF_OK)
        return VF_OK;
    if (status == VF_ENOMEM && is_own_failure && has_halves) {
        vf_tiling_shrink(r->whole.tiling, bytes);
        return VF_OK;
    }
    return vf_fail(err, status, "%s", failure ? vf_error_message(failure) : "a tile failed");
}

static vf_status fill_halves(const struct output *output, const vf_region halves[2],
                             const vf_region *target_region, vf_image *target, vf_error **err)
{
    for (int i = 0; i < 2; i++) {
        VF_AUTO(vf_image) tile = NULL;
        vf_region quarters[2];
        VF_TRY(try_tile(output, &halves[i], &tile, quarters, err));
        int64_t at[3];
        for (int axis = 0; axis < 3; axis++)
            at[axis] = halves[i].start[axis] - target_region->start[axis];
        VF_TRY(tile ? vf_store_paste(target, at, tile, err)
                    : fill_halves(output, quarters, target_region, target, err));
    }
    return VF_OK;
}

static vf_status make_region(void *user, const vf_region *region, vf_image **out, vf_error **err)
{
    const struct output *output = user;
    const vf_job *whole = &output->recipe->whole;
    VF_AUTO(vf_image) part = NULL;
    vf_region halves[2];
    VF_TRY(try_tile(output, region, &part, halves, err));
    if (!part) {
        vf_shape shape = vf_region_shape(region, &whole->plan->outputs[output->port]);
        VF_TRY(vf_image_new(&shape, &part, err));
        vf_job_pass_on_meta(whole, part);
        VF_TRY(fill_halves(output, halves, region, part, err));
    }
    *out = VF_MOVE(part);
    return VF_OK;
}

/* An estimate, by which sweeps choose parts that the whole chain can compute as single tiles. */
static void estimate(const struct recipe *r, vf_lazy *lazy)
{
    const vf_plan *plan = r->whole.plan;
    double beside_inputs = 0, reach[3] = { 0 };
    for (vf_image *const *source = r->sources; *source; source++) {
        vf_image *image = *source;
        if (!vf_image_is_lazy(image))
            continue;
        beside_inputs = fmax(beside_inputs,
                             image->lazy->bytes_per_voxel - (double)vf_voxel_bytes(&image->shape));
        lazy->steps += image->lazy->steps;
        for (int axis = 0; axis < 3; axis++)
            reach[axis] = fmax(reach[axis], (double)image->lazy->reach[axis]);
    }
    double inputs_per_output = 1;
    vf_affine back = { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
    if (plan->is_mapped) {
        inputs_per_output = vf_grid_voxel_volume(&plan->outputs[0].grid) /
                            vf_grid_voxel_volume(&plan->inputs[0].grid);
        back = vf_affine_invert(&plan->map);
    }
    for (int axis = 0; axis < 3; axis++) {
        double sum = 0;
        for (int k = 0; k < 3; k++)
            sum += fabs(back.m[axis][k]) * (reach[k] + (double)plan->halo[k]);
        lazy->reach[axis] = (int64_t)fmin(ceil(sum), (double)plan->outputs[0].grid.size[axis] - 1);
    }
    vf_tile_rates rates = r->rates;
    lazy->bytes_per_voxel = fmax(
        fmax((rates.read + rates.scratch) * inputs_per_output, rates.computed) + rates.computed,
        (rates.read + beside_inputs) * inputs_per_output);
}

/* What it finds goes into the recipe's own plan, which the tiles share. */
static vf_status inspect_inputs(struct recipe *r, const vf_job *job)
{
    vf_plan *plan = r->whole.plan;
    if (!plan->inspect)
        return VF_OK;
    plan->err = job->plan->err;
    r->whole.compile_ms = job->compile_ms;
    vf_status status = plan->inspect(&r->whole, r->whole.args);
    r->whole.compile_ms = NULL;
    plan->err = NULL;
    return status;
}

vf_status vf_job_defer(vf_job *job)
{
    VF_TRY(vf_job_check_layers(job));
    VF_AUTO(recipe) r = g_atomic_rc_box_new0(struct recipe);
    VF_TRY(copy_job(r, job));
    VF_TRY(inspect_inputs(r, job));
    r->estimate =
        (vf_lazy){ .make = make_region, .steps = 1, .node = job->node, .sources = r->sources };
    for (int input = 0, count = 0; input < job->input_count; input++) {
        if (vf_job_cuts_input(job, input))
            r->sources[count++] = vf_job_input(job, input);
    }
    estimate(r, &r->estimate);
    if (r->estimate.steps > 1 && !job->plan->is_mapped)
        r->rates.chain = &r->estimate;
    for (int port = 0; port < vf_port_count(job->plan->filter->outputs); port++) {
        struct output *output = g_new(struct output, 1);
        *output = (struct output){ g_atomic_rc_box_acquire(r), port };
        vf_lazy lazy = r->estimate;
        lazy.given = (vf_lazy_voxels){ .release = release_output, .user = output };
        lazy.tiling = vf_tiling_ref(job->tiling);
        VF_AUTO(vf_image) image = NULL;
        VF_TRY(
            vf_image_adopt_lazy(&r->whole.plan->outputs[port], &lazy, &image, vf_job_error(job)));
        vf_job_pass_on_meta(&r->whole, image); /* its plan has what the inspection found */
        if (port == 0 && r->whole.plan->annotate)
            r->whole.plan->annotate(&r->whole, r->whole.args, image);
        vf_job_set_output(job, port, image);
    }
    vf_job_note_binary(job, r->whole.plan);
    return VF_OK;
}
