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

/*
 * The index of the input that `key=value` gives a node to, or -1 if it is a setting. A key of the
 * filter's own comes first, and so does a constant. `value` is NULL if it is not known yet.
 */
int vf_filter_named_input(const vf_filter *filter, const char *key, const char *value);

/* Whether an optional input may be left out when a later one is given. */
bool vf_filter_may_skip_inputs(const vf_filter *filter);

/* Python writes hyphens as underscores, so the two do not tell names apart. */
bool vf_names_match(const char *a, const char *b);

/* The index of the output of that name, or of the first for NULL. -1 if there is none. */
int vf_filter_find_output(const vf_filter *filter, const char *name);

#endif
