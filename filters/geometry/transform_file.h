/* ITK's transform files, as text (.tfm, .txt) and as MATLAB 4 (.mat). */
#ifndef VF_FILTERS_TRANSFORM_FILE_H
#define VF_FILTERS_TRANSFORM_FILE_H

#include <voxflow/image.h>

/* Reads one linear transform or a composite of them. One with 2 `dims` leaves S as it is. */
vf_status vf_read_transform(const char *path, vf_affine *affine, int *dims, vf_error **err);

#endif
