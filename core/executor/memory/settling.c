#include "core/executor/memory/settling.h"

#include "core/base/text.h"
#include "core/executor/memory/tiles.h"
#include "core/memory/buffer.h"
#include "core/tiling/store.h"
#include "core/tiling/window.h"

#include <math.h>

/* A slide is worked on in tiles even where it would fit, since most of it is never looked at. */
static const double slide_bytes = 512 << 20, bytes_for_slides = 1536 << 20;

/* So large a file is not loaded for readers that can all do without. */
static const double bytes_worth_streaming = 256 << 20;

/* A large result that is read again is computed again, unless that takes more filters. */
enum { MOST_REPEATED_STEPS = 3 };

/* A tile calls on the filter before it, so a longer chain could overflow a thread's stack. */
enum { MOST_CHAINED_STEPS = 64 };

void vf_run_limit_for_slide(vf_run *run, vf_image *image)
{
    if (image && vf_image_is_lazy(image) && image->shape.grid.dims == 2 &&
        image->lazy->given.chunk[0] && (double)vf_shape_bytes(&image->shape) > slide_bytes)
        run->memory.stream_bytes = fmin(run->memory.stream_bytes, bytes_for_slides);
}

/* A chain whose halos add up to more than a tile holds would compute little but halo. */
static bool reaches_too_far(vf_image *image)
{
    const vf_lazy *lazy = image->lazy;
    double voxels = 1;
    for (int axis = 0; axis < 3; axis++)
        voxels *= (double)MIN(4 * lazy->reach[axis] + 1, image->shape.grid.size[axis]);
    return lazy->steps >= MOST_CHAINED_STEPS ||
           voxels * lazy->bytes_per_voxel > vf_tiling_tile_bytes(lazy->tiling);
}

static vf_status settle_tiles(vf_run *run, const vf_task *task, vf_value *value)
{
    vf_image *image = value->image;
    bool is_large = vf_is_large((double)vf_shape_bytes(&image->shape), run->memory.stream_bytes);
    bool is_kept_whole = is_large ? task->is_reread && image->lazy->steps > MOST_REPEATED_STEPS
                                  : task->is_reread || task->kept;
    if (is_kept_whole || (task->is_read && reaches_too_far(image)))
        return vf_store_replace(value, run->tiling, run->err);
    return VF_OK;
}

static vf_status stay_lazy(vf_run *run, vf_value *value)
{
    VF_TRY(vf_run_start_tiling(run));
    VF_AUTO(vf_image) planned = NULL;
    VF_TRY(vf_image_under_plan(value->image, run->tiling, &planned, run->err));
    vf_value_set(value, (vf_value){ VF_IMAGE, .image = planned });
    return VF_OK;
}

/* Loading here puts a file's time and its errors under the node that reads it. */
static vf_status settle_lazy(vf_run *run, const vf_task *task, vf_value *value)
{
    vf_image *image = value->image;
    const vf_lazy_voxels *voxels = &image->lazy->given;
    double bytes = (double)vf_shape_bytes(&image->shape);
    vf_run_limit_for_slide(run, image);
    if (vf_is_large(bytes, run->memory.stream_bytes) ||
        (bytes > bytes_worth_streaming && !task->is_read_whole && !voxels->in_order))
        return stay_lazy(run, value);
    if (!task->is_read)
        return VF_OK;

    vf_status status = vf_buffer_load(image->voxels, run->err);
    if (status != VF_ENOMEM)
        return status;
    if (run->err)
        g_clear_pointer(run->err, vf_error_free);
    run->memory.stream_bytes = fmin(run->memory.stream_bytes, bytes / 2);
    return stay_lazy(run, value);
}

static vf_status settle_whole(vf_run *run, const vf_task *task, vf_value *value)
{
    double bytes = (double)vf_shape_bytes(&value->image->shape), limit = run->memory.host_bytes;
    if (bytes > limit && vf_buffer_is_deferred(value->image->voxels))
        return vf_fail(run->err, VF_ENOMEM,
                       "this format is read whole, which needs %s of memory, but the limit is %s",
                       vf_bytes_text(bytes).text, vf_bytes_text(limit).text);
    VF_TRY(vf_buffer_load(value->image->voxels, run->err));
    if (!isfinite(run->memory.stream_bytes) || bytes <= limit / 4 || task->kept)
        return VF_OK;
    /* It would crowd out the tiles of the nodes that follow. */
    VF_TRY(vf_run_start_tiling(run));
    return vf_store_replace(value, run->tiling, run->err);
}

static vf_status settle(vf_run *run, const vf_node *node, vf_value *value)
{
    const vf_task *task = vf_task_of(run, node);
    vf_image *image = vf_value_image(value);
    if (!image)
        return VF_OK;
    if (vf_image_is_computed(image) && !node->given.kind)
        return settle_tiles(run, task, value);
    if (vf_image_is_lazy(image))
        return image->lazy->tiling ? VF_OK : settle_lazy(run, task, value);
    return task->is_read && !node->given.kind ? settle_whole(run, task, value) : VF_OK;
}

vf_status vf_run_settle_outputs(vf_run *run, const vf_node *node, vf_job *job)
{
    for (int output = 0; output < VF_MAX_OUTPUTS; output++)
        VF_TRY(settle(run, node, &job->outputs[output]));
    return VF_OK;
}
