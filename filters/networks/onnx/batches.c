/* Cuts windows out of images and takes them through the model, a batch at a time. */
#include "core/base/text.h"
#include "filters/networks/onnx/inference.h"

/* One input of the model, and the part of its image that the windows lie in. */
struct feed {
    const vf_inference *inference;
    vf_image *part;
    vf_view voxels; /* begins at `corner` of the image */
    int64_t corner[3];
    vf_sampler window;
    vf_view slot; /* that window's place in the tensor */
    int *has_gap; /* set by any thread that meets NaN or an infinity */
};

typedef struct feeds {
    struct feed feeds[VF_MAX_INPUTS];
    vf_tensor tensors[VF_MAX_INPUTS];
} feeds;

static void clear_feeds(feeds *all)
{
    for (int i = 0; i < VF_MAX_INPUTS; i++) {
        vf_image_unref(all->feeds[i].part);
        g_free(all->tensors[i].data);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(feeds, clear_feeds)

static vf_status open_feed(struct feed *feed, vf_image *image, const vf_region *box, vf_error **err)
{
    const vf_inference *inference = feed->inference;
    vf_region region;
    for (int axis = 0; axis < 3; axis++) {
        const vf_windows *windows = &inference->windows[axis];
        int64_t length = vf_window_length(windows);
        region.start[axis] = vf_window_start(windows, box->start[axis]);
        region.size[axis] = vf_window_start(windows, box->start[axis] + box->size[axis] - 1) +
                            length - region.start[axis];
        double step = (double)windows->extent / (double)inference->content[axis];
        feed->window.axes[axis] = (vf_resizing){ step, length - 1, llround((double)length / step) };
    }
    if (vf_image_is_lazy(image)) {
        VF_TRY(vf_image_region(image, &region, &feed->part, err));
        memcpy(feed->corner, region.start, sizeof feed->corner);
        image = feed->part;
    }
    const vf_shape *shape = vf_image_shape(image);
    const void *voxels = NULL;
    VF_TRY(vf_image_read(image, &voxels, err));
    feed->voxels = vf_view_of_voxels(voxels, shape->grid.size, shape);
    feed->window.nearest = shape->labels;
    feed->window.outside = (float)inference->args.outside;
    return VF_OK;
}

static float value_for(const vf_numbers *numbers, int channel)
{
    return (float)numbers->value[numbers->count > 1 ? channel : 0];
}

static void fill_row(const void *user, int64_t y, int64_t z, float *row)
{
    const struct feed *feed = user;
    int64_t length = feed->inference->fed[0];
    vf_sample_row(&feed->window, (int64_t[]){ 0, y, z }, length, row + length * feed->slot.channels,
                  row);
    int has_gap = false;
    for (int64_t x = 0; x < length * feed->slot.channels; x++)
        has_gap |= !(fabsf(row[x]) < INFINITY);
    if (has_gap)
        g_atomic_int_set(feed->has_gap, true);
    for (int channel = 0; channel < feed->slot.channels; channel++) {
        float scale = value_for(&feed->inference->args.scale, channel),
              offset = value_for(&feed->inference->args.offset, channel);
        for (int64_t x = channel * length; x < (channel + 1) * length; x++)
            row[x] = row[x] * scale + offset;
    }
    vf_store_row(vf_view_at(feed->slot, 0, y, z), length, row);
}

static vf_status fill_slot(struct feed *feed, const int64_t index[3], const vf_tensor *tensor,
                           int64_t slot, vf_error **err)
{
    const vf_inference *inference = feed->inference;
    feed->window.source = feed->voxels;
    for (int axis = 0; axis < 3; axis++) {
        int64_t start = vf_window_start(&inference->windows[axis], index[axis]);
        feed->window.source = vf_view_moved(feed->window.source, axis, start - feed->corner[axis]);
    }
    feed->slot = vf_view_moved(vf_view_of_tensor(tensor, &inference->layout), VF_BATCH, slot);
    size_t floats = (size_t)(inference->fed[0] * feed->slot.channels);
    VF_TRY(vf_for_each_row(inference->fed, floats + vf_sampler_scratch(&feed->window), fill_row,
                           feed, err));
    /* One normalising layer makes every score NaN, and the best class of those is the first. */
    if (g_atomic_int_get(feed->has_gap))
        return vf_fail(
            err, VF_EDATA,
            "the image holds NaN or an infinity, which a model can spread over its whole "
            "result; replace them first, as with `math expr=\"where(abs(a)<inf,a,0)\"`");
    return VF_OK;
}

static void find_window(const vf_region *box, int64_t number, int64_t index[3])
{
    for (int axis = 0; axis < 3; number /= box->size[axis++])
        index[axis] = box->start[axis] + number % box->size[axis];
}

vf_status vf_run_windows(const vf_inference *inference, vf_image *const *images,
                         const vf_region *box, vf_scores_fn *take, void *user, vf_error **err)
{
    int has_gap = false;
    g_auto(feeds) all = { 0 };
    for (int i = 0; i < inference->input_count; i++) {
        all.feeds[i].inference = inference;
        all.feeds[i].has_gap = &has_gap;
        VF_TRY(open_feed(&all.feeds[i], images[i], box, err));
        all.tensors[i] = inference->inputs[i];
        size_t bytes = vf_tensor_bytes(&all.tensors[i]);
        if (!(all.tensors[i].data = g_try_malloc0(bytes)))
            return vf_fail(err, VF_ENOMEM, "cannot get %s for the model's input",
                           vf_bytes_text((double)bytes).text);
    }

    int64_t total = box->size[0] * box->size[1] * box->size[2], index[3], size[3];
    for (int64_t done = 0; done < total; done += inference->batch) {
        int64_t count = MIN(inference->batch, total - done);
        int64_t batch = inference->batch_is_fixed ? inference->batch : count;
        for (int i = 0; i < inference->input_count; i++) {
            if (!inference->batch_is_fixed)
                all.tensors[i].size[vf_layout_axis(&inference->layout, VF_BATCH)] = batch;
            for (int64_t slot = 0; slot < count; slot++) {
                find_window(box, done + slot, index);
                VF_TRY(fill_slot(&all.feeds[i], index, &all.tensors[i], slot, err));
            }
        }
        g_auto(vf_tensor) result = { inference->output.name };
        VF_TRY(
            vf_session_run(inference->running, all.tensors, inference->input_count, &result, err));
        VF_TRY(vf_inference_check_result(inference, &result, batch, err));
        vf_view scores = vf_view_of_tensor(&result, &inference->output_layout);
        for (int axis = 0; axis < 3; axis++)
            size[axis] = vf_layout_size(&inference->output_layout, &result, axis);
        for (int64_t slot = 0; slot < count; slot++) {
            find_window(box, done + slot, index);
            VF_TRY(take(user, index, vf_view_moved(scores, VF_BATCH, slot), size, err));
        }
    }
    return VF_OK;
}
