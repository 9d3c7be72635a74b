/*
 * Joins the scores of windows into an image. Windows lie where they do whatever region is asked
 * for, and are added in one order, so a region has the very values of the whole.
 */
#include "core/base/text.h"
#include "filters/networks/onnx/inference.h"
#include "filters/networks/onnx/planning.h"

/* What the sums and the input of one block may take. Windows on a block's border run again. */
#define BLOCK_BYTES 0x1p27

/* For an image in memory it is worth this much to keep a block of few windows whole. */
#define LARGE_BLOCK_BYTES 0x1p31
enum { FEW_WINDOWS = 16 };

struct mosaic {
    vf_inference *inference;
    vf_image *images[VF_MAX_INPUTS];
    vf_shape shape;
    vf_windows windows[3]; /* on the result's grid */
    bool is_lazy;
};

struct block {
    const struct mosaic *mosaic;
    vf_region region;
    vf_view target; /* begins at the region's start */
    float *sums;    /* in rows; NULL if no two windows meet */

    /* The window at hand: the part of it in the block, and where that begins in the window. */
    vf_sampler scores;
    vf_region shared;
    int64_t skipped[3];
    float *weights[3];
};

static bool gives_labels(const vf_network_args *args)
{
    return args->result == VF_RESULT_ARGMAX || !isnan(args->threshold);
}

/* A model that gives whole numbers has chosen its labels or grey levels, and they are not blended.
 */
static bool gives_integers(const vf_inference *inference)
{
    return inference->output.element < VF_F32;
}

/* How many voxels of the scores, which have `size`, one voxel of the image spans. */
static double scores_per_voxel(const vf_inference *inference, int axis, int64_t size)
{
    return (double)(inference->content[axis] * size) /
           (double)(inference->windows[axis].extent * inference->fed[axis]);
}

static vf_shape result_shape(const vf_inference *inference, const vf_grid *input)
{
    int channels = vf_kept_channels(inference), element = inference->output.element;
    vf_shape shape = { *input, VF_F32, channels };
    if (gives_labels(&inference->args)) {
        shape = (vf_shape){ *input, channels > 256 ? VF_U16 : VF_U8, 1, true };
    } else if (gives_integers(inference) && inference->args.result == VF_RESULT_RAW) {
        shape.labels = channels == 1 && element >= VF_U32;
        shape.type = element >= VF_U32 ? VF_I32 : element;
    }
    if (inference->args.grid == VF_GRID_OF_INPUT)
        return shape;
    double first_centre[3] = { 0 };
    for (int axis = 0; axis < 3; axis++) {
        int64_t size = vf_layout_size(&inference->output_layout, &inference->output, axis);
        double ratio = 1 / scores_per_voxel(inference, axis, size);
        shape.grid.size[axis] = size * inference->windows[axis].count;
        shape.grid.spacing[axis] *= ratio;
        shape.grid.dims = shape.grid.size[2] > 1 ? 3 : shape.grid.dims;
        first_centre[axis] = (ratio - 1) / 2;
    }
    vf_affine to_world = vf_grid_index_to_world(input);
    vf_affine_apply(&to_world, first_centre, shape.grid.origin);
    return shape;
}

static vf_status plan_image(vf_plan *plan, const vf_network_args *args)
{
    vf_inference *inference = NULL;
    VF_TRY(vf_inference_plan(plan, args, &inference));
    bool compares = args->result == VF_RESULT_SOFTMAX ||
                    (args->result == VF_RESULT_ARGMAX && isnan(args->threshold));
    if (compares && vf_kept_channels(inference) == 1)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "softmax and argmax need several channels, but the model gives %s; one "
                       "takes result=sigmoid or threshold=",
                       vf_describe_tensor(&inference->output).text);
    vf_shape shape = result_shape(inference, &vf_plan_input(plan, 0)->grid);
    return vf_plan_output(plan, 0, &shape);
}

static void store_result(const vf_inference *inference, float *row, int64_t length, float *room,
                         vf_view target)
{
    vf_finish_scores(inference, row, length, room);
    if (!gives_labels(&inference->args)) {
        vf_store_row(target, length, row);
        return;
    }
    int channels = vf_kept_channels(inference);
    vf_best_channels(row, channels, length, room);
    float threshold = (float)inference->args.threshold, least = channels == 1;
    for (int64_t x = 0; !isnan(threshold) && x < length; x++)
        room[x] = row[x] > threshold ? room[x] + least : 0;
    vf_store_row(target, length, room);
}

static float *sums_at(const struct block *block, int64_t y, int64_t z)
{
    const int64_t *size = block->region.size;
    return block->sums + (z * size[1] + y) * size[0] * block->mosaic->inference->channels;
}

