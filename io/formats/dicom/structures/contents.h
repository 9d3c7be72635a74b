/* What a segmentation or a structure set says of its segments, and of the scan that they are on. */
#ifndef VF_IO_DICOM_CONTENTS_H
#define VF_IO_DICOM_CONTENTS_H

#include "io/formats/dicom/objects/terms.h"
#include "io/formats/dicom/series/series.h"

typedef struct dicom_contents {
    const dicom_series *series;
    const dicom_instance *first;
    dicom_file *file; /* the first */
    dicom_item *dataset;
    vf_label_set *labels;
    bool is_label_map;
    int64_t padding;    /* the value of a label map that is no segment */
    int64_t zero_label; /* the label of a segment whose number is 0; else 0 */
    int64_t chosen;     /* the only label to read; 0 for all */
    GHashTable *scans;  /* the UIDs of the series that it refers to */
    GHashTable *images; /* and of their instances */
    json_t *roi_types;  /* as metadata */
} dicom_contents;

/* Clear the contents, also after a failure. */
vf_status dicom_contents_read(const dicom_series *series, dicom_contents *contents, vf_error **err);
void dicom_contents_clear(dicom_contents *contents);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(dicom_contents, dicom_contents_clear)

/* Takes the value of `segment=`. */
vf_status dicom_contents_choose(dicom_contents *contents, const char *wanted, vf_error **err);

/* The label of the segment or ROI with that number, or 0 if it is not to be read. */
int64_t dicom_label_of(const dicom_contents *contents, double number);

#define FOR_EACH_ITEM(item, parent, sequence)                                                      \
    for (dicom_item *item = NULL; (item = dicom_next_item(parent, sequence, item));)

#endif
