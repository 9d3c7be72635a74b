/* A process that does case after case, as its parent asks over a socket. */
#ifndef VF_CLI_BATCH_WORKER_H
#define VF_CLI_BATCH_WORKER_H

#include "cli/batch/placement.h"

typedef struct worker_order {
    guint index;    /* of the case to do */
    guint upcoming; /* of one whose input is worth fetching meanwhile */
} worker_order;

typedef struct worker_answer {
    vf_status status;
    bool skipped;
    char failure[4096];
} worker_answer;

G_GNUC_NORETURN void worker_serve(const batch *b, const placement *place, int index, int socket);

#endif
