#include "core/registry/module.h"

#include "core/base/library_files.h"

#include <gmodule.h>

vf_status vf_module_symbol(const char *name, const char *symbol, const void **out, vf_error **err)
{
    if (!*vf_library_path())
        return vf_fail(err, VF_EIO, "cannot load the %s module: libvoxflow was not found", name);
    g_autofree char *file = g_strconcat(name, ".so", NULL);
    g_autofree char *path = vf_library_file("io/modules", file);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return vf_fail(err, VF_EIO, "the %s module is not installed: there is no %s", name, path);
    GModule *module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    void *address = NULL;
    if (!module || !g_module_symbol(module, symbol, &address))
        return vf_fail(err, VF_EIO, "cannot load the %s module: %s", name, g_module_error());
    *out = address;
    return VF_OK;
}
