#include "io/files/output_file.h"

#include "core/base/disk_sync.h"
#include "core/private/engine.h"
#include "io/files/draft.h"
#include "io/files/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct vf_output_file {
    vf_replacement names; /* first, so that a list of files is one of these */
    vf_output *output;
    char *home; /* only while the draft has no name: the folder where it will get one */
    int descriptor;
    uint64_t size;
};

struct vf_output {
    GPtrArray *files;
    vf_output_file *stage;  /* the folder that the drafts wait in, if there is one */
    GPtrArray *new_folders; /* outermost first */
    bool is_on_disk, committed;
};

static vf_output_file *new_file(vf_output *output, const char *path)
{
    vf_output_file *file = g_new(vf_output_file, 1);
    *file = (vf_output_file){ { g_strdup(path) }, output, .descriptor = -1 };
    return file;
}

static void free_file(vf_output_file *file)
{
    if (file->names.draft)
        vf_draft_remove(file->names.draft);
    if (file->descriptor >= 0)
        close(file->descriptor);
    g_free(file->names.path);
    g_free(file->names.draft);
    g_free(file->home);
    g_free(file);
}

static vf_output_file *add_file(vf_output *output, const char *path)
{
    vf_output_file *file = new_file(output, path);
    g_ptr_array_add(output->files, file);
    return file;
}

vf_output *vf_output_new(void)
{
    vf_output *output = g_new0(vf_output, 1);
    output->files = g_ptr_array_new_with_free_func((GDestroyNotify)free_file);
    output->new_folders = g_ptr_array_new_with_free_func(g_free);
    return output;
}

void vf_output_free(vf_output *output)
{
    if (!output)
        return;
    g_ptr_array_unref(output->files);
    g_clear_pointer(&output->stage, free_file);
    for (guint i = output->new_folders->len; i > 0 && !output->committed; i--)
        rmdir(output->new_folders->pdata[i - 1]);
    g_ptr_array_unref(output->new_folders);
    if (output->is_on_disk)
        vf_private_engine.interruption_release();
    g_free(output);
}

static vf_status may_go_on(vf_error **err)
{
    return vf_private_engine.is_interrupted() ? vf_fail(err, VF_ECANCELLED, "interrupted") : VF_OK;
}

/* Comes before anything is made that would outlast the process. */
static vf_status enter_disk(vf_output *output, vf_error **err)
{
    if (!output->is_on_disk)
        vf_private_engine.interruption_hold();
    output->is_on_disk = true;
    return may_go_on(err);
}

static vf_status make_folders_above(vf_output *output, const char *path, vf_error **err)
{
    g_autofree char *folder = g_path_get_dirname(path), *home = vf_draft_home(path);
    if (g_str_equal(folder, home))
        return VF_OK;
    VF_TRY(make_folders_above(output, folder, err));
    if (mkdir(folder, 0777) == 0)
        g_ptr_array_add(output->new_folders, g_steal_pointer(&folder));
    else if (errno != EEXIST)
        return vf_fail(err, VF_EIO, "cannot make the folder %s: %s", folder, g_strerror(errno));
    return VF_OK;
}

