#include "filters/display/chart.h"

#include "core/base/text.h"
#include "filters/display/pen.h"

#include <string.h>

enum { LEFT = 64, RIGHT = 900, TOP = 48, BOTTOM = 650, GAP = 10, MOST_TICKS = 12 };
enum { LEGEND = 930, SAMPLE = 36, ROW = 20, LEGEND_ROWS = 33, LONGEST_NAME = 22 };
enum { BRIGHTEST = 170, ALIKE = 48, DASH = 6 };

/* Which of eight lengths of a line are drawn. Lines of one colour take these in turn. */
static const uint8_t DASHES[] = { 0xFF, 0x77, 0x55, 0x5F };

struct line {
    char *name;
    uint8_t colour[3], dashes;
    guint first, count; /* of the chart's points */
};

struct vf_chart {
    const char *titles[2];
    GArray *lines, *points;
    double low[2], high[2];
};

/* From `first` to `last` times `step`, between two positions in the picture. */
struct axis {
    double step, first, last, from, to;
};

double vf_round_step(double span, double most_steps)
{
    if (!(span > 0))
        return 1;
    const double least = span / most_steps, power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

vf_chart *vf_chart_new(const char *x_title, const char *y_title)
{
    vf_chart *chart = g_new(vf_chart, 1);
    *chart = (vf_chart){ { x_title, y_title },
                         g_array_new(FALSE, FALSE, sizeof(struct line)),
                         g_array_new(FALSE, FALSE, 2 * sizeof(double)) };
    return chart;
}

void vf_chart_free(vf_chart *chart)
{
    for (guint i = 0; i < chart->lines->len; i++)
        g_free(g_array_index(chart->lines, struct line, i).name);
    g_array_unref(chart->lines);
    g_array_unref(chart->points);
    g_free(chart);
}

void vf_chart_start_line(vf_chart *chart, const char *name, const uint8_t colour[3])
{
    struct line line = { g_str_to_ascii(name, "C"), .first = chart->points->len };
    if (strlen(line.name) > LONGEST_NAME)
        memcpy(line.name + LONGEST_NAME - 2, "..", 3);
    /* Colours are picked to show on a dark scan, so pale ones would be lost on white. */
    const double brightness = 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2];
    for (int c = 0; c < 3; c++)
        line.colour[c] = (uint8_t)(colour[c] * BRIGHTEST / fmax(brightness, BRIGHTEST));
    size_t alike = 0;
    for (guint i = 0; i < chart->lines->len; i++) {
        const uint8_t *a = line.colour, *b = g_array_index(chart->lines, struct line, i).colour;
        alike += abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]) < ALIKE;
    }
    line.dashes = DASHES[alike % G_N_ELEMENTS(DASHES)];
    g_array_append_val(chart->lines, line);
}

void vf_chart_add_point(vf_chart *chart, double x, double y)
{
    const double point[2] = { x, y };
    g_array_append_vals(chart->points, point, 1);
    g_array_index(chart->lines, struct line, chart->lines->len - 1).count++;
    for (int axis = 0; axis < 2; axis++) {
        chart->low[axis] = fmin(chart->low[axis], point[axis]);
        chart->high[axis] = fmax(chart->high[axis], point[axis]);
    }
}

static struct axis lay_axis(double low, double high, double from, double to)
{
    const double step = vf_round_step(high - low, MOST_TICKS), first = floor(low / step);
    return (struct axis){ step, first, fmax(ceil(high / step), first + 1), from, to };
}

static double place_on(const struct axis *a, double value)
{
    return a->from + (value / a->step - a->first) / (a->last - a->first) * (a->to - a->from);
}

static double width_of(const char *text)
{
    return (double)strlen(text) * VF_LETTER_PITCH - 4;
}

