/* Numbers from a small MATLAB file of version 4 to 7. Version 7.3 is HDF5, and is not read. */
#ifndef VF_IO_MATLAB_FILE_H
#define VF_IO_MATLAB_FILE_H

#include <glib.h>
#include <stdint.h>

/* The real array of that name as doubles, column by column. NULL if it is absent or damaged. */
GArray *vf_matlab_array(const uint8_t *bytes, size_t size, const char *name);

/* Of a whole file, and of all that it inflates to. */
enum { VF_MOST_MATLAB_BYTES = 4 << 20 };

#endif
