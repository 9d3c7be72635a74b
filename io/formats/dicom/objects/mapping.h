/* What turns a slice's stored values into real ones: a rescale, a table, or a real-world mapping.
 */
#ifndef VF_IO_DICOM_MAPPING_H
#define VF_IO_DICOM_MAPPING_H

#include "io/formats/dicom/objects/facts.h"

/* Sets the instance's modality or real-world table, if it has one. Its layout must be known. */
vf_status dicom_table_read(dicom_item *dataset, dicom_instance *instance, vf_error **err);

/* Sets the slice's slope, intercept and padding. */
vf_status dicom_mapping_read(const dicom_frame_scope *scope, dicom_slice *slice, vf_error **err);

/* The table's entry for a stored value. Those beyond it get that of its nearer end. */
static inline int32_t dicom_table_look_up(const dicom_table *table, int32_t value)
{
    return table->entries[CLAMP((int64_t)value - table->first, 0, table->count - 1)];
}

/* A stored value beyond the table has no real one. */
static inline double dicom_real_table_look_up(const dicom_real_table *table, int32_t value)
{
    const int64_t entry = (int64_t)value - table->first;
    return entry >= 0 && entry < table->count ? table->entries[entry] : NAN;
}

#endif
