#include "io/formats/dicom/series/scan.h"

#include "core/base/file_limits.h"
#include "core/base/parallel.h"
#include "io/files/draft.h"

#include <errno.h>
#include <fts.h>
#include <string.h>

VF_DEFINE_AUTO(FTS, fts_close)

/* Links are followed, as cohorts are often made of them; fts notices the loops. */
static vf_status list_files(const char *path, GPtrArray *paths, vf_error **err)
{
    char *roots[] = { (char *)path, NULL };
    VF_AUTO(FTS) walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return vf_fail(err, VF_EIO, "%s: %s", path, g_strerror(errno));
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        bool named = entry->fts_level == FTS_ROOTLEVEL;
        int kind = entry->fts_info;
        if (!named && g_str_has_prefix(entry->fts_name, VF_DRAFT_PREFIX))
            fts_set(walk, entry, FTS_SKIP);
        else if (kind == FTS_F || kind == FTS_SLNONE) /* a dangling link may stand for a slice */
            g_ptr_array_add(paths, g_strdup(entry->fts_path));
        else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            return vf_fail(err, VF_EIO, "%s: %s", entry->fts_path, g_strerror(entry->fts_errno));
        else if (named && kind != FTS_D && kind != FTS_DP)
            return vf_fail(err, VF_EIO, "%s: neither a plain file nor a folder", path);
    }
    return VF_OK;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

struct scan {
    GPtrArray *paths, *instances;
};

static void read_one(void *user, size_t index)
{
    struct scan *scan = user;
    scan->instances->pdata[index] = dicom_instance_read(scan->paths->pdata[index]);
}

static GPtrArray *read_all(GPtrArray *paths)
{
    g_ptr_array_sort(paths, by_name);
    GPtrArray *instances = g_ptr_array_new_with_free_func((GDestroyNotify)dicom_instance_free);
    g_ptr_array_set_size(instances, (int)paths->len);
    vf_parallel_for(paths->len, read_one, &(struct scan){ paths, instances });
    return instances;
}

vf_status dicom_scan(const char *path, GPtrArray **instances, vf_error **err)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    VF_TRY(list_files(path, paths, err));
    *instances = read_all(paths);
    return VF_OK;
}

GPtrArray *dicom_scan_level(const char *folder, int depth, const char *except)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *name = g_path_get_basename(except);
    char *roots[] = { (char *)folder, NULL };
    VF_AUTO(FTS) walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    for (FTSENT *entry; walk && paths->len <= VF_MOST_NEARBY_FILES && (entry = fts_read(walk));) {
        if (entry->fts_level == depth && entry->fts_info == FTS_F &&
            (depth > 1 || !g_str_equal(entry->fts_name, name)))
            g_ptr_array_add(paths, g_strdup(entry->fts_path));
        else if (entry->fts_level == depth || (entry->fts_level > 0 && entry->fts_name[0] == '.'))
            fts_set(walk, entry, FTS_SKIP);
    }
    /* A part of the files could pass for a whole series. */
    if (paths->len > VF_MOST_NEARBY_FILES)
        g_ptr_array_set_size(paths, 0);
    return read_all(paths);
}
