#include "cli.h"

enum { QUIET_START_US = 400000, REDRAW_US = 100000, BAR_WIDTH = 20 };

/* stderr's own lock guards all of this, so a warning never lands inside the line. */
static struct {
    GThread *painter;
    GAsyncQueue *stop;
    char node[32];
    double done;
    bool shown;
} progress;

static void *paint(void *unused G_GNUC_UNUSED)
{
    gint64 start = g_get_monotonic_time();
    for (guint64 wait = QUIET_START_US; !g_async_queue_timeout_pop(progress.stop, wait);
         wait = REDRAW_US) {
        flockfile(stderr);
        int filled = (int)(MAX(progress.done, 0) * BAR_WIDTH);
        if (progress.done < 0)
            fprintf(stderr, "\rframe %.0f", -progress.done);
        else
            fprintf(stderr, "\r[%.*s%*s] %3.0f%%", filled, "####################",
                    BAR_WIDTH - filled, "", 100 * progress.done);
        fprintf(stderr, "  %.1f s  %s\033[K",
                (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC, progress.node);
        progress.shown = true;
        funlockfile(stderr);
    }
    return NULL;
}

void progress_start(void)
{
    progress.stop = g_async_queue_new();
    progress.painter = g_thread_new("vf-progress", paint, NULL);
}

bool progress_update(void *unused G_GNUC_UNUSED, const char *node, double done)
{
    flockfile(stderr);
    g_strlcpy(progress.node, node, sizeof progress.node);
    progress.done = done;
    funlockfile(stderr);
    return true;
}

void progress_erase(void)
{
    if (progress.shown)
        fputs("\r\033[K", stderr);
    progress.shown = false;
}

void progress_stop(void)
{
    g_async_queue_push(progress.stop, &progress);
    g_thread_join(progress.painter);
    g_async_queue_unref(progress.stop);
    progress_erase();
}
