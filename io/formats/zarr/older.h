/* What would be lost if a new Zarr took the place of an older folder. */
#ifndef VF_IO_ZARR_OLDER_H
#define VF_IO_ZARR_OLDER_H

#include <voxflow/base.h>

/* Fails unless `path` is free, empty, or a Zarr: of just one image, or with `force` any. */
vf_status zarr_check_replaceable(const char *path, bool force, vf_error **err);

#endif
