#include "io/common/format.h"

vf_status vf_source_validate(const char *path, const vf_source *source, vf_error **err)
{
    if (vf_shape_validate(&source->shape, err) != VF_OK) {
        vf_error_prefix(err, "%s: ", path);
        return VF_EFORMAT;
    }
    int64_t most_frames =
        MIN(VF_MAX_AXIS_SIZE, INT64_MAX / 4 / (int64_t)vf_shape_bytes(&source->shape));
    if (source->frames.count > most_frames && !source->find_frame)
        return vf_fail(err, VF_EFORMAT,
                       "%s: the header claims %" G_GINT64_FORMAT
                       " frames; the limit is %" G_GINT64_FORMAT,
                       path, source->frames.count, most_frames);
    return VF_OK;
}

void vf_source_add_file(vf_source *source, const char *path)
{
    if (!source->files)
        source->files = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(source->files, g_strdup(path));
}

vf_status vf_check_level(const char *path, int64_t level, int64_t count, vf_error **err)
{
    if (level < count)
        return VF_OK;
    return vf_fail(err, VF_EFORMAT,
                   "%s has no level %" G_GINT64_FORMAT "; its coarsest is %" G_GINT64_FORMAT, path,
                   level, count - 1);
}

void vf_describe_level(json_t *details, int64_t level, const vf_grid *grid)
{
    json_t *size = json_array(), *spacing = json_array();
    for (int axis = 0; axis < grid->dims; axis++) {
        json_array_append_new(size, json_integer(grid->size[axis]));
        json_array_append_new(spacing, json_real(grid->spacing[axis]));
    }
    if (!json_object_get(details, "levels"))
        json_object_set_new(details, "levels", json_array());
    json_array_append_new(
        json_object_get(details, "levels"),
        json_pack("{sI so so}", "level", (json_int_t)level, "size", size, "spacing", spacing));
}

void vf_frame_header_clear(vf_frame_header *header)
{
    json_decref(header->metadata);
    vf_label_set_unref(header->label_set);
}

vf_status vf_source_find_frame(const vf_source *source, int64_t frame, const vf_warnings *warnings,
                               vf_frame_header *header, vf_error **err)
{
    if (source->frames.count != VF_OPEN_ENDED && frame >= MAX(source->frames.count, 1))
        return VF_EENDED;
    if (source->find_frame)
        return source->find_frame(source->reader, frame, warnings, header, err);
    *header =
        (vf_frame_header){ source->shape, json_object(), vf_label_set_ref(source->label_set) };
    json_object_update(header->metadata, source->metadata);
    json_object_update(header->metadata, json_array_get(source->frame_metadata, (size_t)frame));
    return VF_OK;
}

vf_status vf_source_read_frame(const vf_source *source, int64_t frame, void *voxels, vf_error **err)
{
    vf_region whole = vf_region_whole(&source->shape);
    if (source->levels && !source->read_region) {
        VF_AUTO(vf_image) all = NULL;
        const void *read = NULL;
        VF_TRY(vf_image_region(source->levels, &whole, &all, err));
        VF_TRY(vf_image_read(all, &read, err));
        vf_region_copy(&whole, read, &whole, voxels,
                       vf_type_size(source->shape.type) * (size_t)source->shape.components);
        return VF_OK;
    }
    if (!source->read_region)
        return source->read_frame(source->reader, frame, voxels, err);
    return source->read_region(source->reader, frame, &whole, voxels, err);
}

void vf_image_set_metadata(vf_image *image, json_t *metadata)
{
    const char *key;
    json_t *value;
    json_object_foreach(metadata, key, value)
        vf_image_set_meta(image, key, json_string_value(value));
}

void vf_source_clear(vf_source *source)
{
    if (source->close)
        source->close(source->reader);
    vf_image_unref(source->levels);
    vf_label_set_unref(source->label_set);
    vf_contours_unref(source->contours);
    json_decref(source->metadata);
    json_decref(source->frame_metadata);
    json_decref(source->details);
    g_clear_pointer(&source->files, g_ptr_array_unref);
    *source = (vf_source){ 0 };
}
