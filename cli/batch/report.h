/* The page that shows a cohort. */
#ifndef VF_CLI_BATCH_REPORT_H
#define VF_CLI_BATCH_REPORT_H

#include "cli/batch/measures.h"
#include "cli/batch/summary_row.h"

/* `tables` holds the drafts of the cohort tables. It reorders `rows`. */
void report_print(FILE *page, const batch *b, GArray *rows, const measures *set,
                  const GPtrArray *tables);

#endif
