/* Which filters there are: the built-in ones, and those of the plugins loaded so far. */
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/registry/descriptor.h"
#include "core/registry/plugin_file.h"
#include "core/registry/registry.h"

#include <string.h>

/* Callers keep its arrays, so each plugin makes a new catalogue, and none changes or is freed. */
struct catalogue {
    const vf_filter *const *filters;
    const char *const *files;
    const struct catalogue *before;
    /* The plugin that this one adds. */
    const char *file;
    const vf_plugin *entry;
    GPtrArray *added;
};

static const struct catalogue built_in = { vf_builtin_filters, (const char *const[]){ NULL } };

/* Recursive, since a plugin's constructors may call the library while it is being loaded. */
static GRecMutex lock;
static const struct catalogue *latest;
static vf_error *search_error;

#define HOLD_LOCK g_autoptr(GRecMutexLocker) locked G_GNUC_UNUSED = g_rec_mutex_locker_new(&lock)

/* NULL for a built-in filter. */
static const struct catalogue *find_adder(const vf_filter *filter)
{
    HOLD_LOCK;
    for (const struct catalogue *c = latest; c && c->file; c = c->before) {
        if (g_ptr_array_find(c->added, filter, NULL))
            return c;
    }
    return NULL;
}

const char *vf_filter_plugin(const vf_filter *filter)
{
    const struct catalogue *adder = find_adder(filter);
    return adder ? adder->file : NULL;
}

/* Plugins of ABI 1 were never given an input after one that was left out. */
bool vf_filter_may_skip_inputs(const vf_filter *filter)
{
    const struct catalogue *adder = find_adder(filter);
    return !filter->voxel && (!adder || adder->entry->abi > 1);
}

static bool has_name(const GPtrArray *filters, const char *name)
{
    for (guint i = 0; i < filters->len; i++) {
        if (vf_names_match(name, ((const vf_filter *)filters->pdata[i])->name))
            return true;
    }
    return false;
}

const vf_filter *vf_builtin_filter(const char *name)
{
    const vf_filter *const *filter = vf_builtin_filters;
    while (*filter && !vf_names_match(name, (*filter)->name))
        filter++;
    return *filter;
}

/* A built-in name is free, so that a new release's filter never breaks a plugin. */
static vf_status check_name_is_free(const char *name, const GPtrArray *added, vf_error **err)
{
    for (const vf_filter *const *other = latest->filters; *other; other++) {
        const char *file = vf_names_match(name, (*other)->name) ? vf_filter_plugin(*other) : NULL;
        if (file)
            return vf_fail(err, VF_EUSAGE, "the name is taken already, by the plugin %s", file);
    }
    if (has_name(added, name))
        return vf_fail(err, VF_EUSAGE, "the name is taken already, within this plugin");
    return VF_OK;
}

static vf_status adopt(const vf_filter *given, GPtrArray *added, vf_error **err)
{
    vf_filter *filter = NULL;
    VF_TRY(check_name_is_free(given->name ? given->name : "", added, err));
    VF_TRY(vf_descriptor_adopt(given, &filter, err));
    g_ptr_array_add(added, filter);
    return VF_OK;
}

static int compare_filters(const void *a, const void *b)
{
    return strcmp((*(const vf_filter *const *)a)->name, (*(const vf_filter *const *)b)->name);
}

static void publish(const char *path, const vf_plugin *entry, GPtrArray *added)
{
    GPtrArray *filters = g_ptr_array_new(), *files = g_ptr_array_new();
    for (const vf_filter *const *filter = latest->filters; *filter; filter++) {
        if (!has_name(added, (*filter)->name))
            g_ptr_array_add(filters, (void *)*filter);
    }
    g_ptr_array_extend(filters, added, NULL, NULL);
    g_ptr_array_sort(filters, compare_filters);
    g_ptr_array_add(filters, NULL);

    char *file = g_strdup(path);
    for (const char *const *other = latest->files; *other; other++)
        g_ptr_array_add(files, (char *)*other);
    g_ptr_array_add(files, file);
    g_ptr_array_add(files, NULL);

    struct catalogue *next = g_new(struct catalogue, 1);
    *next = (struct catalogue){ (void *)g_ptr_array_free(filters, FALSE),
                                (void *)g_ptr_array_free(files, FALSE),
                                latest,
                                file,
                                entry,
                                g_ptr_array_ref(added) };
    latest = next;
}

static vf_status add_filters(const char *path, vf_error **err)
{
    /* Not canonical: folding `..` away would go wrong after a symbolic link. */
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *absolute =
        g_build_filename(g_path_is_absolute(path) ? "" : folder, path, NULL);
    const vf_plugin *entry = NULL;
    VF_TRY(vf_plugin_open(absolute, &entry, err));
    for (const struct catalogue *c = latest; c; c = c->before) {
        if (c->entry == entry)
            return VF_OK;
    }
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func((GDestroyNotify)vf_descriptor_free);
    for (const vf_filter *const *given = entry->filters; *given; given++) {
        if (adopt(*given, added, err) != VF_OK) {
            vf_error_prefix(err, "filter '%s': ", (*given)->name ? (*given)->name : "");
            return VF_EUSAGE;
        }
    }
    publish(absolute, entry, added);
    return VF_OK;
}

static vf_status load(const char *path, vf_error **err)
{
    vf_status status = add_filters(path, err);
    if (status != VF_OK)
        vf_error_prefix(err, "plugin %s: ", path);
    return status;
}

/* With the lock held. */
static vf_status load_search_path(vf_error **err)
{
    if (!latest) {
        latest = &built_in;
        g_autoptr(GPtrArray) files = vf_plugin_search();
        for (guint i = 0; i < files->len && !search_error; i++)
            load(files->pdata[i], &search_error);
    }
    if (search_error)
        vf_fail(err, VF_EUSAGE, "VOXFLOW_PLUGIN_PATH: %s", vf_error_message(search_error));
    return search_error ? VF_EUSAGE : VF_OK;
}

vf_status vf_plugin_load(const char *path, vf_error **err)
{
    HOLD_LOCK;
    VF_TRY(load_search_path(err));
    return load(path, err);
}

vf_status vf_plugin_files(const char *const **paths, vf_error **err)
{
    HOLD_LOCK;
    VF_TRY(load_search_path(err));
    *paths = latest->files;
    return VF_OK;
}

const vf_filter *const *vf_filters(void)
{
    HOLD_LOCK;
    load_search_path(NULL);
    return latest->filters;
}

vf_status vf_filter_find(const char *name, const vf_filter **out, vf_error **err)
{
    HOLD_LOCK;
    VF_TRY(load_search_path(err));
    for (const vf_filter *const *filter = latest->filters; *filter; filter++) {
        if (g_str_equal((*filter)->name, name)) {
            *out = *filter;
            return VF_OK;
        }
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const vf_filter *const *filter = latest->filters; *filter; filter++)
        g_ptr_array_add(names, (char *)(*filter)->name);
    g_ptr_array_add(names, NULL);
    g_autofree char *hint = vf_suggest(name, (const char *const *)names->pdata);
    vf_fail(err, VF_EUSAGE, "unknown filter '%s'%s", name,
            *hint ? hint : "; `voxflow filters` lists them");
    return VF_EUSAGE;
}
