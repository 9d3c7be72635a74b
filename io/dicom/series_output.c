#include "io/dicom/series_output.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/*
 * A new folder is filled under a hidden name and renamed, which not even a kill can split. One that
 * exists may be a mount point or hold other things, so its files are renamed one by one.
 */
struct dicom_series_output {
    vf_output *files;
    GMutex lock;
    char *path;
    char *draft; /* NULL unless the folder is new */
    int64_t count;
    bool single_file;
};

vf_status dicom_series_output_new(const char *path, int64_t files, dicom_series_output **out,
                                  vf_error **err)
{
    bool folder_exists = g_file_test(path, G_FILE_TEST_IS_DIR);
    bool single_file = files == 1 && !folder_exists && !g_str_has_suffix(path, "/");
    g_autofree char *plain = g_strdup(path);
    while (g_str_has_suffix(plain, "/") && plain[1] != '\0')
        *strrchr(plain, '/') = '\0';
    if (!single_file && !folder_exists && g_file_test(plain, G_FILE_TEST_EXISTS))
        return vf_fail(err, VF_EIO, "cannot write %s: a series needs a folder, and this is a file",
                       path);

    *out = g_new0(dicom_series_output, 1);
    (*out)->files = vf_output_new();
    g_mutex_init(&(*out)->lock);
    (*out)->count = files;
    (*out)->single_file = single_file;
    if (!single_file && !folder_exists) {
        g_autofree char *parent = g_path_get_dirname(plain);
        g_autofree char *unique = g_uuid_string_random();
        (*out)->draft = g_strconcat(parent, "/" VF_DRAFT_PREFIX, unique, NULL);
    }
    (*out)->path = g_steal_pointer(&plain);
    return VF_OK;
}

/* The name is ours alone, so no scanner's file is ever replaced. */
static char *file_in(const char *folder, int64_t index)
{
    return g_strdup_printf("%s/voxflow-%06" PRId64 ".dcm", folder, index + 1);
}

static void remove_from(const char *folder, int64_t first)
{
    for (int64_t index = first;; index++) {
        g_autofree char *path = file_in(folder, index);
        if (unlink(path) != 0)
            return;
    }
}

void dicom_series_output_free(dicom_series_output *output)
{
    vf_output_free(output->files);
    if (output->draft) {
        remove_from(output->draft, 0);
        rmdir(output->draft);
    }
    g_mutex_clear(&output->lock);
    g_free(output->draft);
    g_free(output->path);
    g_free(output);
}

vf_status dicom_series_output_add(dicom_series_output *output, int64_t index, vf_output_file **file,
                                  vf_error **err)
{
    g_autofree char *numbered = file_in(output->draft ? output->draft : output->path, index);
    g_mutex_lock(&output->lock);
    vf_status status =
        vf_output_add(output->files, output->single_file ? output->path : numbered, file, err);
    g_mutex_unlock(&output->lock);
    return status;
}

vf_status dicom_series_output_commit(dicom_series_output *output, vf_error **err)
{
    VF_TRY(vf_output_commit(output->files, err));
    if (output->draft && rename(output->draft, output->path) != 0)
        return vf_fail(err, VF_EIO, "cannot write %s: %s", output->path, g_strerror(errno));
    remove_from(output->path, output->count);
    return VF_OK;
}
