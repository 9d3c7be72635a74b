#include "filters/dose/outline.h"

#include <glib.h>
#include <math.h>

struct edge {
    double from[2], to[2];
};

/* The box around some edges that follow each other. */
struct stretch {
    double low[2], high[2];
};

struct vf_plane_outline {
    struct edge *edges;
    struct stretch *stretches;
    size_t count, per_stretch, stretch_count;
    size_t last_nearest;
};

static void place(const vf_affine *to_lattice, const double corner[2], double placed[2])
{
    for (int axis = 0; axis < 2; axis++) {
        const double *row = to_lattice->m[axis];
        placed[axis] = row[0] * corner[0] + row[1] * corner[1] + row[3];
    }
}

static void find_stretches(vf_plane_outline *o)
{
    o->per_stretch = (size_t)sqrt((double)o->count / 2) + 1;
    o->stretch_count = (o->count + o->per_stretch - 1) / o->per_stretch;
    o->stretches = g_new(struct stretch, o->stretch_count);
    for (size_t i = 0; i < o->count; i++) {
        const struct edge *e = &o->edges[i];
        struct stretch *s = &o->stretches[i / o->per_stretch];
        if (i % o->per_stretch == 0)
            *s = (struct stretch){ { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
        for (int axis = 0; axis < 2; axis++) {
            s->low[axis] = fmin(s->low[axis], fmin(e->from[axis], e->to[axis]));
            s->high[axis] = fmax(s->high[axis], fmax(e->from[axis], e->to[axis]));
        }
    }
}

vf_plane_outline *vf_plane_outline_new(const vf_slab *slab, const vf_affine *to_lattice)
{
    vf_plane_outline *o = g_new0(vf_plane_outline, 1);
    for (size_t i = 0; i < slab->polygon_count; i++)
        o->count += slab->polygons[i].count;
    struct edge *edge = o->edges = g_new0(struct edge, o->count);
    for (const vf_polygon *p = slab->polygons; p < slab->polygons + slab->polygon_count; p++) {
        for (size_t i = 0; i < p->count; i++, edge++) {
            place(to_lattice, p->corners[i], edge->from);
            place(to_lattice, p->corners[(i + 1) % p->count], edge->to);
        }
    }
    find_stretches(o);
    return o;
}

void vf_plane_outline_free(vf_plane_outline *outline)
{
    if (!outline)
        return;
    g_free(outline->edges);
    g_free(outline->stretches);
    g_free(outline);
}

int64_t vf_plane_outline_fill(const vf_plane_outline *outline, int64_t width, uint8_t *inside)
{
    int64_t first = INT64_MAX, last = -1, count = 0;
    for (const struct edge *e = outline->edges; e < outline->edges + outline->count; e++) {
        const double low = MIN(e->from[1], e->to[1]), high = MAX(e->from[1], e->to[1]);
        for (int64_t y = (int64_t)ceil(low); (double)y < high; y++) {
            const double share = ((double)y - e->from[1]) / (e->to[1] - e->from[1]);
            const int64_t at = y * width + (int64_t)(e->from[0] + share * (e->to[0] - e->from[0]));
            inside[at + 1] ^= 1;
            first = MIN(first, at + 1);
            last = MAX(last, at + 1);
        }
    }
    /* Each row is crossed an even number of times, so one run serves for all. */
    uint8_t state = 0;
    for (int64_t at = first; at <= last; at++) {
        inside[at] = state ^= inside[at];
        count += state;
    }
    return count;
}

static double squared_distance(const struct edge *e, double x, double y)
{
    const double dx = e->to[0] - e->from[0], dy = e->to[1] - e->from[1];
    const double px = x - e->from[0], py = y - e->from[1];
    const double along = px * dx + py * dy, length = dx * dx + dy * dy;
    const double t = along <= 0 ? 0 : along >= length ? 1 : along / length;
    return (px - t * dx) * (px - t * dx) + (py - t * dy) * (py - t * dy);
}

static void search_stretch(vf_plane_outline *o, size_t stretch, double x, double y, double *best)
{
    const size_t first = stretch * o->per_stretch, end = MIN(first + o->per_stretch, o->count);
    for (size_t i = first; i < end; i++) {
        const double squared = squared_distance(&o->edges[i], x, y);
        if (squared < *best) {
            *best = squared;
            o->last_nearest = stretch;
        }
    }
}

double vf_plane_outline_distance(vf_plane_outline *outline, double x, double y)
{
    const size_t likely = outline->last_nearest;
    double best = G_MAXFLOAT;
    search_stretch(outline, likely, x, y, &best);
    for (size_t i = 0; i < outline->stretch_count; i++) {
        const struct stretch *s = &outline->stretches[i];
        const double dx = x - CLAMP(x, s->low[0], s->high[0]);
        const double dy = y - CLAMP(y, s->low[1], s->high[1]);
        if (dx * dx + dy * dy < best && i != likely)
            search_stretch(outline, i, x, y, &best);
    }
    return sqrt(best);
}
