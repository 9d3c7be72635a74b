/* The --plugin flag of every command that knows filters. */
#include "cli.h"

char **plugin_paths;

vf_status load_plugins(vf_error **err)
{
    for (char **path = plugin_paths; path && *path; path++)
        VF_TRY(vf_plugin_load(*path, err));
    return VF_OK;
}
