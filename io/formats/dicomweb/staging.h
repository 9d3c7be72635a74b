/* The private folder in which files wait on their way from or to a server. */
#ifndef VF_IO_DICOMWEB_STAGING_H
#define VF_IO_DICOMWEB_STAGING_H

#include "core/base/error.h"
#include "core/base/private_folder.h"
#include "core/private/dicomweb.h"

typedef struct vf_staging {
    const vf_dicomweb *web;
    vf_identify_fn *identify;
    vf_private_folder *folder;
    char *url, *path;         /* messages get the first in place of the second */
    vf_warnings warnings;     /* passes them on so */
    vf_warnings own_warnings; /* of the user */
} vf_staging;

/* `name` is that of the path within the folder, and may be empty. */
vf_status vf_staging_new(const char *url, const char *name, const vf_warnings *warnings,
                         vf_staging **out, vf_error **err);
void vf_staging_free(vf_staging *staging);
VF_DEFINE_AUTO(vf_staging, vf_staging_free)

/* Gives back `status`, and rewrites the message of a failure. */
vf_status vf_staging_result(const vf_staging *staging, vf_status status, vf_error **err);

#endif
