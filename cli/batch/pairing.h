/* The rows of a command and the earlier cases of its results folder, while they are paired off. */
#ifndef VF_CLI_BATCH_PAIRING_H
#define VF_CLI_BATCH_PAIRING_H

#include "cli/batch/batch.h"

/* A row, or an earlier case. */
struct party {
    const batch_case *c; /* NULL for a row */
    struct party *match;
    char *family;   /* the key of a row's `case`; P1-2 is of the family of P1 */
    char *source;   /* the whole paths of its scans */
    char *settings; /* its other params */
    char *content;  /* the checksums of its scans, if known */
    char *path;     /* of its first scan, or NULL */
    json_t *parameters;
    json_int_t bytes;
    bool is_copy; /* a row whose source is that of an earlier case with the same content */
};

struct pairing {
    const batch *b;
    GPtrArray *scan_params;
    GPtrArray *rows, *cases;
};

enum trait {
    FAMILY = 1 << 0,
    SOURCE = 1 << 1,
    SETTINGS = 1 << 2,
    CONTENT = 1 << 3,
    FILE_NAME = 1 << 4,
    FOLDER_NAME = 1 << 5,
    IS_GONE = 1 << 6,
};

/* Those that have no match yet, with a GQueue for all that are alike in these traits. */
GHashTable *group_by(const GPtrArray *parties, unsigned traits);

/* Empty if none is like `party`. */
GQueue *group_of(GHashTable *groups, const struct party *party, unsigned traits);

/* copies.c: gives a row whose scans were copied, moved or renamed the source that they had. */
void trace_copies(const struct pairing *p);

#endif
