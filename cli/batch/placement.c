#include "cli/batch/placement.h"

#include "core/base/available.h"

#include <sched.h>

/* Each worker holds a case in memory. A GPU needs several, as it waits for their files. */
enum { MOST_CPU_WORKERS = 8, WORKERS_PER_GPU = 4 };

/* The rest is for the workers' own code and drivers. */
static const double voxels_share_of_memory = 0.8;

/* A cluster that does not confine its tasks still expects them to keep to their share. */
static int granted_cores(cpu_set_t *allowed)
{
    sched_getaffinity(0, sizeof *allowed, allowed);
    const char *share = g_getenv("SLURM_CPUS_ON_NODE");
    guint64 cores = (guint64)CPU_COUNT(allowed);
    if (share)
        g_ascii_string_to_unsigned(share, 10, 1, cores, &cores, NULL);
    return (int)cores;
}

static vf_status find_devices(const batch *b, void *result, vf_error **err)
{
    placement *place = result;
    place->host_bytes = voxels_share_of_memory * vf_available_memory(0);
    const char *choice = b->options.device ? b->options.device : g_getenv("VOXFLOW_DEVICE");
    bool is_named = choice && *choice && !g_str_equal(choice, "auto");
    vf_device *best = NULL;
    vf_status status = vf_device_choose(choice, 0, &best, is_named ? err : NULL);
    if (status != VF_OK)
        return is_named ? status : VF_OK;
    const vf_device_info *chosen = vf_device_info_of(best);
    place->on_cpu = chosen->type == VF_DEVICE_CPU;
    if (g_strcmp0(choice, "all") != 0 || chosen->type == VF_DEVICE_HOST) {
        place->devices[place->device_count++] = chosen->index;
        return VF_OK;
    }
    /* Matching leaves out the devices whose drivers give wrong answers. */
    g_autofree vf_device **peers = NULL;
    VF_TRY(vf_devices_match(
        VF_DEVICE_CRITERIA(.types = chosen->type == VF_DEVICE_GPU ? VF_DEVICE_GPU : 0,
                           .most = MOST_DEVICES),
        &peers, err));
    for (vf_device **each = peers; *each; each++)
        place->devices[place->device_count++] = vf_device_info_of(*each)->index;
    return VF_OK;
}

static int count_workers(const batch *b, const placement *place)
{
    cpu_set_t allowed;
    int cores = granted_cores(&allowed);
    int usual = place->on_cpu || place->device_count == 0 ? MOST_CPU_WORKERS
                                                          : WORKERS_PER_GPU * place->device_count;
    return b->jobs ? b->jobs : MAX(MIN(usual, cores), place->device_count);
}

vf_status placement_choose(const batch *b, int cases, placement *out, vf_error **err)
{
    VF_TRY(call_in_child(find_devices, b, out, sizeof *out, err));
    out->workers = MIN(count_workers(b, out), cases);
    return VF_OK;
}

/* The library and PoCL start a thread for each core that they see, in every worker. */
static void take_cores(int index, int workers)
{
    cpu_set_t allowed, mine;
    int cores = granted_cores(&allowed);
    int first = index * cores / workers, end = MAX((index + 1) * cores / workers, first + 1);
    g_autofree char *threads = g_strdup_printf("%d", end - first);
    g_setenv("POCL_MAX_PTHREAD_COUNT", threads, TRUE);
    if (cores < CPU_COUNT(&allowed))
        return; /* other tasks would pick the same ones */
    CPU_ZERO(&mine);
    for (int core = 0, rank = 0; rank < end; core++) {
        if (CPU_ISSET(core, &allowed) && rank++ >= first)
            CPU_SET(core, &mine);
    }
    sched_setaffinity(0, sizeof mine, &mine);
}

void placement_settle(const placement *place, int index, workbench *bench)
{
    take_cores(index, place->workers);
    if (!bench->options.host_bytes && place->workers > 1)
        bench->options.host_bytes = (uint64_t)(place->host_bytes / place->workers);
    if (place->device_count == 0)
        return;
    bench->options.device = g_strdup_printf("%d", place->devices[index % place->device_count]);
    vf_device *device = NULL;
    if (vf_device_choose(bench->options.device, 0, &device, NULL) == VF_OK) {
        g_autofree char *description = vf_device_to_json(device);
        bench->device = json_loads(description, 0, NULL);
    }
}
