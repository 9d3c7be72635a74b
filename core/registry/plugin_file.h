/* Finding and opening the files of plugins. */
#ifndef VF_CORE_PLUGIN_FILE_H
#define VF_CORE_PLUGIN_FILE_H

#include <glib.h>
#include <voxflow/plugin.h>

/* The files that $VOXFLOW_PLUGIN_PATH names, in its order. The caller owns the array. */
GPtrArray *vf_plugin_search(void);

/* Opening one file twice gives the same entry. It is never closed. */
vf_status vf_plugin_open(const char *absolute_path, const vf_plugin **entry, vf_error **err);

#endif
