/* Reads data sets, through skim.h or DCMTK, and writes them. One that was read cannot be changed.
 */
#ifndef VF_IO_DICOM_DATASET_H
#define VF_IO_DICOM_DATASET_H

#include "io/formats/dicom/dataset/items.h"

#include <glib.h>
#include <voxflow/base.h>

VF_BEGIN_DECLS

#include "io/files/output_file.h"

/* One thread at a time may use a file and its items. */
typedef struct dicom_file dicom_file;

dicom_file *dicom_file_new(void);
void dicom_file_free(dicom_file *file);
VF_DEFINE_AUTO(dicom_file, dicom_file_free)

/* Leaves long values on disk. After a failure the file holds what came before the fault. */
vf_status dicom_file_load(dicom_file *file, const char *path, vf_error **err);

/* Then loading has left nothing on disk. */
bool dicom_file_is_gzipped(const dicom_file *file);

/* As little endian, with a new file meta group. */
vf_status dicom_file_save(dicom_file *file, bool implicit_vr, vf_output_file *output,
                          vf_error **err);

dicom_item *dicom_file_meta(dicom_file *file);
dicom_item *dicom_file_dataset(dicom_file *file);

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

/* DCMTK's name for a SOP class or transfer syntax, or else the UID. */
const char *dicom_uid_name(const char *uid);
bool dicom_is_image_class(const char *uid);

VF_END_DECLS
#endif
