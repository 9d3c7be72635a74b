/* The values of an acquisition that may differ from frame to frame. */
#ifndef VF_IO_DICOM_ACQUISITION_H
#define VF_IO_DICOM_ACQUISITION_H

#include "io/formats/dicom/dataset/attributes.h"

typedef enum dicom_quantity {
    DICOM_ECHO_TIME,
    DICOM_REPETITION_TIME,
    DICOM_INVERSION_TIME,
    DICOM_FLIP_ANGLE,
    DICOM_B_VALUE,
    DICOM_TRIGGER_TIME,
    DICOM_KVP,
    DICOM_FRAME_DURATION,
    DICOM_FRAME_REFERENCE_TIME,
    DICOM_DECAY_FACTOR,
    DICOM_ACQUISITION_TIME,
    DICOM_QUANTITIES,
} dicom_quantity;

/* In DICOM's units, with the acquisition time in seconds after midnight. NaN if not stated. */
typedef struct dicom_acquisition {
    double values[DICOM_QUANTITIES];
    double gradient[3]; /* the direction of diffusion, or zeros */
    double slice_clock; /* see dicom_slice_clock_read */
    bool is_derived;    /* from other diffusion volumes, as a trace is */
    double number;      /* Acquisition Number */
    double day;         /* Acquisition Date, in seconds */
} dicom_acquisition;

dicom_acquisition dicom_acquisition_read(const dicom_frame_scope *scope);

/* From the one to the other, or NaN. Without two dates a midnight may still lie between them. */
double dicom_seconds_between(const dicom_acquisition *from, const dicom_acquisition *to);

/* Its key in an image's metadata. */
const char *dicom_quantity_key(dicom_quantity quantity);

/* Its attribute in a file of one frame. */
dicom_tag dicom_quantity_tag(dicom_quantity quantity);

#endif
