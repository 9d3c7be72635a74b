/* A temporary folder that only its user can enter, and that goes however the process ends. */
#ifndef VF_CORE_PRIVATE_FOLDER_H
#define VF_CORE_PRIVATE_FOLDER_H

#include <sys/types.h>

typedef struct vf_private_folder {
    char *path;
    pid_t owner;
    int to_remover;
} vf_private_folder;

/* NULL if it cannot be made in `parent`. */
vf_private_folder *vf_private_folder_new(const char *parent);

/* Waits until it is gone. In a forked process it leaves the folder to its owner. Accepts NULL. */
void vf_private_folder_free(vf_private_folder *folder);

#endif
