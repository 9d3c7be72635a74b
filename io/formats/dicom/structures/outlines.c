#include "io/formats/dicom/structures/outlines.h"

#include <string.h>

/* Clockwise, as rows count downwards. An edge runs so that the mask is on its right. */
enum heading { EAST, SOUTH, WEST, NORTH, HEADINGS };

/* The corners of the pixels in a box, with a bit for each edge that leaves one. */
typedef struct lattice {
    dicom_corner low;
    ptrdiff_t width, size;
    uint8_t *edges;
} lattice;

static void mark_edges(const lattice *self, const dicom_stroke *strokes, size_t count,
                       uint8_t *mask)
{
    const ptrdiff_t width = self->width;
    /* A pixel has the index of its top left corner, after an empty row. */
    uint8_t *pixels = mask + width + 1;
    for (const dicom_stroke *s = strokes; s < strokes + count; s++)
        memset(pixels + (s->row - self->low.row) * width + s->first - self->low.column, 1,
               (size_t)(s->end - s->first));
    for (ptrdiff_t at = 0; at < self->size; at++) {
        const int own = pixels[at], left = pixels[at - 1];
        const int above = pixels[at - width], across = pixels[at - width - 1];
        self->edges[at] = (own > above) << EAST | (left > own) << SOUTH | (across > left) << WEST |
                          (above > across) << NORTH;
    }
}

/* Follows and removes the edges from a first corner, turning right where it has the choice. */
static void walk(const lattice *self, uint8_t *edges, ptrdiff_t start, GArray *corners)
{
    const ptrdiff_t steps[HEADINGS] = { 1, self->width, -1, -self->width };
    int heading = edges[start] & 1 << EAST ? NORTH : EAST;
    ptrdiff_t at = start;
    do {
        int next = (heading + 1) % HEADINGS;
        while (!(edges[at] & 1 << next))
            next = (next + HEADINGS - 1) % HEADINGS;
        if (corners && next != heading)
            g_array_append_val(corners,
                               ((dicom_corner){ self->low.column + (int32_t)(at % self->width),
                                                self->low.row + (int32_t)(at / self->width) }));
        edges[at] &= ~(1 << next);
        heading = next;
        at += steps[heading];
    } while (at != start);
}

/* An outline starts eastwards and a hole southwards. West of that, mask lies on both sides. */
static void cut_channels(const lattice *self, uint8_t *unseen)
{
    memcpy(unseen, self->edges, (size_t)self->size);
    for (ptrdiff_t start = 0; start < self->size; start++) {
        if (!unseen[start])
            continue;
        bool is_inside = !(unseen[start] & 1 << EAST);
        walk(self, unseen, start, NULL);
        for (ptrdiff_t at = start; is_inside; at--) {
            is_inside = !self->edges[at - 1];
            self->edges[at] |= 1 << WEST;
            self->edges[at - 1] |= 1 << EAST;
        }
    }
}

vf_status dicom_trace_outlines(const dicom_stroke *strokes, size_t count, dicom_outline_fn *take,
                               void *user, vf_error **err)
{
    dicom_corner low = { INT32_MAX, INT32_MAX }, high = { 0, 0 };
    for (const dicom_stroke *s = strokes; s < strokes + count; s++) {
        low = (dicom_corner){ MIN(low.column, s->first), MIN(low.row, s->row) };
        high = (dicom_corner){ MAX(high.column, s->end), MAX(high.row, s->row + 1) };
    }
    const ptrdiff_t width = high.column - low.column + 1, size = width * (high.row - low.row + 1);
    g_autofree uint8_t *edges = g_try_malloc(size), *scratch = g_try_malloc0(size + width + 1);
    if (!edges || !scratch)
        return vf_fail(err, VF_ENOMEM, "out of memory for its contours");
    const lattice self = { low, width, size, edges };
    mark_edges(&self, strokes, count, scratch);
    cut_channels(&self, scratch);
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(dicom_corner));
    for (ptrdiff_t start = 0; start < size; start++) {
        if (!edges[start])
            continue;
        walk(&self, edges, start, g_array_set_size(corners, 0));
        VF_TRY(take(user, (const dicom_corner *)corners->data, corners->len, err));
    }
    return VF_OK;
}
