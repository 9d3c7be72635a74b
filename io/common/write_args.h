/* The keys of `write`. */
#ifndef VF_IO_WRITE_ARGS_H
#define VF_IO_WRITE_ARGS_H

#include "core/private/transform_file.h"
#include "io/common/format.h"

#define VF_ENCODING_NAMES VF_WORDS("auto", "raw", "gzip", "text", "jpeg")

typedef struct vf_write_args {
    const char *path, *units;
    vf_encoding encoding;
    vf_keep keep;
    double reconnect;
    vf_pyramid pyramid;
    int64_t quality;
    bool force, rescale, gradients, sidecar;
    vf_convention convention;
} vf_write_args;

#endif
