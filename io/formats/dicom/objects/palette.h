/* The lookup table of a PALETTE COLOR image. */
#ifndef VF_IO_DICOM_PALETTE_H
#define VF_IO_DICOM_PALETTE_H

#include "io/formats/dicom/dataset/dataset.h"

typedef struct dicom_palette {
    int first; /* the stored value of the first entry */
    int count;
    uint8_t rgb[][3];
} dicom_palette;

/* Free *palette with g_free. */
vf_status dicom_palette_read(dicom_item *dataset, bool is_signed, dicom_palette **palette,
                             vf_error **err);

#endif
