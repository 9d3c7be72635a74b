/* Units of length and time, as headers name them. */
#ifndef VF_IO_UNITS_H
#define VF_IO_UNITS_H

#include "core/base/error.h"

/* In millimetres or seconds. The name may be NULL. */
double vf_known_unit_size(const char *name, double otherwise);

/* The same, but an unknown unit gives 1 and a warning. */
double vf_unit_size(const char *name, const char *path, const vf_warnings *warnings);

#endif
