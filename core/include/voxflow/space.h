/**
 * The name of the coordinate system that a grid's positions refer to. It goes wherever the grid
 * does: an output that takes its grid from an input, or from a transform, takes the space too.
 */
#ifndef VF_SPACE_H
#define VF_SPACE_H

#include <voxflow/image.h>

VF_BEGIN_DECLS

/** Text that is unknown is empty, so a zeroed one is some scanner's space. Copy it freely. */
typedef struct vf_space {
    char name[32]; /**< the metadata `nifti_space`, such as "mni" */
    /** DICOM's Frame of Reference UID. It may identify the patient: write it only into DICOM. */
    char frame_of_reference[72];
    char position_reference[264]; /**< DICOM's Position Reference Indicator */
    uint64_t reserved_[4];
} vf_space;

VF_API vf_space vf_image_space(const vf_image *image);

/** This counts as writing to the image. */
VF_API void vf_image_set_space(vf_image *image, const vf_space *space);

VF_END_DECLS
#endif
