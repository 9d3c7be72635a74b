#include "viewer/model/content.h"

#include "core/base/text.h"

#include <voxflow/pipeline.h>

/* OpenGL promises textures of 2048 on a side. */
enum { PYRAMID_PICTURE_SIDE = 2000, PYRAMID_VOLUME_SIDE = 512 };

static vf_content *new_content(const char *name)
{
    static int serials;
    vf_content *content = g_atomic_rc_box_new0(vf_content);
    content->name = g_utf8_make_valid(name, -1);
    content->serial = (unsigned)g_atomic_int_add(&serials, 1) + 1;
    content->bounds = VF_EMPTY_BOX;
    return content;
}

static void clear_content(void *data)
{
    vf_content *content = data;
    vf_voxels_clear(&content->full);
    vf_voxels_clear(&content->drawn);
    vf_value_clear(&content->value);
    free(content->normals);
    g_free(content->name);
}

vf_content *vf_content_ref(vf_content *content)
{
    return g_atomic_rc_box_acquire(content);
}

void vf_content_unref(vf_content *content)
{
    if (content)
        g_atomic_rc_box_release_full(content, clear_content);
}

const vf_shape *vf_content_shape(const vf_content *content)
{
    return content->value.kind == VF_IMAGE ? vf_image_shape(content->value.image) : NULL;
}

const vf_label_set *vf_content_label_set(const vf_content *content)
{
    return content->value.kind == VF_IMAGE ? vf_image_label_set(content->value.image) : NULL;
}

/*
 * Wide types become float32 where they lie, so that they too stay off the host. It fails for labels
 * that float32 would round, which are then drawn from the host.
 */
static vf_status narrow_on_device(vf_content *content, vf_sharing *sharing, vf_error **err)
{
    g_autofree char *device = vf_format("%d", vf_device_info_of(vf_sharing_device(sharing))->index);
    VF_AUTO(vf_pipeline) pipeline = vf_pipeline_new();
    VF_AUTO(vf_image) narrow = NULL;
    VF_TRY(vf_pipeline_set_image(pipeline, "wide", content->value.image, err));
    VF_TRY(vf_pipeline_parse(pipeline, "narrow = cast wide type=float32", NULL, err));
    /* Profiling waits for the device. */
    VF_TRY(vf_pipeline_image(pipeline, "narrow", 0,
                             VF_RUN_OPTIONS(.device = device, .profile = true), &narrow, err));
    return vf_voxels_hold(&content->drawn, narrow, sharing, err);
}

/* The same part of another level. False if that level is coarser than the excerpt. */
static bool move_to_level(vf_excerpt *excerpt, const vf_grid *from, const vf_grid *to)
{
    vf_excerpt moved;
    for (int axis = 0; axis < 3; axis++) {
        double ratio = to->spacing[axis] / from->spacing[axis];
        double step = (double)excerpt->step[axis] / ratio,
               end = (double)(excerpt->start[axis] + excerpt->size[axis]) / ratio;
        if (step < 0.95 && from->size[axis] > 1)
            return false;
        moved.step[axis] = MAX((int64_t)ceil(step - 0.05), 1);
        moved.start[axis] =
            MIN((int64_t)((double)excerpt->start[axis] / ratio), to->size[axis] - 1);
        moved.size[axis] = MIN((int64_t)ceil(end), to->size[axis]) - moved.start[axis];
    }
    *excerpt = moved;
    return true;
}

/* From the coarsest level that is fine enough. */
static vf_status take_excerpt(const vf_content *content, vf_excerpt excerpt, vf_voxels *out,
                              vf_error **err)
{
    const vf_grid *grid = &vf_content_shape(content)->grid;
    vf_image *chosen = content->value.image;
    vf_excerpt part = excerpt;
    for (vf_image *level = chosen; (level = vf_image_coarser(level));) {
        vf_excerpt moved = excerpt;
        if (!move_to_level(&moved, grid, &vf_image_shape(level)->grid))
            break;
        chosen = level;
        part = moved;
    }
    return vf_voxels_excerpt(chosen, &part, out, err);
}

/* An overview of a slide's overlay would compute all of it. Its middle serves for the summary. */
static bool take_only_the_middle(vf_image *image, const vf_display *display, vf_excerpt *excerpt)
{
    const int64_t *size = vf_image_shape(image)->grid.size;
    if (!display->most_computed || size[2] > 1 || size[0] * size[1] <= 4 * display->most_computed ||
        !vf_image_is_lazy(image) || vf_image_coarser(image))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        excerpt->size[axis] = MIN(size[axis], PYRAMID_PICTURE_SIDE);
        excerpt->start[axis] = (size[axis] - excerpt->size[axis]) / 2;
    }
    return true;
}

