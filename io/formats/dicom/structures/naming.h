/* What the writers of segmentations and of structure sets share. */
#ifndef VF_IO_DICOM_NAMING_H
#define VF_IO_DICOM_NAMING_H

#include "io/formats/dicom/objects/terms.h"
#include "io/formats/dicom/structures/strokes.h"

/*
 * Refuses what are no labels or have no scan, makes the strokes, and puts the data set into UTF-8
 * if the labels need that.
 */
vf_status dicom_prepare_labels(const dicom_object *object, vf_image *image, bool may_keep_grid,
                               dicom_strokes *strokes, vf_error **err);

/* A name that its attribute cannot hold is also put into `description`. */
void dicom_set_name(dicom_item *item, dicom_tag tag, dicom_tag description, const vf_label *label);

/* A segment must have a category and a type, and gets "Tissue" for those that it lacks. */
void dicom_set_codes(dicom_item *item, const vf_label *label, bool of_roi);

#endif
