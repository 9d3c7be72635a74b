/* How many workers there are, and which device, cores and memory each gets. */
#ifndef VF_CLI_BATCH_PLACEMENT_H
#define VF_CLI_BATCH_PLACEMENT_H

#include "cli/batch/attempt.h"

enum { MOST_DEVICES = 64 };

typedef struct placement {
    int workers;
    int device_count; /* 0 without OpenCL, which only converting files does not need */
    int devices[MOST_DEVICES];
    bool on_cpu;
    double host_bytes; /* for all workers together */
} placement;

/* Finds the devices, and the number of workers for so many cases. */
vf_status placement_choose(const batch *b, int cases, placement *out, vf_error **err);

/* For worker number `index`, before it uses OpenCL. */
void placement_settle(const placement *place, int index, workbench *bench);

#endif