static vf_status prepare_image(vf_content *content, const vf_display *display, vf_error **err)
{
    vf_image *image = content->value.image;
    const vf_shape *shape = vf_image_shape(image);
    const int64_t *size = shape->grid.size;
    vf_box indices = { VEC3(-0.5, -0.5, -0.5),
                       VEC3((double)size[0] - 0.5, (double)size[1] - 0.5, (double)size[2] - 0.5) };
    for (int corner = 0; corner < 8; corner++)
        vf_box_include(&content->bounds,
                       vf_index_to_world(&shape->grid, vf_box_corner(indices, corner)));

    vf_excerpt whole = { { 0 }, { size[0], size[1], size[2] }, { 1, 1, 1 } };
    if (take_only_the_middle(image, display, &whole))
        content->most_computed = display->most_computed;
    /* A pyramid opens on a coarse level, however much the driver could hold. */
    vf_display overview = { size[2] == 1 ? PYRAMID_PICTURE_SIDE : PYRAMID_VOLUME_SIDE };
    vf_excerpt_fit(&whole, shape, vf_image_coarser(image) ? &overview : display);
    content->is_reduced =
        content->most_computed || whole.step[0] > 1 || whole.step[1] > 1 || whole.step[2] > 1;
    if (content->is_reduced && vf_image_is_lazy(image))
        content->full.image = vf_image_ref(image);
    else
        VF_TRY(vf_voxels_hold(&content->full, image, display->sharing, err));
    if (!content->is_reduced && vf_shape_suits_textures(shape))
        VF_TRY(vf_voxels_hold(&content->drawn, image, display->sharing, err));
    else if (content->is_reduced || !content->full.on_device || shape->components > 4 ||
             narrow_on_device(content, display->sharing, NULL) != VF_OK)
        VF_TRY(take_excerpt(content, whole, &content->drawn, err));

    content->summary = vf_summarise(&content->drawn);
    const char *modality = vf_image_meta(image, "modality");
    content->summary.looks_like_labels |= shape->labels;
    content->summary.looks_like_ct &= !modality || g_str_equal(modality, "CT");
    return VF_OK;
}

static vec3 vertex_at(const float *vertices, int64_t index)
{
    return VEC3(vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]);
}

static vf_status prepare_mesh(vf_content *content, vf_error **err)
{
    vf_mesh *mesh = content->value.mesh;
    VF_TRY(vf_mesh_read(mesh, &content->vertices, &content->triangles, err));
    int64_t vertices = vf_mesh_vertex_count(mesh), triangles = vf_mesh_triangle_count(mesh);
    content->normals = calloc((size_t)vertices + 1, 3 * sizeof(float));
    if (!content->normals)
        return vf_fail(err, VF_ENOMEM, "there is no memory for the normals of %s", content->name);
    for (int64_t vertex = 0; vertex < vertices; vertex++)
        vf_box_include(&content->bounds, vertex_at(content->vertices, vertex));
    for (int64_t triangle = 0; triangle < triangles; triangle++) {
        const uint32_t *corners = content->triangles + 3 * triangle;
        vec3 first = vertex_at(content->vertices, corners[0]);
        vec3 normal = vec3_cross(vec3_minus(vertex_at(content->vertices, corners[1]), first),
                                 vec3_minus(vertex_at(content->vertices, corners[2]), first));
        for (int i = 0; i < 9; i++)
            content->normals[3 * (size_t)corners[i / 3] + i % 3] += (float)normal.at[i % 3];
    }
    return VF_OK;
}

vf_status vf_content_new(const char *name, vf_value value, const vf_display *display,
                         vf_content **out, vf_error **err)
{
    VF_AUTO(vf_content) content = new_content(name);
    vf_value_set(&content->value, value);
    if (value.kind == VF_IMAGE)
        VF_TRY(prepare_image(content, display, err));
    else if (value.kind == VF_MESH)
        VF_TRY(prepare_mesh(content, err));
    *out = VF_MOVE(content);
    return VF_OK;
}

vf_status vf_content_new_detail(const vf_content *whole, const vf_excerpt *excerpt,
                                vf_content **out, vf_error **err)
{
    VF_AUTO(vf_content) detail = new_content(whole->name);
    VF_TRY(take_excerpt(whole, *excerpt, &detail->drawn, err));
    *out = VF_MOVE(detail);
    return VF_OK;
}

static bool find_voxel(const vf_grid *grid, vec3 point, int64_t index[3])
{
    vec3 at = vf_world_to_index(grid, point);
    for (int axis = 0; axis < 3; axis++) {
        if (!(at.at[axis] >= -0.5 && at.at[axis] < (double)grid->size[axis] - 0.5))
            return false;
        index[axis] = (int64_t)floor(at.at[axis] + 0.5);
    }
    return true;
}

static int read_voxel(const vf_voxels *voxels, vec3 point, double values[4])
{
    const vf_shape *shape = vf_image_shape(voxels->image);
    const int64_t *size = shape->grid.size;
    int64_t index[3];
    g_autofree void *voxel = g_malloc_n(shape->components, vf_type_size(shape->type));
    if (!find_voxel(&shape->grid, point, index) ||
        !vf_voxels_peek(voxels, (index[2] * size[1] + index[1]) * size[0] + index[0], 1, 1, 1,
                        voxel))
        return 0;
    return vf_load_drawn(shape, voxel, values);
}

int vf_content_probe(const vf_content *content, const vf_content *detail, vec3 point,
                     int64_t index[3], double values[4], bool *is_exact)
{
    const vf_shape *shape = vf_content_shape(content);
    if (!shape || !find_voxel(&shape->grid, point, index))
        return 0;
    const vf_voxels *voxels = &content->drawn;
    if (content->full.on_host || content->full.on_device)
        voxels = &content->full;
    else if (detail &&
             find_voxel(&vf_image_shape(detail->drawn.image)->grid, point, (int64_t[3]){ 0 }))
        voxels = &detail->drawn;
    *is_exact = true;
    for (int axis = 0; axis < 3; axis++)
        *is_exact &= vf_image_shape(voxels->image)->grid.spacing[axis] == shape->grid.spacing[axis];
    return read_voxel(voxels, point, values);
}
