#include "io/formats/zarr/older.h"

#include "io/files/paths.h"
#include "io/formats/zarr/axes.h"
#include "io/formats/zarr/image_label.h"
#include "io/formats/zarr/layout.h"
#include "io/formats/zarr/node.h"

#include <string.h>

enum { DEEPEST_CHUNK = 8 };

/* Zarr's own files, and those that file managers leave. */
static bool is_bookkeeping(const char *name)
{
    return g_strv_contains(VF_WORDS(".zgroup", ".zarray", ".zattrs", ".zmetadata", "zarr.json",
                                    ".DS_Store", "Thumbs.db"),
                           name);
}

/* Chunks are named by their numbers, which Zarr 3 puts after a "c". */
static bool is_chunk_name(const char *name)
{
    const char *numbers = name + (*name == 'c');
    return strspn(numbers, "0123456789.") == strlen(numbers);
}

static vf_status refuse(const char *kind, const char *name, const char *where, vf_error **err)
{
    return vf_fail(err, VF_EIO, "the %s '%s' in %s would be lost", kind, name, where);
}

static vf_status check_only_chunks(const char *folder, int depth, vf_error **err)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (is_bookkeeping(name))
            continue;
        if (!is_chunk_name(name) || depth > DEEPEST_CHUNK)
            return refuse("entry", name, folder, err);
        g_autofree char *inner = g_build_filename(folder, name, NULL);
        VF_TRY(check_only_chunks(inner, depth + 1, err));
    }
    return VF_OK;
}

static vf_status check_only_keys(json_t *object, const char *const *known, const char *folder,
                                 vf_error **err)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (!g_strv_contains(known, key))
            return refuse("attribute", key, folder, err);
    }
    return VF_OK;
}

static vf_status check_keys_of_each(json_t *array, const char *const *known, const char *folder,
                                    vf_error **err)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        VF_TRY(check_only_keys(json_array_get(array, i), known, folder, err));
    return VF_OK;
}

static vf_status check_multiscales(const zarr_node *node, vf_error **err)
{
    json_t *images = zarr_ome_attribute(node, "multiscales"), *image = json_array_get(images, 0);
    const char *folder = node->folder;
    if (json_array_size(images) > 1)
        return refuse("second entry of", "multiscales", folder, err);
    if (!g_strv_contains(VF_WORDS(ZARR_IMAGE_NAME, "", "/"), zarr_text(image, "name", "")))
        return refuse("attribute", "name", folder, err);
    VF_TRY(check_only_keys(
        image, VF_WORDS("version", "name", "type", "axes", "datasets", "coordinateTransformations"),
        folder, err));
    VF_TRY(check_keys_of_each(json_object_get(image, "axes"), VF_WORDS("name", "type", "unit"),
                              folder, err));
    return check_keys_of_each(json_object_get(image, "datasets"),
                              VF_WORDS("path", "coordinateTransformations"), folder, err);
}

/* Others, such as the names of channels or the colours of labels, are somebody's work. */
static vf_status check_attributes(const zarr_node *node, vf_error **err)
{
    const char *const *known = VF_WORDS("ome", "version", "multiscales", "image-label",
                                        "_ARRAY_DIMENSIONS", ZARR_OWN_ATTRIBUTE);
    VF_TRY(check_only_keys(node->attributes, known, node->folder, err));
    VF_TRY(check_only_keys(json_object_get(node->attributes, "ome"), known, node->folder, err));
    VF_TRY(check_multiscales(node, err));
    if (zarr_has_own_label_set(node))
        return VF_OK;
    return check_only_keys(zarr_ome_attribute(node, "image-label"), VF_WORDS("version"),
                           node->folder, err);
}

static bool is_level(const zarr_node *group, const char *name)
{
    json_t *image = json_array_get(zarr_ome_attribute(group, "multiscales"), 0), *dataset;
    size_t i;
    json_array_foreach(json_object_get(image, "datasets"), i, dataset) {
        if (g_str_equal(zarr_text(dataset, "path", ""), name))
            return true;
    }
    return false;
}

static vf_status check_one_image(const char *folder, bool may_be_group, vf_error **err)
{
    g_auto(zarr_node) node = { 0 };
    VF_TRY(zarr_node_load(NULL, folder, &node, err));
    VF_TRY(check_attributes(&node, err));
    if (node.array)
        return check_only_chunks(folder, 0, err);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *member = g_build_filename(folder, name, NULL);
        if (may_be_group && is_level(&node, name))
            VF_TRY(check_one_image(member, false, err));
        else if (!is_bookkeeping(name))
            return refuse("entry", name, folder, err);
    }
    return VF_OK;
}

vf_status zarr_check_replaceable(const char *path, bool force, vf_error **err)
{
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    bool empty = entries && !g_dir_read_name(entries);
    if (empty || !g_file_test(path, G_FILE_TEST_EXISTS))
        return VF_OK;
    if (!vf_is_zarr_folder(path))
        return vf_fail(err, VF_EIO,
                       "cannot write %s: it exists, and only a Zarr folder is replaced", path);
    VF_AUTO(vf_error) loss = NULL;
    if (force || check_one_image(path, true, &loss) == VF_OK)
        return VF_OK;
    return vf_fail(err, VF_EIO,
                   "cannot write %s: %s; choose another name, or replace it all with --force or "
                   "force=true",
                   path, vf_error_message(loss));
}
