/* Tables from files: CSV and its relatives, JSON, and Slicer's markups. */
#ifndef VF_IO_TABLE_READ_H
#define VF_IO_TABLE_READ_H

#include "io/formats/table/table_request.h"

/* By its extension, or for .txt, which transforms use too, by its first line. */
bool vf_is_table_file(const char *path);

/* A file that is not named .json or .fcsv is taken for CSV. The caller owns *out. */
vf_status vf_read_table(const vf_table_request *request, vf_table **out, vf_error **err);

/* The same, and the name of its format. */
vf_status vf_read_table_format(const vf_table_request *request, vf_table **out, const char **format,
                               vf_error **err);

#endif
