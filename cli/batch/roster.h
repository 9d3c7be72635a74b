/* All cases of a results folder: those that the command lists, and those of earlier commands. */
#ifndef VF_CLI_BATCH_ROSTER_H
#define VF_CLI_BATCH_ROSTER_H

#include "cli/batch/verdict.h"

/* Those of summary.csv after `case`. A table's other columns follow. */
#define SUMMARY_COLUMNS                                                                            \
    VF_WORDS("status", "input", "seconds", "device", "message", "warnings", "outliers")
#define CLASHING_NOTE_PREFIX "table_"

typedef struct roster {
    GPtrArray *cases;
    GPtrArray *unlisted;   /* owns those */
    GPtrArray *leaving;    /* were in the last summary, and now have another name */
    json_t *notes;         /* as in a batch, for these cases */
    GHashTable *held_back; /* see roster_held_back */
} roster;

/* Finds the others by their records, and takes their order and their notes from summary.csv. */
roster *roster_gather(const batch *b);
void roster_free(roster *r);
VF_DEFINE_AUTO(roster, roster_free)

/* Fails if a case with edited outputs would give way to a new name for its input. */
vf_status roster_check_keeps_edits(const batch *b, vf_error **err);

/*
 * For an unlisted case whose results the last summary left out as stale or blocked: why it did, and
 * in *state which of the two. Its record alone would not tell. NULL for any other case.
 */
const char *roster_held_back(const roster *r, const batch_case *c, case_state *state);

#endif
