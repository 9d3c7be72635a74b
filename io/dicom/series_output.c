#include "io/dicom/series_output.h"

#include "io/paths.h"

#include <glib.h>
#include <inttypes.h>

struct dicom_series_output {
    vf_output *files;
    GMutex lock;
    char *path;
    int64_t count;
    bool single_file;
};

vf_status dicom_series_output_new(const char *path, int64_t files, dicom_series_output **out,
                                  vf_error **err)
{
    bool folder_exists = g_file_test(path, G_FILE_TEST_IS_DIR);
    bool single_file = files == 1 && !folder_exists && !g_str_has_suffix(path, "/");
    g_autofree char *plain = vf_path_without_slashes(path);
    if (!single_file && !folder_exists && g_file_test(plain, G_FILE_TEST_EXISTS))
        return vf_fail(err, VF_EIO, "cannot write %s: a series needs a folder, and this is a file",
                       path);
    VF_AUTO(vf_output) output = vf_output_new();
    if (!single_file)
        VF_TRY(vf_output_stage_for(output, plain, err));

    *out = g_new0(dicom_series_output, 1);
    (*out)->files = VF_MOVE(output);
    g_mutex_init(&(*out)->lock);
    (*out)->count = files;
    (*out)->single_file = single_file;
    (*out)->path = g_steal_pointer(&plain);
    return VF_OK;
}

/* The name is ours alone, so no scanner's file is ever replaced. */
static char *file_in(const char *folder, int64_t index)
{
    return g_strdup_printf("%s/voxflow-%06" PRId64 ".dcm", folder, index + 1);
}

void dicom_series_output_free(dicom_series_output *output)
{
    vf_output_free(output->files);
    g_mutex_clear(&output->lock);
    g_free(output->path);
    g_free(output);
}

vf_status dicom_series_output_add(dicom_series_output *output, int64_t index, vf_output_file **file,
                                  vf_error **err)
{
    g_autofree char *numbered = file_in(output->path, index);
    g_mutex_lock(&output->lock);
    vf_status status =
        vf_output_add(output->files, output->single_file ? output->path : numbered, file, err);
    g_mutex_unlock(&output->lock);
    return status;
}

vf_status dicom_series_output_commit(dicom_series_output *output, vf_error **err)
{
    for (int64_t index = output->count;; index++) {
        g_autofree char *surplus = file_in(output->path, index);
        if (!g_file_test(surplus, G_FILE_TEST_IS_REGULAR))
            return vf_output_commit(output->files, err);
        vf_output_remove(output->files, surplus);
    }
}
