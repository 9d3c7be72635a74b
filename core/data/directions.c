#include "core/data/directions.h"

#include "core/base/affine.h"

#include <math.h>
#include <string.h>

enum { POLAR_STEPS = 30 };

static const char *const moving_keys[] = { VF_GRADIENT_KEY, VF_PHASE_DIRECTION_KEY,
                                           VF_PHASE_AXIS_KEY, VF_SLICE_PLANES_KEY };

bool vf_parse_number_list(const char *text, double *values, size_t count)
{
    for (size_t i = 0; text && i < count; i++) {
        char *end = NULL;
        values[i] = g_ascii_strtod(text, &end);
        if (end == text || !isfinite(values[i]) || *end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return text != NULL;
}

vf_weighting_state vf_image_weighting(const vf_image *image, vf_weighting *out)
{
    *out = (vf_weighting){ 0 };
    const char *gradient = vf_image_meta(image, VF_GRADIENT_KEY);
    if (!gradient)
        return VF_NO_WEIGHTING;
    const bool is_known =
        vf_parse_number_list(vf_image_meta(image, VF_B_VALUE_KEY), &out->b_value, 1) &&
        vf_parse_number_list(gradient, out->gradient, 3);
    return is_known ? VF_KNOWN_WEIGHTING : VF_LOST_WEIGHTING;
}

/* The nearest orthogonal matrix, by Newton's iteration for the polar decomposition. */
static vf_affine rotation_of(const vf_affine *affine)
{
    vf_affine rotation = *affine;
    for (int step = 0; step < POLAR_STEPS; step++) {
        const vf_affine inverse = vf_affine_invert(&rotation);
        for (int i = 0; i < 9; i++)
            rotation.m[i / 3][i % 3] = (rotation.m[i / 3][i % 3] + inverse.m[i % 3][i / 3]) / 2;
    }
    return rotation;
}

/* What a key's value becomes, or NULL if it has none any more. */
static char *moved_value(const char *key, const char *text, const vf_affine *new_to_old)
{
    const bool is_plane = g_str_equal(key, VF_SLICE_PLANES_KEY);
    const size_t count = is_plane ? 4 : 3;
    double old[4] = { 0 }, moved[4] = { 0 };
    const bool is_sound = vf_parse_number_list(text, old, count);
    if (is_sound && old[0] == 0 && old[1] == 0 && old[2] == 0)
        return g_strdup(text);
    if (!is_sound || !new_to_old || !vf_affine_has_inverse(new_to_old))
        return g_str_equal(key, VF_GRADIENT_KEY) ? g_strdup(VF_UNKNOWN_GRADIENT) : NULL;
    const vf_affine map = is_plane ? *new_to_old : rotation_of(new_to_old);
    moved[3] = old[3];
    for (size_t i = 0; i < count; i++)
        for (int row = 0; row < 3; row++)
            moved[i] += old[row] * map.m[row][i];
    return vf_number_list_text(moved, count);
}

void vf_image_follow_motion(vf_image *image, const vf_affine *new_to_old)
{
    for (size_t i = 0; i < G_N_ELEMENTS(moving_keys); i++) {
        const char *text = vf_image_meta(image, moving_keys[i]);
        g_autofree char *moved = text ? moved_value(moving_keys[i], text, new_to_old) : NULL;
        vf_image_set_meta(image, moving_keys[i], moved);
    }
}

void vf_metadata_follow_motion(json_t *metadata, const vf_affine *new_to_old)
{
    for (size_t i = 0; i < G_N_ELEMENTS(moving_keys); i++) {
        const char *text = json_string_value(json_object_get(metadata, moving_keys[i]));
        g_autofree char *moved = text ? moved_value(moving_keys[i], text, new_to_old) : NULL;
        if (moved)
            json_object_set_new(metadata, moving_keys[i], json_string(moved));
        else
            json_object_del(metadata, moving_keys[i]);
    }
}

vf_affine vf_motion_between(const vf_grid *old_grid, const vf_grid *new_grid)
{
    const vf_affine to_index = vf_grid_world_to_index(new_grid),
                    to_world = vf_grid_index_to_world(old_grid);
    return vf_affine_then(&to_index, &to_world);
}

void vf_image_lose_gradient(vf_image *image)
{
    if (!vf_image_meta(image, VF_GRADIENT_KEY))
        return;
    vf_image_set_meta(image, VF_GRADIENT_KEY, VF_UNKNOWN_GRADIENT);
    vf_image_set_meta(image, VF_B_VALUE_KEY, NULL);
}
