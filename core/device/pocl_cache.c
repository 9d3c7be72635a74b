#include "core/device/pocl_cache.h"

#include "core/base/private_folder.h"
#include "core/device/store.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <unistd.h>

#define VARIABLE "POCL_CACHE_DIR"

/* A kernel takes up to a megabyte and about ten files while it is compiled. */
enum {
    PROBE_BYTES = 1 << 20,
    PAGE_BYTES = 4096,
    LEAST_FREE_BYTES = 64 << 20,
    LEAST_FREE_FILES = 1000
};

/* PoCL keeps its folder for good, so a disk that the run itself may fill is avoided too. */
enum { AMPLE_FREE_BYTES = 1 << 30 };

static char *folder_in_use;
static vf_private_folder *spare;
static bool has_offered;
static char *own_value;

static const char *variable(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

static bool takes_probe(int file)
{
    static char page[PAGE_BYTES];
    struct iovec pages[PROBE_BYTES / PAGE_BYTES];
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        pages[i] = (struct iovec){ page, sizeof page };
    /* A limit on the size of files shortens the write, and one of 0 would end the process. */
    struct rlimit limit = { RLIM_INFINITY };
    getrlimit(RLIMIT_FSIZE, &limit);
    return limit.rlim_cur > 0 &&
           writev(file, pages, G_N_ELEMENTS(pages)) == (ssize_t)MIN(PROBE_BYTES, limit.rlim_cur);
}

/* Only writing shows a quota, and on a network's disk only closing may. */
static bool takes_a_file(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, ".voxflow-XXXXXX", NULL);
    int file = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);
    if (file < 0) {
        file = g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, 0600);
        if (file < 0)
            return false;
        unlink(path);
    }
    bool fits = takes_probe(file);
    return close(file) == 0 && fits;
}

/* Some file systems keep no count, and give 0 for the total. */
static bool is_full(const struct statvfs *disk, double least_bytes)
{
    return (disk->f_blocks && (double)disk->f_bavail * disk->f_frsize < least_bytes) ||
           (disk->f_files && disk->f_favail < LEAST_FREE_FILES);
}

/* Whether programs can be written to the folder and loaded from it, once it has been created. */
static bool can_hold_programs(const char *folder, double least_bytes)
{
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0) {
        bool is_missing = errno == ENOENT;
        g_autofree char *above = g_path_get_dirname(folder);
        return is_missing && !g_file_test(folder, G_FILE_TEST_IS_SYMLINK) &&
               !g_str_equal(above, folder) && can_hold_programs(above, least_bytes);
    }
    return !(disk.f_flag & ST_NOEXEC) && !is_full(&disk, least_bytes) && takes_a_file(folder);
}

static char *usual_folder(void)
{
    if (variable(VARIABLE))
        return g_strdup(variable(VARIABLE));
    g_autofree char *caches = vf_user_cache_folder();
    return caches ? g_build_filename(caches, "pocl", "kcache", NULL) : NULL;
}

static bool make_spare(void)
{
    const char *parents[] = { variable("TMPDIR"), "/tmp", "/var/tmp", variable("XDG_RUNTIME_DIR"),
                              "/dev/shm" };
    for (size_t i = 0; i < G_N_ELEMENTS(parents) && !spare; i++) {
        if (parents[i] && can_hold_programs(parents[i], LEAST_FREE_BYTES))
            spare = vf_private_folder_new(parents[i]);
    }
    return spare != NULL;
}

__attribute__((destructor)) static void remove_spare(void)
{
    vf_private_folder_free(g_steal_pointer(&spare));
}

/*
 * setenv could free the environment while another thread is reading it. So a copy takes its place,
 * and none is ever freed. NULL removes the variable.
 */
static void set_variable(const char *value)
{
    static GSList *copies;
    char **copy = value ? g_environ_setenv(g_get_environ(), VARIABLE, value, TRUE)
                        : g_environ_unsetenv(g_get_environ(), VARIABLE);
    copies = g_slist_prepend(copies, copy);
    __atomic_store_n(&environ, copy, __ATOMIC_RELEASE);
}

void vf_pocl_cache_offer(void)
{
    g_autofree char *usual = usual_folder();
    bool suits =
        usual && can_hold_programs(usual, variable(VARIABLE) ? LEAST_FREE_BYTES : AMPLE_FREE_BYTES);
    folder_in_use = g_strdup(!suits && make_spare() ? spare->path : usual);
    /* Without any of these PoCL would take /tmp/pocl, where another user could plant code. */
    bool finds_usual = g_getenv(VARIABLE) ? variable(VARIABLE) != NULL
                                          : variable("HOME") || variable("XDG_CACHE_HOME");
    has_offered = folder_in_use && (spare || !finds_usual);
    if (has_offered) {
        own_value = g_strdup(g_getenv(VARIABLE));
        set_variable(folder_in_use);
    }
}

void vf_pocl_cache_end_offer(bool is_taken)
{
    if (has_offered)
        set_variable(own_value);
    if (!is_taken)
        remove_spare();
}

vf_status vf_pocl_cache_require_room(vf_error **err)
{
    /* The host program may have started PoCL with another folder, so a missing one says nothing. */
    if (!folder_in_use || !g_file_test(folder_in_use, G_FILE_TEST_IS_DIR) ||
        takes_a_file(folder_in_use))
        return VF_OK;
    return vf_fail(
        err, VF_EIO,
        "PoCL cannot compile, since %s has become full or read-only; make room there, or "
        "start again, which takes a temporary folder instead",
        folder_in_use);
}

bool vf_pocl_cache_is_nearly_full(void)
{
    struct statvfs disk;
    return folder_in_use && statvfs(folder_in_use, &disk) == 0 && is_full(&disk, LEAST_FREE_BYTES);
}
