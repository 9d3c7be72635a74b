/* Reads data sets, through skim.h or DCMTK, and writes them. One that was read cannot be changed.
 */
#ifndef VF_IO_DICOM_DATASET_H
#define VF_IO_DICOM_DATASET_H

#include "io/formats/dicom/dataset/tags.h"

#include <glib.h>
#include <voxflow/base.h>

VF_BEGIN_DECLS

#include "io/files/output_file.h"

/* One thread at a time may use a file and its items. */
typedef struct dicom_file dicom_file;

/* A data set or an item of a sequence. Functions that look into one accept NULL as empty. */
typedef struct dicom_item dicom_item;

dicom_file *dicom_file_new(void);
void dicom_file_free(dicom_file *file);
VF_DEFINE_AUTO(dicom_file, dicom_file_free)

/* Leaves long values on disk. After a failure the file holds what came before the fault. */
vf_status dicom_file_load(dicom_file *file, const char *path, vf_error **err);

/* Then loading has left nothing on disk. */
bool dicom_file_is_gzipped(const dicom_file *file);

/* As explicit VR little endian, with a new file meta group. */
vf_status dicom_file_save(dicom_file *file, vf_output_file *output, vf_error **err);

dicom_item *dicom_file_meta(dicom_file *file);
dicom_item *dicom_file_dataset(dicom_file *file);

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

/* Where a run of pixel bytes lies: in `loaded`, or else in the file. */
typedef struct dicom_extent {
    int64_t offset;
    size_t size;
    uint8_t *loaded;
    bool is_gzipped; /* it is the pixel data of a file that must be unpacked again */
} dicom_extent;

typedef struct dicom_pixel_data {
    GArray *extents; /* of dicom_extent: the value, or its fragments without the offset table */
    bool encapsulated;
    bool big_endian;
    bool words; /* the VR is OW, so that byte order affects even 8-bit samples */
} dicom_pixel_data;

/* The caller releases pixels->extents, also after a failure. */
vf_status dicom_locate_pixels(dicom_file *file, dicom_tag tag, dicom_pixel_data *pixels,
                              vf_error **err);

/* Also sets numbers, from their text. NULL gives an empty value. */
void dicom_set_text(dicom_item *item, dicom_tag tag, const char *text);

/* Makes Pixel Data of `count` samples of 1 or 2 bytes, to be filled. NULL if out of memory. */
void *dicom_new_pixels(dicom_item *dataset, size_t count, size_t sample_bytes);

/* DCMTK's name for a SOP class or transfer syntax, or else the UID. */
const char *dicom_uid_name(const char *uid);
bool dicom_is_image_class(const char *uid);

VF_END_DECLS
#endif
