#include "io/nodes/keys.h"

#include "core/registry/args.h"

#include <glib.h>
#include <math.h>

static bool differ(vf_param_kind kind, const void *a, const void *b)
{
    switch (kind) {
    case VF_PARAM_BOOL:
        return *(const bool *)a != *(const bool *)b;
    case VF_PARAM_INTEGER:
        return *(const int64_t *)a != *(const int64_t *)b;
    case VF_PARAM_REAL:
        return !isnan(*(const double *)a) && *(const double *)a != *(const double *)b;
    case VF_PARAM_TEXT:
    case VF_PARAM_PATH:
        return g_strcmp0(*(const char *const *)a, *(const char *const *)b) != 0;
    default: /* a choice, or a list, which starts with its count and has no default */
        return *(const int *)a != *(const int *)b;
    }
}

const char *vf_stray_key(const vf_filter *filter, const void *args, const char *const *keys,
                         const char *const *allowed)
{
    if (!keys || keys == allowed)
        return NULL;
    VF_AUTO(vf_args) defaults = vf_args_new(filter);
    FOR_EACH_PARAM(param, filter) {
        if (g_strv_contains(keys, param->name) &&
            !(allowed && g_strv_contains(allowed, param->name)) &&
            differ(param->kind, (const char *)args + param->offset,
                   (const char *)vf_args_values(defaults) + param->offset))
            return param->name;
    }
    return NULL;
}