static void draw_axes(const vf_chart *chart, const vf_pen *ink, const struct axis axes[2])
{
    const vf_pen faint = { ink->picture, { 224, 224, 224 }, 1 };
    for (int which = 0; which < 2; which++) {
        const struct axis *axis = &axes[which];
        for (int tick = (int)axis->first; tick <= (int)axis->last; tick++) {
            g_autofree char *number = vf_format("%g", tick * axis->step);
            const double at = round(place_on(axis, tick * axis->step));
            if (which == 0) {
                vf_pen_line(&faint, at, TOP, at, BOTTOM);
                vf_pen_text(ink, number, at - width_of(number) / 2,
                            BOTTOM + GAP + VF_LETTER_HEIGHT);
            } else {
                vf_pen_line(&faint, LEFT, at, RIGHT, at);
                vf_pen_text(ink, number, LEFT - GAP - width_of(number),
                            at + VF_LETTER_HEIGHT / 2.0);
            }
        }
    }
    vf_pen_line(ink, LEFT, TOP, LEFT, BOTTOM);
    vf_pen_line(ink, LEFT, BOTTOM, RIGHT, BOTTOM);
    vf_pen_text(ink, chart->titles[0], (LEFT + RIGHT - width_of(chart->titles[0])) / 2,
                VF_CHART_HEIGHT - 2 * GAP);
    vf_pen_text(ink, chart->titles[1], 2 * GAP, TOP - 2 * GAP);
}

/* `drawn` is how long the line is so far, which places its dashes. */
static void draw_stroke(const vf_picture *picture, const struct line *line, const double from[2],
                        const double to[2], double *drawn)
{
    const vf_pen pen = { picture, { line->colour[0], line->colour[1], line->colour[2] }, 2 };
    const double dx = to[0] - from[0], dy = to[1] - from[1], length = hypot(dx, dy);
    const double start = *drawn, end = *drawn += length;
    for (int64_t dash = (int64_t)(start / DASH); length > 0 && (double)dash * DASH < end; dash++) {
        const double a = (fmax((double)dash * DASH, start) - start) / length;
        const double b = (fmin((double)(dash + 1) * DASH, end) - start) / length;
        if (line->dashes >> dash % 8 & 1)
            vf_pen_line(&pen, from[0] + a * dx, from[1] + a * dy, from[0] + b * dx,
                        from[1] + b * dy);
    }
}

static void draw_line(const vf_chart *chart, const vf_picture *picture, const struct line *line,
                      const struct axis axes[2])
{
    const double(*points)[2] = (const double(*)[2])(void *)chart->points->data + line->first;
    double drawn = 0, before[2] = { 0 };
    for (guint i = 0; i < line->count; i++) {
        const double at[2] = { place_on(&axes[0], points[i][0]), place_on(&axes[1], points[i][1]) };
        if (i > 0)
            draw_stroke(picture, line, before, at, &drawn);
        memcpy(before, at, sizeof at);
    }
}

static void draw_legend(const vf_chart *chart, const vf_pen *ink)
{
    const guint count = chart->lines->len, shown = count > LEGEND_ROWS ? LEGEND_ROWS - 1 : count;
    for (guint i = 0; i < shown; i++) {
        const struct line *line = &g_array_index(chart->lines, struct line, i);
        const double y = TOP + (double)i * ROW;
        draw_stroke(ink->picture, line, (double[]){ LEGEND, y }, (double[]){ LEGEND + SAMPLE, y },
                    &(double){ 0 });
        vf_pen_text(ink, line->name, LEGEND + SAMPLE + GAP, y + VF_LETTER_HEIGHT / 2.0);
    }
    g_autofree char *rest = g_strdup_printf("and %u more", count - shown);
    if (shown < count)
        vf_pen_text(ink, rest, LEGEND, TOP + (double)shown * ROW + VF_LETTER_HEIGHT / 2.0);
}

void vf_chart_draw(const vf_chart *chart, uint8_t (*pixels)[3])
{
    const vf_picture picture = { pixels, VF_CHART_WIDTH, VF_CHART_HEIGHT };
    const vf_pen ink = { &picture, { 32, 32, 32 }, 1.2 };
    const struct axis axes[2] = { lay_axis(chart->low[0], chart->high[0], LEFT, RIGHT),
                                  lay_axis(chart->low[1], chart->high[1], BOTTOM, TOP) };
    memset(pixels, UINT8_MAX, sizeof *pixels * VF_CHART_WIDTH * VF_CHART_HEIGHT);
    draw_axes(chart, &ink, axes);
    for (guint i = 0; i < chart->lines->len; i++)
        draw_line(chart, &picture, &g_array_index(chart->lines, struct line, i), axes);
    draw_legend(chart, &ink);
}
