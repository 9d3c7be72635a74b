/* Turns "key=value" text into a filter's argument struct, as its descriptor says. */
#ifndef VF_CORE_ARGS_H
#define VF_CORE_ARGS_H

#include "core/base/error.h"

#include <voxflow/filter.h>

#define FOR_EACH_PARAM(param, filter)                                                              \
    for (const vf_param *param = (filter)->params; (param) && (param)->name; (param)++)

typedef struct vf_args vf_args;

/* Starts from the defaults. */
vf_args *vf_args_new(const vf_filter *filter);
/* A copy of the values of others, which owns its texts. */
vf_args *vf_args_of_values(const vf_filter *filter, const void *values);

void vf_args_free(vf_args *args);
VF_DEFINE_AUTO(vf_args, vf_args_free)

/* Copies the text. `warnings` may be NULL. */
vf_status vf_args_set(vf_args *args, const char *key, const char *text, const vf_warnings *warnings,
                      vf_error **err);

/* Accepts a key whose value comes later. If `numeric`, the key must take a number. */
vf_status vf_args_promise(vf_args *args, const char *key, bool numeric, vf_error **err);

/* Whether a promised key has no stand-in, so that the filter cannot check the arguments yet. */
bool vf_args_have_gaps(const vf_args *args);

/* Fails if a required key is missing. */
vf_status vf_args_complete(const vf_args *args, vf_error **err);

/* The struct that the filter's functions take. */
const void *vf_args_values(const vf_args *args);

/* Takes the words that a key of that kind takes. */
vf_status vf_parse_bool(const char *text, bool *value, vf_error **err);

/* The key as users write it. Free it with g_free. */
char *vf_param_key(const vf_param *param);

#endif
