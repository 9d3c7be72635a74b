/* What a standardized uptake value needs. */
#ifndef VF_IO_DICOM_PET_H
#define VF_IO_DICOM_PET_H

#include "io/common/format.h"
#include "io/formats/dicom/dataset/dataset.h"

#include <jansson.h>

enum { DICOM_PET_FACTS = 8 };

/* What the SUV of a file rests on, as numbers to compare. NaN where the file says nothing. */
typedef struct dicom_pet_facts {
    double values[DICOM_PET_FACTS];
} dicom_pet_facts;

dicom_pet_facts dicom_pet_facts_of(dicom_item *dataset);

/* A bit for each fact in which two files disagree. */
unsigned dicom_pet_differences(const dicom_pet_facts *a, const dicom_pet_facts *b);

/*
 * Adds only what the series settles. `dataset` is its first file, and `differences` are those of
 * all others from that. `first_acquisition` is in seconds after midnight, or NaN.
 */
void dicom_pet_describe(const vf_read_request *request, dicom_item *dataset,
                        double first_acquisition, unsigned differences, json_t *metadata);

#endif
