/*
 * Ctrl-C ends a live stream, so that its outputs are finished. Otherwise it ends the program, as
 * soon as its drafts are removed.
 */
#include "cli.h"
#include "core/private/engine.h"

#include <signal.h>
#include <unistd.h>

static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
static vf_pipeline *running;
static gint received;

static void die_of_signal(void)
{
    signal(g_atomic_int_get(&received), SIG_DFL);
    kill(getpid(), g_atomic_int_get(&received));
}

static void on_signal(int number)
{
    vf_pipeline *pipeline = g_atomic_pointer_get(&running);
    if (pipeline && vf_pipeline_end_streams(pipeline))
        return;
    if (g_atomic_int_compare_and_exchange(&received, 0, number))
        vf_private_engine.interrupt(die_of_signal);
    else if (number == SIGINT) /* the others may well come twice, as from `timeout` */
        die_of_signal();
}

void interrupt_ends_streams_of(vf_pipeline *pipeline)
{
    g_atomic_pointer_set(&running, pipeline);
    for (size_t i = 0; pipeline && i < G_N_ELEMENTS(signals); i++) {
        struct sigaction before, ours = { .sa_handler = on_signal, .sa_flags = SA_RESTART };
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(signals[i], &ours, NULL);
    }
}
