/* Finding the headings of a case table, below any title, and the delimiter that splits them. */
#ifndef VF_CLI_BATCH_HEADINGS_H
#define VF_CLI_BATCH_HEADINGS_H

#include "core/base/csv.h"

/* The one of the NULL-ended `params` that a heading names, or NULL. */
const char *heading_param(const char *heading, const char *const *params);

/* Sets the reader's delimiter, and leaves it after the headings. The caller owns those. */
vf_status headings_find(vf_csv_reader *reader, const char *const *params, GStrv *headings,
                        vf_error **err);

#endif