static void add_row(const void *user, int64_t y, int64_t z, float *row)
{
    const struct block *block = user;
    const vf_inference *inference = block->mosaic->inference;
    const int64_t *at = block->shared.start, length = block->shared.size[0];
    int64_t from[3] = { block->skipped[0], block->skipped[1] + y, block->skipped[2] + z };
    float weight = block->weights[1][from[1]] * block->weights[2][from[2]];
    if (weight == 0)
        return;
    float *room = row + inference->channels * length;
    vf_sample_row(&block->scores, from, length, room, row);
    if (!block->sums) {
        store_result(inference, row, length, room,
                     vf_view_at(block->target, at[0], at[1] + y, at[2] + z));
        return;
    }
    const float *weights = block->weights[0] + from[0];
    float *restrict sums = sums_at(block, at[1] + y, at[2] + z) + at[0];
    for (; row < room; row += length, sums += block->region.size[0]) {
        for (int64_t x = 0; x < length; x++)
            sums[x] += weight * weights[x] * row[x];
    }
}

static vf_resizing back_to_window(const vf_inference *inference, int axis, int64_t size)
{
    if (inference->args.grid == VF_GRID_OF_MODEL)
        return (vf_resizing){ 1, size - 1, size };
    double step = scores_per_voxel(inference, axis, size);
    int64_t reached = vf_divide_up(inference->content[axis] * size, inference->fed[axis]);
    return (vf_resizing){ step, MIN(reached, size) - 1, llround((double)size / step) };
}

static vf_status add_window(void *user, const int64_t index[3], vf_view scores,
                            const int64_t size[3], vf_error **err)
{
    struct block *block = user;
    const vf_inference *inference = block->mosaic->inference;
    block->scores = (vf_sampler){ scores, .nearest = gives_integers(inference) };
    for (int axis = 0; axis < 3; axis++) {
        const vf_windows *windows = &block->mosaic->windows[axis];
        int64_t start = vf_window_start(windows, index[axis]) - block->region.start[axis];
        block->shared.start[axis] = MAX(start, 0);
        block->shared.size[axis] =
            MIN(start + windows->extent, block->region.size[axis]) - MAX(start, 0);
        block->skipped[axis] = MAX(-start, 0);
        block->scores.axes[axis] = back_to_window(inference, axis, size[axis]);
        vf_window_weights(windows, index[axis],
                          gives_integers(inference) ? VF_BLEND_NEAREST : inference->args.blend,
                          block->weights[axis]);
    }
    size_t floats = (size_t)(block->shared.size[0] * (inference->channels + 1));
    return vf_for_each_row(block->shared.size, floats + vf_sampler_scratch(&block->scores), add_row,
                           block, err);
}

static void finish_row(const void *user, int64_t y, int64_t z, float *room)
{
    const struct block *block = user;
    store_result(block->mosaic->inference, sums_at(block, y, z), block->region.size[0], room,
                 vf_view_at(block->target, 0, y, z));
}

static bool windows_meet(const struct mosaic *mosaic)
{
    bool meet = false;
    for (const vf_windows *w = mosaic->windows; w < mosaic->windows + 3; w++)
        meet |= w->count > 1 && w->count * w->extent > w->size;
    return meet;
}

static vf_status compute_block(const struct mosaic *mosaic, const vf_region *region, vf_view target,
                               vf_error **err)
{
    const vf_inference *inference = mosaic->inference;
    const vf_windows *windows = mosaic->windows;
    const int64_t *size = region->size;
    size_t values = windows_meet(mosaic) ? size[0] * size[1] * size[2] * inference->channels : 0;
    g_autofree float *sums = g_try_new0(float, values);
    g_autofree float *weights =
        g_try_new(float, windows[0].extent + windows[1].extent + windows[2].extent);
    if (!weights || (values && !sums))
        return vf_fail(err, VF_ENOMEM, "cannot get %s to blend the windows",
                       vf_bytes_text((double)values * sizeof *sums).text);
    struct block block = { mosaic, *region, target, sums, .weights = { weights } };
    vf_region box;
    for (int axis = 0; axis < 3; axis++) {
        vf_windows_over(&windows[axis], region->start[axis], size[axis], &box.start[axis],
                        &box.size[axis]);
        if (axis > 0)
            block.weights[axis] = block.weights[axis - 1] + windows[axis - 1].extent;
    }
    VF_TRY(vf_run_windows(inference, mosaic->images, &box, add_window, &block, err));
    return sums ? vf_for_each_row(size, (size_t)(size[0] * inference->channels), finish_row, &block,
                                  err)
                : VF_OK;
}

