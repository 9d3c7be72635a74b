/* What the library knows of the format without loading its module. */
#include "io/common/format.h"

static bool may_get_levels(const vf_write_request *request)
{
    const int64_t *size = request->shape.grid.size;
    return request->pyramid == VF_PYRAMID_ALWAYS ||
           (request->pyramid == VF_PYRAMID_AUTO && MAX(size[0], size[1]) >= VF_LEAST_PYRAMID_SIZE);
}

const vf_format_entry vf_tiff_format = {
    .name = "TIFF",
    .extensions = VF_WORDS(".tif", ".tiff", ".btf", ".tf2", ".tf8"),
    .encodings = 1 << VF_ENCODING_RAW | 1 << VF_ENCODING_GZIP | 1 << VF_ENCODING_JPEG,
    .write_keys = VF_WORDS("pyramid", "quality"),
    .holds_names = true,
    .may_get_levels = may_get_levels,
    .module = "tiff",
};
