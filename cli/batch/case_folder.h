/*
 * Changing a case's folder so that a kill at any moment is harmless. The pipeline writes into a
 * hidden stage. A hidden record lists the outputs before they leave it, and gets its name last.
 * The caller holds the case's lock.
 */
#ifndef VF_CLI_BATCH_CASE_FOLDER_H
#define VF_CLI_BATCH_CASE_FOLDER_H

#include "cli/batch/batch.h"

/*
 * Removes the record, all drafts, and the outputs that are still as voxflow wrote them. It spares
 * those among `inputs`, an array of fingerprints that may be NULL.
 */
void case_folder_clear(const batch_case *c, const json_t *inputs);

/* An output among the inputs of `record` would destroy one, and leave the case stale for ever. */
vf_status check_is_no_input(const char *path, const json_t *record, vf_error **err);

/* Adds the files in `stage` to the outputs of `record`. */
vf_status case_folder_list_stage(const char *stage, json_t *record, vf_error **err);

/* Moves those outputs into the case's folder, and then the record. */
vf_status case_folder_publish(const batch_case *c, const char *stage, const json_t *record,
                              vf_error **err);

/* Clears the folder, and leaves a record of the failure if the disk has room for it. */
void case_folder_fail(const batch_case *c, json_t *record, double seconds, const char *failure);

#endif
