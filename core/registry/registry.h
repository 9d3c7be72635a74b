#ifndef VF_CORE_REGISTRY_H
#define VF_CORE_REGISTRY_H

#include <voxflow/filter.h>

/* Written by the build from the sources; sorted by name and ended by NULL. */
extern const vf_filter *const vf_builtin_filters[];

/* The file that the filter came from; NULL if it is built in. */
const char *vf_filter_plugin(const vf_filter *filter);

/* Finds it even if a plugin's filter hides it. NULL if there is none. */
const vf_filter *vf_builtin_filter(const char *name);

/* Accepts NULL. */
int vf_port_count(const vf_port *ports);

/* The port that takes this input, or NULL if the filter takes fewer. */
const vf_port *vf_filter_input_port(const vf_filter *filter, int input);

vf_kind vf_filter_output_kind(const vf_filter *filter, int output, const void *args);

#endif
