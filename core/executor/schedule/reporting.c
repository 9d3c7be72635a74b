#include "core/executor/schedule/reporting.h"

#include "core/device/commands.h"

enum { TELLING_INTERVAL_US = 40000 };
static const double share_worth_telling = 0.01;

typedef struct mark {
    vf_cl_event *event; /* NULL if nothing was queued */
    const char *node;   /* that runs from then on */
    double steps_done;
} mark;

static void free_mark(void *data)
{
    vf_cl_event_unref(((mark *)data)->event);
    g_free(data);
}

static void add_mark(vf_progress *p, double steps_done)
{
    mark added = { p->device ? vf_device_last_command(p->device) : NULL, p->node, steps_done };
    g_queue_push_tail(&p->marks, g_memdup2(&added, sizeof added));
    p->steps_marked = steps_done;
}

static void pass_marks(vf_progress *p)
{
    for (mark *first; (first = g_queue_peek_head(&p->marks));) {
        if (first->event && !vf_command_has_ended(first->event))
            return;
        p->busy_node = first->node;
        p->steps_done = first->steps_done;
        free_mark(g_queue_pop_head(&p->marks));
    }
}

static bool tell(vf_progress *p, const char *node)
{
    p->last_told_us = g_get_monotonic_time();
    return p->tell(p->user, node,
                   p->open_frames ? (double)-p->open_frames : MIN(p->steps_done / p->steps, 1));
}

bool vf_progress_begin_job(vf_progress *p, const char *node, double steps)
{
    if (!p->tell)
        return true;
    p->node = node;
    p->node_steps = steps;
    add_mark(p, p->steps_begun);
    p->steps_begun += steps;
    pass_marks(p);
    return tell(p, node);
}

bool vf_progress_goes_on(void *progress, double done)
{
    vf_progress *p = progress;
    if (!p->tell)
        return true;
    double steps_queued = p->steps_begun - p->node_steps * (1 - done);
    bool is_news = steps_queued >= p->steps_marked + p->node_steps * share_worth_telling;
    if (is_news)
        add_mark(p, steps_queued);
    else if (g_get_monotonic_time() < p->last_told_us + TELLING_INTERVAL_US)
        return true;
    pass_marks(p);
    return tell(p, p->busy_node);
}

void vf_progress_clear(vf_progress *p)
{
    g_queue_clear_full(&p->marks, free_mark);
}
