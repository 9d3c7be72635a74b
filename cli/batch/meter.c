#include "cli/batch/meter.h"

#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 20 };

meter meter_start(guint total, bool quiet)
{
    return (meter){ total, .start = g_get_monotonic_time(), .quiet = quiet,
                    .has_bar = !quiet && isatty(STDERR_FILENO) };
}

static char *pace_text(const meter *m)
{
    if (m->ended == 0)
        return g_strdup("");
    double each = (double)(g_get_monotonic_time() - m->start) / G_USEC_PER_SEC / m->ended;
    long left = (long)(each * (m->total - m->ended) + 0.5);
    return g_strdup_printf("%.1f cases/%s, %ld:%02ld:%02ld left", (each > 1 ? 60 : 1) / each,
                           each > 1 ? "min" : "s", left / 3600, left / 60 % 60, left % 60);
}

void meter_draw(const meter *m)
{
    if (!m->has_bar)
        return;
    g_autofree char *filled = g_strnfill((gsize)BAR_WIDTH * m->ended / m->total, '#');
    g_autofree char *pace = pace_text(m);
    g_autofree char *failed = m->failed ? g_strdup_printf(", %u failed", m->failed) : g_strdup("");
    g_autofree char *line =
        g_strdup_printf("[%-*s] %u/%u%s  %s", BAR_WIDTH, filled, m->ended, m->total, failed, pace);
    /* A line that wraps could not be drawn over. */
    struct winsize window = { 0 };
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, "\r%.*s\033[K", window.ws_col - 1, line);
}

void meter_erase(const meter *m)
{
    if (m->has_bar)
        fputs("\r\033[K", stderr);
}

void meter_count(meter *m, const batch_case *c, bool skipped, double seconds)
{
    m->ended++;
    m->failed += c->failure != NULL;
    if (c->failure) {
        g_autofree char *cause = printable(c->failure);
        meter_erase(m);
        fprintf(stderr, "[%u/%u] %s: failed: %s\n", m->ended, m->total, c->name, cause);
    } else if (!m->has_bar && !m->quiet) {
        g_autofree char *pace = pace_text(m);
        fprintf(stderr, "[%u/%u] %s: %s in %.2f s; %s\n", m->ended, m->total, c->name,
                skipped ? "found up to date" : "done", seconds, pace);
    }
}
