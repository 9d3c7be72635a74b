#include "io/module.h"

#include <dlfcn.h>
#include <gmodule.h>
#include <limits.h>
#include <stdlib.h>

static char library_path[PATH_MAX];

/* The loader may know the library by a relative path, which holds only until the next chdir. */
__attribute__((constructor)) static void find_library(void)
{
    Dl_info library;
    if (!dladdr(library_path, &library) || !realpath(library.dli_fname, library_path))
        library_path[0] = '\0';
}

vf_status vf_module_symbol(const char *name, const char *symbol, const void **out, vf_error **err)
{
    if (!library_path[0])
        return vf_fail(err, VF_EIO, "cannot load the %s module: libvoxflow was not found", name);
    g_autofree char *folder = g_path_get_dirname(library_path);
    g_autofree char *path = g_strdup_printf("%s/io/modules/%s.so", folder, name);
    GModule *module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    void *address = NULL;
    if (!module || !g_module_symbol(module, symbol, &address))
        return vf_fail(err, VF_EIO, "cannot load the %s module: %s", name, g_module_error());
    *out = address;
    return VF_OK;
}
