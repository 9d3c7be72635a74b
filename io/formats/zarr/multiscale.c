#include "io/formats/zarr/multiscale.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "io/common/notes.h"
#include "io/formats/zarr/image_label.h"
#include "io/formats/zarr/placement.h"

#include <string.h>

enum { MOST_NESTING = 4 };

static const json_t *multiscale_of(const zarr_node *group)
{
    return json_array_get(zarr_ome_attribute(group, "multiscales"), 0);
}

static json_t *datasets_of(const zarr_node *group)
{
    return json_object_get(multiscale_of(group), "datasets");
}

/* Converters wrap an image in a group, beside one for its OME-XML. */
static vf_status enter_only_member(zarr_node *group, vf_error **err)
{
    VF_AUTO(zarr_archive) archive = zarr_archive_ref(group->archive);
    g_auto(GStrv) names = zarr_store_list(archive, group->folder);
    g_autofree char *first = NULL;
    int count = 0;
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(group->folder, *name, NULL);
        if (g_str_equal(*name, "OME") || !zarr_store_has_node(archive, path))
            continue;
        if (count++ == 0 || strcmp(path, first) < 0) {
            g_free(first);
            first = g_steal_pointer(&path);
        }
    }
    if (count == 0)
        return vf_fail(err, VF_EFORMAT, "%s: this Zarr group holds no image", group->folder);
    if (count > 1)
        return vf_fail(err, VF_EFORMAT, "%s: this Zarr group has %d members; read one, such as %s",
                       group->folder, count, first);
    zarr_node_clear(group);
    return zarr_node_load(archive, first, group, err);
}

static json_t *labels_of(const zarr_node *group)
{
    return zarr_ome_attribute(group, "labels");
}

enum { NOT_LISTED = -1, UNREADABLE = -2 };

/* Loads the group above whose list has the node's path, and gives its place there. */
static int64_t find_in_group_above(const zarr_node *node, json_t *(*list_of)(const zarr_node *),
                                   zarr_node *group)
{
    g_autofree char *wanted = g_canonicalize_filename(node->folder, NULL),
                    *above = g_strdup(wanted);
    for (int depth = 0; depth < MOST_NESTING; depth++) {
        g_autofree char *below = above;
        above = g_path_get_dirname(below);
        if (!zarr_store_has_node(node->archive, above))
            break;
        zarr_node_clear(group);
        if (zarr_node_load(node->archive, above, group, NULL) != VF_OK)
            return UNREADABLE;
        size_t index;
        json_t *entry;
        json_array_foreach(list_of(group), index, entry) {
            const char *listed = zarr_text(entry, "path", json_string_value(entry));
            g_autofree char *joined = g_build_filename(above, listed, NULL);
            g_autofree char *path = g_canonicalize_filename(joined, NULL);
            if (g_str_equal(path, wanted))
                return (int64_t)index;
        }
    }
    return NOT_LISTED;
}

/* An array that is named by its own folder still has its geometry in a group above. */
static int64_t leave_for_image(zarr_node *node)
{
    g_auto(zarr_node) image = { 0 };
    int64_t index = find_in_group_above(node, datasets_of, &image);
    if (index >= 0) {
        zarr_node_clear(node);
        *node = image;
        image = (zarr_node){ 0 };
    }
    return index;
}

static bool holds_labels(const zarr_node *image)
{
    g_auto(zarr_node) listing = { 0 };
    return zarr_ome_attribute(image, "image-label") ||
           find_in_group_above(image, labels_of, &listing) >= 0;
}

static vf_status load_array(const zarr_node *image, size_t index, zarr_level *level, vf_error **err)
{
    const char *path = zarr_text(json_array_get(datasets_of(image), index), "path", "");
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    if (!image->array && (!*path || g_strv_contains((const char *const *)parts, "..")))
        return vf_fail(err, VF_EFORMAT, "%s: the path of level %zu must lie inside the group",
                       image->folder, index);
    g_autofree char *folder = g_build_filename(image->folder, image->array ? "" : path, NULL);
    VF_TRY(zarr_node_load(image->archive, folder, &level->node, err));
    return zarr_array_parse(&level->node, &level->array, err);
}

static const json_t *axes_of(const zarr_node *image)
{
    if (!image->array)
        return json_object_get(multiscale_of(image), "axes");
    const json_t *names = image->version == 2
                              ? json_object_get(image->attributes, "_ARRAY_DIMENSIONS")
                              : json_object_get(image->array, "dimension_names");
    return zarr_axes_are_letters(names) ? names : NULL;
}

