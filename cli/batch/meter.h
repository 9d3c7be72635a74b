/* Telling how far the batch is: with a bar on a terminal, and otherwise with a line a case. */
#ifndef VF_CLI_BATCH_METER_H
#define VF_CLI_BATCH_METER_H

#include "cli/batch/batch.h"

typedef struct meter {
    guint total, ended, failed;
    gint64 start;
    bool quiet, has_bar;
} meter;

meter meter_start(guint total, bool quiet);
void meter_count(meter *m, const batch_case *c, bool skipped, double seconds);
void meter_draw(const meter *m);
void meter_erase(const meter *m);

#endif
