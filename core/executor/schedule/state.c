#include "core/executor/schedule/state.h"

#include "core/tiling/tiling.h"

void vf_run_clear(vf_run *run)
{
    FOR_EACH_NODE(node, run->pipeline->order)
        g_clear_pointer(&vf_task_of(run, node)->step, g_ptr_array_unref);
    g_clear_pointer(&run->tiling, vf_tiling_leave);
    vf_progress_clear(&run->progress);
    g_free(run->tasks);
    g_free((void *)run->devices);
}
