#include "io/formats/dicomweb/reading.h"

#include "io/formats/dicomweb/staging.h"

enum { MOST_LISTED = 20 };

static char *field_text(const json_t *series, const char *key)
{
    const json_t *field = json_object_get(series, key);
    if (json_is_integer(field))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(field));
    return g_strdup(json_is_string(field) ? json_string_value(field) : "");
}

/* The first of these fields that matches anywhere decides, as in a folder. */
static json_t *matches_of(json_t *all, const char *choice)
{
    if (!choice)
        return json_incref(all);
    json_t *matches = json_array();
    for (const char *const *key = VF_WORDS("uid", "number", "description", "modality");
         *key && json_array_size(matches) == 0; key++) {
        for (size_t i = 0; i < json_array_size(all); i++) {
            g_autofree char *text = field_text(json_array_get(all, i), *key);
            if (g_ascii_strcasecmp(text, choice) == 0)
                json_array_append(matches, json_array_get(all, i));
        }
    }
    return matches;
}

static vf_status refuse_choice(const vf_read_request *request, const json_t *all,
                               const json_t *matches, vf_error **err)
{
    if (json_array_size(all) == 0)
        return vf_fail(err, VF_EIO, "%s: the search finds no series", request->path);
    vf_fail(
        err, VF_EDATA,
        "%s: %zu series match; narrow the search, choose one with series=, or read one of these:",
        request->path, json_array_size(matches));
    const json_t *shown = json_array_size(matches) ? matches : all;
    for (size_t i = 0; i < MIN(json_array_size(shown), MOST_LISTED); i++) {
        const json_t *series = json_array_get(shown, i);
        g_autofree char *number = field_text(series, "number"), *url = field_text(series, "url");
        g_autofree char *modality = field_text(series, "modality");
        g_autofree char *description = field_text(series, "description");
        vf_error_append(err, "\n  %6s  %-28s  %-8s  %s", number, description, modality, url);
    }
    return VF_EDATA;
}

/* The files are decoded later, so their folder lasts as long as their reader. */
typedef struct download {
    vf_staging *staging;
    vf_status (*read_frame)(void *reader, int64_t frame, void *voxels, vf_error **err);
    void (*close)(void *reader);
    void *reader;
} download;

static vf_status read_frame(void *data, int64_t frame, void *voxels, vf_error **err)
{
    const download *d = data;
    return vf_staging_result(d->staging, d->read_frame(d->reader, frame, voxels, err), err);
}

static void close_download(void *data)
{
    download *d = data;
    if (d->close)
        d->close(d->reader);
    vf_staging_free(d->staging);
    g_free(d);
}

static vf_status open_series(const vf_read_request *request, const char *url,
                             vf_open_path_fn *open_path, vf_source *source, const char **format,
                             vf_error **err)
{
    VF_AUTO(vf_staging) staging = NULL;
    VF_TRY(vf_staging_new(url, "", request->warnings, &staging, err));
    VF_TRY(staging->web->fetch(request->plan, url, staging->path, staging->identify, err));
    vf_read_request local = *request;
    local.path = staging->path;
    local.series = NULL;
    local.warnings = &staging->warnings;
    VF_TRY(vf_staging_result(staging, open_path(&local, source, format, err), err));
    /* A batch watches the series, and not files that will be gone. */
    g_clear_pointer(&source->files, g_ptr_array_unref);
    vf_source_add_file(source, url);
    download *d = g_new(download, 1);
    *d = (download){ VF_MOVE(staging), source->read_frame, source->close, source->reader };
    source->read_frame = read_frame;
    source->close = close_download;
    source->reader = d;
    return VF_OK;
}

vf_status vf_dicomweb_open(const vf_read_request *request, vf_open_path_fn *open_path,
                           vf_source *source, const char **format, vf_error **err)
{
    const vf_dicomweb *web = NULL;
    json_auto_t *all = json_array();
    bool is_search = false;
    VF_TRY(vf_dicomweb_load(&web, err));
    VF_TRY(web->find(request->plan, request->path, all, &is_search, err));
    if (is_search && request->describing && !request->series) {
        *format = "DICOMweb";
        *source = (vf_source){ .details = json_pack("{sO}", "series", all) };
        return VF_OK;
    }
    json_auto_t *matches = matches_of(all, request->series);
    if (json_array_size(matches) != 1)
        return refuse_choice(request, all, matches, err);
    g_autofree char *url = field_text(json_array_get(matches, 0), "url");
    return open_series(request, url, open_path, source, format, err);
}
