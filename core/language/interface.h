/* A pipeline seen from outside: its params as ports and keys, and its outputs. */
#ifndef VF_CORE_INTERFACE_H
#define VF_CORE_INTERFACE_H

#include "core/language/script.h"

#include <voxflow/filter.h>

/* The param whose file the statement reads, as in `read path=$input`, or NULL. */
const vf_script_param *vf_statement_read_param(const vf_script *script,
                                               const vf_statement *statement);

/*
 * The descriptor of a script that has outputs and no sinks. `filters` has that of each statement.
 * It has no functions, and lasts as long as the process, as all descriptors do.
 */
vf_status vf_script_describe(const vf_script *script, const char *name,
                             const vf_filter *const *filters, const vf_filter **out,
                             vf_error **err);

#endif
