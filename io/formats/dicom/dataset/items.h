/* The attributes of a data set, or of an item of a sequence. */
#ifndef VF_IO_DICOM_ITEMS_H
#define VF_IO_DICOM_ITEMS_H

#include "io/formats/dicom/dataset/tags.h"

#include <glib.h>
#include <voxflow/base.h>

VF_BEGIN_DECLS

/* Functions that look into an item accept NULL as empty. */
typedef struct dicom_item dicom_item;

bool dicom_has(dicom_item *item, dicom_tag tag);

/* The first tag after this one that the item has, or 0. */
dicom_tag dicom_next_tag(dicom_item *item, dicom_tag tag);

/* All values with their backslashes, in the file's character set. NULL if absent or empty. */
char *dicom_text(dicom_item *item, dicom_tag tag);

/* Text in those character sets as UTF-8, or NULL if DCMTK cannot convert it. Free it with g_free.
 */
char *dicom_convert_text(const char *text, const char *character_sets);

/* False if the value breaks the rules of its VR. */
bool dicom_is_valid(dicom_item *item, dicom_tag tag);

/* A binary value, little endian, that lasts as long as the item. NULL if absent or empty. */
const uint8_t *dicom_bytes(dicom_item *item, dicom_tag tag, size_t *size);

/* The item of a sequence after `previous`, or the first after NULL. NULL past the last. */
dicom_item *dicom_next_item(dicom_item *item, dicom_tag sequence, dicom_item *previous);

/* Also sets numbers, from their text. NULL gives an empty value. */
void dicom_set_text(dicom_item *item, dicom_tag tag, const char *text);

/* Appends an empty item to a sequence, which is made if there is none. */
dicom_item *dicom_add_item(dicom_item *item, dicom_tag sequence);

/* A sequence that must be there, although it has no item. */
void dicom_set_empty(dicom_item *item, dicom_tag sequence);

/* For an attribute whose value is a tag. */
void dicom_set_pointer(dicom_item *item, dicom_tag tag, dicom_tag value);

void dicom_remove(dicom_item *item, dicom_tag tag);

/* Makes Pixel Data of `count` samples of 1 or 2 bytes, to be filled. NULL if out of memory. */
void *dicom_new_pixels(dicom_item *dataset, size_t count, size_t sample_bytes);

/* The same for Float Pixel Data, with 4 bytes a sample, or Double Float Pixel Data, with 8. */
void *dicom_new_float_pixels(dicom_item *dataset, size_t count, size_t sample_bytes);

VF_END_DECLS
#endif
