/* What the library knows of the format without loading its module. */
#include "io/common/format.h"
#include "io/files/paths.h"

static bool may_get_levels(const vf_write_request *request)
{
    (void)request;
    return true;
}

static bool claims(const char *path, bool writing)
{
    return vf_path_has_extension(path, ".zarr") || vf_path_has_extension(path, ".zarr/") ||
           (!writing && vf_is_zarr_folder(path));
}

const vf_format_entry vf_zarr_format = {
    .name = "OME-Zarr",
    .extensions = VF_WORDS(".zarr"),
    .encodings = 1 << VF_ENCODING_RAW | 1 << VF_ENCODING_GZIP,
    .holds_names = true,
    .holds_layers = true,
    .may_get_levels = may_get_levels,
    .claims = claims,
    .module = "zarr",
};

const vf_format_entry vf_zipped_zarr_format = {
    .name = "zipped Zarr",
    .extensions = VF_WORDS(".zip", ".ozx"),
    .why_only_read = "zipped Zarr is only read; write .zarr, and zip that folder",
    .module = "zarr",
};
