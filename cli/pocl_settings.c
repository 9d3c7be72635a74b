/* What PoCL needs to be told before it starts. The library may not change the environment. */
#include "cli.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* Or it can be made. */
static bool is_writable(const char *folder)
{
    if (access(folder, W_OK | X_OK) == 0)
        return true;
    bool is_missing = errno == ENOENT;
    g_autofree char *above = g_path_get_dirname(folder);
    return is_missing && !g_str_equal(above, folder) && is_writable(above);
}

/* PoCL shows no device without a cache, and homes in containers and clusters are often read-only.
 */
static void find_cache(void)
{
    g_autofree char *usual = g_build_filename(g_get_user_cache_dir(), "pocl", "kcache", NULL);
    if (g_getenv("POCL_CACHE_DIR") || is_writable(usual))
        return;
    g_autofree char *spare = g_strdup_printf("%s/voxflow-pocl-%u", g_get_tmp_dir(), geteuid());
    mkdir(spare, 0700);
    struct stat made;
    if (lstat(spare, &made) == 0 && S_ISDIR(made.st_mode) && made.st_uid == geteuid())
        g_setenv("POCL_CACHE_DIR", spare, FALSE);
}

void set_up_pocl(void)
{
    /* It would compile each kernel a second time, for its group size, and gain nothing. */
    g_setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", FALSE);
    find_cache();
}
