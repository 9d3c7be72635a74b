/* A table from CSV or TSV, as spreadsheets and scripts save it. */
#ifndef VF_IO_CSV_READ_H
#define VF_IO_CSV_READ_H

#include "io/formats/table/table_request.h"

/* `text` is the file as UTF-8. The caller owns *out. */
vf_status vf_csv_table_read(const vf_table_request *request, const char *text, vf_table **out,
                            vf_error **err);

#endif
