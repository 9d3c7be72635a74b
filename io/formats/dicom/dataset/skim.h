/*
 * An index into the header of a file that is uncompressed, little endian and well formed, as most
 * are. It takes a tenth of the time that DCMTK needs, which gets every other file.
 */
#ifndef VF_IO_DICOM_SKIM_H
#define VF_IO_DICOM_SKIM_H

#include "io/files/input_file.h"
#include "io/formats/dicom/dataset/tags.h"

#include <glib.h>

/* Two letters such as "US", as one number. */
#define DICOM_VR(first, second) ((first) << 8 | (second))

/* Places are offsets into the file. */
typedef struct dicom_skim_element {
    dicom_tag tag;
    uint16_t vr; /* 0 if the file does not say */
    uint32_t start, value, size, end;
    uint32_t first_item; /* of a sequence; else 0 */
} dicom_skim_element;

typedef struct dicom_skim dicom_skim;

typedef struct dicom_skim_item {
    const dicom_skim *file;
    uint32_t first_element, count;
    uint32_t next_item; /* 0 for the last of its sequence */
} dicom_skim_item;

struct dicom_skim {
    uint8_t *bytes; /* the file up to the value of its pixels, which is not loaded */
    size_t loaded;
    bool is_implicit;
    GArray *elements, *items;
};

/* The first two items. */
enum { DICOM_SKIM_META, DICOM_SKIM_DATASET };

/* NULL for a file of any other kind, and for one with neither pixels nor contours. */
dicom_skim *dicom_skim_read(const vf_input_file *input);
void dicom_skim_free(dicom_skim *file);

const dicom_skim_item *dicom_skim_item_at(const dicom_skim *file, uint32_t index);

/* The item's first element whose tag is not below `tag`, and the one with that tag; or NULL. */
const dicom_skim_element *dicom_skim_from(const dicom_skim_item *item, dicom_tag tag);
const dicom_skim_element *dicom_skim_find(const dicom_skim_item *item, dicom_tag tag);

#endif
