/* Live sources: all of a pipeline's go on together, and a wait for one can be cut short. */
#include "core/executor/frames.h"
#include "core/executor/job.h"

void vf_pipeline_next_live_frame(vf_pipeline *pipeline)
{
    FOR_EACH_NODE(node, pipeline->order) {
        if (vf_node_is_live_source(node) && node->computed && node->frame == pipeline->live.frame) {
            pipeline->live.frame++;
            return;
        }
    }
}

vf_status vf_run_step_live_source(vf_run *run, vf_node *source, int64_t frame)
{
    vf_live *live = &run->pipeline->live;
    g_atomic_int_set(&live->is_flowing, true);
    if (g_atomic_int_get(&live->must_end))
        return VF_END;
    source->plan.run = run;
    vf_status status = vf_run_step(run, source, frame);
    source->plan.run = NULL;
    return status;
}

vf_status vf_job_keep_waiting(vf_job *job)
{
    const vf_run *run = job->plan->run;
    if (!run)
        return VF_OK;
    if (g_atomic_int_get(&run->pipeline->live.must_end))
        return VF_END;
    if (run->options.progress &&
        !run->options.progress(run->options.user, job->plan->filter->name, 0))
        return vf_fail(run->err, VF_ECANCELLED, "the wait was cancelled");
    return VF_OK;
}

bool vf_pipeline_end_streams(vf_pipeline *p)
{
    return g_atomic_int_get(&p->live.is_flowing) &&
           g_atomic_int_compare_and_exchange(&p->live.must_end, false, true);
}

void vf_pipeline_close_streams(vf_pipeline *p)
{
    FOR_EACH_NODE(node, p->order) {
        if (node->plan.frames.live && vf_node_streams(node))
            vf_node_reset(node);
    }
    g_atomic_int_set(&p->live.is_flowing, false);
    g_atomic_int_set(&p->live.must_end, false);
    p->live.frame = p->live.asked = 0;
}
