#include "io/formats/zarr/archive.h"

#include "core/base/file_limits.h"
#include "core/base/lock.h"
#include "io/files/input_file.h"

#include <libdeflate.h>
#include <stdio.h>
#include <string.h>
#include <zip.h>

struct zarr_archive {
    char *path;
    zip_t *zip;
    GMutex lock;     /* for `zip` */
    GArray *members; /* in the order of their names */
};

static void clear(void *data)
{
    zarr_archive *archive = data;
    if (archive->zip)
        zip_discard(archive->zip);
    g_array_unref(archive->members);
    g_mutex_clear(&archive->lock);
    g_free(archive->path);
}

zarr_archive *zarr_archive_ref(zarr_archive *archive)
{
    return archive ? g_atomic_rc_box_acquire(archive) : NULL;
}

void zarr_archive_unref(zarr_archive *archive)
{
    if (archive)
        g_atomic_rc_box_release_full(archive, clear);
}

const char *zarr_archive_path(const zarr_archive *archive)
{
    return archive->path;
}

/* A file that was written again is in the archive twice. The later one holds, so it comes first. */
static int compare_members(const void *first, const void *second)
{
    const zarr_member *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->index < b->index) - (a->index > b->index);
}

static vf_status list_members(zarr_archive *archive, const vf_input_file *file, vf_error **err)
{
    for (zip_int64_t i = 0, count = zip_get_num_entries(archive->zip, 0); i < count; i++) {
        zip_stat_t about;
        if (zip_stat_index(archive->zip, (zip_uint64_t)i, 0, &about) != 0)
            return vf_fail(err, VF_EFORMAT, "%s: %s", file->path, zip_strerror(archive->zip));
        bool is_packed = about.comp_method != ZIP_CM_STORE;
        if (about.encryption_method != ZIP_EM_NONE ||
            (is_packed && about.comp_method != ZIP_CM_DEFLATE))
            return vf_fail(err, VF_EFORMAT,
                           "%s: zip with a password, or compressed by other than Deflate, is not "
                           "supported; unpack it first",
                           file->path);
        if (about.comp_size > file->size ||
            about.size / (is_packed ? VF_MOST_DEFLATE_RATIO : 1) > about.comp_size)
            return vf_fail(err, VF_EFORMAT, "%s: a member claims more than the archive holds",
                           file->path);
        zarr_member member = { about.name, (uint64_t)i, about.size, is_packed };
        g_array_append_val(archive->members, member);
    }
    g_array_sort(archive->members, compare_members);
    return VF_OK;
}

vf_status zarr_archive_open(const char *path, zarr_archive **out, vf_error **err)
{
    /* libzip would wait for ever on a pipe. */
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    VF_AUTO(zarr_archive) archive = g_atomic_rc_box_new0(zarr_archive);
    g_mutex_init(&archive->lock);
    archive->path = g_canonicalize_filename(path, NULL);
    archive->members = g_array_new(FALSE, FALSE, sizeof(zarr_member));
    archive->zip = zip_open(path, ZIP_RDONLY, NULL);
    if (!archive->zip)
        return vf_fail(err, VF_EFORMAT, "%s: this is no zip archive, or it is truncated or damaged",
                       path);
    VF_TRY(list_members(archive, file, err));
    *out = VF_MOVE(archive);
    return VF_OK;
}

const zarr_member *zarr_archive_seek(const zarr_archive *archive, const char *name)
{
    const zarr_member *members = (const zarr_member *)archive->members->data;
    size_t low = 0, high = archive->members->len;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(members[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < archive->members->len ? &members[low] : NULL;
}

static bool read_stored(zarr_archive *archive, const zarr_member *member, uint64_t offset,
                        void *bytes, size_t count)
{
    VF_HOLD(&archive->lock);
    zip_file_t *file = zip_fopen_index(archive->zip, member->index, ZIP_FL_COMPRESSED);
    if (!file)
        return false;
    bool done = (offset == 0 || zip_fseek(file, (zip_int64_t)offset, SEEK_SET) == 0) &&
                zip_fread(file, bytes, count) == (zip_int64_t)count;
    zip_fclose(file);
    return done;
}

static zip_stat_t describe(zarr_archive *archive, const zarr_member *member)
{
    VF_HOLD(&archive->lock);
    zip_stat_t about = { 0 };
    zip_stat_index(archive->zip, member->index, 0, &about);
    return about;
}

/* Not by libzip, which would hold the lock meanwhile. */
static bool inflate(const vf_bulk *packed, size_t packed_bytes, void *bytes, size_t count)
{
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    bool done =
        decompressor && libdeflate_deflate_decompress(decompressor, packed, packed_bytes, bytes,
                                                      count, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(decompressor);
    return done;
}

vf_status zarr_archive_read(zarr_archive *archive, const zarr_member *member, uint64_t offset,
                            void *bytes, size_t count, vf_error **err)
{
    zip_stat_t about = describe(archive, member);
    VF_AUTO(vf_bulk) packed = NULL;
    if (member->is_packed)
        VF_TRY(vf_bulk_new(about.comp_size + 1, &packed, err));
    bool done = packed ? read_stored(archive, member, 0, packed, about.comp_size) &&
                             inflate(packed, about.comp_size, bytes, count)
                       : read_stored(archive, member, offset, bytes, count);
    if (done && (count < member->size || libdeflate_crc32(0, bytes, count) == about.crc))
        return VF_OK;
    return vf_fail(err, VF_EFORMAT, "%s: its member %.200s is damaged; copy or download it again",
                   archive->path, member->name);
}
