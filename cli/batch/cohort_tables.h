/* Gathering the cases' tables. Rows go straight to disk, so a cohort of any size fits. */
#ifndef VF_CLI_BATCH_COHORT_TABLES_H
#define VF_CLI_BATCH_COHORT_TABLES_H

#include "cli/batch/batch.h"
#include "cli/batch/measures.h"

typedef struct cohort_tables cohort_tables;

cohort_tables *cohort_tables_new(const batch *b, GPtrArray *drafts);
void cohort_tables_free(cohort_tables *tables);
VF_DEFINE_AUTO(cohort_tables, cohort_tables_free)

/*
 * `paths` are a case's tables, within its folder. All cases are surveyed before any is added. A
 * draft is appended to `drafts` for each kind of table.
 */
vf_status cohort_tables_survey(cohort_tables *tables, const batch_case *c, const GPtrArray *paths,
                               vf_error **err);

/* Also adds the numbers to `set`, at `index`, and names the tables of empty masks in `marks`. */
vf_status cohort_tables_add(cohort_tables *tables, const batch_case *c, const GPtrArray *paths,
                            measures *set, guint index, GString *marks, vf_error **err);

/* A row with only its name in every table, for a case whose numbers are not to be had. */
void cohort_tables_add_blank(cohort_tables *tables, const batch_case *c);

#endif
