/* What the vectors of a field mean, by the convention of the program that made it. */
#ifndef VF_IO_TRANSFORM_FIELDS_H
#define VF_IO_TRANSFORM_FIELDS_H

#include "core/private/transform_file.h"

/*
 * A new float32 image without metadata but for the space, from the components of one image or from
 * one image for each component.
 */
vf_status vf_gather_vectors(vf_image *const *images, int count, vf_image **out, vf_error **err);

/*
 * These take the result of vf_gather_vectors, change it, and give a transform whose fixed grid is
 * the field's.
 */

/* `signs` turn the displacements into LPS. */
vf_status vf_displacement_transform(vf_image *vectors, const double signs[3], vf_transform **out,
                                    vf_error **err);

/* The vectors are points in RAS, as in SPM and NiftyReg. */
vf_status vf_ras_position_transform(vf_image *vectors, vf_transform **out, vf_error **err);

/* The transform ends in FSL's coordinates of the moving image. */
vf_status vf_fsl_field_transform(vf_image *vectors, vf_convention convention, vf_transform **out,
                                 vf_error **err);

/* Whether they make sense as points, which displacements do not. */
vf_status vf_look_like_positions(vf_image *vectors, bool *are_positions, vf_error **err);

#endif
