/* Descriptors from outside the library, which may be of another age, or wrong. */
#ifndef VF_CORE_DESCRIPTOR_H
#define VF_CORE_DESCRIPTOR_H

#include <voxflow/filter.h>

/*
 * A checked copy in today's layout, with zeros for the fields that `given` is too old to have.
 * It shares the texts of `given`.
 */
vf_status vf_descriptor_adopt(const vf_filter *given, vf_filter **out, vf_error **err);

void vf_descriptor_free(vf_filter *filter);

#endif
