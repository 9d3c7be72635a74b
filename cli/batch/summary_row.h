/* What the summary and the report show of one case. */
#ifndef VF_CLI_BATCH_SUMMARY_ROW_H
#define VF_CLI_BATCH_SUMMARY_ROW_H

#include "cli/batch/verdict.h"

/* Its texts are never NULL. */
typedef struct summary_row {
    const batch_case *c;
    guint index;
    case_state state;
    bool has_record;
    bool has_numbers;    /* its tables go into the cohort's */
    bool has_blank_rows; /* in place of those */
    double seconds;      /* NaN without a record */
    char *reason, *warnings, *outliers;
    const char *input, *device;
    GPtrArray *pictures, *tables; /* within the case's folder */
} summary_row;

#endif
