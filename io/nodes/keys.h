/* Finds keys that mean nothing for the file at hand. */
#ifndef VF_IO_KEYS_H
#define VF_IO_KEYS_H

#include <voxflow/filter.h>

/* The first of `keys` that is not `allowed` and differs from its default. The lists may be NULL. */
const char *vf_stray_key(const vf_filter *filter, const void *args, const char *const *keys,
                         const char *const *allowed);

extern const vf_param vf_read_params[], vf_write_params[];

/* Of the descriptors of `read` and `write`, only the keys. */
extern const vf_filter vf_keys_of_read, vf_keys_of_write;

#endif
