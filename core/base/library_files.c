#include "core/base/library_files.h"

#include "core/module_folder.h"

#include <dlfcn.h>
#include <glib.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>

static char library_path[PATH_MAX];

/* The loader may know the library by a relative path, which holds only until the next chdir. */
__attribute__((constructor)) static void find_library(void)
{
    Dl_info library;
    if (!dladdr(library_path, &library) || !realpath(library.dli_fname, library_path))
        library_path[0] = '\0';
}

const char *vf_library_path(void)
{
    return library_path;
}

char *vf_library_file(const char *build_folder, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(library_path);
    g_autofree char *build_tree = g_build_filename(folder, build_folder, NULL);
    bool installed = !g_file_test(build_tree, G_FILE_TEST_IS_DIR);
    return g_build_filename(folder, installed ? VF_MODULE_FOLDER : build_folder, name, NULL);
}
