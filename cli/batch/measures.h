/* The numbers in the cases' tables, side by side, to find the cases that stand out. */
#ifndef VF_CLI_BATCH_MEASURES_H
#define VF_CLI_BATCH_MEASURES_H

#include "cli/cli.h"

typedef struct measure {
    char *source; /* the table, and which of its rows */
    char *column;
    double *values; /* by case; NaN for none */
    double median;
    double tolerance; /* how far from the median is usual */
    bool is_expected; /* nearly every case that is done has it */
} measure;

typedef struct measures {
    guint cases;
    GPtrArray *all;
    GHashTable *by_name;
} measures;

measures *measures_new(guint cases);
void measures_free(measures *set);
VF_DEFINE_AUTO(measures, measures_free)

/* `rows` holds a GStrv for each row of the table, the headings first. */
void measures_add_table(measures *set, guint index, const char *table, const GPtrArray *rows);

/* Once all tables of the cases that are done have been added. */
void measures_settle(measures *set, guint done);

/* For a case that is done. */
bool measure_stands_out(const measure *m, guint index);

/* The measures in which it does, in words. Free it with g_free. */
char *measures_outliers_text(const measures *set, guint index);

#endif
