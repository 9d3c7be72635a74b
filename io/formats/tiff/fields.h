/* Values in the text of a description. The caller frees a text that it gets with g_free. */
#ifndef VF_IO_TIFF_FIELDS_H
#define VF_IO_TIFF_FIELDS_H

#include "io/common/format.h"

/* The text between `before` and the next of `ends`; NULL if there is none. */
char *tiff_find_value(const char *text, const char *before, const char *ends);

/* What follows "KEY=" on a line of ImageJ's description, or NULL. */
char *tiff_imagej_value(const char *text, const char *key);

/* These three free the text, which may be NULL. A stack taken from the top has a negative step. */
double tiff_take_magnitude(char *text, double otherwise);

/* Without a unit, *size stays, and a time is in seconds. */
vf_status tiff_take_length_unit(char *text, const vf_read_request *request, double *size,
                                vf_error **err);
double tiff_take_time_unit(char *text, const vf_read_request *request);

#endif
