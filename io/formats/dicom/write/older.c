#include "io/formats/dicom/write/older.h"

#include "core/base/parallel.h"
#include "io/formats/dicom/objects/inherited.h"

#include <sys/stat.h>

struct check {
    const GPtrArray *paths;
    const dicom_source *source;
};

dicom_source dicom_source_of(const vf_image *image)
{
    return (dicom_source){ dicom_origin_of_image(image),
                           dicom_inherited_value(image, TAG_PATIENT_ID),
                           dicom_inherited_value(image, TAG_PATIENT_NAME) };
}

void dicom_source_clear(dicom_source *source)
{
    g_free(source->patient_id);
    g_free(source->patient_name);
}

static const char *objection(dicom_item *dataset, const dicom_source *source)
{
    const dicom_origin origin = dicom_origin_of_file(dataset);
    if (!origin)
        return "is not known as an earlier output of voxflow";
    if (!source->origin)
        return NULL;
    g_autofree char *id = dicom_text(dataset, TAG_PATIENT_ID);
    g_autofree char *name = dicom_text(dataset, TAG_PATIENT_NAME);
    if (g_strcmp0(id, source->patient_id) != 0 || g_strcmp0(name, source->patient_name) != 0)
        return "belongs to another patient";
    return origin != source->origin ? "is not known to come from this source" : NULL;
}

static vf_status check_file(void *user, size_t index, vf_error **err)
{
    const struct check *check = user;
    const char *path = check->paths->pdata[index];
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return VF_OK;
    VF_AUTO(dicom_file) file = dicom_file_new();
    dicom_file_load(file, path, NULL); /* a damaged file is judged by what is left of it */
    const char *reason = objection(dicom_file_dataset(file), check->source);
    if (!reason)
        return VF_OK;
    return vf_fail(err, VF_EIO,
                   "%s %s, and would be lost; write elsewhere, or replace it with --force "
                   "(force=true of write)",
                   path, reason);
}

vf_status dicom_check_older(const GPtrArray *paths, const dicom_source *source, vf_error **err)
{
    return vf_parallel_try(paths->len, check_file, &(struct check){ paths, source }, err);
}
