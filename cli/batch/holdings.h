/* Which files a case has written, and which of those are still as it wrote them. */
#ifndef VF_CLI_BATCH_HOLDINGS_H
#define VF_CLI_BATCH_HOLDINGS_H

#include "cli/batch/batch.h"

typedef enum origin {
    ORIGIN_OURS,   /* as the case wrote it, or empty, or gone: replacing it loses nothing */
    ORIGIN_EDITED, /* the case wrote it, and it has changed since */
    ORIGIN_FOREIGN,
} origin;

typedef struct holdings holdings;

/* From the case's record, and from the hidden one that an unfinished attempt has left. */
holdings *holdings_load(const batch_case *c);
void holdings_free(holdings *h);
VF_DEFINE_AUTO(holdings, holdings_free)

origin holdings_origin_of(holdings *h, const char *path);
bool holdings_were_edited(holdings *h);

/*
 * A file in the places of `targets` that writing them would lose, or NULL. An edited one comes
 * first. Free it with g_free.
 */
char *holdings_find_obstacle(holdings *h, const GPtrArray *targets, origin *found);

/*
 * Sorts the files that are ours. Those that a new attempt can do without are appended to `obsolete`
 * as paths. The fingerprints of the rest go to `lasting`: files outside the case's folder, files
 * among `inputs`, which may be NULL, those of an image that someone has worked on, and what has
 * lasted before. All last if `inputs` has a file in the case's folder, other than its scan.
 */
void holdings_sort(holdings *h, const json_t *inputs, GPtrArray *obsolete, json_t *lasting);

#endif
