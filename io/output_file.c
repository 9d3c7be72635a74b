#include "io/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct vf_output_file {
    char *path;
    char *draft;     /* where the bytes are until the commit */
    char *displaced; /* where the older file waits during the commit; NULL if there is none */
    bool is_folder, in_place;
    int descriptor;
    uint64_t size;
};

struct vf_output {
    GPtrArray *files;
    GPtrArray *new_folders; /* outermost first */
    bool committed;
};

static vf_status fail_with_errno(const char *path, vf_error **err)
{
    return vf_fail(err, VF_EIO, "cannot write %s: %s", path, g_strerror(errno));
}

static int remove_entry(const char *path, const struct stat *about G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    (void)remove(path);
    return 0;
}

/* Links are never followed. */
static void remove_folder(const char *path)
{
    enum { MOST_OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

/* Removes one of the names that the file has had. */
static void discard(const vf_output_file *file, const char *path)
{
    if (file->is_folder)
        remove_folder(path);
    else
        unlink(path);
}

static void free_file(void *data)
{
    vf_output_file *file = data;
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (!file->in_place && file->draft)
        discard(file, file->draft);
    g_free(file->path);
    g_free(file->draft);
    g_free(file->displaced);
    g_free(file);
}

vf_output *vf_output_new(void)
{
    vf_output *output = g_new0(vf_output, 1);
    output->files = g_ptr_array_new_with_free_func(free_file);
    output->new_folders = g_ptr_array_new_with_free_func(g_free);
    return output;
}

void vf_output_free(vf_output *output)
{
    if (!output)
        return;
    g_ptr_array_unref(output->files);
    for (guint i = output->new_folders->len; i > 0 && !output->committed; i--)
        rmdir(output->new_folders->pdata[i - 1]);
    g_ptr_array_unref(output->new_folders);
    g_free(output);
}

static vf_status make_folders(vf_output *output, const char *folder, vf_error **err)
{
    guint outermost = output->new_folders->len;
    g_autofree char *level = g_strdup(folder);
    while (access(level, F_OK) != 0 && errno == ENOENT) {
        g_ptr_array_insert(output->new_folders, (int)outermost, level);
        level = g_path_get_dirname(level);
    }
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return vf_fail(err, VF_EIO, "cannot make the folder %s: %s", folder, g_strerror(errno));
    return VF_OK;
}

vf_status vf_output_add(vf_output *output, const char *path, vf_output_file **out, vf_error **err)
{
    struct stat older;
    bool replaces = stat(path, &older) == 0;
    if (replaces && !S_ISREG(older.st_mode))
        return vf_fail(err, VF_EIO, "cannot write %s: it exists and is not a plain file", path);

    g_autofree char *folder = g_path_get_dirname(path);
    VF_TRY(make_folders(output, folder, err));
    g_autofree char *draft = g_build_filename(folder, VF_DRAFT_PREFIX "XXXXXX", NULL);
    /* A file that was kept private stays so when it is replaced. */
    int mode = replaces ? (int)(older.st_mode & 0666) : 0666;
    int descriptor = g_mkstemp_full(draft, O_RDWR | O_CLOEXEC, mode);
    if (descriptor < 0)
        return fail_with_errno(path, err);

    *out = g_new(vf_output_file, 1);
    **out = (vf_output_file){
        .path = g_strdup(path),
        .draft = g_steal_pointer(&draft),
        .descriptor = descriptor,
    };
    g_ptr_array_add(output->files, *out);
    return VF_OK;
}

vf_status vf_output_add_scratch(vf_output *output, const char *path, vf_output_file **out,
                                vf_error **err)
{
    VF_TRY(vf_output_add(output, path, out, err));
    if (unlink((*out)->draft) == 0)
        g_clear_pointer(&(*out)->draft, g_free);
    return VF_OK;
}

/* The lock lasts until the descriptor is closed or its process dies. -1 if another holds it. */
static int lock_folder(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

/* It tells the machine too, since others that share the disk may not see a folder's lock. */
static char *folder_draft_prefix(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *owner = g_strconcat(g_get_host_name(), "/", name, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, owner, -1);
    return g_strdup_printf(VF_DRAFT_PREFIX "%.16s-", digest);
}

/* A longer name is that of an older output, which a commit has set aside. */
static void remove_abandoned_drafts(const char *above, const char *prefix, size_t name_length)
{
    g_autoptr(GDir) entries = g_dir_open(above, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, prefix) || strlen(name) != name_length)
            continue;
        g_autofree char *draft = g_build_filename(above, name, NULL);
        int lock = lock_folder(draft);
        if (lock < 0)
            continue;
        remove_folder(draft);
        close(lock);
    }
}

vf_status vf_output_add_folder(vf_output *output, const char *path, const char **draft,
                               vf_error **err)
{
    g_autofree char *above = g_path_get_dirname(path);
    VF_TRY(make_folders(output, above, err));
    g_autofree char *prefix = folder_draft_prefix(path),
                    *name = g_strconcat(prefix, "XXXXXX", NULL);
    remove_abandoned_drafts(above, prefix, strlen(name));
    g_autofree char *hidden = g_build_filename(above, name, NULL);
    struct stat older;
    if (!g_mkdtemp_full(hidden,
                        stat(path, &older) == 0 ? (int)(older.st_mode & 0777) | 0700 : 0777))
        return fail_with_errno(path, err);
    vf_output_file folder = { g_strdup(path), g_steal_pointer(&hidden), .is_folder = true };
    folder.descriptor = lock_folder(folder.draft);
    g_ptr_array_add(output->files, g_memdup2(&folder, sizeof folder));
    *draft = folder.draft;
    return VF_OK;
}

vf_status vf_output_file_write_at(vf_output_file *file, uint64_t offset, const void *bytes,
                                  size_t count, vf_error **err)
{
    for (size_t done = 0; done < count;) {
        ssize_t written = pwrite(file->descriptor, (const char *)bytes + done, count - done,
                                 (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return fail_with_errno(file->path, err);
        done += (size_t)MAX(written, 0);
    }
    file->size = MAX(file->size, offset + count);
    return VF_OK;
}

vf_status vf_output_file_append(vf_output_file *file, const void *bytes, size_t count,
                                vf_error **err)
{
    return vf_output_file_write_at(file, file->size, bytes, count, err);
}

uint64_t vf_output_file_size(const vf_output_file *file)
{
    return file->size;
}

int vf_output_file_descriptor(const vf_output_file *file)
{
    return file->descriptor;
}

vf_status vf_output_file_close(vf_output_file *file, vf_error **err)
{
    int descriptor = file->descriptor;
    file->descriptor = -1;
    /* Network file systems report a full disk only here. */
    if (descriptor >= 0 && close(descriptor) != 0)
        return fail_with_errno(file->path, err);
    return VF_OK;
}

static vf_status put_in_place(vf_output_file *file, bool may_be_undone, vf_error **err)
{
    if (may_be_undone || file->is_folder) {
        g_autofree char *aside = g_strconcat(file->draft, "-older", NULL);
        if (rename(file->path, aside) == 0)
            file->displaced = g_steal_pointer(&aside);
        else if (errno != ENOENT)
            return fail_with_errno(file->path, err);
    }
    if (rename(file->draft, file->path) != 0)
        return fail_with_errno(file->path, err);
    file->in_place = true;
    return VF_OK;
}

static void settle(const vf_output_file *file, bool committed)
{
    if (committed && file->displaced)
        discard(file, file->displaced);
    else if (file->displaced)
        (void)rename(file->displaced, file->path);
    else if (!committed && file->in_place)
        discard(file, file->path);
}

vf_status vf_output_commit(vf_output *output, vf_error **err)
{
    GPtrArray *files = output->files;
    for (guint i = 0; i < files->len; i++) {
        vf_output_file *file = files->pdata[i];
        if (!file->is_folder) /* which stays locked */
            VF_TRY(vf_output_file_close(file, err));
    }

    vf_status status = VF_OK;
    for (guint i = 0; i < files->len && status == VF_OK; i++)
        status = put_in_place(files->pdata[i], i + 1 < files->len, err);
    output->committed = status == VF_OK;
    for (guint i = 0; i < files->len; i++)
        settle(files->pdata[i], output->committed);
    return status;
}
