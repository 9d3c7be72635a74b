/* Tensors, and which of their axes is which. */
#ifndef VF_ONNX_LAYOUT_H
#define VF_ONNX_LAYOUT_H

#include "filters/networks/network.h"

enum { VF_MAX_RANK = 8, VF_FREE = -1 };

/* Elements are of a vf_type, or of one of these. */
enum { VF_F16 = VF_F64 + 1, VF_OTHER_ELEMENT };

typedef struct vf_tensor {
    const char *name;
    int element;
    int rank;                  /* 0 also if the model does not say */
    int64_t size[VF_MAX_RANK]; /* VF_FREE where the model leaves it open */
    void *data;
    struct OrtValue *value; /* owns the data of a result */
} vf_tensor;

size_t vf_element_size(int element);
size_t vf_tensor_bytes(const vf_tensor *tensor);

/* Such as "(?, 1, 256, 256)". */
typedef struct vf_tensor_text {
    char text[24 * VF_MAX_RANK];
} vf_tensor_text;
vf_tensor_text vf_describe_tensor(const vf_tensor *tensor);

/* After x, y and z. */
enum { VF_CHANNEL = 3, VF_BATCH, VF_ROLES };

typedef struct vf_layout {
    char letters[VF_ROLES + 1]; /* of "xyzcn", the slowest axis first */
} vf_layout;

/* Also takes w, h and d for x, y and z, and capitals. */
vf_status vf_layout_parse(const char *key, const char *text, vf_layout *out, vf_error **err);

/* The usual layout for such an input. False if there is none. */
bool vf_layout_guess(const vf_tensor *input, int components, vf_layout *out);

/* The tensor's axis in that role, or -1. */
int vf_layout_axis(const vf_layout *layout, int role);

/* The tensor's size in that role; 1 if it has no such axis. */
int64_t vf_layout_size(const vf_layout *layout, const vf_tensor *tensor, int role);

/* A copy without the axes that `letters` names. */
vf_layout vf_layout_without(const vf_layout *layout, const char *letters);

/* A copy whose channels come last if they did not, and else right after the batch. */
vf_layout vf_layout_with_channels_moved(const vf_layout *layout);

#endif
