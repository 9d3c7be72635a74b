/* Ctrl-C ends a live stream, so that its outputs are finished. Otherwise it ends the program. */
#include "cli.h"

#include <signal.h>

static const int signals[] = { SIGINT, SIGTERM };
static vf_pipeline *running;

static void end_streams(int number)
{
    vf_pipeline *pipeline = g_atomic_pointer_get(&running);
    if (pipeline && vf_pipeline_end_streams(pipeline))
        return;
    signal(number, SIG_DFL);
    raise(number);
}

void interrupt_ends_streams_of(vf_pipeline *pipeline)
{
    g_atomic_pointer_set(&running, pipeline);
    for (size_t i = 0; pipeline && i < G_N_ELEMENTS(signals); i++) {
        struct sigaction before, ours = { .sa_handler = end_streams, .sa_flags = SA_RESTART };
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(signals[i], &ours, NULL);
    }
}
