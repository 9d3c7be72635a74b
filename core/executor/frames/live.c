#include "core/executor/frames/live.h"

void vf_pipeline_next_live_frame(vf_pipeline *pipeline)
{
    FOR_EACH_NODE(node, pipeline->order) {
        if (vf_node_is_live_source(node) && node->computed && node->frame == pipeline->live.frame) {
            pipeline->live.frame++;
            return;
        }
    }
}

bool vf_pipeline_may_flow(vf_pipeline *pipeline)
{
    g_atomic_int_set(&pipeline->live.is_flowing, true);
    return !g_atomic_int_get(&pipeline->live.must_end);
}

bool vf_pipeline_end_streams(vf_pipeline *p)
{
    return g_atomic_int_get(&p->live.is_flowing) &&
           g_atomic_int_compare_and_exchange(&p->live.must_end, false, true);
}

void vf_pipeline_close_streams(vf_pipeline *p)
{
    g_autofree bool *follows_live = g_new0(bool, p->order->len);
    FOR_EACH_NODE(node, p->order) {
        follows_live[node->rank] = node->plan.frames.live;
        FOR_EACH_EDGE(edge, node)
            follows_live[node->rank] |= follows_live[edge->from->rank];
        if (follows_live[node->rank])
            vf_node_reset(node);
    }
    g_atomic_int_set(&p->live.is_flowing, false);
    g_atomic_int_set(&p->live.must_end, false);
    p->live.frame = p->live.asked = 0;
}
