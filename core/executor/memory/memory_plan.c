#include "core/executor/memory/memory_plan.h"

#include "core/base/available.h"
#include "core/base/text.h"
#include "core/job/boxes.h"
#include "core/registry/registry.h"
#include "core/tiling/tiling.h"

#include <math.h>

/* Below this no machine is short of memory, so none is asked. */
static const double bytes_that_fit_anywhere = 256 << 20;

/* The rest is for drivers, screens and the pool's idle blocks. */
static const double usable_share = 0.8;

static const double voxels_worth_sharing = 1 << 20;

/* A plan that waits for a value, such as a transform, has not yet said whether it takes tiles. */
static bool is_planned_for(const vf_run *run, const vf_node *node)
{
    for (int input = 0; input < node->plan.input_count; input++) {
        if (node->plan.needs_value[input] && !node->plan.values[input].kind)
            return false;
    }
    return vf_task_of(run, node)->needed && node->planned;
}

/* Notes what is alive at each step if all images are held whole, and returns the most. */
static double count_held_bytes(vf_run *run)
{
    const GPtrArray *order = run->pipeline->order;
    g_autofree int *readers_seen = g_new0(int, order->len);
    g_autofree double *results = g_new0(double, order->len);
    double held = 0, peak = 0;
    FOR_EACH_NODE(node, order) {
        const vf_task *task = vf_task_of(run, node);
        if (!task->needed)
            continue;
        vf_need need = node->planned ? vf_plan_need(&node->plan) : (vf_need){ 0 };
        if (!node->given.kind && !task->fused_into && (task->is_read || node->plan.input_count > 0))
            held += results[node->rank] = need.outputs;
        node->held_bytes = held + need.scratch;
        peak = fmax(peak, fmax(node->held_bytes, vf_need_total(need)));
        const GPtrArray *finished = task->step;
        if (!finished)
            continue;
        FOR_EACH_NODE(member, finished) {
            FOR_EACH_EDGE(edge, member) {
                const vf_task *source = vf_task_of(run, edge->from);
                if (++readers_seen[edge->from->rank] == source->readers && !source->kept)
                    held -= results[edge->from->rank];
            }
        }
    }
    return peak;
}

bool vf_run_fits_any_device(const vf_run *run)
{
    return !run->options.device_bytes && run->memory.peak_bytes <= bytes_that_fit_anywhere;
}

double vf_run_device_bytes(const vf_run *run, vf_site site)
{
    if (!site.device)
        return INFINITY;
    double own =
        site.host_memory ? INFINITY : usable_share * (double)site.device->info.memory_bytes;
    return fmin(fmin(own, run->memory.device_bytes),
                run->options.device_bytes ? (double)run->options.device_bytes : INFINITY);
}

vf_device *vf_cpu_device(void)
{
    g_autofree vf_device **found = NULL;
    vf_devices_match(VF_DEVICE_CRITERIA(.types = VF_DEVICE_CPU, .most = 1), &found, NULL);
    return found ? found[0] : NULL;
}

/* Data whose size no plan foresaw may still be too much. */
static double host_bytes_for(vf_run *run, double needed)
{
    if (isinf(run->memory.host_bytes) && needed > bytes_that_fit_anywhere)
        run->memory.host_bytes =
            usable_share * vf_available_memory((double)vf_device_memory_use(NULL).held);
    if (needed > run->memory.host_bytes)
        run->memory.stream_bytes = fmin(run->memory.stream_bytes, run->memory.host_bytes);
    return run->memory.host_bytes;
}

static vf_status refuse(const char *what, double needed, const char *where, double limit,
                        vf_error **err)
{
    return vf_fail(err, VF_ENOMEM, "%s %s of %smemory, but the limit is %s", what,
                   vf_bytes_text(needed).text, where, vf_bytes_text(limit).text);
}

static bool fits_buffers(vf_need need, const vf_device *device)
{
    return !device || need.largest <= (double)device->info.max_buffer_bytes;
}

static bool is_worth_sharing(const vf_run *run, const vf_node *node, const vf_job *job)
{
    return job->site.device && !node->device && run->devices && run->devices[1] &&
           node->plan.frames.count == 0 &&
           (double)vf_grid_voxels(&job->plan->outputs[0].grid) >= voxels_worth_sharing;
}

/* What a filter on the host holds whole. If it reads by region, it may give lazy images too. */
static double held_by_host_filter(const vf_plan *plan, vf_need need)
{
    bool may_be_lazy = plan->input_count == 0;
    double bytes = need.scratch;
    for (int input = 0; input < plan->input_count; input++) {
        const vf_port *port = vf_filter_input_port(plan->filter, input);
        may_be_lazy |= port->by_region || port->grid_only;
        if (vf_plan_input(plan, input) && !port->by_region && !port->grid_only)
            bytes += (double)vf_shape_bytes(&plan->inputs[input]);
    }
    return may_be_lazy ? bytes : bytes + need.outputs;
}

