#include "io/formats/dicom/write/object.h"

#include "io/common/geometry.h"
#include "io/common/plan_warnings.h"
#include "io/formats/dicom/objects/inherited.h"
#include "io/formats/dicom/objects/origin.h"
#include "io/formats/dicom/write/derived.h"
#include "io/formats/dicom/write/series_output.h"

#include <string.h>

enum { LONGEST_SHORT_CODE = 16 };

struct writer {
    const dicom_object_kind *kind;
    char *path, *units;
    vf_warnings warnings;
    vf_image *like; /* may be NULL */
    dicom_series_output *output;
};

/* The request as that for a series of one file. */
static vf_write_request as_one_file(const vf_write_request *request)
{
    vf_write_request one = *request;
    one.shape.grid.size[2] = 1;
    return one;
}

vf_status dicom_object_check(const vf_write_request *request, vf_error **err)
{
    if (request->frames.count > 1)
        return vf_fail(err, VF_EDATA,
                       "%s holds one volume, and this has frames; pick one with `frame`, or "
                       "number the files with %%04d",
                       request->path);
    if (vf_grid_is_sheared(&request->shape.grid))
        return vf_fail(err, VF_EDATA,
                       "%s: DICOM cannot hold a sheared grid; put `resample orthogonal=true` first",
                       request->path);
    if (g_file_test(request->path, G_FILE_TEST_IS_DIR))
        return vf_fail(err, VF_EIO, "cannot write %s: it is a folder", request->path);
    const vf_write_request one = as_one_file(request);
    return dicom_series_output_check(&one, err);
}

static void describe(const dicom_object_kind *kind, const vf_image *scan, dicom_item *dataset)
{
    dicom_derived *series = dicom_derived_new(scan, NULL, (vf_frames){ 0 });
    dicom_derived_describe_series(series, scan, dataset);
    dicom_derived_free(series);
    g_autofree char *uid = dicom_new_uid();
    dicom_set_text(dataset, TAG_SOP_CLASS_UID, kind->sop_class);
    dicom_set_text(dataset, TAG_SOP_INSTANCE_UID, uid);
    dicom_set_text(dataset, TAG_MODALITY, kind->modality);
    dicom_set_text(dataset, TAG_INSTANCE_NUMBER, "1");
    dicom_set_text(dataset, TAG_MODEL_NAME, DICOM_OWN_MANUFACTURER);
    dicom_set_text(dataset, TAG_DEVICE_SERIAL_NUMBER, "0");
    /* These objects must have a date. Today's would belie the shifted dates of their scan. */
    g_autofree char *now = dicom_text(dataset, TAG_CONTENT_DATE);
    if (!now) {
        g_autofree char *date = dicom_text(dataset, TAG_STUDY_DATE);
        dicom_set_text(dataset, TAG_CONTENT_DATE, date ? date : "19000101");
        dicom_set_text(dataset, TAG_CONTENT_TIME, "000000");
    }
    /* Only CT and MR images may state it. */
    dicom_remove(dataset, TAG_PATIENT_POSITION);
}

static vf_status write_frame(void *data, vf_image *image, vf_error **err)
{
    const struct writer *writer = data;
    const vf_image *scan = writer->like ? writer->like : image;
    VF_AUTO(dicom_file) file = dicom_file_new();
    VF_AUTO(dicom_planes) planes = dicom_planes_of(scan);
    const dicom_object object = { writer->path, &writer->warnings,        scan,
                                  planes,       dicom_file_dataset(file), writer->units };
    describe(writer->kind, scan, object.dataset);
    VF_TRY(writer->kind->fill(&object, image, err));
    vf_output_file *output = NULL;
    VF_TRY(dicom_series_output_add(writer->output, 0, &output, err));
    return dicom_file_save(file, writer->kind->is_implicit, output, err);
}

static vf_status commit(void *data, vf_error **err)
{
    return dicom_series_output_commit(((struct writer *)data)->output, err);
}

