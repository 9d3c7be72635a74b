/* Loaded models. The last few stay loaded, so that frames and later runs find them ready. */
#ifndef VF_ONNX_SESSION_H
#define VF_ONNX_SESSION_H

#include "filters/networks/onnx/layout.h"

/* Releases the data of a result. */
void vf_tensor_clear(vf_tensor *tensor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_tensor, vf_tensor_clear)

/* Counted, and safe to run from several threads. */
typedef struct vf_session {
    char *key;
    GPtrArray *weight_files; /* relative to the model's folder */
    char *weights_stamp;     /* of those, from before they were loaded */
    struct OrtSession *handle;
    GArray *inputs, *outputs; /* of vf_tensor, as the model declares them */
    GStringChunk *names;
    bool on_gpu;
    vf_error *gpu_failure; /* why a GPU provider that is there went unused */
    GHashTable *probed;    /* the shapes that vf_session_probe found */
} vf_session;

/* With `any_size`, the sizes that the file declares are not enforced. The caller owns *out. */
vf_status vf_session_open(const char *path, enum vf_provider provider, bool any_size,
                          vf_session **out, vf_error **err);
void vf_session_unref(vf_session *session);
VF_DEFINE_AUTO(vf_session, vf_session_unref)

/* The paths of the files that hold the weights of the model at `path`. The caller owns them. */
GPtrArray *vf_session_weight_paths(const vf_session *session, const char *path);

/* Computes the output that `result` names. */
vf_status vf_session_run(vf_session *session, const vf_tensor *inputs, int count, vf_tensor *result,
                         vf_error **err);

/* The same for inputs without data, to learn only the result's shape. */
vf_status vf_session_probe(vf_session *session, const vf_tensor *inputs, int count,
                           vf_tensor *result, vf_error **err);

#endif
