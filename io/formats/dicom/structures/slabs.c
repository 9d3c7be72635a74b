#include "io/formats/dicom/structures/slabs.h"

#include "core/base/file_limits.h"

#include <inttypes.h>
#include <stdlib.h>

/* How far a contour's points may be apart along a normal: to lie square to it, and at all. */
static const double FLAT_MM = 0.15, BENT_MM = 1;

typedef struct placed_loop {
    const dicom_loop *loop;
    vec3 area;  /* twice its area, along its normal */
    guint pile; /* of parallel planes */
    double height;
} placed_loop;

/* The parallel planes of one label. */
typedef struct pile {
    vec3 normal;
    size_t first, count; /* among the slabs */
    double step;         /* 0 if it has too few planes to show one */
} pile;

static vec3 area_of(const dicom_loop *loop)
{
    vec3 area = { 0 };
    const vec3 *p = loop->points;
    for (size_t i = 2; i < loop->count; i++)
        area = vec3_move(area, vec3_cross(vec3_minus(p[i - 1], p[0]), vec3_minus(p[i], p[0])), 1);
    return area;
}

/* How far its points are apart along the normal. Sets the height halfway. */
static double spread(placed_loop *placed, vec3 normal)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < placed->loop->count; i++) {
        const double height = vec3_dot(placed->loop->points[i], normal);
        low = MIN(low, height);
        high = MAX(high, height);
    }
    placed->height = (low + high) / 2;
    return high - low;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int by_label_and_size(const void *first, const void *second)
{
    const placed_loop *a = first, *b = second;
    return a->loop->label != b->loop->label
               ? ORDER(a->loop->label, b->loop->label)
               : ORDER(vec3_dot(b->area, b->area), vec3_dot(a->area, a->area));
}

static int by_plane(const void *first, const void *second)
{
    const placed_loop *a = first, *b = second;
    return a->pile != b->pile ? ORDER(a->pile, b->pile) : ORDER(a->height, b->height);
}

/* The rounded points of a contour give its normal less exactly than the scan's header does. */
static vec3 choose_normal(placed_loop *placed, const dicom_slicing *slicing)
{
    const vec3 known[] = { dicom_slicing_normal(slicing), dicom_grid_normal(slicing->grid, 2),
                           dicom_grid_normal(slicing->grid, 1),
                           dicom_grid_normal(slicing->grid, 0) };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (spread(placed, known[i]) <= FLAT_MM)
            return known[i];
    if (!isnormal(vec3_length(placed->area)))
        return known[0];
    const vec3 own = vec3_unit(placed->area);
    return dicom_are_parallel(own, known[0]) ? known[0] : own;
}

/* The piles from `first` on are those of the loop's label, whose larger loops have come before. */
static vf_status find_pile(placed_loop *placed, GArray *piles, guint first,
                           const dicom_slicing *slicing, vf_error **err)
{
    const bool has_area = isnormal(vec3_length(placed->area));
    for (placed->pile = first; placed->pile < piles->len; placed->pile++) {
        const vec3 normal = g_array_index(piles, pile, placed->pile).normal;
        if (spread(placed, normal) <= FLAT_MM || !has_area ||
            dicom_are_parallel(vec3_unit(placed->area), normal))
            break;
    }
    if (placed->pile - first == VF_MOST_CONTOUR_DIRECTIONS)
        return vf_fail(err, VF_EFORMAT,
                       "the contours of ROI %" PRId64 " face more than the limit of %d directions",
                       placed->loop->label, VF_MOST_CONTOUR_DIRECTIONS);
    if (placed->pile == piles->len)
        g_array_append_val(piles, ((pile){ choose_normal(placed, slicing) }));
    const double bend = spread(placed, g_array_index(piles, pile, placed->pile).normal);
    if (bend > BENT_MM && has_area)
        return vf_fail(err, VF_EFORMAT,
                       "a closed contour of ROI %" PRId64 " leaves its plane by %.3g mm, so it has "
                       "no inside; read another with segment=",
                       placed->loop->label, bend);
    return VF_OK;
}