/* Halves the region until it fits, across the axis where the fewest windows then run twice. */
static vf_status compute_region(const struct mosaic *mosaic, vf_region region, vf_view target,
                                vf_error **err)
{
    const vf_inference *inference = mosaic->inference;
    const vf_shape *input = vf_image_shape(mosaic->images[0]);
    double bytes = (double)(vf_type_size(input->type) * input->components * inference->input_count +
                            (windows_meet(mosaic) ? sizeof(float) * inference->channels : 0));
    double most_windows = 2;
    int across = -1;
    for (int axis = 0; axis < 3; axis++) {
        bytes *= (double)region.size[axis];
        double windows = (double)region.size[axis] / (double)mosaic->windows[axis].extent;
        if (windows >= most_windows) {
            most_windows = windows;
            across = axis;
        }
    }
    bool may_be_large = !mosaic->is_lazy && most_windows < FEW_WINDOWS;
    if (bytes <= (may_be_large ? LARGE_BLOCK_BYTES : BLOCK_BYTES) || across < 0)
        return compute_block(mosaic, &region, target, err);
    int64_t middle = region.start[across] + region.size[across] / 2;
    vf_region first = region;
    first.size[across] = middle - middle % mosaic->windows[across].stride - region.start[across];
    region.start[across] += first.size[across];
    region.size[across] -= first.size[across];
    VF_TRY(compute_region(mosaic, first, target, err));
    return compute_region(mosaic, region, vf_view_moved(target, across, first.size[across]), err);
}

static vf_status load_region(void *user, const vf_region *region, void *voxels, vf_error **err)
{
    const struct mosaic *mosaic = user;
    return compute_region(mosaic, *region, vf_view_of_voxels(voxels, region->size, &mosaic->shape),
                          err);
}

static void free_mosaic(struct mosaic *mosaic)
{
    for (int input = 0; input < VF_MAX_INPUTS; input++)
        vf_image_unref(mosaic->images[input]);
    vf_inference_unref(mosaic->inference);
    g_free(mosaic);
}

/* Takes over the mosaic. */
static vf_status give_lazily(vf_job *job, struct mosaic *mosaic)
{
    vf_lazy_voxels lazy = { sizeof lazy, load_region, (vf_release_fn *)free_mosaic, mosaic };
    for (int axis = 0; axis < 3; axis++) {
        const vf_windows *w = &mosaic->windows[axis];
        lazy.chunk[axis] = MIN(vf_divide_up(w->extent, w->stride) * w->stride, w->size);
    }
    VF_AUTO(vf_image) image = NULL;
    VF_TRY(vf_image_new_lazy(&mosaic->shape, &lazy, &image, vf_job_error(job)));
    const char *key = NULL;
    for (size_t i = 0; (key = vf_image_meta_key(mosaic->images[0], i)); i++)
        vf_image_set_meta(image, key, vf_image_meta(mosaic->images[0], key));
    vf_job_set_output(job, 0, image);
    return VF_OK;
}

static vf_status give_image(vf_job *job, const vf_network_args *args G_GNUC_UNUSED)
{
    vf_inference *inference = vf_plan_state(vf_job_plan(job));
    struct mosaic *mosaic = g_new0(struct mosaic, 1);
    mosaic->inference = g_atomic_rc_box_acquire(inference);
    bool has_parts = false;
    for (int input = 0; input < inference->input_count; input++) {
        mosaic->images[input] = vf_image_ref(vf_job_input(job, input));
        mosaic->is_lazy |= vf_image_is_lazy(mosaic->images[input]);
    }
    mosaic->shape = result_shape(inference, &vf_image_shape(mosaic->images[0])->grid);
    for (int axis = 0; axis < 3; axis++) {
        vf_windows windows = inference->windows[axis];
        int64_t size = mosaic->shape.grid.size[axis];
        mosaic->windows[axis] = inference->args.grid == VF_GRID_OF_INPUT
                                    ? windows
                                    : vf_windows_make(size, size / windows.count, 0);
        has_parts |= windows.count > 1;
    }
    if (mosaic->is_lazy && has_parts)
        return give_lazily(job, mosaic);

    vf_region whole = vf_region_whole(&mosaic->shape);
    void *voxels = NULL;
    vf_status status = vf_image_write(vf_job_output(job, 0), &voxels, vf_job_error(job));
    if (status == VF_OK)
        status = load_region(mosaic, &whole, voxels, vf_job_error(job));
    free_mosaic(mosaic);
    return status;
}

VF_API const vf_network_work vf_onnx_infer = { plan_image, give_image, vf_inference_weight_paths };
