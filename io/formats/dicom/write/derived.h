/* The header of each file of a derived series. */
#ifndef VF_IO_DICOM_DERIVED_H
#define VF_IO_DICOM_DERIVED_H

#include "io/common/format.h"
#include "io/formats/dicom/dataset/dataset.h"
#include "io/formats/dicom/write/storage.h"

/* What the files of a series share. */
typedef struct dicom_derived dicom_derived;

/* The patient and the study are those of `like`, if that is not NULL. */
dicom_derived *dicom_derived_new(const vf_image *first_frame, vf_image *like, vf_frames frames);
void dicom_derived_free(dicom_derived *series);

/* CT and MR images have 16 bits to a sample, even for 8-bit voxels. */
bool dicom_derived_needs_words(const dicom_derived *series);

/* Sets the patient, study, frame of reference, series and maker. */
void dicom_derived_describe_series(const dicom_derived *series, const vf_image *image,
                                   dicom_item *dataset);

/* Sets all but the pixel data for slice `z` of `image`, which is frame number `frame`. */
void dicom_derived_describe(const dicom_derived *series, const vf_image *image,
                            const dicom_storage *storage, int64_t frame, int64_t z,
                            int64_t instance, dicom_item *dataset);

#endif
