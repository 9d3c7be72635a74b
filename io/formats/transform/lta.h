/* FreeSurfer's .lta: a matrix from its source, the moving image, to its destination. */
#ifndef VF_IO_TRANSFORM_LTA_H
#define VF_IO_TRANSFORM_LTA_H

#include <glib.h>
#include <voxflow/transform.h>

/* Cuts the text into pieces. */
vf_status vf_lta_parse(char *text, GPtrArray *transforms, vf_error **err);

/* The transform must be affine. Grids that it lacks are marked as not valid. */
vf_status vf_lta_print(GString *text, const vf_transform *transform, vf_error **err);

#endif
