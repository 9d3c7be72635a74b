/* The state of the whole cohort, as its records tell it, and the files that show it. */
#ifndef VF_CLI_BATCH_SUMMARY_H
#define VF_CLI_BATCH_SUMMARY_H

#include "cli/batch/measures.h"
#include "cli/batch/record.h"

/* Its texts are never NULL. */
typedef struct summary_row {
    const batch_case *c;
    guint index;
    case_state state;
    bool has_record;
    double seconds; /* NaN without a record */
    char *reason, *warnings, *outliers;
    const char *device;
    GPtrArray *pictures; /* within the case's folder */
} summary_row;

/*
 * Writes the summary, the cohort tables and the report. Even if that fails, it appends the indices
 * of the selected cases that are not done to `todo`, and counts those with warnings.
 */
vf_status summary_write(const batch *b, GArray *todo, guint *warned, vf_error **err);

/* report.c: `tables` holds the names of the cohort tables. It reorders `rows`. */
void report_print(FILE *page, const batch *b, GArray *rows, const measures *set,
                  const json_t *tables);

/* report_assets.c */
extern const char report_style[], report_script[];

#endif
