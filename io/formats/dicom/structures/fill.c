/*
 * The slab's plane is turned so that the grid's rows run along s, each at one t. The edges that a
 * row crosses are then found in the band of its t.
 */
#include "io/formats/dicom/structures/fill.h"

#include "io/formats/dicom/dataset/ordering.h"
#include "io/formats/dicom/structures/rows.h"

#include <math.h>

/* The bands are so wide that an edge lies in about this many on average. */
enum { BANDS_PER_EDGE = 4 };

/* It starts at its lesser t, so that both sides of a keyhole's channel cross a row at one s. */
typedef struct edge {
    double s, t, end_t, slope;
} edge;

typedef struct filling {
    dicom_patch *patch;
    dicom_box box;
    edge *edges;
    size_t count;
    size_t bands;
    double bands_per_mm;
    size_t *band_ends, *listed; /* the edges of one band after another */
    double *crossings;
} filling;

static void clear_filling(filling *self)
{
    g_free(self->edges);
    g_free(self->band_ends);
    g_free(self->listed);
    g_free(self->crossings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(filling, clear_filling)

static void add_edges(filling *self, const vf_polygon *polygon, const vf_affine *turn)
{
    double from[2] = { 0 }, to[2];
    for (size_t i = 0; i <= polygon->count; i++) {
        const double *corner = polygon->corners[i % polygon->count];
        for (int axis = 0; axis < 2; axis++) {
            to[axis] = turn->m[axis][0] * corner[0] + turn->m[axis][1] * corner[1];
            self->box.low[axis] = MIN(self->box.low[axis], to[axis]);
            self->box.high[axis] = MAX(self->box.high[axis], to[axis]);
        }
        const double *low = from[1] < to[1] ? from : to, *high = low == from ? to : from;
        if (i > 0 && low[1] < high[1])
            self->edges[self->count++] =
                (edge){ low[0], low[1], high[1], (high[0] - low[0]) / (high[1] - low[1]) };
        from[0] = to[0];
        from[1] = to[1];
    }
}

static size_t band_of(const filling *self, double t)
{
    const double band = (t - self->box.low[1]) * self->bands_per_mm;
    return band > 0 ? (size_t)MIN(band, (double)self->bands - 1) : 0;
}

static bool sort_into_bands(filling *self)
{
    const double height = self->box.high[1] - self->box.low[1];
    double heights = 0;
    for (size_t i = 0; i < self->count; i++)
        heights += (self->edges[i].end_t - self->edges[i].t) / height;
    self->bands = (size_t)(BANDS_PER_EDGE * (double)self->count / heights) + 1;
    self->bands_per_mm = (double)self->bands / height;
    size_t *ends = self->band_ends = g_try_new0(size_t, self->bands + 1);
    if (!ends)
        return false;
    for (const edge *e = self->edges; e < self->edges + self->count; e++)
        for (size_t band = band_of(self, e->t), last = band_of(self, e->end_t); band <= last;
             band++)
            ends[band + 1]++;
    for (size_t band = 0; band < self->bands; band++)
        ends[band + 1] += ends[band];
    self->listed = g_try_new(size_t, ends[self->bands] + 1);
    /* Each band's start moves on to its end as the band is filled. */
    for (const edge *e = self->edges; self->listed && e < self->edges + self->count; e++)
        for (size_t band = band_of(self, e->t), last = band_of(self, e->end_t); band <= last;
             band++)
            self->listed[ends[band]++] = (size_t)(e - self->edges);
    return self->listed != NULL;
}

static void fill_row(void *user, const dicom_row *row)
{
    const filling *self = user;
    const double t = row->at[1];
    const size_t band = band_of(self, t);
    size_t count = 0;
    for (size_t i = band ? self->band_ends[band - 1] : 0; i < self->band_ends[band]; i++) {
        const edge *e = &self->edges[self->listed[i]];
        if (e->t <= t && t < e->end_t)
            self->crossings[count++] = e->s + (t - e->t) * e->slope;
    }
    dicom_sort_values(self->crossings, count);
    for (size_t i = 0; i + 1 < count; i += 2) {
        dicom_row inside = *row;
        dicom_row_clip(&inside, 0, self->crossings[i], self->crossings[i + 1]);
        dicom_patch_add(self->patch, row->start + inside.first, inside.end - inside.first,
                        (int32_t)self->patch->label);
    }
}

static bool reaches_beyond(const vf_slab *slab, const vf_grid *grid, const vf_affine *to_slab)
{
    const vf_affine to_index = vf_affine_invert(to_slab);
    for (const vf_polygon *p = slab->polygons; p < slab->polygons + slab->polygon_count; p++) {
        for (size_t i = 0; i < p->count; i++) {
            double index[3];
            vf_affine_apply(&to_index, (double[]){ p->corners[i][0], p->corners[i][1], 0 }, index);
            if (dicom_is_beyond(grid, index, 0.99))
                return true;
        }
    }
    return false;
}

void dicom_fill_slab(const vf_slab *slab, const vf_grid *grid, dicom_patch *patch)
{
    const vf_affine to_world = vf_grid_index_to_world(grid);
    const vf_affine from_world = vf_affine_invert(&slab->to_world);
    const vf_affine to_slab = vf_affine_then(&to_world, &from_world);
    patch->label = slab->label;
    patch->is_cut = reaches_beyond(slab, grid, &to_slab);

    const double along = hypot(to_slab.m[0][0], to_slab.m[1][0]);
    const double c = along > 0 ? to_slab.m[0][0] / along : 1;
    const double s = along > 0 ? to_slab.m[1][0] / along : 0;
    const vf_affine turn = { { { c, s, 0, 0 }, { -s, c, 0, 0 }, { 0, 0, 1, 0 } } };
    vf_affine to_box = vf_affine_then(&to_slab, &turn);
    to_box.m[1][0] = 0;

    size_t corners = 1;
    for (size_t i = 0; i < slab->polygon_count; i++)
        corners += slab->polygons[i].count;
    g_auto(filling) self = {
        .patch = patch,
        .box = { { INFINITY, INFINITY, -slab->below }, { -INFINITY, -INFINITY, slab->above } },
        .edges = g_try_new(edge, corners),
        .crossings = g_try_new(double, corners),
    };
    patch->lacks_memory = !self.edges || !self.crossings;
    for (size_t i = 0; i < slab->polygon_count && !patch->lacks_memory; i++)
        add_edges(&self, &slab->polygons[i], &turn);
    if (self.count == 0)
        return;
    patch->lacks_memory = !sort_into_bands(&self);
    if (!patch->lacks_memory)
        dicom_visit_rows(grid, &to_box, &self.box, fill_row, &self);
}
