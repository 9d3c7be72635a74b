/*
 * Which images make up a scan, and where each lies. They travel through a pipeline as private
 * metadata, so that an object can refer to them when their files are gone.
 */
#ifndef VF_IO_DICOM_PLANES_H
#define VF_IO_DICOM_PLANES_H

#include "io/formats/dicom/objects/facts.h"

#include <jansson.h>
#include <voxflow/image.h>

typedef struct dicom_plane {
    const char *uid; /* the SOP Instance UID; empty if the file has none */
    int frame;       /* from 1 in a file of several; else 0 */
    vec3 position;   /* of the first pixel */
} dicom_plane;

/* How the grid that a scan was read on holds its slices. */
typedef enum dicom_fit {
    DICOM_IN_PLACE,
    DICOM_RESAMPLED, /* it has other voxels than their pixels */
    DICOM_AS_STORED, /* it has their pixels, but not in their true places */
} dicom_fit;

typedef struct dicom_planes {
    const char *series_uid, *sop_class;
    vec3 axes[3];      /* along a row, down a column, and their cross product */
    double spacing[3]; /* the third is the step of the grid that the scan was read on */
    int columns, rows;
    bool has_uids; /* else an anonymizer has left nothing to refer to */
    bool placed;   /* else the positions only stand in for none */
    dicom_fit fit;
    dicom_plane *at; /* in order along the third axis */
    size_t count;
    char **words; /* holds the text */
} dicom_planes;

/* The slices are those of one volume, in order; `dataset` is that of the first. */
void dicom_planes_store(dicom_item *dataset, dicom_slice *const *slices, const vf_grid *grid,
                        size_t count, dicom_fit fit, json_t *metadata);

/* For a further volume in the same places, in the metadata of its frame. */
void dicom_planes_store_images(dicom_slice *const *slices, size_t count, json_t *metadata);

/* NULL if the image goes back to no DICOM scan, or has since moved into another's space. */
dicom_planes *dicom_planes_of(const vf_image *image);

/* Accepts NULL. */
void dicom_planes_free(dicom_planes *planes);
VF_DEFINE_AUTO(dicom_planes, dicom_planes_free)

/* The plane's distance from the patient's origin along the third axis. */
double dicom_plane_height(const dicom_planes *planes, size_t index);

/* The plane through a point, or NULL. */
const dicom_plane *dicom_plane_through(const dicom_planes *planes, vec3 point);

#endif
