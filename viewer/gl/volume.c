/* The 3D view. Meshes and labels are drawn first, and the rays through the image end on them. */
#include "mesh.glsl.h"
#include "rays.glsl.h"
#include "viewer/gl/canvas.h"
#include "viewer/model/colours.h"

enum { RAYS_AT_LABELS, RAYS_TRANSFER, RAYS_GLASS, RAYS_MAXIMUM, RAYS_NOTHING };
enum { GROUP_SIDE = 8, COARSEST = 8, MOST_STRIDES = 2000 };

/* What is assumed until a driver has been timed, and little enough for a strip of any. */
static const double first_seconds_per_ray = 2e-6;

struct pass {
    vf_painter *painter;
    const vf_scene *scene;
    const vf_pane *pane;
    vf_rendering *rendering;
    vf_error **err;
};

static vf_status draw_meshes(const struct pass *pass)
{
    const vf_pane *pane = pass->pane;
    for (int i = 0; i < pass->scene->count; i++) {
        const vf_layer *layer = &pass->scene->layers[i];
        if (layer->style != VF_STYLE_MESH || layer->hidden)
            continue;
        VF_TRY(vf_program_use(&pass->painter->mesh_program, mesh_glsl, false, 0, pass->err));
        vf_set_vector("centre", pane->centre);
        vf_set_vector("right", pane->right);
        vf_set_vector("down", pane->down);
        vf_set_vector("away", pane->away);
        vf_set_vector("half_extent",
                      VEC3(pane->rect.width * pane->mm_per_point / 2,
                           pane->rect.height * pane->mm_per_point / 2, 1.01 * pane->radius));
        vf_set_palette(layer);
        glBindVertexArray(pass->painter->uploads[i].vertex_array);
        glDisable(GL_BLEND);
        glEnable(GL_DEPTH_TEST);
        glDrawElements(GL_TRIANGLES,
                       (int)MIN(3 * vf_mesh_triangle_count(layer->content->value.mesh), G_MAXINT),
                       GL_UNSIGNED_INT, NULL);
        glDisable(GL_DEPTH_TEST);
    }
    return VF_OK;
}

static vf_status begin(const struct pass *pass)
{
    vf_rendering *rendering = pass->rendering;
    vf_target_bind(&rendering->solids, rendering->picture.width, rendering->picture.height,
                   GL_RGBA32F, true);
    glClearBufferfv(GL_COLOR, 0, (float[]){ 0, 0, 0, 2e30F });
    glClear(GL_DEPTH_BUFFER_BIT);
    return draw_meshes(pass);
}

static void aim_at(const struct pass *pass, const vf_layer *layer)
{
    const vf_upload *upload = &pass->painter->uploads[layer - pass->scene->layers];
    const vf_target *target = &pass->rendering->picture;
    const double *spacing = upload->shape.grid.spacing;
    double diagonal =
        vec3_length(vec3_minus(layer->content->bounds.high, layer->content->bounds.low));
    double voxel = cbrt(spacing[0] * spacing[1] * spacing[2]),
           finest = fmin(spacing[0], fmin(spacing[1], spacing[2]));
    double pixels = voxel * target->width / (pass->pane->mm_per_point * pass->pane->rect.width);
    vf_set_texture(upload, pass->pane, target);
    vf_set_float("stride", fmax(finest, diagonal / MOST_STRIDES));
    vf_set_float("unit_depth", voxel);
    vf_set_vector("reach", VEC3(pixels, pixels, voxel));
}

static vf_status use_rays(const struct pass *pass, int variant)
{
    return vf_program_use(&pass->painter->ray_programs[variant], rays_glsl, true, variant,
                          pass->err);
}

static void launch(const vf_rendering *rendering, int rows)
{
    glUniform1i(vf_uniform("first_row"), rendering->rows_done);
    glDispatchCompute((rendering->picture.width - 1) / GROUP_SIDE + 1, (rows - 1) / GROUP_SIDE + 1,
                      1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

static vf_status cast_rays(const struct pass *pass, int rows)
{
    const vf_scene *scene = pass->scene;
    const vf_rendering *rendering = pass->rendering;
    glBindImageTexture(0, rendering->solids.texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_RGBA32F);
    glBindImageTexture(1, rendering->picture.texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    for (const vf_layer *layer = scene->layers; layer < scene->layers + scene->count; layer++) {
        if (layer->style != VF_STYLE_LABELS || layer->hidden)
            continue;
        VF_TRY(use_rays(pass, RAYS_AT_LABELS));
        aim_at(pass, layer);
        vf_set_palette(layer);
        vf_set_label_colours(&pass->painter->uploads[layer - scene->layers]);
        launch(rendering, rows);
    }

    int preset = vf_scene_volume_preset(scene);
    VF_TRY(use_rays(pass, preset == VF_VOLUME_NONE    ? RAYS_NOTHING
                          : preset == VF_VOLUME_MIP   ? RAYS_MAXIMUM
                          : preset == VF_VOLUME_GLASS ? RAYS_GLASS
                                                      : RAYS_TRANSFER));
    if (preset != VF_VOLUME_NONE) {
        const vf_layer *layer = vf_scene_volume_layer(scene);
        double range[2];
        vf_transfer_range(preset, layer, range);
        aim_at(pass, layer);
        vf_set_float("low", range[0]);
        vf_set_float("span", range[1] - range[0]);
        vf_set_float("colour_row",
                     preset == VF_VOLUME_MIP ? layer->colormap : VF_COLORMAPS + preset);
    }
    launch(rendering, rows);
    return VF_OK;
}

/* Draws the next rows, and learns how fast the driver is. */
static vf_status advance(const struct pass *pass, double most_rows)
{
    vf_rendering *rendering = pass->rendering;
    int rows = (int)fmin(GROUP_SIDE * ceil(most_rows / GROUP_SIDE),
                         rendering->picture.height - rendering->rows_done);
    if (rendering->rows_done == 0)
        VF_TRY(begin(pass));
    glFinish();
    gint64 start = g_get_monotonic_time();
    VF_TRY(cast_rays(pass, rows));
    glFinish();
    double measured =
        (double)(g_get_monotonic_time() - start + 1) / 1e6 / rows / rendering->picture.width;
    /* Rows of background say little about those to come. */
    double *estimate = &pass->painter->seconds_per_ray;
    *estimate = rows == rendering->picture.height ? measured : fmax(measured, *estimate / 2);
    rendering->rows_done += rows;
    return VF_OK;
}

static void restart(vf_rendering *rendering, int width, int height)
{
    vf_target_bind(&rendering->picture, width, height, GL_RGBA8, false);
    rendering->rows_done = 0;
}

vf_status vf_paint_volume(vf_painter *painter, const vf_scene *scene, const vf_pane *pane,
                          int width, int height, bool has_changed, double seconds, vf_error **err)
{
    if (painter->seconds_per_ray == 0)
        painter->seconds_per_ray = first_seconds_per_ray;
    double rays = seconds / painter->seconds_per_ray;
    struct pass pass = { painter, scene, pane, &painter->fine, err };
    if (has_changed) {
        restart(&painter->fine, width, height);
        int shrink = (int)fmin(ceil(sqrt((double)width * height / rays)), COARSEST);
        if (shrink > 1) {
            pass.rendering = &painter->coarse;
            restart(pass.rendering, (width - 1) / shrink + 1, (height - 1) / shrink + 1);
            return advance(&pass, height);
        }
    }
    return painter->fine.rows_done < height ? advance(&pass, has_changed ? height : rays / width)
                                            : VF_OK;
}
