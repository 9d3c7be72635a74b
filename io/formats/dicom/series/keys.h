/* The values by which the volumes of an image are told apart, in the order that they sort by. */
#ifndef VF_IO_DICOM_KEYS_H
#define VF_IO_DICOM_KEYS_H

#include "io/formats/dicom/objects/facts.h"

typedef enum dicom_key {
    DICOM_BY_COMPONENT,
    DICOM_BY_ECHO_TIME,
    DICOM_BY_ECHO,
    DICOM_BY_TIME_POINT,
    DICOM_BY_REFERENCE_TIME,
    DICOM_BY_CLOCK,
    DICOM_BY_TIMER,
    DICOM_BY_ACQUISITION,
    DICOM_BY_VOLUME,
    DICOM_BY_LABEL,
    DICOM_BY_PHASE,
    DICOM_BY_DIMENSION,
    DICOM_BY_INVERSION_TIME = DICOM_BY_DIMENSION + DICOM_MOST_DIMENSIONS,
    DICOM_BY_FLIP_ANGLE,
    DICOM_BY_TRIGGER_TIME,
    /* From here on they tell which slices belong together, but not which volume came first. */
    DICOM_BY_B_NUMBER,
    DICOM_BY_GRADIENT_NUMBER,
    DICOM_BY_B_VALUE,
    DICOM_BY_GRADIENT,
    DICOM_KEYS = DICOM_BY_GRADIENT + 3,
} dicom_key;

/* What is not stated is 0. The clock is in seconds after midnight. */
void dicom_keys_of(const dicom_slice *slice, double keys[DICOM_KEYS]);

/* How far a value of the key may wander between the slices of one volume. */
double dicom_key_slack(dicom_key key, double value);

#endif
