/* Parts that bring heavy libraries are separate files, loaded on first use. */
#ifndef VF_CORE_MODULE_H
#define VF_CORE_MODULE_H

#include <voxflow/base.h>

/*
 * The address of `symbol` in NAME.so, which lies below the folder of libvoxflow: in voxflow-0/, or
 * in io/modules/ of a build tree. The module stays loaded. Thread-safe.
 */
vf_status vf_module_symbol(const char *name, const char *symbol, const void **out, vf_error **err);

#endif
