#include "core/registry/plugin_file.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

VF_DEFINE_AUTO(FILE, fclose)

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_folder(const char *path)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (*name != '.' && g_str_has_suffix(name, ".so"))
            g_ptr_array_add(files, g_build_filename(path, name, NULL));
    }
    g_ptr_array_sort(files, compare_paths);
    return files;
}

GPtrArray *vf_plugin_search(void)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    const char *search_path = secure_getenv("VOXFLOW_PLUGIN_PATH");
    g_auto(GStrv) entries = g_strsplit(search_path ? search_path : "", ":", -1);
    for (char **entry = entries; *entry; entry++) {
        /* As in PATH, a folder that does not exist is passed over. */
        if (g_file_test(*entry, G_FILE_TEST_IS_DIR))
            g_ptr_array_extend_and_steal(files, list_folder(*entry));
        else if (g_file_test(*entry, G_FILE_TEST_EXISTS) || g_str_has_suffix(*entry, ".so"))
            g_ptr_array_add(files, g_strdup(*entry));
    }
    return files;
}

/* The loader would die of SIGBUS on a file that is cut short. */
static vf_status check_file(const char *path, vf_error **err)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return vf_fail(err, VF_EUSAGE, "%s", g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return vf_fail(err, VF_EUSAGE, "it is not a file; name the plugin's .so file");
    VF_AUTO(FILE) file = fopen(path, "rbe");
    if (!file)
        return vf_fail(err, VF_EUSAGE, "%s", g_strerror(errno));
    ElfW(Ehdr) header;
    if (fread(&header, sizeof header, 1, file) != 1 || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return vf_fail(err, VF_EUSAGE, "it is not a voxflow plugin, nor any shared object");
    if (header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize > (uint64_t)status.st_size)
        return vf_fail(err, VF_EUSAGE, "the file is cut short");
    return VF_OK;
}

vf_status vf_plugin_open(const char *absolute_path, const vf_plugin **entry, vf_error **err)
{
    VF_TRY(check_file(absolute_path, err));
    void *handle = dlopen(absolute_path, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        const char *cause = dlerror();
        return vf_fail(err, VF_EUSAGE, "it cannot be loaded: %s%s", cause,
                       strstr(cause, ": vf_") ? "; was it built for a newer voxflow?" : "");
    }
    *entry = dlsym(handle, "vf_plugin_entry");
    if (!*entry)
        return vf_fail(err, VF_EUSAGE, "it is not a voxflow plugin: it has no VF_PLUGIN(...)");
    if ((*entry)->abi > VF_PLUGIN_ABI)
        return vf_fail(err, VF_EUSAGE,
                       "it was built for a newer voxflow, with plugin ABI %u, but voxflow %s has "
                       "ABI %d; update voxflow, or build the plugin against this one",
                       (*entry)->abi, vf_version(), VF_PLUGIN_ABI);
    if (!(*entry)->filters || !(*entry)->filters[0])
        return vf_fail(err, VF_EUSAGE, "it has no filters");
    return VF_OK;
}
