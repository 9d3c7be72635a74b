/*
 * Philips' MR scanners rescale each image for display. A private Scale Slope leads back to their
 * "floating point" values, which compare between images and series.
 */
#ifndef VF_IO_DICOM_PHILIPS_SCALE_H
#define VF_IO_DICOM_PHILIPS_SCALE_H

#include "io/formats/dicom/objects/facts.h"

/* 0 if the frame states none. */
double dicom_philips_scale_slope(const dicom_frame_scope *scope);

/* Gives the slices the slope and intercept of those values. Fails if one has no Scale Slope. */
vf_status dicom_make_quantitative(GPtrArray *slices, vf_error **err);

#endif
