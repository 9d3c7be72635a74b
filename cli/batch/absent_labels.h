/*
 * A table of `stats` has no row for a label without voxels. In a cohort that is a volume of 0, and
 * leaving it out would bias every mean. Tables are arrays of GStrv, the headings first.
 */
#ifndef VF_CLI_BATCH_ABSENT_LABELS_H
#define VF_CLI_BATCH_ABSENT_LABELS_H

#include "cli/cli.h"

/* The labels that one kind of table has anywhere in the cohort. */
typedef struct label_census label_census;

/* NULL unless these are the headings of `stats`. `of_objects` if the labels only number objects. */
label_census *label_census_new(char **headings, bool of_objects);

/* Accepts NULL. */
void label_census_free(label_census *census);

void label_census_count(label_census *census, const GPtrArray *table);

/* Once all are counted: adds the rows that a table lacks. Returns whether its mask is empty. */
bool label_census_complete(const label_census *census, GPtrArray *table);

#endif
