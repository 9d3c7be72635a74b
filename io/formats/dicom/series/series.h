/* Sorts the files of a folder into series, and each series into slices. */
#ifndef VF_IO_DICOM_SERIES_H
#define VF_IO_DICOM_SERIES_H

#include "core/base/error.h"
#include "io/formats/dicom/objects/instance.h"

/* It borrows its instances. */
typedef struct dicom_series {
    GPtrArray *instances;
    const dicom_instance *damaged; /* a file that is, or may be, part of it; NULL if none */
    const dicom_instance *lost;    /* one that may be all that is left of a slice */
    bool was_tracked;              /* its volumes lay apart, and have the place of the first */
} dicom_series;

/* Whether it is a segmentation or a structure set. */
bool dicom_series_is_structures(const dicom_series *series);

/* The dicom_series among `instances`, by UID. Fails if there is none, naming `path`. */
vf_status dicom_series_group(const char *path, const GPtrArray *instances, GPtrArray **all,
                             vf_error **err);

/* Adds its dicom_slice pointers to `slices`, less those of copies and of stray localizers. */
vf_status dicom_series_slices(const dicom_series *series, const vf_warnings *warnings,
                              GPtrArray *slices, vf_error **err);

#endif
