#include "io/nodes/identity.h"

#include "core/base/web_address.h"
#include "io/formats/formats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Sums, so that the order of the files does not count. */
struct stamp {
    uint64_t bytes, nanoseconds;
};

static void add_file(struct stamp *stamp, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    stamp->bytes += (uint64_t)status.st_size;
    stamp->nanoseconds +=
        (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec;
}

static void add_entries(struct stamp *stamp, const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        add_file(stamp, path);
    }
}

char *vf_input_identity(const char *path, const char *format, const GPtrArray *files)
{
    if (vf_is_link_address(path) || vf_is_web_address(path))
        return g_strdup(path);
    struct stamp stamp = { 0 };
    add_file(&stamp, path);
    /* A DICOM series is known by its UIDs, so its many files are spared. */
    if (g_strcmp0(format, "DICOM") != 0)
        add_entries(&stamp, path);
    for (guint i = 0; files && i < files->len; i++)
        add_file(&stamp, files->pdata[i]);
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *whole = g_canonicalize_filename(real ? real : path, NULL);
    return g_strdup_printf("%s %" PRIu64 " %" PRIu64, whole, stamp.bytes, stamp.nanoseconds);
}
