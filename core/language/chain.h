/* The words of `voxflow apply`: each filter takes the output of the one before. */
#ifndef VF_CORE_CHAIN_H
#define VF_CORE_CHAIN_H

#include "core/language/inner.h"

/* Appends to the script. Without an `output` it adds no `write`. */
vf_status vf_chain_parse(vf_script *script, vf_flow_files *files, const char *input,
                         const char *const *words, const char *output, vf_error **err);

#endif
