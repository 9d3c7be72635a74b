/*
 * Tells which source a series of ours came from. Half of its Series Instance UID is a digest of
 * that source, so it needs no private attribute, and a series with a new UID is no longer ours.
 */
#ifndef VF_IO_DICOM_ORIGIN_H
#define VF_IO_DICOM_ORIGIN_H

#include "io/formats/dicom/dataset/dataset.h"

#include <jansson.h>
#include <voxflow/image.h>

/* The digest. 0 stands for none. */
typedef uint64_t dicom_origin;

char *dicom_new_uid(void);
char *dicom_new_series_uid(dicom_origin origin);

/* 0 for a file that we did not write. */
dicom_origin dicom_origin_of_file(dicom_item *dataset);

/* A series of ours passes on its own origin, since it gets new UIDs each time that it is made. */
void dicom_origin_store(dicom_item *dataset, json_t *metadata);

/* From its DICOM series, or else its file. An image that was never read gets a random one. */
dicom_origin dicom_origin_of_image(const vf_image *image);

#endif
