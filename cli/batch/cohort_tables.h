/* Gathering the cases' tables. Rows go straight to disk, so a cohort of any size fits. */
#ifndef VF_CLI_BATCH_COHORT_TABLES_H
#define VF_CLI_BATCH_COHORT_TABLES_H

#include "cli/batch/batch.h"
#include "cli/batch/measures.h"

typedef struct cohort_tables cohort_tables;

cohort_tables *cohort_tables_new(const batch *b, measures *set);
void cohort_tables_free(cohort_tables *tables);
VF_DEFINE_AUTO(cohort_tables, cohort_tables_free)

/* Takes the tables among the outputs in the record of case number `index`. */
vf_status cohort_tables_add(cohort_tables *tables, guint index, const json_t *record,
                            vf_error **err);

/* Removes the tables of earlier runs that have no successor, and appends the others to `names`. */
vf_status cohort_tables_commit(cohort_tables *tables, json_t *names, vf_error **err);

#endif
