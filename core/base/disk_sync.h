/* Waiting until what was written is on the disk. False sets errno. */
#ifndef VF_CORE_DISK_SYNC_H
#define VF_CORE_DISK_SYNC_H

#include <stdbool.h>

/* For a file's bytes, or a folder's names. */
bool vf_sync_descriptor(int descriptor);
bool vf_sync_path(const char *path);

/* For a folder with all that it holds. */
bool vf_sync_tree(const char *folder);

#endif
