/* Where an output is until it is whole. Descriptors are -1 on failure, with errno set. */
#ifndef VF_IO_DRAFT_H
#define VF_IO_DRAFT_H

#include <stdbool.h>
#include <sys/types.h>

#define VF_DRAFT_PREFIX ".voxflow-"

/* Free each path that these give with g_free. */

/* The innermost folder above `path` that exists. */
char *vf_draft_home(const char *path);

/* A file that not even a kill leaves behind. Some file systems, such as NFS, have none. */
int vf_draft_open_unnamed(const char *home, mode_t mode);

/* Gives such a file a hidden name. NULL on failure. */
char *vf_draft_link(int descriptor, const char *home);

int vf_draft_open_hidden(const char *home, mode_t mode, char **draft);

/*
 * A hidden folder for the output `path`, or NULL. Those that killed runs on this machine have left
 * for it are removed. This one is spared while *lock is open, which is -1 if there are no locks.
 */
char *vf_draft_make_folder(const char *home, const char *path, mode_t mode, int *lock);

/* A file, or a folder with all that it holds. Links are never followed. */
void vf_draft_remove(const char *draft);

#endif
