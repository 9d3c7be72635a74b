#ifndef VF_IO_DICOM_METADATA_NUMBER_H
#define VF_IO_DICOM_METADATA_NUMBER_H

#include "core/base/text.h"

#include <math.h>

/* Does nothing for a value that is not finite. */
static inline void dicom_metadata_set_number(json_t *metadata, const char *key, double value)
{
    if (isfinite(value))
        json_object_set_new(metadata, key, json_string(vf_number_text(value).text));
}

#endif
