#include "io/formats/dicom/write/series_output.h"

#include "io/files/paths.h"
#include "io/formats/dicom/write/older.h"

#include <glib.h>
#include <inttypes.h>
#include <voxflow/space.h>

#define NAME_START "voxflow-"

struct dicom_series_output {
    vf_output *files;
    GMutex lock;
    char *path;
    int64_t count;
    bool single_file, force;
    dicom_source source;
};

static int64_t count_files(const vf_write_request *request)
{
    return request->shape.grid.size[2] * MAX(request->frames.count, 1);
}

static char *name_of(int64_t index)
{
    return g_strdup_printf(NAME_START "%06" PRId64 ".dcm", index + 1);
}

/* Negative for a name that no series of ours has. Such a file is never touched. */
static int64_t index_of(const char *name)
{
    if (!g_str_has_prefix(name, NAME_START))
        return -1;
    int64_t index = MAX(g_ascii_strtoll(name + sizeof NAME_START - 1, NULL, 10), 0) - 1;
    g_autofree char *own = name_of(index);
    return g_str_equal(name, own) ? index : -1;
}

/* The paths of a folder's files of our naming, from number `first` on. */
static GPtrArray *list_files(const char *folder, int64_t first)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (index_of(name) >= first)
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    return paths;
}

static vf_status check_older(const char *path, bool single_file, const dicom_source *source,
                             vf_error **err)
{
    g_autoptr(GPtrArray) paths = list_files(path, 0);
    if (single_file)
        g_ptr_array_add(paths, g_strdup(path));
    return dicom_check_older(paths, source, err);
}

static bool is_single_file(const vf_write_request *request)
{
    return count_files(request) == 1 && !g_file_test(request->path, G_FILE_TEST_IS_DIR) &&
           !g_str_has_suffix(request->path, "/");
}

static vf_status check_space(const vf_write_request *request, vf_error **err)
{
    if (!request->like)
        return VF_OK;
    const vf_space own = vf_image_space(request->first_frame), its = vf_image_space(request->like);
    if (!*own.frame_of_reference || !*its.frame_of_reference ||
        g_str_equal(own.frame_of_reference, its.frame_of_reference))
        return VF_OK;
    return vf_fail(
        err, VF_EDATA,
        "%s: the image lies in another frame of reference than the scan, so it belongs "
        "to another; give that one, or move it onto this with `register` and `transform`",
        request->path);
}

static dicom_source source_of(const vf_write_request *request)
{
    return dicom_source_of(request->like ? request->like : request->first_frame);
}

vf_status dicom_series_output_check(const vf_write_request *request, vf_error **err)
{
    const bool single_file = is_single_file(request);
    g_autofree char *plain = vf_path_without_slashes(request->path);
    if (!single_file && !g_file_test(plain, G_FILE_TEST_IS_DIR) &&
        g_file_test(plain, G_FILE_TEST_EXISTS))
        return vf_fail(err, VF_EIO, "cannot write %s: a series needs a folder, and this is a file",
                       request->path);
    VF_TRY(check_space(request, err));
    g_auto(dicom_source) source = { 0 };
    if (request->first_frame)
        source = source_of(request);
    return request->force ? VF_OK : check_older(plain, single_file, &source, err);
}

vf_status dicom_series_output_new(const vf_write_request *request, dicom_series_output **out,
                                  vf_error **err)
{
    VF_TRY(dicom_series_output_check(request, err));
    const bool single_file = is_single_file(request);
    g_autofree char *plain = vf_path_without_slashes(request->path);
    VF_AUTO(vf_output) output = vf_output_new();
    if (!single_file)
        VF_TRY(vf_output_stage_for(output, plain, err));

    *out = g_new(dicom_series_output, 1);
    **out = (dicom_series_output){
        .files = VF_MOVE(output),
        .path = g_steal_pointer(&plain),
        .count = count_files(request),
        .single_file = single_file,
        .force = request->force,
        .source = source_of(request),
    };
    g_mutex_init(&(*out)->lock);
    return VF_OK;
}

void dicom_series_output_free(dicom_series_output *output)
{
    vf_output_free(output->files);
    dicom_source_clear(&output->source);
    g_mutex_clear(&output->lock);
    g_free(output->path);
    g_free(output);
}

vf_status dicom_series_output_add(dicom_series_output *output, int64_t index, vf_output_file **file,
                                  vf_error **err)
{
    g_autofree char *name = name_of(index);
    g_autofree char *numbered = g_build_filename(output->path, name, NULL);
    g_mutex_lock(&output->lock);
    vf_status status =
        vf_output_add(output->files, output->single_file ? output->path : numbered, file, err);
    g_mutex_unlock(&output->lock);
    return status;
}

vf_status dicom_series_output_commit(dicom_series_output *output, vf_error **err)
{
    /* Another run may have written there since this one began. */
    if (!output->force)
        VF_TRY(check_older(output->path, output->single_file, &output->source, err));
    g_autoptr(GPtrArray) surplus = list_files(output->path, output->count);
    for (guint i = 0; i < surplus->len; i++)
        if (g_file_test(surplus->pdata[i], G_FILE_TEST_IS_REGULAR))
            vf_output_remove(output->files, surplus->pdata[i]);
    return vf_output_commit(output->files, err);
}