static void close_writer(void *data)
{
    struct writer *writer = data;
    dicom_series_output_free(writer->output);
    vf_image_unref(writer->like);
    g_free(writer->path);
    g_free(writer->units);
    g_free(writer);
}

vf_status dicom_object_create(const dicom_object_kind *kind, const vf_write_request *request,
                              vf_sink *sink, vf_error **err)
{
    VF_TRY(dicom_object_check(request, err));
    const vf_write_request one = as_one_file(request);
    dicom_series_output *output = NULL;
    VF_TRY(dicom_series_output_new(&one, &output, err));
    struct writer *writer = g_new(struct writer, 1);
    *writer = (struct writer){ kind,
                               g_strdup(request->path),
                               g_strdup(request->units),
                               vf_warnings_or_plans(request->warnings, request->plan),
                               request->like ? vf_image_ref(request->like) : NULL,
                               output };
    *sink = (vf_sink){ write_frame, commit, close_writer, writer };
    return VF_OK;
}

dicom_item *dicom_add_reference(dicom_item *item, dicom_tag sequence, const dicom_planes *planes,
                                const dicom_plane *plane)
{
    dicom_item *reference = dicom_add_item(item, sequence);
    dicom_set_text(reference, TAG_REFERENCED_SOP_CLASS_UID, planes->sop_class);
    dicom_set_text(reference, TAG_REFERENCED_SOP_INSTANCE_UID, plane->uid);
    if (plane->frame > 0)
        dicom_set_number(reference, TAG_REFERENCED_FRAME_NUMBER, plane->frame);
    return reference;
}

void dicom_object_list_instances(const dicom_object *object)
{
    const dicom_planes *planes = object->planes;
    if (!planes || !planes->has_uids)
        return;
    dicom_item *series = dicom_add_item(object->dataset, TAG_REFERENCED_SERIES_SEQUENCE);
    dicom_set_text(series, TAG_SERIES_INSTANCE_UID, planes->series_uid);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < planes->count; i++)
        if (g_hash_table_add(listed, (void *)planes->at[i].uid))
            dicom_add_reference(series, TAG_REFERENCED_INSTANCE_SEQUENCE, planes,
                                &(dicom_plane){ planes->at[i].uid });
}

dicom_item *dicom_add_derivation(dicom_item *groups, const dicom_planes *planes,
                                 const dicom_plane *plane, vf_code derivation)
{
    if (!planes->has_uids)
        return NULL;
    dicom_item *derived = dicom_add_item(groups, TAG_DERIVATION_IMAGE_SEQUENCE);
    dicom_add_code(derived, TAG_DERIVATION_CODE_SEQUENCE, derivation);
    dicom_item *source = dicom_add_reference(derived, TAG_SOURCE_IMAGE_SEQUENCE, planes, plane);
    dicom_add_code(source, TAG_PURPOSE_OF_REFERENCE_SEQUENCE,
                   (vf_code){ "DCM", "121322", "Source image for image processing operation" });
    return source;
}

void dicom_add_dimension(dicom_item *dataset, const char *uid, dicom_tag group, dicom_tag tag)
{
    dicom_item *dimension = dicom_add_item(dataset, TAG_DIMENSION_INDEX_SEQUENCE);
    dicom_set_text(dimension, TAG_DIMENSION_ORGANIZATION_UID, uid);
    dicom_set_pointer(dimension, TAG_DIMENSION_INDEX_POINTER, tag);
    dicom_set_pointer(dimension, TAG_FUNCTIONAL_GROUP_POINTER, group);
}

dicom_item *dicom_add_code(dicom_item *item, dicom_tag sequence, vf_code code)
{
    dicom_item *entry = dicom_add_item(item, sequence);
    const bool is_long = strlen(code.value) > LONGEST_SHORT_CODE;
    dicom_set_text(entry, is_long ? TAG_LONG_CODE_VALUE : TAG_CODE_VALUE, code.value);
    dicom_set_text(entry, TAG_CODING_SCHEME, code.scheme);
    dicom_set_text(entry, TAG_CODE_MEANING, code.meaning);
    return entry;
}
