/* A scene that shows a picture. */
#include "core/base/axial.h"
#include "viewer/model/scene.h"

/* Where readers put what has no position, such as a radiograph or an ultrasound picture. */
static bool lies_nowhere(const vf_grid *grid)
{
    return grid->origin[2] == 0 && vf_grid_axis(grid, 0).x == 1 && vf_grid_axis(grid, 1).y == 1;
}

bool vf_scene_is_picture(const vf_scene *scene)
{
    const vf_grid *grid = vf_scene_grid(scene);
    /* A picture that was flipped or turned has gained no place. */
    return vf_scene_is_flat(scene) &&
           (grid->dims == 2 ? grid->origin[2] == 0 && vf_is_axial(grid) : lies_nowhere(grid));
}