static void make_slab(const placed_loop *loops, size_t count, vec3 w, vf_slab *slab)
{
    const vec3 across = fabs(w.x) < 0.9 ? (vec3){ 1, 0, 0 } : (vec3){ 0, 1, 0 };
    const vec3 u = vec3_unit(vec3_move(across, w, -vec3_dot(across, w))), v = vec3_cross(w, u);
    const double height = loops->height;
    *slab = (vf_slab){
        .label = loops->loop->label,
        .to_world = { { { u.x, v.x, w.x, height * w.x },
                        { u.y, v.y, w.y, height * w.y },
                        { u.z, v.z, w.z, height * w.z } } },
        .polygons = g_new(vf_polygon, count),
        .polygon_count = count,
    };
    for (size_t i = 0; i < count; i++) {
        const dicom_loop *loop = loops[i].loop;
        double(*corners)[2] = g_malloc_n(loop->count, sizeof *corners);
        for (size_t k = 0; k < loop->count; k++) {
            corners[k][0] = vec3_dot(loop->points[k], u);
            corners[k][1] = vec3_dot(loop->points[k], v);
        }
        slab->polygons[i] = (vf_polygon){ corners, loop->count };
    }
}

static void make_slabs(const placed_loop *loops, size_t count, GArray *piles, dicom_slabs *out)
{
    out->contours = vf_contours_new(count);
    out->drawn = g_new0(dicom_span, count + 1);
    size_t made = 0;
    for (size_t first = 0, end = 0; first < count; first = end, made++) {
        while (end < count && loops[end].pile == loops[first].pile &&
               loops[end].height - loops[first].height <= DICOM_SAME_PLANE_MM)
            end++;
        pile *own = &g_array_index(piles, pile, loops[first].pile);
        own->first = made - own->count++;
        make_slab(loops + first, end - first, own->normal, &out->contours->slabs[made]);
        out->drawn[made].height = loops[first].height;
    }
    out->contours->count = made;
}

/* A pile without a step of its own takes that of the longest, which is mostly the body's. */
static double step_for(const pile *own, const pile *longest, const dicom_span *spans,
                       const vf_grid *grid)
{
    if (own->step > 0)
        return own->step;
    if (longest && dicom_are_parallel(own->normal, longest->normal))
        return longest->step;
    const double of_grid = dicom_grid_step(grid, own->normal);
    const double only = own->count == 2 ? spans[1].height - spans[0].height : 0;
    return only > 0 && only <= DICOM_THICKEST_SLICE_MM ? only : of_grid;
}

static void give_thickness(GArray *piles, const dicom_slicing *slicing, bool is_drawn_on,
                           dicom_slabs *out)
{
    pile *const all = (pile *)piles->data;
    const pile *longest = NULL;
    for (guint i = 0; i < piles->len; i++) {
        all[i].step = dicom_spans_step(out->drawn + all[i].first, all[i].count);
        if (all[i].step > 0 && (!longest || all[i].count > longest->count))
            longest = &all[i];
    }
    is_drawn_on |=
        longest && fabs(longest->step / dicom_grid_step(slicing->grid, longest->normal) - 1) < 0.05;
    for (guint i = 0; i < piles->len; i++) {
        dicom_span *drawn = out->drawn + all[i].first;
        vf_slab *slabs = out->contours->slabs + all[i].first;
        const size_t count = all[i].count;
        dicom_spans_meet(drawn, count, step_for(&all[i], longest, drawn, slicing->grid));
        g_autofree dicom_span *met = g_memdup2(drawn, count * sizeof *drawn);
        const bool skips = is_drawn_on &&
                           dicom_spans_fit_slices(drawn, count, all[i].normal, slicing) &&
                           dicom_spans_are_even(met, count) &&
                           met[1].below + met[1].above > 1.5 * (drawn[1].below + drawn[1].above);
        out->skipping = skips ? slabs->label : out->skipping;
        for (size_t k = 0; k < count; k++) {
            slabs[k].below = (skips ? met : drawn)[k].below;
            slabs[k].above = (skips ? met : drawn)[k].above;
        }
    }
}

vf_status dicom_slabs_make(const dicom_loop *loops, size_t count, const dicom_slicing *slicing,
                           bool is_drawn_on, dicom_slabs *out, vf_error **err)
{
    g_autofree placed_loop *placed = g_new(placed_loop, count + 1);
    for (size_t i = 0; i < count; i++)
        placed[i] = (placed_loop){ &loops[i], area_of(&loops[i]) };
    qsort(placed, count, sizeof *placed, by_label_and_size);
    g_autoptr(GArray) piles = g_array_new(FALSE, FALSE, sizeof(pile));
    guint first = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && placed[i].loop->label != placed[i - 1].loop->label)
            first = piles->len;
        VF_TRY(find_pile(&placed[i], piles, first, slicing, err));
    }
    qsort(placed, count, sizeof *placed, by_plane);
    make_slabs(placed, count, piles, out);
    give_thickness(piles, slicing, is_drawn_on, out);
    return VF_OK;
}

void dicom_slabs_clear(dicom_slabs *slabs)
{
    vf_contours_unref(slabs->contours);
    g_free(slabs->drawn);
}
