/* Transforms from other programs' files and fields. io/formats/transform/ defines all of this. */
#ifndef VF_CORE_PRIVATE_TRANSFORM_FILE_H
#define VF_CORE_PRIVATE_TRANSFORM_FILE_H

#include "core/base/error.h"

#include <glib.h>
#include <voxflow/transform.h>

/* What the numbers of a bare matrix or of a field mean. */
typedef enum vf_convention {
    VF_CONVENTION_AUTO, /* the file must say so itself */
    VF_CONVENTION_LPS,
    VF_CONVENTION_RAS,
    VF_CONVENTION_FSL,
    VF_CONVENTION_FSL_RELATIVE,
    VF_CONVENTION_FSL_ABSOLUTE,
    VF_CONVENTION_SPM,
} vf_convention;

#define VF_CONVENTION_NAMES                                                                        \
    VF_WORDS("auto", "lps", "ras", "fsl", "fsl-relative", "fsl-absolute", "spm")

/* What is known of an image that was registered. Either may be NULL. Pairs are indexed by vf_side.
 */
typedef struct vf_registered {
    const vf_grid *grid;
    const vf_space *space;
} vf_registered;

/* Of an image, which may be NULL. The result points into it and to *space. */
static inline vf_registered vf_registered_image(const vf_image *image, vf_space *space)
{
    if (!image)
        return (vf_registered){ 0 };
    *space = vf_image_space(image);
    return (vf_registered){ &vf_image_shape(image)->grid, space };
}

typedef struct vf_transform_file vf_transform_file;

/* Reads all of the file. `inverse` may name a field that undoes it, as ANTs' InverseWarp does. */
vf_status vf_transform_file_open(const char *path, vf_convention convention, const char *inverse,
                                 const vf_warnings *warnings, vf_transform_file **out,
                                 vf_error **err);

/* Accepts NULL. */
void vf_transform_file_free(vf_transform_file *file);
VF_DEFINE_AUTO(vf_transform_file, vf_transform_file_free)

/* The length of a list of transforms, which has one for each frame; 0 for a single transform. */
int64_t vf_transform_file_frames(const vf_transform_file *file);

/* For vf_plan_set_files; may be NULL. */
GPtrArray *vf_transform_file_parts(const vf_transform_file *file);

/*
 * The transform of a frame, which is cheap. FSL's files mean nothing without the two images, and
 * are refused if one is missing. The result has the grids that the file states, or else these.
 */
vf_status vf_transform_file_get(const vf_transform_file *file, int64_t frame,
                                const vf_registered images[2], vf_transform **out, vf_error **err);

/*
 * The transform of a field that is an image, by its VF_VECTORS_KEY. Displacements in LPS are
 * used as they are; others are converted on the host. Only FSL's need `moving`.
 */
vf_status vf_transform_of_field(vf_image *field, vf_registered moving, vf_transform **out,
                                vf_error **err);

#endif