static vf_status choose_without_tiles(vf_run *run, const vf_job *job, vf_need need, vf_way *way,
                                      vf_error **err)
{
    static const char what[] = "it cannot run in tiles, and needs";
    bool on_host = job->plan->filter->flags & VF_ON_HOST;
    double total = on_host ? held_by_host_filter(job->plan, need) : vf_need_total(need);
    if (total > run->memory.host_bytes)
        return refuse(what, total, "", run->memory.host_bytes, err);
    double limit = vf_run_device_bytes(run, job->site);
    *way = VF_WHOLE;
    if (total <= limit && fits_buffers(need, job->site.device))
        return VF_OK;
    const vf_device *cpu = job->site.host_memory ? NULL : vf_cpu_device();
    *way = VF_ON_CPU;
    if (cpu && fits_buffers(need, cpu))
        return VF_OK;
    if (total > limit)
        return refuse(what, total, "device ", limit, err);
    return vf_fail(err, VF_ENOMEM, "%s a buffer of %s, but the largest on %s is %s", what,
                   vf_bytes_text(need.largest).text, job->site.device->info.name,
                   vf_bytes_text((double)job->site.device->info.max_buffer_bytes).text);
}

/* Two layers. A filter on the host reads what regions it likes. */
static double least_slab_bytes(const vf_plan *plan, double total)
{
    const vf_shape *first = vf_plan_input(plan, 0);
    if (!first || plan->filter->flags & VF_ON_HOST)
        return 0;
    return total * fmin(2.0 / (double)first->grid.size[vf_slowest_axis(&first->grid)], 1);
}

vf_status vf_run_choose_way(vf_run *run, const vf_node *node, const vf_job *job, bool is_fed_lazily,
                            vf_way *way, vf_error **err)
{
    const vf_plan *plan = job->plan;
    vf_need need = vf_job_need(job);
    double total = vf_need_total(need), host = host_bytes_for(run, total);
    double device = vf_run_device_bytes(run, job->site), stream = run->memory.stream_bytes;
    bool is_tight = is_fed_lazily || vf_is_large(need.outputs, stream) || total > stream / 2 ||
                    total > device || !fits_buffers(need, job->site.device);

    bool in_tiles = vf_plan_is_tileable(plan) && (is_tight || is_worth_sharing(run, node, job));
    if (in_tiles || (is_tight && vf_plan_works_in_parts(plan))) {
        const char *what = in_tiles ? "its smallest tile needs" : "its thinnest slab needs";
        double least = in_tiles ? vf_least_tile_bytes(plan, vf_job_tile_rates(job))
                                : least_slab_bytes(plan, total);
        *way = in_tiles ? VF_IN_TILES : VF_IN_PARTS;
        if (least > host)
            return refuse(what, least, "", host, err);
        if (least <= device)
            return VF_OK;
        if (job->site.host_memory || total > host || !vf_cpu_device())
            return refuse(what, least, "device ", device, err);
    }
    return choose_without_tiles(run, job, need, way, err);
}

static vf_status plan_ways(vf_run *run, bool with_devices)
{
    const GPtrArray *order = run->pipeline->order;
    g_autofree bool *is_lazy = g_new0(bool, order->len);
    FOR_EACH_NODE(node, order) {
        node->way = VF_UNPLANNED;
        if (!is_planned_for(run, node))
            continue;
        vf_job job = { &node->plan, .input_count = node->plan.input_count,
                       .site = vf_site_on(with_devices ? vf_task_of(run, node)->device : NULL) };
        bool is_fed_lazily = false;
        for (int input = 0; input < job.input_count; input++) {
            job.inputs[input].kind = node->plan.input_kinds[input];
            const vf_edge *edge = vf_node_input(node, input);
            is_fed_lazily |=
                edge && is_lazy[edge->from->rank] && !vf_job_port(&job, input)->grid_only;
        }
        VF_TRY(vf_node_error(
            node, NULL, vf_run_choose_way(run, node, &job, is_fed_lazily, &node->way, run->err),
            run->err));
        bool is_large = vf_is_large(vf_plan_need(&node->plan).outputs, run->memory.stream_bytes);
        if (is_large && node->plan.input_count == 0 && !node->given.kind)
            node->way = VF_IN_PARTS;
        is_lazy[node->rank] = (node->way == VF_IN_TILES && !vf_task_of(run, node)->is_reread) ||
                              (is_large && (node->way == VF_IN_TILES || node->way == VF_IN_PARTS));
    }
    return VF_OK;
}

vf_status vf_run_plan_host_memory(vf_run *run)
{
    run->memory = (vf_memory_plan){
        .peak_bytes = count_held_bytes(run),
        .host_bytes = run->options.host_bytes ? (double)run->options.host_bytes : INFINITY,
        .stream_bytes = INFINITY,
        .device_bytes = INFINITY,
    };
    /* The pool keeps idle blocks of up to a quarter of the work. */
    host_bytes_for(run, run->memory.peak_bytes * 1.25);
    return plan_ways(run, false);
}

vf_status vf_run_plan_device_memory(vf_run *run)
{
    return vf_run_fits_any_device(run) && !(run->devices && run->devices[1]) ? VF_OK
                                                                             : plan_ways(run, true);
}
