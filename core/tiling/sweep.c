#include "core/tiling/sweep.h"

#include "core/base/lock.h"
#include "core/memory/buffer.h"

#include <math.h>
#include <string.h>

/* Larger parts gain nothing, unless their halos are wide. */
static const double ample_part_bytes = 256 << 20;

enum { AMPLE_HALOS = 16, LEAST_HALOS = 4, PARTS_PER_LANE = 4 };

struct part {
    vf_region region;
    vf_image *images[VF_MAX_INPUTS + 1];
    bool is_ready;
    vf_status status;
    vf_error *error;
};

struct worker {
    vf_sweep *sweep;
    vf_device *device;
    GThread *thread;
};

struct vf_sweep {
    vf_image *images[VF_MAX_INPUTS + 1];
    vf_sweep_order order;
    vf_tiling *tiling;
    const int64_t *size;
    int axis; /* parts are whole before it, and a unit thick after it */
    int64_t length;
    struct part *current;
    double voxels_done;

    struct worker *workers;
    int worker_count;
    bool has_started;
    GMutex lock;
    GCond changed;
    int64_t next[3];
    bool all_claimed, is_stopping;
    GQueue claimed;
};

int64_t vf_image_part_voxels(vf_image *image)
{
    if (!vf_image_is_lazy(image) || !image->lazy->tiling)
        return 0;
    const vf_lazy *lazy = image->lazy;
    const vf_grid *grid = &image->shape.grid;
    int axis = vf_slowest_axis(grid);
    double all = (double)vf_grid_voxels(grid), layer = all / (double)grid->size[axis];
    double halo = (double)lazy->reach[axis] * layer;

    double fitting = vf_tiling_tile_bytes(lazy->tiling) / lazy->bytes_per_voxel - 2 * halo;
    double voxels =
        fmin(fitting, fmax(ample_part_bytes / lazy->bytes_per_voxel, AMPLE_HALOS * halo));
    /* Thin slabs would be mostly halo. Thicker ones are put together on the host, from boxes. */
    double host =
        fmin(vf_tiling_stream_bytes(lazy->tiling), vf_tiling_setup_of(lazy->tiling)->host_bytes) /
        8 / (vf_tiling_lanes(lazy->tiling) + 1);
    if (halo > 0 && fitting < halo)
        voxels = fmin(LEAST_HALOS * halo, host / (double)vf_voxel_bytes(&image->shape));
    vf_device *const *devices = vf_tiling_setup_of(lazy->tiling)->devices;
    if (devices[0] && devices[1])
        voxels = fmin(voxels, fmax(all / PARTS_PER_LANE / vf_tiling_lanes(lazy->tiling), 2 * halo));
    return (int64_t)CLAMP(voxels, 1, all);
}

vf_sweep *vf_sweep_new(vf_image *const *images, const vf_sweep_order *order, vf_tiling *tiling)
{
    vf_sweep *s = g_new(vf_sweep, 1);
    *s = (vf_sweep){ .order = *order, .tiling = tiling, .size = images[0]->shape.grid.size };
    for (int i = 0; images[i]; i++)
        s->images[i] = images[i];
    g_mutex_init(&s->lock);
    g_cond_init(&s->changed);

    int64_t *unit = s->order.unit, voxels = order->voxels ? order->voxels : INT64_MAX, least = 1;
    for (int axis = 0; axis < 3; axis++)
        least *= unit[axis] = CLAMP(unit[axis], 1, s->size[axis]);
    for (;; s->axis++) {
        int64_t across = least / unit[s->axis];
        if (s->axis == 2 ||
            (unit[s->axis] < s->size[s->axis] && across * s->size[s->axis] > voxels)) {
            s->length = MIN(voxels / across - order->overlap, s->size[s->axis]);
            return s;
        }
        least = across * s->size[s->axis];
    }
}

/* The next part, thinner for a device that has a smaller share. */
static struct part *claim(vf_sweep *s, double share)
{
    struct part *part = g_new0(struct part, 1);
    vf_region *region = &part->region;
    for (int axis = 0; axis < 3; axis++) {
        int64_t step = s->order.unit[axis];
        if (axis < s->axis || (axis == s->axis && s->length == s->size[axis]))
            step = s->size[axis];
        else if (axis == s->axis)
            step *= MAX((int64_t)((double)s->length * share) / step, 1);
        int64_t again = axis == s->axis ? MIN(s->order.overlap, s->next[axis]) : 0;
        region->start[axis] = s->next[axis] - again;
        /* A first part that lacks the overlap would be thinner than a filter may expect. */
        step += axis == s->axis ? s->order.overlap : 0;
        region->size[axis] = MIN(step, s->size[axis] - region->start[axis]);
    }
    int axis = s->axis;
    for (; axis < 3 && region->start[axis] + region->size[axis] == s->size[axis]; axis++)
        s->next[axis] = 0;
    if (axis < 3)
        s->next[axis] = region->start[axis] + region->size[axis];
    s->all_claimed = axis == 3;
    return part;
}

static void free_part(void *data)
{
    struct part *part = data;
    for (vf_image **image = part->images; *image; image++)
        vf_image_unref(*image);
    vf_error_free(part->error);
    g_free(part);
}

static vf_status download(vf_image *whole, vf_image *part, vf_error **err)
{
    const void *voxels = NULL;
    vf_traffic before = vf_thread_traffic();
    VF_TRY(vf_image_read(part, &voxels, err));
    vf_tiling_add_cost(whole->lazy->tiling, whole->lazy->node, NULL, 0,
                       (vf_tile_cost){ .downloaded = vf_claim_traffic(before).downloaded });
    return VF_OK;
}

