#include "io/formats/dicom/series/keys.h"

#include <string.h>

void dicom_keys_of(const dicom_slice *slice, double keys[DICOM_KEYS])
{
    const double *values = slice->acquisition.values;
    const dicom_coordinates *at = &slice->coordinates;
    keys[DICOM_BY_COMPONENT] = at->component;
    keys[DICOM_BY_ECHO_TIME] = values[DICOM_ECHO_TIME];
    keys[DICOM_BY_ECHO] = at->echo;
    keys[DICOM_BY_TIME_POINT] = slice->time_point;
    keys[DICOM_BY_REFERENCE_TIME] = values[DICOM_FRAME_REFERENCE_TIME];
    keys[DICOM_BY_CLOCK] = values[DICOM_ACQUISITION_TIME];
    keys[DICOM_BY_TIMER] = at->timer;
    keys[DICOM_BY_ACQUISITION] = slice->acquisition.number;
    keys[DICOM_BY_VOLUME] = at->volume;
    keys[DICOM_BY_LABEL] = at->label;
    keys[DICOM_BY_PHASE] = at->phase;
    memcpy(keys + DICOM_BY_DIMENSION, at->dimensions, sizeof at->dimensions);
    keys[DICOM_BY_INVERSION_TIME] = values[DICOM_INVERSION_TIME];
    keys[DICOM_BY_FLIP_ANGLE] = values[DICOM_FLIP_ANGLE];
    keys[DICOM_BY_TRIGGER_TIME] = values[DICOM_TRIGGER_TIME];
    keys[DICOM_BY_B_NUMBER] = at->b_value;
    keys[DICOM_BY_GRADIENT_NUMBER] = at->gradient;
    keys[DICOM_BY_B_VALUE] = values[DICOM_B_VALUE];
    memcpy(keys + DICOM_BY_GRADIENT, slice->acquisition.gradient,
           sizeof slice->acquisition.gradient);
    for (int key = 0; key < DICOM_KEYS; key++)
        keys[key] = isnan(keys[key]) ? 0 : keys[key];
}

double dicom_key_slack(dicom_key key, double value)
{
    if (key >= DICOM_BY_GRADIENT)
        return 0.01;
    /* The imaging gradients add a little to a b-value, and not the same to each slice. */
    if (key == DICOM_BY_B_VALUE)
        return MAX(0.05 * value, 5);
    return key == DICOM_BY_ECHO_TIME ? 0.01 * fabs(value) : 0;
}