static vf_status open_draft(vf_output_file *file, mode_t mode, vf_error **err)
{
    vf_replacement *names = &file->names;
    if (file->output->stage) {
        g_autofree char *name = g_path_get_basename(names->path);
        names->draft = g_build_filename(file->output->stage->names.draft, name, NULL);
        file->descriptor = open(names->draft, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
    } else {
        g_autofree char *home = vf_draft_home(names->path);
        file->descriptor = vf_draft_open_unnamed(home, mode);
        if (file->descriptor >= 0) {
            file->home = g_steal_pointer(&home);
            return VF_OK;
        }
        VF_TRY(enter_disk(file->output, err));
        file->descriptor = vf_draft_open_hidden(home, mode, &names->draft);
    }
    return file->descriptor >= 0 ? VF_OK : vf_fail_to_write(names->path, err);
}

vf_status vf_output_add(vf_output *output, const char *path, vf_output_file **out, vf_error **err)
{
    struct stat older;
    bool replaces = stat(path, &older) == 0;
    if (!replaces && errno != ENOENT && errno != ELOOP)
        return vf_fail_to_write(path, err);
    if (replaces && !S_ISREG(older.st_mode))
        return vf_fail(err, VF_EIO, "cannot write %s: it exists and is not a plain file", path);
    *out = add_file(output, path);
    /* A file that was kept private stays so when it is replaced. */
    return open_draft(*out, replaces ? older.st_mode & 0666 : 0666, err);
}

vf_status vf_output_add_scratch(vf_output *output, const char *path, vf_output_file **out,
                                vf_error **err)
{
    *out = add_file(output, path);
    VF_TRY(open_draft(*out, 0600, err));
    if ((*out)->names.draft && unlink((*out)->names.draft) == 0)
        g_clear_pointer(&(*out)->names.draft, g_free);
    return VF_OK;
}

static vf_status make_draft_folder(vf_output_file *folder, bool inside, vf_error **err)
{
    vf_replacement *names = &folder->names;
    VF_TRY(enter_disk(folder->output, err));
    VF_TRY(make_folders_above(folder->output, names->path, err));
    g_autofree char *home = inside ? g_strdup(names->path) : g_path_get_dirname(names->path);
    struct stat older;
    mode_t mode = stat(names->path, &older) == 0 ? (older.st_mode & 0777) | 0700 : 0777;
    names->is_folder = true;
    names->draft = vf_draft_make_folder(home, names->path, mode, &folder->descriptor);
    return names->draft ? VF_OK : vf_fail_to_write(names->path, err);
}

vf_status vf_output_add_folder(vf_output *output, const char *path, vf_output_file **out,
                               vf_error **err)
{
    *out = add_file(output, path);
    return make_draft_folder(*out, false, err);
}

/* A folder that exists may be a mount point, so the stage must be inside it. */
vf_status vf_output_stage_for(vf_output *output, const char *folder, vf_error **err)
{
    output->stage = new_file(output, folder);
    return make_draft_folder(output->stage, g_file_test(folder, G_FILE_TEST_IS_DIR), err);
}

void vf_output_remove(vf_output *output, const char *path)
{
    add_file(output, path);
}

vf_status vf_output_file_write_at(vf_output_file *file, uint64_t offset, const void *bytes,
                                  size_t count, vf_error **err)
{
    VF_TRY(may_go_on(err));
    for (size_t done = 0; done < count;) {
        ssize_t written = pwrite(file->descriptor, (const char *)bytes + done, count - done,
                                 (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return vf_fail_to_write(file->names.path, err);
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

/* Files in a draft folder only start their way to the disk, so that the commit waits just once. */
static vf_status send_to_disk(const vf_output_file *file, vf_error **err)
{
    bool is_in_draft_folder = !file->output || file->output->stage;
    if (is_in_draft_folder)
        (void)sync_file_range(file->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    else if (!vf_sync_descriptor(file->descriptor))
        return vf_fail_to_write(file->names.path, err);
    return VF_OK;
}

vf_status vf_output_file_close(vf_output_file *file, vf_error **err)
{
    if (file->descriptor >= 0)
        VF_TRY(send_to_disk(file, err));
    if (file->home) {
        VF_TRY(enter_disk(file->output, err));
        file->names.draft = vf_draft_link(file->descriptor, file->home);
        if (!file->names.draft)
            return vf_fail_to_write(file->names.path, err);
        g_clear_pointer(&file->home, g_free);
    }
    int descriptor = file->descriptor;
    file->descriptor = -1;
    /* Network file systems report a full disk only here. */
    if (descriptor >= 0 && close(descriptor) != 0)
        return vf_fail_to_write(file->names.path, err);
    return VF_OK;
}

vf_status vf_output_folder_put(const vf_output_file *folder, const char *name, const void *bytes,
                               size_t count, vf_error **err)
{
    const int flags = O_CREAT | O_TRUNC | O_WRONLY | O_CLOEXEC;
    g_autofree char *path = g_build_filename(folder->names.draft, name, NULL);
    vf_output_file file = { { folder->names.path }, .descriptor = open(path, flags, 0666) };
    if (file.descriptor < 0 && errno == ENOENT) {
        g_autofree char *above = g_path_get_dirname(path);
        if (g_mkdir_with_parents(above, 0777) == 0)
            file.descriptor = open(path, flags, 0666);
    }
    if (file.descriptor < 0)
        return vf_fail_to_write(folder->names.path, err);
    vf_status written = vf_output_file_append(&file, bytes, count, err);
    VF_TRY(vf_output_file_close(&file, err));
    return written;
}

static vf_status put_in_place(const vf_output *output, vf_error **err)
{
    const vf_replacement *const *files = (void *)output->files->pdata;
    const vf_replacement *stage = output->stage ? &output->stage->names : NULL;
    if (stage && !g_file_test(stage->path, G_FILE_TEST_EXISTS))
        return rename(stage->draft, stage->path) == 0 ? VF_OK : vf_fail_to_write(stage->path, err);
    return vf_replace_all(files, output->files->len, (stage ? stage : files[0])->draft, err);
}

static vf_status sync_draft_folder(const vf_output_file *folder, vf_error **err)
{
    return vf_sync_tree(folder->names.draft) ? VF_OK : vf_fail_to_write(folder->names.path, err);
}

/* A new name lasts through a power cut only once the folder that holds it is on the disk. */
static vf_status sync_names(const vf_output *output, vf_error **err)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < output->files->len; i++) {
        const vf_output_file *file = output->files->pdata[i];
        g_hash_table_add(folders, g_path_get_dirname(file->names.path));
    }
    for (guint i = 0; i < output->new_folders->len; i++)
        g_hash_table_add(folders, g_path_get_dirname(output->new_folders->pdata[i]));
    if (output->stage)
        g_hash_table_add(folders, g_path_get_dirname(output->stage->names.path));

    GHashTableIter each;
    g_hash_table_iter_init(&each, folders);
    for (void *folder; g_hash_table_iter_next(&each, &folder, NULL);) {
        if (!vf_sync_path(folder))
            return vf_fail_to_write(folder, err);
    }
    return VF_OK;
}

vf_status vf_output_commit(vf_output *output, vf_error **err)
{
    for (guint i = 0; i < output->files->len; i++) {
        vf_output_file *file = output->files->pdata[i];
        /* A folder stays open, which keeps it locked. */
        VF_TRY(file->names.is_folder ? sync_draft_folder(file, err)
                                     : vf_output_file_close(file, err));
        VF_TRY(enter_disk(output, err));
        if (!output->stage)
            VF_TRY(make_folders_above(output, file->names.path, err));
    }
    if (output->stage)
        VF_TRY(sync_draft_folder(output->stage, err));
    VF_TRY(put_in_place(output, err));
    output->committed = true;
    return sync_names(output, err);
}
