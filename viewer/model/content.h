/* One output of a pipeline, made ready to draw. It never changes, so threads can hand it on. */
#ifndef VF_VIEWER_CONTENT_H
#define VF_VIEWER_CONTENT_H

#include "viewer/model/summary.h"

#include <voxflow/labels.h>
#include <voxflow/value.h>

/* Other kinds show only in the panel. */
#define VF_DRAWN_KINDS (VF_IMAGE | VF_MESH)

typedef struct vf_content {
    char *name;
    vf_value value;
    vf_box bounds;
    unsigned serial; /* no other content has it */

    /* An image. */
    vf_voxels full;        /* without voxels, if it is reduced and not in memory */
    vf_voxels drawn;       /* suits a texture */
    bool is_reduced;       /* `drawn` has fewer voxels than `full` */
    int64_t most_computed; /* if it has this limit of the display, `drawn` is only its middle */
    vf_summary summary;

    /* A mesh. */
    const float *vertices;
    const uint32_t *triangles;
    float *normals;
} vf_content;

/* Counted. It takes a reference to the value. */
vf_status vf_content_new(const char *name, vf_value value, const vf_display *display,
                         vf_content **out, vf_error **err);

/* A sharper part of a reduced image. It has only `drawn`. */
vf_status vf_content_new_detail(const vf_content *whole, const vf_excerpt *excerpt,
                                vf_content **out, vf_error **err);

vf_content *vf_content_ref(vf_content *content);
void vf_content_unref(vf_content *content); /* accepts NULL */
VF_DEFINE_AUTO(vf_content, vf_content_unref)

/* NULL unless it is an image. */
const vf_shape *vf_content_shape(const vf_content *content);

/* NULL unless it is an image that has one. */
const vf_label_set *vf_content_label_set(const vf_content *content);

/*
 * The voxel at a point, and the components that vf_load_drawn gives. Returns how many, or 0 outside
 * the image. For an image that is not in memory they are those that are drawn, which are not exact
 * if they stand for several voxels. `detail` may be NULL.
 */
int vf_content_probe(const vf_content *content, const vf_content *detail, vec3 point,
                     int64_t index[3], double values[4], bool *is_exact);

#endif
