#ifndef VF_CORE_ERROR_H
#define VF_CORE_ERROR_H

#include <voxflow/base.h>

/* Put text before or after the message of an error that is set. */
void vf_error_prefix(vf_error **err, const char *format, ...) VF_PRINTF(2, 3);
void vf_error_append(vf_error **err, const char *format, ...) VF_PRINTF(2, 3);

/* Where warnings go. A NULL callback drops them. */
typedef struct vf_warnings {
    vf_warning_fn *callback;
    void *user;
} vf_warnings;

void vf_warn(const vf_warnings *warnings, const char *format, ...) VF_PRINTF(2, 3);

#endif
