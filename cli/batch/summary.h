/* The state of the whole cohort, as its records tell it, and the files that show it. */
#ifndef VF_CLI_BATCH_SUMMARY_H
#define VF_CLI_BATCH_SUMMARY_H

#include "cli/batch/measures.h"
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

typedef struct summary_counts {
    guint warned, edited, blocked, empty; /* of the selected cases */
    guint unlisted, unlisted_stale;
} summary_counts;

/*
 * Writes the summary, the cohort tables and the report. Even if that fails, it appends the indices
 * of the selected cases that are not finished to `todo`, and fills in the counts.
 */
vf_status summary_write(const batch *b, GArray *todo, summary_counts *counts, vf_error **err);

/* report.c: `tables` holds the drafts of the cohort tables. It reorders `rows`. */
void report_print(FILE *page, const batch *b, GArray *rows, const measures *set,
                  const GPtrArray *tables);

/* report_assets.c */
extern const char report_style[], report_script[];

#endif
