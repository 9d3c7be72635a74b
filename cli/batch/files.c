#include "cli/batch/files.h"

#include "core/base/disk_sync.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <string.h>
#include <unistd.h>

VF_DEFINE_AUTO(FTS, fts_close)

vf_status fail_on_file(const char *verb, const char *path, vf_error **err)
{
    return vf_fail(err, VF_EIO, "cannot %s %s: %s", verb, path, g_strerror(errno));
}

json_t *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *read_json(const char *path)
{
    g_autofree char *text = NULL;
    size_t length = 0;
    return g_file_get_contents(path, &text, &length, NULL) ? json_loadb(text, length, 0, NULL)
                                                           : NULL;
}

vf_status make_folder(const char *path, vf_error **err)
{
    return g_mkdir_with_parents(path, 0777) == 0 ? VF_OK
                                                 : fail_on_file("make the folder", path, err);
}

vf_status make_lasting_folder(const char *path, vf_error **err)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return VF_OK;
    g_autofree char *above = g_path_get_dirname(path);
    if (!g_str_equal(above, path))
        VF_TRY(make_lasting_folder(above, err));
    VF_TRY(make_folder(path, err));
    return sync_folder(above, err);
}

vf_status sync_folder(const char *path, vf_error **err)
{
    return vf_sync_path(path) ? VF_OK : fail_on_file("write", path, err);
}

bool is_present(const char *path)
{
    return vf_is_web_address(path) || lstat(path, &(struct stat){ 0 }) == 0;
}

bool holds_nothing(const char *path)
{
    struct stat about;
    return lstat(path, &about) != 0 || (S_ISREG(about.st_mode) && about.st_size == 0);
}

char *path_inside(const char *folder, const char *path)
{
    g_autofree char *outer = g_canonicalize_filename(folder, NULL);
    g_autofree char *inner = g_canonicalize_filename(path, NULL);
    if (!g_str_has_prefix(inner, outer))
        return NULL;
    const char *rest = inner + strlen(outer);
    return *rest == '/' || !*rest ? g_strdup(rest + (*rest == '/')) : NULL;
}

char *whole_path(const char *path, const char *directory)
{
    return vf_is_web_address(path) ? g_strdup(path) : g_canonicalize_filename(path, directory);
}

char *real_path(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return whole_path(real ? real : path, NULL);
}

bool same_file(const char *first, const char *second)
{
    struct stat a, b;
    return g_str_equal(first, second) || (stat(first, &a) == 0 && stat(second, &b) == 0 &&
                                          a.st_dev == b.st_dev && a.st_ino == b.st_ino);
}

GPtrArray *list_folder(const char *path)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(names, g_strdup(name));
    return names;
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

vf_status walk_files(const char *folder, file_fn *visit, void *user, vf_error **err)
{
    VF_AUTO(FTS) walk = fts_open((char *[]){ (char *)folder, NULL }, FTS_LOGICAL, by_name);
    if (!walk)
        return fail_on_file("read", folder, err);
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_level > 0 && g_str_has_prefix(entry->fts_name, DRAFT_PREFIX)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_errno) {
            errno = entry->fts_errno;
            return fail_on_file("read", entry->fts_path, err);
        } else if (entry->fts_info == FTS_F) {
            const char *within = entry->fts_path + strlen(folder);
            VF_TRY(
                visit(user, entry->fts_path, within + strspn(within, "/"), entry->fts_statp, err));
        }
    }
    return VF_OK;
}

void remove_tree(const char *path)
{
    VF_AUTO(FTS)
    walk = fts_open((char *[]){ (char *)path, NULL }, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_info != FTS_D)
            (void)remove(entry->fts_path);
    }
}

void remove_drafts(const char *folder, const char *spared_name)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, DRAFT_PREFIX) && !g_str_equal(name, spared_name))
            remove_tree(path);
    }
}

vf_status draft_open(const char *folder, const char *path, draft **out, vf_error **err)
{
    g_autofree char *hidden = g_build_filename(folder, DRAFT_PREFIX "XXXXXX", NULL);
    int descriptor = g_mkstemp_full(hidden, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return fail_on_file("write", path, err);
    *out = g_new(draft, 1);
    **out = (draft){ fdopen(descriptor, "w"), g_strdup(path), g_steal_pointer(&hidden) };
    return VF_OK;
}

vf_status draft_commit(draft *file, vf_error **err)
{
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        !vf_sync_descriptor(fileno(file->stream)) || fclose(g_steal_pointer(&file->stream)) != 0 ||
        rename(file->hidden, file->path) != 0)
        return fail_on_file("write", file->path, err);
    g_clear_pointer(&file->hidden, g_free);
    return VF_OK;
}

void draft_free(draft *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->hidden)
        unlink(file->hidden);
    g_free(file->hidden);
    g_free(file->path);
    g_free(file);
}

vf_status draft_commit_json(draft *file, const json_t *json, vf_error **err)
{
    if (json_dumpf(json, file->stream, JSON_INDENT(1) | JSON_REAL_PRECISION(9)) != 0)
        return fail_on_file("write", file->path, err);
    fputc('\n', file->stream);
    return draft_commit(file, err);
}

vf_status write_json(const char *folder, const char *path, const json_t *json, vf_error **err)
{
    VF_AUTO(draft) file = NULL;
    VF_TRY(draft_open(folder, path, &file, err));
    return draft_commit_json(file, json, err);
}

char *state_folder(const batch *b)
{
    return g_build_filename(b->folder, STATE_FOLDER_NAME, NULL);
}

static char *drafts_folder(const batch *b)
{
    return g_build_filename(b->folder, STATE_FOLDER_NAME, "drafts", NULL);
}

vf_status overview_draft_open(const batch *b, const char *name, draft **out, vf_error **err)
{
    g_autofree char *folder = drafts_folder(b), *path = g_build_filename(b->folder, name, NULL);
    VF_TRY(make_folder(folder, err));
    return draft_open(folder, path, out, err);
}

void remove_overview_drafts(const batch *b)
{
    g_autofree char *folder = drafts_folder(b);
    remove_tree(folder);
}

/* A name is one byte of an empty file, far beyond its end. */
bool lock_name(const batch *b, const char *name, bool wait, name_lock *out)
{
    g_autofree char *path = g_build_filename(b->folder, STATE_FOLDER_NAME, "locks", NULL);
    *out = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    struct flock range = { .l_type = F_WRLCK, .l_start = g_str_hash(name), .l_len = 1 };
    return fcntl(*out, wait ? F_OFD_SETLKW : F_OFD_SETLK, &range) == 0 ||
           (errno != EAGAIN && errno != EACCES);
}

void unlock_name(name_lock lock)
{
    close(lock);
}
