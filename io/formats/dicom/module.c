#include "io/files/paths.h"
#include "io/formats/dicom/open.h"
#include "io/formats/dicom/structures/writers.h"
#include "io/formats/dicom/write/object.h"
#include "io/formats/dicom/write/parametric_map.h"
#include "io/formats/dicom/write/rt_dose.h"
#include "io/formats/dicom/write/writer.h"

/* The first whose extension the path has writes it. */
static const struct writer {
    const char *extension;
    vf_status (*check_write)(const vf_write_request *request, vf_error **err);
    vf_status (*create)(const vf_write_request *request, vf_sink *sink, vf_error **err);
} writers[] = {
    { ".seg.dcm", dicom_object_check, dicom_create_segmentation },
    { ".rtstruct.dcm", dicom_object_check, dicom_create_structure_set },
    { ".rtdose.dcm", dicom_check_dose, dicom_create_dose },
    { ".pmap.dcm", dicom_check_map, dicom_create_map },
    { NULL, dicom_check_write, dicom_create },
};

static const struct writer *writer_for(const char *path)
{
    const struct writer *writer = writers;
    while (writer->extension && !vf_path_has_extension(path, writer->extension))
        writer++;
    return writer;
}

static vf_status check_write(const vf_write_request *request, vf_error **err)
{
    return writer_for(request->path)->check_write(request, err);
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    return writer_for(request->path)->create(request, sink, err);
}

const vf_format_entry vf_module_format = {
    .open = dicom_open,
    .check_write = check_write,
    .create = create,
};
