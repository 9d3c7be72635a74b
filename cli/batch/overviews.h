/*
 * Replacing the summary, the cohort tables and the report. People annotate those, so one that is
 * not as a batch wrote it gets another name first. The caller holds the summary's lock.
 */
#ifndef VF_CLI_BATCH_OVERVIEWS_H
#define VF_CLI_BATCH_OVERVIEWS_H

#include "cli/batch/batch.h"

#define TABLE_PREFIX "cohort_"

/* Commits an array of drafts, and removes the earlier cohort tables that have no successor. */
vf_status overviews_commit(const batch *b, const GPtrArray *drafts, vf_error **err);

/* Removes the summary and the report, which might call cases done that no longer are. */
void overviews_withdraw(const batch *b);

#endif
