/** Plugins: shared objects that bring filters. The functions here are thread-safe. */
#ifndef VF_PLUGIN_H
#define VF_PLUGIN_H

#include <voxflow/filter.h>

VF_BEGIN_DECLS

/** Rises with each release that offers plugins more. A release loads its own and all earlier. */
#define VF_PLUGIN_ABI 2

typedef struct vf_plugin {
    uint32_t abi;
    const vf_filter *const *filters; /**< ends with NULL */
} vf_plugin;

/** What makes a shared object a plugin. VF_PLUGIN defines it; the library does not. */
VF_API extern const vf_plugin vf_plugin_entry;

/** Once in a plugin, after its descriptors: `VF_PLUGIN(&first, &second);` */
#define VF_PLUGIN(...)                                                                             \
    static const vf_filter *const vf_plugin_filters[] = { __VA_ARGS__, NULL };                     \
    const vf_plugin vf_plugin_entry = { VF_PLUGIN_ABI, vf_plugin_filters }

/**
 * Adds the filters of a plugin, all or none, for the rest of the process. Loading a file again
 * does nothing. Every failure is VF_EUSAGE. The plugin's code runs with the caller's rights.
 */
VF_API vf_status vf_plugin_load(const char *path, vf_error **err);

/**
 * The absolute paths of the loaded plugins, then NULL. The library owns the array, which never
 * changes. Those of $VOXFLOW_PLUGIN_PATH come first: they load when filters are first asked for,
 * and if one of them does not, this call, vf_plugin_load and vf_filter_find all fail with the
 * cause.
 */
VF_API vf_status vf_plugin_files(const char *const **paths, vf_error **err);

VF_END_DECLS
#endif
