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

/* Levels are the first page's sub-directories, or follow it. The handle is at the first page. */
static vf_status list_directories(tiff_handle *handle, GArray *places, vf_error **err)
{
    uint16_t count = 0;
    const uint64_t *below = NULL;
    if (TIFFGetField(handle->tiff, TIFFTAG_SUBIFD, &count, &below))
        g_array_append_vals(places, below, MIN(count, MOST_DIRECTORIES));
    while (!TIFFLastDirectory(handle->tiff) && places->len < MOST_DIRECTORIES) {
        VF_TRY(tiff_handle_check(handle, TIFFReadDirectory(handle->tiff), err));
        uint64_t place = TIFFCurrentDirOffset(handle->tiff);
        g_array_append_val(places, place);
    }
    return VF_OK;
}

/* Writers halve and round either way; other sizes span the picture. False if it is no copy of it.
 */
static bool place_level(const vf_grid *finest, const tiff_page *page, vf_grid *grid)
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

vf_status tiff_pyramid_open(tiff_handle *handle, uint64_t file_size, bool indices,
                            vf_source *source, vf_error **err)
{
    tiff_page page;
    VF_TRY(tiff_handle_check(handle, TIFFSetDirectory(handle->tiff, 0), err));
    VF_TRY(tiff_page_describe(handle, file_size, indices, &page, err));
    if (!tiff_has_plain_tiles(handle, &page))
        return VF_OK;
    const char *text = "";
    TIFFGetField(handle->tiff, TIFFTAG_IMAGEDESCRIPTION, &text);
    bool is_ours = false;
    VF_TRY(take_text(handle->path, text, &source->shape, &is_ours, err));
    VF_TRY(vf_source_validate(handle->path, source, err));
    VF_AUTO(vf_image) finest = NULL;
    VF_TRY(tiff_tiled_page_open(handle, &source->shape, &finest, err));

    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    VF_TRY(list_directories(handle, places, err));
    vf_image *last = finest;
    for (guint i = 0; i < places->len; i++) {
        uint64_t place = g_array_index(places, uint64_t, i);
        VF_TRY(tiff_handle_check(handle, TIFFSetSubDirectory(handle->tiff, place), err));
        if (!TIFFIsTiled(handle->tiff))
            continue;
        VF_TRY(tiff_page_describe(handle, file_size, indices, &page, err));
        vf_shape shape = source->shape;
        if (!tiff_has_plain_tiles(handle, &page) || page.type != shape.type ||
            page.components != shape.components ||
            !place_level(&source->shape.grid, &page, &shape.grid) ||
            vf_grid_voxels(&shape.grid) >= vf_grid_voxels(&vf_image_shape(last)->grid))
            continue;
        VF_AUTO(vf_image) level = NULL;
        VF_TRY(tiff_tiled_page_open(handle, &shape, &level, err));
        vf_image_set_coarser(last, level);
        last = level;
    }
    if (is_ours || last != finest)
        vf_source_suggest(source, VF_SLIDE_KEY, is_ours ? VF_OWN_SLIDE : "generic-tiff");
    source->levels = VF_MOVE(finest);
    return VF_OK;
}
