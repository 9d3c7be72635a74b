/* The state of the whole cohort, as its records tell it, and the files that show it. */
#ifndef VF_CLI_BATCH_SUMMARY_H
#define VF_CLI_BATCH_SUMMARY_H

#include "cli/batch/measures.h"
#include "cli/batch/summary_row.h"

typedef struct summary_counts {
    guint warned, edited, blocked, empty; /* of the selected cases */
    guint unlisted, unlisted_stale;
} summary_counts;

/*
 * Writes the summary, the cohort tables and the report. Even if that fails, it appends the indices
 * of the selected cases that are not finished to `todo`, and fills in the counts.
 */
vf_status summary_write(const batch *b, GArray *todo, summary_counts *counts, vf_error **err);

#endif
