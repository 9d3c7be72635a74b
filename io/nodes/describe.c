#include "core/base/text.h"
#include "core/registry/args.h"
#include "io/nodes/kinds.h"

#include <string.h>
#include <voxflow/io.h>

static vf_status set_keys(vf_args *args, const char *path, const char *const *keys,
                          const vf_warnings *warnings, vf_error **err)
{
    VF_TRY(vf_args_set(args, "path", path, warnings, err));
    for (; keys && *keys; keys++) {
        const char *equals = strchr(*keys, '=');
        if (!equals)
            return vf_fail(err, VF_EUSAGE, "'%s' is not of the form key=value", *keys);
        g_autofree char *key = g_strndup(*keys, (size_t)(equals - *keys));
        VF_TRY(vf_args_set(args, key, equals + 1, warnings, err));
    }
    return vf_check_read_keys(vf_args_values(args), err);
}

vf_status vf_file_describe(const char *path, const char *const *keys, vf_warning_fn *warning,
                           void *user, char **json, vf_error **err)
{
    vf_warnings warnings = { warning, user };
    VF_AUTO(vf_args) args = vf_args_new(&vf_filter_read);
    VF_TRY(set_keys(args, path, keys, &warnings, err));
    const vf_read_args *given = vf_args_values(args);
    json_t *object = NULL;
    VF_TRY(vf_files_to_read(given)->describe(given, &warnings, &object, err));
    *json = vf_json_finish(object);
    return VF_OK;
}
