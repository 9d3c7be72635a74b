#include "filters/frames/earlier_frame.h"

static void free_frames(void *frames)
{
    g_queue_free_full(frames, (GDestroyNotify)vf_image_unref);
}

bool vf_earlier_frame(vf_job *job, int64_t lag, vf_image **out)
{
    vf_plan *plan = vf_job_plan(job);
    if (vf_job_is_first_frame(job) || !vf_plan_state(plan))
        vf_plan_set_state(plan, g_queue_new(), free_frames);
    GQueue *frames = vf_plan_state(plan);
    g_queue_push_tail(frames, vf_image_ref(vf_job_input(job, 0)));
    while (frames->length > lag + 1)
        vf_image_unref(g_queue_pop_head(frames));
    *out = g_queue_peek_head(frames);
    return frames->length > lag;
}
