/* Tells DICOMweb which instance a file holds. */
#include "core/private/dicomweb.h"
#include "io/formats/dicom/dataset/attributes.h"
#include "io/formats/dicom/dataset/dataset.h"

bool vf_dicom_identify(const char *path, vf_dicom_uids *uids)
{
    VF_AUTO(dicom_file) file = dicom_file_new();
    if (dicom_file_load(file, path, NULL) != VF_OK)
        return false;
    dicom_item *dataset = dicom_file_dataset(file);
    *uids = (vf_dicom_uids){ dicom_text(dataset, TAG_STUDY_INSTANCE_UID),
                             dicom_text(dataset, TAG_SERIES_INSTANCE_UID),
                             dicom_text(dataset, TAG_SOP_INSTANCE_UID) };
    return uids->study && uids->series && uids->instance;
}
