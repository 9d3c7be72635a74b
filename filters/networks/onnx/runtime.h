/* Finding and starting ONNX Runtime. */
#ifndef VF_ONNX_RUNTIME_H
#define VF_ONNX_RUNTIME_H

#include "filters/networks/network.h"

#include <onnxruntime_c_api.h>

/* These are set by the first vf_ort_start that succeeds, and then stay. */
extern const OrtApi *vf_ort;
extern OrtEnv *vf_ort_env;

/* Thread-safe. */
vf_status vf_ort_start(vf_error **err);

/* Releases `outcome`. If it is a failure, its message becomes an error of that status. */
vf_status vf_ort_check(OrtStatus *outcome, vf_status status, vf_error **err);

#define VF_ORT_TRY(status, call) VF_TRY(vf_ort_check(vf_ort->call, status, err))

/* Adds a GPU provider. VF_EENDED, without an error, if this build of the runtime has none. */
vf_status vf_ort_use_gpu(OrtSessionOptions *options, vf_error **err);

/* Gives the session as many threads as this process may keep busy. */
vf_status vf_ort_set_threads(OrtSessionOptions *options, vf_error **err);

#endif
