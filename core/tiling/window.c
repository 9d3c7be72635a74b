#include "core/tiling/window.h"

#include "core/base/lock.h"
#include "core/data/metadata.h"
#include "core/tiling/store.h"

#include <math.h>

struct piece {
    vf_region region;
    vf_image *image;
};

struct vf_window {
    GMutex lock;
    int axis;
    int64_t step; /* pieces start at multiples of it */
    GQueue pieces;
    int64_t first, end; /* the layers that the pieces hold */
    int64_t thickest;   /* of the requests so far */
    bool has_met_end;
    vf_image *copy; /* all of the source, once it has been asked for out of order */
};

static double layer_bytes(const vf_shape *shape, int axis)
{
    return (double)vf_shape_bytes(shape) / (double)shape->grid.size[axis];
}

static vf_status alias_of(vf_image *image, vf_tiling *tiling, vf_image **out, vf_error **err)
{
    vf_lazy lazy = { .given = image->lazy->given,
                     .original = vf_image_ref(image),
                     .tiling = vf_tiling_ref(tiling),
                     .bytes_per_voxel = (double)vf_voxel_bytes(&image->shape) };
    lazy.given.release = NULL;
    VF_TRY(vf_image_adopt_lazy(&image->shape, &lazy, out, err));
    vf_image_inherit_meta(*out, image);
    (*out)->contours = vf_contours_ref(image->contours);
    vf_image_set_coarser(*out, image->coarser);
    return VF_OK;
}

static void free_piece(void *data)
{
    vf_image_unref(((struct piece *)data)->image);
    g_free(data);
}

static void restart_at(struct vf_window *w, int64_t layer)
{
    g_queue_clear_full(&w->pieces, free_piece);
    w->first = w->end = layer / w->step * w->step;
}

static void free_window(struct vf_window *w)
{
    restart_at(w, 0);
    vf_image_unref(w->copy);
    g_mutex_clear(&w->lock);
    g_free(w);
}

static vf_status read_on_to(vf_image *image, int64_t end, vf_error **err)
{
    struct vf_window *w = image->lazy->window;
    struct piece piece = { vf_region_whole(&image->shape) };
    end = MIN((end + w->step - 1) / w->step * w->step, piece.region.size[w->axis]);
    piece.region.start[w->axis] = w->end;
    piece.region.size[w->axis] = end - w->end;
    VF_TRY(vf_image_load_region(image, &piece.region, &piece.image, err));
    g_queue_push_tail(&w->pieces, g_memdup2(&piece, sizeof piece));
    w->end = end;
    w->has_met_end |= end == image->shape.grid.size[w->axis];
    return VF_OK;
}

static void forget_before(struct vf_window *w, int64_t layer)
{
    for (const struct piece *oldest; (oldest = g_queue_peek_head(&w->pieces));) {
        int64_t end = w->first + oldest->region.size[w->axis];
        if (end > layer)
            break;
        w->first = end;
        free_piece(g_queue_pop_head(&w->pieces));
    }
}

/* Reads the source through once, so that going back never costs more than that. */
static vf_status copy_source(vf_image *image, vf_error **err)
{
    struct vf_window *w = image->lazy->window;
    restart_at(w, 0);
    VF_AUTO(vf_image) source = NULL;
    VF_TRY(alias_of(image, image->lazy->tiling, &source, err));
    return vf_store_copy(source, image->lazy->tiling, &w->copy, err);
}

/* Leaves the layers `from` to `to` in the window, or else sets *suits to false. */
static vf_status slide(vf_image *image, int64_t from, int64_t to, bool *suits, vf_error **err)
{
    struct vf_window *w = image->lazy->window;
    vf_tiling *tiling = image->lazy->tiling;
    double room = fmin(vf_tiling_stream_bytes(tiling), vf_tiling_setup_of(tiling)->host_bytes) / 4;
    *suits = (double)(to - from) * layer_bytes(&image->shape, w->axis) <= room;
    if (!*suits)
        return VF_OK;

    /* Threads ask for their parts in any order. */
    w->thickest = MAX(w->thickest, to - from);
    int64_t slack = w->thickest * vf_tiling_lanes(tiling);
    bool begins_again = from < w->first && from <= slack;
    if (from < w->first && !begins_again && image->lazy->given.in_order) {
        *suits = false;
        return VF_OK;
    }
    if (from < w->first || from > w->end + slack)
        restart_at(w, begins_again ? 0 : from);
    forget_before(w, MIN(from, to - slack));
    return to > w->end ? read_on_to(image, to, err) : VF_OK;
}

