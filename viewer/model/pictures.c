/* A scene that shows a picture or a cine. */
#include "core/base/axial.h"
#include "viewer/model/cine.h"
#include "viewer/model/scene.h"

bool vf_scene_is_picture(const vf_scene *scene)
{
    const vf_grid *grid = vf_scene_grid(scene);
    /* A picture that was flipped or turned has gained no place. */
    return vf_scene_is_flat(scene) && (grid->dims == 2 ? grid->origin[2] == 0 && vf_is_axial(grid)
                                                       : vf_grid_lies_nowhere(grid));
}

vf_frames vf_scene_cine_frames(const vf_scene *scene)
{
    return (vf_frames){ .count = vf_scene_grid(scene)->size[2],
                        .seconds = vf_cine_seconds(&scene->layers[0].content->value) };
}

int64_t vf_scene_cine_frame(const vf_scene *scene)
{
    return llround(vf_world_to_index(vf_scene_grid(scene), scene->cursor).z);
}

void vf_scene_go_to_cine_frame(vf_scene *scene, int64_t frame)
{
    vec3 index = vf_world_to_index(vf_scene_grid(scene), scene->cursor);
    index.z = (double)frame;
    scene->cursor = vf_index_to_world(vf_scene_grid(scene), index);
}
