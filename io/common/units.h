/* Units of length and time, as headers name them. */
#ifndef VF_IO_UNITS_H
#define VF_IO_UNITS_H

#include "io/common/format.h"

/* In millimetres or seconds. The name may be NULL. */
double vf_known_unit_size(const char *name, double otherwise);

/* In millimetres; 1 for no name or for pixels. An unknown unit is a doubt, unless `spacing=` is
 * given. */
vf_status vf_length_unit(const char *name, const vf_read_request *request, double *size,
                         vf_error **err);

/* In seconds; 1 for no name. An unknown unit gives a warning and 0, which stands for no time step.
 */
double vf_time_unit(const char *name, const vf_read_request *request);

#endif
