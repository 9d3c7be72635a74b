#include "io/formats/zarr/store.h"

#include "core/base/file_limits.h"
#include "io/files/paths.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* The path's name in the archive, with a slash if it is a folder below the top. NULL if outside. */
static char *name_in(const zarr_archive *archive, const char *path, bool is_folder)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    const char *top = zarr_archive_path(archive);
    const char *rest = g_str_has_prefix(whole, top) ? whole + strlen(top) : "?";
    if (*rest != '/')
        return *rest ? NULL : g_strdup("");
    return g_strconcat(rest + 1, is_folder ? "/" : "", NULL);
}

static const zarr_member *find_member(const zarr_archive *archive, const char *path, bool is_folder)
{
    g_autofree char *name = name_in(archive, path, is_folder);
    const zarr_member *member = name ? zarr_archive_seek(archive, name) : NULL;
    bool found = member && (is_folder ? g_str_has_prefix(member->name, name)
                                      : g_str_equal(member->name, name));
    return found ? member : NULL;
}

bool zarr_store_has_folder(const zarr_archive *archive, const char *path)
{
    return archive ? find_member(archive, path, true) != NULL
                   : g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool zarr_store_has_node(const zarr_archive *archive, const char *folder)
{
    if (!archive)
        return vf_is_zarr_folder(folder);
    for (const char *const *mark = vf_zarr_marks; *mark; mark++) {
        g_autofree char *path = g_build_filename(folder, *mark, NULL);
        if (find_member(archive, path, false))
            return true;
    }
    return false;
}

static void list_members(const zarr_archive *archive, const char *prefix, GPtrArray *names)
{
    const zarr_member *member = zarr_archive_seek(archive, prefix);
    while (member && g_str_has_prefix(member->name, prefix)) {
        const char *rest = member->name + strlen(prefix);
        int length = (int)strcspn(rest, "/");
        if (length > 0)
            g_ptr_array_add(names, g_strndup(rest, (size_t)length));
        /* The first name that can follow this file, or all of this folder. */
        g_autofree char *next = g_strdup_printf("%s%.*s%c", prefix, length, rest, rest[length] + 1);
        member = zarr_archive_seek(archive, next);
    }
}

char **zarr_store_list(const zarr_archive *archive, const char *folder)
{
    GPtrArray *names = g_ptr_array_new();
    g_autofree char *prefix = archive ? name_in(archive, folder, true) : NULL;
    if (prefix)
        list_members(archive, prefix, names);
    g_autoptr(GDir) entries = archive ? NULL : g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, FALSE);
}

vf_status zarr_store_open(const char *path, zarr_archive **archive, char **folder, vf_error **err)
{
    g_autofree char *zip = vf_zip_in_path(path);
    if (zip)
        VF_TRY(zarr_archive_open(zip, archive, err));
    if (!zip || zarr_store_has_node(*archive, path)) {
        *folder = g_strdup(path);
        return VF_OK;
    }
    /* Zipping a folder puts that at the top. */
    g_auto(GStrv) names = zarr_store_list(*archive, path);
    for (char **name = names; *name; name++) {
        g_autofree char *inner = g_build_filename(path, *name, NULL);
        if (!zarr_store_has_node(*archive, inner))
            continue;
        if (*folder)
            return vf_fail(err, VF_EFORMAT, "%s holds several Zarr stores; read one, such as %s",
                           path, *folder);
        *folder = g_steal_pointer(&inner);
    }
    if (!*folder)
        return vf_fail(err, VF_EFORMAT,
                       "%s: there is no Zarr here, and nothing else is read from a zip archive; "
                       "unpack it first",
                       path);
    return VF_OK;
}

vf_status zarr_file_open(zarr_archive *archive, const char *path, zarr_file **out, vf_error **err)
{
    const zarr_member *member = archive ? find_member(archive, path, false) : NULL;
    /* A dangling link, as in a data set that is not fetched yet, is no absent file. */
    struct stat about;
    if (archive ? !member : lstat(path, &about) != 0 && errno == ENOENT)
        return VF_OK;
    VF_AUTO(zarr_file) file = g_new(zarr_file, 1);
    *file = (zarr_file){ g_strdup(path), .archive = archive, .member = member };
    if (!member)
        VF_TRY(vf_input_file_open(path, &file->plain, err));
    file->size = member ? member->size : file->plain->size;
    *out = VF_MOVE(file);
    return VF_OK;
}

void zarr_file_free(zarr_file *file)
{
    if (!file)
        return;
    vf_input_file_free(file->plain);
    free(file->unpacked);
    g_free(file->path);
    g_free(file);
}

vf_status zarr_file_read(zarr_file *file, uint64_t offset, void *bytes, size_t count,
                         vf_error **err)
{
    if (file->plain)
        return vf_input_file_read(file->plain, offset, bytes, count, err);
    if (!file->member->is_packed || count == file->size)
        return zarr_archive_read(file->archive, file->member, offset, bytes, count, err);
    if (file->size > VF_MOST_ZARR_CHUNK_BYTES)
        return vf_fail(err, VF_EFORMAT,
                       "%s: this shard is too large to inflate; unpack the archive", file->path);
    if (!file->unpacked) {
        VF_AUTO(vf_bulk) all = NULL;
        VF_TRY(vf_bulk_new(file->size, &all, err));
        VF_TRY(zarr_archive_read(file->archive, file->member, 0, all, file->size, err));
        file->unpacked = VF_MOVE(all);
    }
    memcpy(bytes, file->unpacked + offset, count);
    return VF_OK;
}