static vf_status place_level(const zarr_node *image, size_t index, const zarr_level *level,
                             const zarr_level *finest, vf_source *source, vf_error **err)
{
    const zarr_axes *axes = &finest->axes;
    const int64_t *shape = level->array.shape;
    if (level->array.rank != axes->rank)
        return vf_fail(err, VF_EFORMAT, "the levels differ in their number of dimensions");
    const json_t *multiscale = multiscale_of(image), *datasets = datasets_of(image);
    const json_t *dataset = json_array_get(datasets, index);
    zarr_transform transform, first;
    VF_TRY(zarr_transform_parse(multiscale, json_array_get(datasets, 0), axes, &first, err));
    VF_TRY(zarr_transform_parse(multiscale, dataset, axes, &transform, err));
    /* Before version 0.4, levels only covered the same space. */
    bool stated = json_object_get(dataset, "coordinateTransformations");
    for (int role = ZARR_X; role <= ZARR_Z && !stated; role++) {
        transform.scale[role] *= (double)zarr_along(axes, finest->array.shape, role) /
                                 (double)zarr_along(axes, shape, role);
        transform.shift[role] += (transform.scale[role] - first.scale[role]) / 2;
    }

    source->shape = (vf_shape){
        .grid = vf_grid_make(axes->dim[ZARR_Z] < 0 ? 2 : 3, zarr_along(axes, shape, ZARR_X),
                             zarr_along(axes, shape, ZARR_Y), zarr_along(axes, shape, ZARR_Z)),
        .type = level->array.type,
        .components = (int)zarr_along(axes, shape, ZARR_C),
        .labels = finest->shape.labels,
    };
    if (zarr_along(axes, shape, ZARR_T) > 1)
        source->frames =
            (vf_frames){ zarr_along(axes, shape, ZARR_T), MAX(transform.scale[ZARR_T], 0) };
    return zarr_place(&transform, &first, axes,
                      json_object_get(image->attributes, ZARR_OWN_ATTRIBUTE), &source->shape.grid,
                      err);
}

static vf_status open_level(const zarr_node *image, size_t index, const zarr_level *finest,
                            zarr_level *level, vf_source *source, vf_error **err)
{
    VF_TRY(load_array(image, index, level, err));
    level->axes = finest->axes;
    vf_status status = place_level(image, index, level, finest, source, err);
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", image->folder);
    VF_TRY(status);
    level->shape = source->shape;
    return vf_source_validate(image->folder, source, err);
}

/* Missing chunks hold the fill value, so metadata alone could claim any size. */
static vf_status check_not_hollow(const zarr_node *node, const vf_source *source, vf_error **err)
{
    double bytes = (double)vf_shape_bytes(&source->shape) * (double)MAX(source->frames.count, 1);
    if (bytes <= (double)VF_MOST_EMPTY_ZARR_BYTES)
        return VF_OK;
    g_auto(GStrv) names = zarr_store_list(node->archive, node->folder);
    for (char **name = names; *name; name++)
        if (g_ascii_isdigit(**name) || **name == 'c')
            return VF_OK;
    return vf_fail(err, VF_EFORMAT,
                   "%s: the array claims %s but has no chunk; the limit for an empty one is %s",
                   node->folder, vf_bytes_text(bytes).text,
                   vf_bytes_text((double)VF_MOST_EMPTY_ZARR_BYTES).text);
}

