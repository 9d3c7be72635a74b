#include "core/base/private_folder.h"

#include <errno.h>
#include <glib.h>
#include <sys/socket.h>
#include <unistd.h>
#include <voxflow/base.h>

/* Another process removes the folder, so that it also goes after a crash, a kill or _exit. */
static const char remover_script[] = "read -r line; command -p rm -rf -- \"$1\"";

/* Ctrl-C and hang-ups are meant for the owner. */
static void leave_session(void *unused G_GNUC_UNUSED)
{
    setsid();
}

/* Returns a socket whose first line, or whose end, sets the remover to work; or -1. */
static int start_remover(const char *path)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    bool has_started = g_spawn_async_with_fds(
        "/", (char **)VF_WORDS("/bin/sh", "-c", remover_script, "voxflow", path), NULL,
        G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, leave_session, NULL, NULL, ends[1],
        -1, -1, NULL);
    close(ends[1]);
    if (!has_started)
        close(ends[0]);
    return has_started ? ends[0] : -1;
}

vf_private_folder *vf_private_folder_new(const char *parent)
{
    g_autofree char *absolute = g_canonicalize_filename(parent, NULL);
    g_autofree char *path = g_build_filename(absolute, "voxflow-XXXXXX", NULL);
    if (!g_mkdtemp_full(path, 0700))
        return NULL;
    int to_remover = start_remover(path);
    if (to_remover < 0) {
        rmdir(path);
        return NULL;
    }
    vf_private_folder folder = { g_steal_pointer(&path), getpid(), to_remover };
    return g_memdup2(&folder, sizeof folder);
}

void vf_private_folder_free(vf_private_folder *folder)
{
    if (!folder)
        return;
    char byte = '\n';
    if (folder->owner == getpid() && send(folder->to_remover, &byte, 1, MSG_NOSIGNAL) == 1) {
        while (recv(folder->to_remover, &byte, 1, 0) < 0 && errno == EINTR)
            continue;
    }
    close(folder->to_remover);
    g_free(folder->path);
    g_free(folder);
}
