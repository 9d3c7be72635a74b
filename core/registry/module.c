#include "core/registry/module.h"

#include "core/module_folder.h"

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
    g_autofree char *build_tree = g_build_filename(folder, "io", "modules", NULL);
    bool installed = !g_file_test(build_tree, G_FILE_TEST_IS_DIR);
    g_autofree char *path =
        g_strdup_printf("%s/%s/%s.so", folder, installed ? VF_MODULE_FOLDER : "io/modules", name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return vf_fail(err, VF_EIO, "the %s module is not installed: there is no %s", name, path);
    GModule *module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
    void *address = NULL;
    if (!module || !g_module_symbol(module, symbol, &address))
        return vf_fail(err, VF_EIO, "cannot load the %s module: %s", name, g_module_error());
    *out = address;
    return VF_OK;
}
