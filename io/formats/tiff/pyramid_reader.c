#include "core/base/text.h"
#include "core/tiling/levels.h"
#include "io/common/notes.h"
#include "io/formats/tiff/pyramid.h"
#include "io/formats/tiff/tiled_page.h"
#include "io/labels/label_json.h"

enum { TEXT_VERSION = 1, MOST_DIRECTORIES = 64 };

static const char version_key[] = "voxflow_pyramid";

static json_t *numbers_json(const double *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_real(values[i]));
    return array;
}

char *tiff_pyramid_text(const vf_shape *shape, const vf_label_set *set)
{
    const vf_grid *grid = &shape->grid;
    g_autofree char *names = vf_label_set_json(set);
    return vf_json_finish(json_pack("{si sb so so so ss*}", version_key, TEXT_VERSION, "labels",
                                    shape->labels, "spacing", numbers_json(grid->spacing, 3),
                                    "origin", numbers_json(grid->origin, 3), "direction",
                                    numbers_json(grid->direction, 9), VF_NAMES_NOTE, names));
}

char *tiff_pyramid_names(const char *text)
{
    json_auto_t *object = json_loads(text, 0, NULL);
    return g_strdup(json_string_value(json_object_get(object, VF_NAMES_NOTE)));
}

static void take_numbers(const json_t *object, const char *key, double *values, size_t count)
{
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; i < count && json_array_size(array) == count; i++)
        values[i] = json_number_value(json_array_get(array, i));
}

/* If the text is that of tiff_pyramid_text, the shape gets its place and labels. */
static vf_status take_text(const char *path, const char *text, vf_shape *shape, bool *is_ours,
                           vf_error **err)
{
    json_auto_t *object = json_loads(text, 0, NULL);
    json_int_t version = json_integer_value(json_object_get(object, version_key));
    if (version > TEXT_VERSION)
        return vf_fail(err, VF_EFORMAT,
                       "%s: the pyramid is from a newer voxflow: it has version %lld, and this one "
                       "reads up to %d",
                       path, version, TEXT_VERSION);
    *is_ours = version == TEXT_VERSION;
    if (!*is_ours)
        return VF_OK;
    shape->labels = json_is_true(json_object_get(object, "labels"));
    take_numbers(object, "spacing", shape->grid.spacing, 3);
    take_numbers(object, "origin", shape->grid.origin, 3);
    take_numbers(object, "direction", shape->grid.direction, 9);
    return VF_OK;
}

/* Levels are a channel's sub-directories, or else follow the only page. */
static vf_status list_levels(tiff_handle *handle, const tiff_picture *picture, guint channel,
                             GArray *places, vf_error **err)
{
    uint64_t finest = g_array_index(picture->directories, uint64_t, channel);
    VF_TRY(tiff_handle_check(handle, TIFFSetSubDirectory(handle->tiff, finest), err));
    uint16_t count = 0;
    const uint64_t *below = NULL;
    if (TIFFGetField(handle->tiff, TIFFTAG_SUBIFD, &count, &below))
        g_array_append_vals(places, below, MIN(count, MOST_DIRECTORIES));
    while (picture->is_alone && picture->directories->len == 1 &&
           !TIFFLastDirectory(handle->tiff) && places->len < MOST_DIRECTORIES) {
        VF_TRY(tiff_handle_check(handle, TIFFReadDirectory(handle->tiff), err));
        uint64_t place = TIFFCurrentDirOffset(handle->tiff);
        g_array_append_val(places, place);
    }
    return VF_OK;
}

/* For each level that all channels have, the directories of those. */
static vf_status gather_levels(tiff_handle *handle, const tiff_picture *picture, GPtrArray *levels,
                               vf_error **err)
{
    for (guint channel = 0; channel < picture->directories->len; channel++) {
        g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(uint64_t));
        VF_TRY(list_levels(handle, picture, channel, places, err));
        while (channel == 0 && levels->len < places->len)
            g_ptr_array_add(levels, g_array_new(FALSE, FALSE, sizeof(uint64_t)));
        g_ptr_array_set_size(levels, (int)MIN(levels->len, places->len));
        for (guint level = 0; level < levels->len; level++)
            g_array_append_val(levels->pdata[level], g_array_index(places, uint64_t, level));
    }
    return VF_OK;
}

/* Writers halve and round either way; other sizes span the picture. False if it is no copy of it.
 */
static bool place_level(const vf_grid *finest, const tiff_tiling *page, vf_grid *grid)
{
    double size[2] = { page->width, page->height }, factor[3] = { 1, 1, 1 };
    int longer = finest->size[1] > finest->size[0];
    double ratio = (double)finest->size[longer] / size[longer], halvings = exp2(round(log2(ratio)));
    bool halved = true, alike = true;
    for (int axis = 0; axis < 2; axis++) {
        factor[axis] = (double)finest->size[axis] / size[axis];
        halved &= fabs((double)finest->size[axis] / halvings - size[axis]) < 1;
        alike &= fabs((double)finest->size[axis] / ratio - size[axis]) < 2 + 0.02 * size[axis];
    }
    *grid = vf_grid_coarsened(finest, halved ? (double[]){ halvings, halvings, 1 } : factor);
    grid->size[0] = page->width;
    grid->size[1] = page->height;
    return alike;
}

vf_status tiff_pyramid_open(tiff_handle *handle, const tiff_picture *picture, vf_source *source,
                            vf_error **err)
{
    tiff_tiling tiling;
    VF_TRY(tiff_find_tiling(handle, picture, &source->shape, &tiling, err));
    if (!tiling.width)
        return VF_OK;
    const char *text = "";
    TIFFGetField(handle->tiff, TIFFTAG_IMAGEDESCRIPTION, &text);
    bool is_ours = false;
    VF_TRY(take_text(handle->path, text, &source->shape, &is_ours, err));
    VF_TRY(vf_source_validate(handle->path, source, err));
    VF_AUTO(vf_image) finest = NULL;
    VF_TRY(tiff_tiled_page_open(handle->path, picture, &tiling, &source->shape, &finest, err));

    g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    VF_TRY(gather_levels(handle, picture, levels, err));
    vf_image *last = finest;
    for (guint i = 0; i < levels->len; i++) {
        tiff_picture smaller = *picture;
        smaller.directories = levels->pdata[i];
        vf_shape shape = source->shape;
        VF_TRY(tiff_find_tiling(handle, &smaller, &shape, &tiling, err));
        if (!tiling.width || !place_level(&source->shape.grid, &tiling, &shape.grid) ||
            vf_grid_voxels(&shape.grid) >= vf_grid_voxels(&vf_image_shape(last)->grid))
            continue;
        VF_AUTO(vf_image) level = NULL;
        VF_TRY(tiff_tiled_page_open(handle->path, &smaller, &tiling, &shape, &level, err));
        vf_image_set_coarser(last, level);
        last = level;
    }
    const char *kind = picture->is_ome                 ? "ome-tiff"
                       : picture->directories->len > 1 ? "multichannel-tiff"
                                                       : "generic-tiff";
    if (is_ours || last != finest)
        vf_source_suggest(source, VF_SLIDE_KEY, is_ours ? VF_OWN_SLIDE : kind);
    source->levels = VF_MOVE(finest);
    return VF_OK;
}
