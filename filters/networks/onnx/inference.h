/* All that is settled before a model sees an image: tensors, windows and what becomes of scores. */
#ifndef VF_ONNX_INFERENCE_H
#define VF_ONNX_INFERENCE_H

#include "filters/networks/onnx/rows.h"
#include "filters/networks/onnx/session.h"
#include "filters/networks/onnx/windows.h"

/* Counted, since a lazy result outlives its job. */
typedef struct vf_inference {
    vf_network_args args;            /* without its texts */
    vf_session *declaring, *running; /* they differ if the declared sizes are set aside */

    int input_count;
    vf_tensor inputs[VF_MAX_INPUTS]; /* as fed, with a full batch */
    vf_layout layout;
    int64_t batch;
    bool batch_is_fixed;

    vf_windows windows[3];
    int64_t content[3]; /* a window's size in the tensor, which may pad or cut it */
    int64_t fed[3];     /* the tensor's size */

    vf_tensor output; /* VF_FREE where only a run will tell */
    vf_layout output_layout;
    int channels;
} vf_inference;

/* output.c */

/* The last step of vf_inference_plan. `declared` is the model's own word on its first input. */
vf_status vf_inference_plan_output(vf_inference *inference, const vf_network_args *args,
                                   const vf_tensor *declared, vf_error **err);

/* Fails unless `result` is what was planned for a batch of that many. */
vf_status vf_inference_check_result(const vf_inference *inference, const vf_tensor *result,
                                    int64_t batch, vf_error **err);

/* Finds a tensor by its name, or by its number from 0. */
vf_status vf_find_tensor(const GArray *tensors, const char *what, const char *name, vf_tensor *out,
                         vf_error **err);

/* batches.c */

/* Takes the scores of the window with these indices. `size` is theirs along x, y and z. */
typedef vf_status vf_scores_fn(void *user, const int64_t index[3], vf_view scores,
                               const int64_t size[3], vf_error **err);

/* Runs a box of windows, given by their indices, with x running fastest. */
vf_status vf_run_windows(const vf_inference *inference, vf_image *const *images,
                         const vf_region *box, vf_scores_fn *take, void *user, vf_error **err);

/* scores.c */

int vf_kept_channels(const vf_inference *inference);

/* Drops the ignored channels of a row, then takes the softmax or sigmoid. `room` holds a channel.
 */
void vf_finish_scores(const vf_inference *inference, float *row, int64_t length, float *room);

/* The first channel with the highest value. That value is left in the row's first channel. */
void vf_best_channels(float *row, int channels, int64_t length, float *best);

#endif
