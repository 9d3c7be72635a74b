#include "io/formats/dicomweb/writing.h"

#include "core/job/plan_extras.h"
#include "io/files/paths.h"
#include "io/formats/dicomweb/staging.h"

#include <string.h>

typedef struct upload {
    vf_staging *staging;
    vf_sink files;
    char *server;
    vf_plan *plan;
} upload;

/* A last part such as organs.seg.dcm picks the kind of object, and is not sent. NULL if absent. */
static const char *object_name(const char *url)
{
    const char *slash = strrchr(strstr(url, "://") + strlen("://"), '/');
    return slash && vf_path_has_extension(slash, ".dcm") ? slash + 1 : NULL;
}

static char *server_of(const char *url)
{
    const char *name = object_name(url);
    return name ? g_strndup(url, (size_t)(name - 1 - url)) : g_strdup(url);
}

vf_status vf_dicomweb_check_write(const vf_format_entry *format, const vf_write_request *request,
                                  vf_error **err)
{
    if (g_strcmp0(format->module, "dicom") != 0)
        return vf_fail(err, VF_EUSAGE, "%s: a server stores DICOM, and not %s", request->path,
                       format->name);
    const vf_dicomweb *web = NULL;
    g_autofree char *server = server_of(request->path);
    VF_TRY(vf_dicomweb_load(&web, err));
    VF_TRY(web->check_store(server, err));
    return format->check_write(request, err);
}

static vf_status write_frame(void *data, vf_image *frame, vf_error **err)
{
    const upload *u = data;
    return vf_staging_result(u->staging, u->files.write_frame(u->files.writer, frame, err), err);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *files_at(const char *path)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    if (!entries)
        g_ptr_array_add(paths, g_strdup(path));
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    g_ptr_array_sort(paths, by_name);
    return paths;
}

static vf_status commit(void *data, vf_error **err)
{
    const upload *u = data;
    const vf_staging *staging = u->staging;
    VF_TRY(vf_staging_result(staging, u->files.commit(u->files.writer, err), err));
    g_autoptr(GPtrArray) paths = files_at(staging->path);
    char *series = NULL;
    VF_TRY(staging->web->store(u->plan, u->server, paths, staging->identify, &series, err));
    g_autoptr(GPtrArray) stored = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(stored, series);
    vf_plan_set_files(u->plan, stored);
    return VF_OK;
}

static void close_upload(void *data)
{
    upload *u = data;
    vf_sink_clear(&u->files);
    g_clear_pointer(&u->staging, vf_staging_free);
    g_free(u->server);
    g_free(u);
}

VF_DEFINE_AUTO(upload, close_upload)

vf_status vf_dicomweb_create(const vf_format_entry *format, const vf_write_request *request,
                             vf_sink *sink, vf_error **err)
{
    VF_AUTO(upload) u = g_new(upload, 1);
    *u = (upload){ .server = server_of(request->path), .plan = request->plan };
    const char *name = object_name(request->path);
    VF_TRY(vf_staging_new(request->path, name ? name : "series/", request->warnings, &u->staging,
                          err));
    vf_write_request local = *request;
    local.path = u->staging->path;
    local.warnings = &u->staging->warnings;
    VF_TRY(vf_staging_result(u->staging, format->create(&local, &u->files, err), err));
    *sink = (vf_sink){ write_frame, commit, close_upload, VF_MOVE(u) };
    return VF_OK;
}