void zarr_level_clear(zarr_level *level)
{
    zarr_node_clear(&level->node);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(zarr_level, zarr_level_clear)

static void move_to(GArray *levels, zarr_level *level)
{
    g_array_append_vals(levels, level, 1);
    *level = (zarr_level){ 0 };
}

/* They end before one that cannot be read, so that each keeps its number. */
static void add_coarser(const zarr_node *image, size_t index, const zarr_level *finest,
                        GArray *levels)
{
    while (++index < json_array_size(datasets_of(image))) {
        g_auto(zarr_level) level = { 0 };
        const vf_shape *finer = &g_array_index(levels, zarr_level, levels->len - 1).shape;
        if (open_level(image, index, finest, &level, &(vf_source){ 0 }, NULL) != VF_OK ||
            level.shape.type != finer->type || level.shape.components != finer->components)
            return;
        move_to(levels, &level);
    }
}

static bool is_oriented(const zarr_node *image, const zarr_level *finest)
{
    return finest->axes.oriented || json_object_get(image->attributes, ZARR_OWN_ATTRIBUTE);
}

static void take_notes(const zarr_node *image, const zarr_level *finest, vf_source *source)
{
    const json_t *own = json_object_get(image->attributes, ZARR_OWN_ATTRIBUTE);
    const char *key;
    json_t *value;
    json_object_foreach(json_object_get(own, "notes"), key, value)
        vf_source_take_note(source, key, json_string_value(value));
    if (!is_oriented(image, finest))
        vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
}

/* Levels that cannot be read, as after a partial download, are left out. */
static json_t *describe(const zarr_node *image, const zarr_level *finest)
{
    bool oriented = is_oriented(image, finest);
    json_t *details = json_pack("{ss}", "orientation", oriented ? "stated" : "assumed");
    for (size_t index = 0; index < json_array_size(datasets_of(image)); index++) {
        g_auto(zarr_level) level = { 0 };
        vf_source source = { 0 };
        if (open_level(image, index, finest, &level, &source, NULL) == VF_OK)
            vf_describe_level(details, (int64_t)index, &source.shape.grid);
    }
    g_autofree char *folder = g_build_filename(image->folder, "labels", NULL);
    g_auto(zarr_node) labels = { 0 };
    if (zarr_node_load(image->archive, folder, &labels, NULL) == VF_OK)
        json_object_set(details, "label_images", labels_of(&labels));
    return details;
}

vf_status zarr_find_levels(const vf_read_request *request, GArray *levels, vf_source *source,
                           vf_error **err)
{
    g_auto(zarr_node) image = { 0 };
    VF_AUTO(zarr_archive) archive = NULL;
    g_autofree char *folder = NULL;
    VF_TRY(zarr_store_open(request->path, &archive, &folder, err));
    VF_TRY(zarr_node_load(archive, folder, &image, err));
    for (int depth = 0; depth < MOST_NESTING && !image.array && !multiscale_of(&image); depth++)
        VF_TRY(enter_only_member(&image, err));
    int64_t named = image.array && request->level == 0 ? leave_for_image(&image) : NOT_LISTED;
    if (named == UNREADABLE && !request->given_spacings)
        VF_TRY(VF_DOUBT(request, GEOMETRY, err,
                        "%s: the group above it cannot be read, and may hold its geometry; repair "
                        "that, or give spacing=",
                        request->path));
    if (archive) {
        vf_source_add_file(source, zarr_archive_path(archive));
    } else if (named >= 0) {
        g_autofree char *geometry =
            g_build_filename(image.folder, image.version == 2 ? ".zattrs" : "zarr.json", NULL);
        vf_source_add_file(source, geometry);
    }
    size_t index = (size_t)MAX(named, request->level);
    size_t count = image.array ? 1 : json_array_size(datasets_of(&image));
    if (count < 1 || count > VF_MOST_ZARR_LEVELS)
        return vf_fail(err, VF_EFORMAT, "%s: an image has 1 to %d levels, and this group lists %zu",
                       image.folder, VF_MOST_ZARR_LEVELS, count);
    if (json_object_get(multiscale_of(&image), "coordinateSystems"))
        return vf_fail(err, VF_EFORMAT, "%s: OME-NGFF is read up to version 0.5, and this is later",
                       image.folder);
    VF_TRY(vf_check_level(request->path, (int64_t)index, (int64_t)count, err));

    g_auto(zarr_level) finest = { .shape.labels = holds_labels(&image) };
    VF_TRY(load_array(&image, 0, &finest, err));
    VF_TRY(zarr_axes_parse(axes_of(&image), finest.array.rank, request, &finest.axes, err));
    g_auto(zarr_level) level = { 0 };
    VF_TRY(open_level(&image, index, &finest, &level, source, err));
    VF_TRY(check_not_hollow(&level.node, source, err));
    take_notes(&image, &finest, source);
    zarr_take_image_label(zarr_ome_attribute(&image, "image-label"), request, source);
    move_to(levels, &level);
    if (source->frames.count == 0)
        add_coarser(&image, index, &finest, levels);
    if (request->describing)
        source->details = describe(&image, &finest);
    return VF_OK;
}