static vf_status fetch(const vf_sweep *s, struct part *part, vf_error **err)
{
    for (int i = 0; s->images[i]; i++) {
        VF_TRY(vf_image_region(s->images[i], &part->region, &part->images[i], err));
        if (s->order.to_the_host && vf_tiling_thread_device() && vf_image_is_computed(s->images[i]))
            VF_TRY(download(s->images[i], part->images[i], err));
    }
    return VF_OK;
}

static void *work(void *data)
{
    const struct worker *worker = data;
    vf_sweep *s = worker->sweep;
    vf_tiling_set_thread_device(worker->device);
    g_mutex_lock(&s->lock);
    while (!s->is_stopping && !s->all_claimed) {
        double share = vf_tiling_share(s->tiling, worker->device);
        if (share == 0 || (int)s->claimed.length >= s->worker_count) {
            g_cond_wait(&s->changed, &s->lock);
            continue;
        }
        /* Overlapping parts must be the same each time that they are gone through. */
        struct part *part = claim(s, s->order.overlap ? 1 : share);
        g_queue_push_tail(&s->claimed, part);
        g_mutex_unlock(&s->lock);
        part->status = fetch(s, part, &part->error);
        g_mutex_lock(&s->lock);
        part->is_ready = true;
        g_cond_broadcast(&s->changed);
    }
    g_mutex_unlock(&s->lock);
    return NULL;
}

static vf_status start_workers(vf_sweep *s, vf_error **err)
{
    s->has_started = true;
    bool computes = false;
    for (vf_image **image = s->images; *image; image++)
        computes |= vf_image_is_computed(*image);
    if (!computes || !s->tiling || vf_tiling_lanes(s->tiling) == 1 || vf_tiling_thread_device())
        return VF_OK;

    VF_HOLD(&s->lock);
    s->workers = g_new0(struct worker, vf_tiling_lanes(s->tiling));
    for (vf_device *const *device = vf_tiling_setup_of(s->tiling)->devices; *device; device++) {
        for (int lane = 0; lane < vf_device_lanes(*device); lane++) {
            struct worker *worker = &s->workers[s->worker_count];
            *worker = (struct worker){ s, *device };
            worker->thread = g_thread_try_new("vf-tiles", work, worker, NULL);
            if (!worker->thread)
                return vf_fail(err, VF_ENOMEM, "the system has no room for another thread");
            s->worker_count++;
        }
    }
    return VF_OK;
}

/* NULL after the last. */
static struct part *take_part(vf_sweep *s)
{
    if (!s->workers) {
        struct part *part = s->all_claimed ? NULL : claim(s, 1);
        if (part)
            part->status = fetch(s, part, &part->error);
        return part;
    }
    VF_HOLD(&s->lock);
    for (const struct part *first;
         (first = g_queue_peek_head(&s->claimed)) ? !first->is_ready : !s->all_claimed;)
        g_cond_wait(&s->changed, &s->lock);
    g_cond_broadcast(&s->changed);
    return g_queue_pop_head(&s->claimed);
}

vf_status vf_sweep_next(vf_sweep *s, vf_region *region, vf_image *const **images, vf_error **err)
{
    *images = NULL;
    g_clear_pointer(&s->current, free_part);
    if (!s->has_started)
        VF_TRY(start_workers(s, err));
    double all = (double)vf_grid_voxels(&s->images[0]->shape.grid);
    if (s->tiling)
        VF_TRY(vf_tiling_report(s->tiling, fmin(s->voxels_done / all, 1), err));
    s->current = take_part(s);
    if (!s->current) {
        for (vf_image **image = s->images; *image; image++)
            VF_TRY(vf_image_verify_streams(*image, err));
        return VF_OK;
    }
    if (s->current->status != VF_OK)
        return vf_fail(err, s->current->status, "%s",
                       s->current->error ? vf_error_message(s->current->error)
                                         : "a part of the image could not be loaded");
    *region = s->current->region;
    *images = s->current->images;
    s->voxels_done += (double)vf_region_voxels(region);
    return VF_OK;
}

void vf_sweep_free(vf_sweep *s)
{
    if (!s)
        return;
    g_mutex_lock(&s->lock);
    s->is_stopping = true;
    g_cond_broadcast(&s->changed);
    g_mutex_unlock(&s->lock);
    for (int i = 0; i < s->worker_count; i++)
        g_thread_join(s->workers[i].thread);
    g_clear_pointer(&s->current, free_part);
    g_queue_clear_full(&s->claimed, free_part);
    g_mutex_clear(&s->lock);
    g_cond_clear(&s->changed);
    g_free(s->workers);
    g_free(s);
}

vf_status vf_image_sweep(vf_image *image, const int64_t block[3], vf_part_fn *take, void *user,
                         vf_error **err)
{
    vf_region region = vf_region_whole(&image->shape);
    vf_sweep_order order = { { region.size[0], 1, 1 }, vf_image_part_voxels(image), 0, true };
    if (!order.voxels)
        return take(user, &region, image, err);
    if (block)
        memcpy(order.unit, block, sizeof order.unit);
    VF_AUTO(vf_sweep) sweep = vf_sweep_new(VF_IMAGES(image), &order, image->lazy->tiling);
    for (vf_image *const *parts = NULL;;) {
        VF_TRY(vf_sweep_next(sweep, &region, &parts, err));
        if (!parts)
            return VF_OK;
        VF_TRY(take(user, &region, parts[0], err));
    }
}
