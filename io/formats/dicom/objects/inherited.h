/*
 * The attributes that a derived series takes over from its source, patient and study above all.
 * They travel through a pipeline as private metadata, which no other output shows.
 */
#ifndef VF_IO_DICOM_INHERITED_H
#define VF_IO_DICOM_INHERITED_H

#include "io/common/format.h"
#include "io/formats/dicom/dataset/dataset.h"

#include <jansson.h>
#include <voxflow/image.h>

/* Set for a source that does not say where its slices lie. */
#define DICOM_UNPLACED_KEY VF_PRIVATE_KEY_PREFIX "dicom_unplaced"

/* Set for a source that does not say how large its pixels are. */
#define DICOM_UNSCALED_KEY VF_PRIVATE_KEY_PREFIX "dicom_unscaled"

void dicom_inherited_store(dicom_item *dataset, json_t *metadata);

/* In place of what the first file says. */
void dicom_inherited_set(json_t *metadata, dicom_tag tag, const char *text);

/* The value in the source's character set, or NULL. */
char *dicom_inherited_value(const vf_image *image, dicom_tag tag);

/* Sets what every kind of image inherits. What is required but unknown is set empty. */
void dicom_inherited_restore(const vf_image *image, dicom_item *dataset);

#endif
