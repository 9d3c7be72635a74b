/*
 * Where a case's outputs wait until all are complete: a hidden folder in the case's own, and one
 * beside each output that lies elsewhere, perhaps on another disk.
 */
#ifndef VF_CLI_BATCH_STAGE_H
#define VF_CLI_BATCH_STAGE_H

#include "cli/batch/batch.h"

typedef struct stage stage;

/* Nothing is made before stage_open. */
stage *stage_new(const batch_case *c);

/* Removes what has not been moved into place. */
void stage_free(stage *s);
VF_DEFINE_AUTO(stage, stage_free)

/* The path to write in place of `target`. The stage owns it. */
const char *stage_divert(stage *s, const char *target);

vf_status stage_open(stage *s, vf_error **err);

/* Appends a fingerprint of each file to `outputs`. With `syncs` it first puts them on the disk. */
vf_status stage_list(const stage *s, bool syncs, json_t *outputs, vf_error **err);

/* Moves the files into place, waits until the new names are on the disk, and removes itself. */
vf_status stage_move(const stage *s, vf_error **err);

/* The message with the paths that users know. Free it with g_free. */
char *stage_hide_in(const stage *s, const char *message);

/* Removes the hidden folders elsewhere that a killed attempt at this case has left. */
void stage_remove_leftovers(const batch_case *c);

#endif
