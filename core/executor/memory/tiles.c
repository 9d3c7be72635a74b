#include "core/executor/memory/tiles.h"

#include "core/executor/memory/memory_plan.h"
#include "core/executor/memory/placement.h"
#include "core/tiling/tiling.h"

#include <math.h>

vf_status vf_run_start_tiling(vf_run *run)
{
    VF_TRY(vf_run_await_devices(run));
    if (!run->tiling) {
        vf_tiling_setup setup = { run->devices,
                                  INFINITY,
                                  run->memory.host_bytes,
                                  run->options.profile,
                                  (int)run->pipeline->order->len,
                                  vf_progress_goes_on,
                                  &run->progress };
        g_autoptr(GPtrArray) all = g_ptr_array_new();
        for (vf_device **device = run->devices; device && *device; device++)
            g_ptr_array_add(all, *device);
        FOR_EACH_NODE(node, run->pipeline->order) {
            if (vf_task_of(run, node)->device)
                g_ptr_array_add(all, vf_task_of(run, node)->device);
        }
        for (guint i = 0; i < all->len; i++) {
            vf_device *device = all->pdata[i];
            setup.device_bytes =
                fmin(fmin(setup.device_bytes, (double)device->info.max_buffer_bytes),
                     vf_run_device_bytes(run, vf_site_on(device)));
        }
        run->tiling = vf_tiling_new(&setup);
    }
    vf_tiling_stream_within(run->tiling, run->memory.stream_bytes);
    return VF_OK;
}

double vf_run_collect_tiles(vf_run *run)
{
    double ms = 0;
    if (!run->tiling)
        return ms;
    FOR_EACH_NODE(node, run->pipeline->order) {
        vf_tile_cost tiles = vf_tiling_collect(run->tiling, (int)node->rank);
        vf_cost *cost = &node->cost;
        cost->tiles += tiles.tiles;
        cost->tile_devices |= tiles.devices;
        cost->ms += tiles.ms;
        cost->compile_ms += tiles.compile_ms;
        cost->uploaded += tiles.uploaded;
        cost->downloaded += tiles.downloaded;
        ms += tiles.ms + tiles.compile_ms;
        g_autoptr(GPtrArray) warnings = tiles.warnings;
        for (guint i = 0; warnings && i < warnings->len; i++)
            vf_warn(&node->plan.warnings, "%s", (const char *)warnings->pdata[i]);
    }
    return ms;
}
