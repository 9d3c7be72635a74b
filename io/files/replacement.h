/* Putting drafts in the place of older files: all of them, or none. */
#ifndef VF_IO_REPLACEMENT_H
#define VF_IO_REPLACEMENT_H

#include <voxflow/base.h>

typedef struct vf_replacement {
    char *path;
    char *draft; /* NULL if the older file only has to go */
    bool is_folder;
} vf_replacement;

/*
 * Renames them in order. Meanwhile the older ones wait under names that start with `aside`. What
 * is left under a draft's name afterwards is rubbish, whether this worked or not.
 */
vf_status vf_replace_all(const vf_replacement *const *files, size_t count, const char *aside,
                         vf_error **err);

/* Tells of errno. */
vf_status vf_fail_to_write(const char *path, vf_error **err);

#endif
