/* An object in one file that belongs to a scan: a segmentation, a structure set, a dose or a map.
 */
#ifndef VF_IO_DICOM_OBJECT_H
#define VF_IO_DICOM_OBJECT_H

#include "io/common/format.h"
#include "io/formats/dicom/objects/planes.h"

typedef struct dicom_object {
    const char *path;
    const vf_warnings *warnings;
    const vf_image *scan;       /* the input `like`, or else the image itself; for its metadata */
    const dicom_planes *planes; /* the scan's images; NULL if it is not from DICOM */
    dicom_item *dataset;
    const char *units; /* as `write` was given them; may be NULL */
} dicom_object;

typedef struct dicom_object_kind {
    const char *sop_class, *modality;
    bool is_implicit; /* an explicit VR limits a list of decimal numbers to 64 KiB */
    /*
     * The data set has the patient, study, frame of reference, a new series, the equipment, the
     * SOP class and instance, Instance Number, and Content Date and Time. This adds the rest.
     */
    vf_status (*fill)(const dicom_object *object, vf_image *image, vf_error **err);
} dicom_object_kind;

/* Refuses frames, a sheared grid, and to replace a file that is not our own earlier output. */
vf_status dicom_object_check(const vf_write_request *request, vf_error **err);

/* Also refuses an image in another frame of reference than its scan. `kind` must be static. */
vf_status dicom_object_create(const dicom_object_kind *kind, const vf_write_request *request,
                              vf_sink *sink, vf_error **err);

/* Adds an item to the sequence that names the plane's class, instance and frame, and returns it. */
dicom_item *dicom_add_reference(dicom_item *item, dicom_tag sequence, const dicom_planes *planes,
                                const dicom_plane *plane);

/* The Common Instance Reference module: the scan's series with all its files, if they have UIDs. */
void dicom_object_list_instances(const dicom_object *object);

/* A frame's Derivation Image group. Returns the item of its source image; NULL without UIDs. */
dicom_item *dicom_add_derivation(dicom_item *groups, const dicom_planes *planes,
                                 const dicom_plane *plane, vf_code derivation);

/* Orders the frames by an attribute of a functional group, in the organization with that UID. */
void dicom_add_dimension(dicom_item *dataset, const char *uid, dicom_tag group, dicom_tag tag);

/* Adds an item with that code to the sequence, and returns it. */
dicom_item *dicom_add_code(dicom_item *item, dicom_tag sequence, vf_code code);

#endif
