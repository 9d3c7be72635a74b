#include "viewer/model/cine.h"

#include <glib.h>

static const char *meta_of(const vf_value *lowest, const char *key, const char *otherwise)
{
    const char *text = lowest->kind == VF_IMAGE ? vf_image_meta(lowest->image, key) : NULL;
    return text ? text : otherwise;
}

bool vf_grid_lies_nowhere(const vf_grid *grid)
{
    return grid->origin[2] == 0 && vf_grid_axis(grid, 0).x == 1 && vf_grid_axis(grid, 1).y == 1;
}

bool vf_is_cine(const vf_value *lowest, const vf_grid *grid)
{
    return grid->size[2] > 1 && grid->spacing[2] == 1 && vf_grid_lies_nowhere(grid) &&
           (meta_of(lowest, "frame_time", NULL) ||
            g_strv_contains(VF_WORDS("US", "XA", "RF"), meta_of(lowest, "modality", "")));
}

double vf_cine_seconds(const vf_value *lowest)
{
    return g_ascii_strtod(meta_of(lowest, "frame_time", "0"), NULL) / 1000;
}