static vf_status load_from(vf_image *source, const vf_region *held, const vf_region *region,
                           void *voxels, vf_error **err)
{
    if (vf_image_is_lazy(source))
        return source->lazy->given.load(source->lazy->given.user, region, voxels, err);
    const void *from = NULL;
    VF_TRY(vf_image_read(source, &from, err));
    vf_region_copy(held, from, region, voxels, vf_voxel_bytes(&source->shape));
    return VF_OK;
}

/* Sets *elsewhere to the image to load from, if the window does not serve this region. */
static vf_status load_through(vf_image *image, const vf_region *region, void *voxels,
                              vf_image **elsewhere, vf_error **err)
{
    struct vf_window *w = image->lazy->window;
    VF_HOLD(&w->lock);
    bool in_order = image->lazy->given.in_order;
    bool suits = !w->copy && (in_order || region->size[0] == image->shape.grid.size[0]);
    int64_t from = region->start[w->axis];
    if (suits)
        VF_TRY(slide(image, from, from + region->size[w->axis], &suits, err));
    if (!suits && in_order && !w->copy)
        VF_TRY(copy_source(image, err));
    *elsewhere = suits ? NULL : w->copy ? w->copy : image;
    for (const GList *link = w->pieces.head; suits && link; link = link->next) {
        const struct piece *piece = link->data;
        VF_TRY(load_from(piece->image, &piece->region, region, voxels, err));
    }
    return VF_OK;
}

static vf_status load_window(vf_image *image, const vf_region *region, void *voxels, vf_error **err)
{
    vf_image *elsewhere = NULL;
    VF_TRY(load_through(image, region, voxels, &elsewhere, err));
    vf_region whole = vf_region_whole(&image->shape);
    return elsewhere ? load_from(elsewhere, &whole, region, voxels, err) : VF_OK;
}

static vf_status verify_stream(vf_image *image, vf_error **err)
{
    struct vf_window *w = image->lazy->window;
    if (!image->lazy->given.in_order)
        return VF_OK;
    VF_HOLD(&w->lock);
    if (w->has_met_end || w->copy)
        return VF_OK;
    const int64_t *size = image->shape.grid.size;
    vf_region last = { { size[0] - 1, size[1] - 1, size[2] - 1 }, { 1, 1, 1 } };
    VF_AUTO(vf_image) voxel = NULL;
    VF_TRY(vf_image_load_region(image, &last, &voxel, err));
    w->has_met_end = true;
    return VF_OK;
}

vf_status vf_image_under_plan(vf_image *image, vf_tiling *tiling, vf_image **out, vf_error **err)
{
    static const vf_window_calls calls = { load_window, verify_stream, free_window };
    VF_TRY(alias_of(image, tiling, out, err));
    vf_lazy *lazy = (*out)->lazy;
    int axis = vf_slowest_axis(&image->shape.grid);
    int64_t step = lazy->given.in_order ? 1 : lazy->given.chunk[axis];
    bool has_thick_chunks = step > 1 && (double)step * layer_bytes(&image->shape, axis) <=
                                            vf_tiling_tile_bytes(tiling) / 4;
    if (!lazy->given.in_order && !has_thick_chunks)
        return VF_OK;
    lazy->bytes_per_voxel *= 3;
    lazy->window_calls = &calls;
    lazy->window = g_new0(struct vf_window, 1);
    g_mutex_init(&lazy->window->lock);
    lazy->window->axis = axis;
    lazy->window->step = step;
    return VF_OK;
}
