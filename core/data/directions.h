/*
 * Metadata that hold a direction in the patient, as numbers with commas between them. They are in
 * LPS, so they stay true however the voxels are stored, and change only when the anatomy moves.
 */
#ifndef VF_CORE_DIRECTIONS_H
#define VF_CORE_DIRECTIONS_H

#include "core/base/text.h"

#include <voxflow/image.h>

/* Each frame of a diffusion scan has both. The gradient is a unit vector, zero, or the word. */
#define VF_B_VALUE_KEY "b_value"
#define VF_GRADIENT_KEY "gradient"
#define VF_UNKNOWN_GRADIENT "unknown"

/* The direction of phase encoding; or its axis, if the sign is not known. */
#define VF_PHASE_DIRECTION_KEY "phase_encoding_direction"
#define VF_PHASE_AXIS_KEY "phase_encoding_axis"

/* a,b,c,d: the point x,y,z lies in the slice of number ax + by + cz + d, as they were scanned. */
#define VF_SLICE_PLANES_KEY "slice_planes"

/* Up to this b-value, in s/mm2, a frame needs no gradient. */
enum { VF_MOST_UNWEIGHTED_B = 50 };

typedef struct vf_weighting {
    double b_value;
    double gradient[3];
} vf_weighting;

typedef enum vf_weighting_state {
    VF_NO_WEIGHTING,
    VF_KNOWN_WEIGHTING,
    VF_LOST_WEIGHTING, /* no one gradient holds for the frame any more */
} vf_weighting_state;

vf_weighting_state vf_image_weighting(const vf_image *image, vf_weighting *out);

/* True if the text, which may be NULL, is exactly `count` finite numbers. */
bool vf_parse_number_list(const char *text, double *values, size_t count);

/* Both follow a motion that takes new points to old ones. NULL is a motion that is not affine. */
void vf_image_follow_motion(vf_image *image, const vf_affine *new_to_old);
void vf_metadata_follow_motion(json_t *metadata, const vf_affine *new_to_old);

/* The motion of voxels that stay as they are stored, and get another grid. */
vf_affine vf_motion_between(const vf_grid *old_grid, const vf_grid *new_grid);

/* For an image that is made of several frames. */
void vf_image_lose_gradient(vf_image *image);

/* Free it with g_free. */
static inline char *vf_number_list_text(const double *values, size_t count)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *number = vf_format("%s%.9g", i ? "," : "", values[i] + 0.0);
        g_string_append(text, number);
    }
    return g_string_free(text, FALSE);
}

static inline void vf_metadata_set_numbers(json_t *metadata, const char *key, const double *values,
                                           size_t count)
{
    g_autofree char *text = vf_number_list_text(values, count);
    json_object_set_new(metadata, key, json_string(text));
}

#endif
