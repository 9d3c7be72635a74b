/* What the readers of transform files fill in. */
#ifndef VF_IO_TRANSFORM_CONTENTS_H
#define VF_IO_TRANSFORM_CONTENTS_H

#include "core/private/transform_file.h"

struct vf_transform_file {
    char *path;
    const char *format;
    GPtrArray *transforms; /* one, or one for each frame */
    GPtrArray *parts;      /* as a vf_source's `files` */

    /* A bare matrix whose convention nobody has told us. It can be described, but not used. */
    bool lacks_convention;
    /* By vf_side: the transforms have FSL's coordinates there, until the image is known. */
    bool in_fsl_coordinates[2];
};

#endif
