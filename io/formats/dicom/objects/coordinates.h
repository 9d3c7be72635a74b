/* What tells a slice from others at the same position, besides the values of its acquisition. */
#ifndef VF_IO_DICOM_COORDINATES_H
#define VF_IO_DICOM_COORDINATES_H

#include "io/formats/dicom/dataset/attributes.h"

enum { DICOM_MOST_DIMENSIONS = 6, DICOM_MAP_NAME_BYTES = 17 };

/* A number that the file does not state is 0. */
typedef struct dicom_coordinates {
    char map[DICOM_MAP_NAME_BYTES];  /* what was computed, such as "adc"; empty if acquired */
    char coil[DICOM_MAP_NAME_BYTES]; /* the elements that received it, or empty */
    int component;                   /* see dicom_component_name */
    double echo;
    double label;                             /* of spin labelling: 1 for control, 2 for label */
    double phase;                             /* of the heart, or after labelling */
    double volume, b_value, gradient;         /* Philips' counts within a diffusion scan */
    double timer;                             /* GE's clock of a slice, whose unit varies */
    double dimensions[DICOM_MOST_DIMENSIONS]; /* Dimension Index Values */
} dicom_coordinates;

dicom_coordinates dicom_coordinates_read(const dicom_frame_scope *scope);

/* Such as "phase" or "water". What states no component is a magnitude. */
const char *dicom_component_name(int component);

#endif
