/*
 * Changing a case's folder so that a kill or a power cut at any moment is harmless. The pipeline
 * writes into a stage. A hidden record lists the outputs before they leave it, and gets its name
 * once they are on the disk. The caller holds the case's lock.
 */
#ifndef VF_CLI_BATCH_CASE_FOLDER_H
#define VF_CLI_BATCH_CASE_FOLDER_H

#include "cli/batch/stage.h"

/* Removes the stages and unfinished files of earlier attempts. */
void case_folder_tidy(const batch_case *c);

/*
 * Also removes the record, and the outputs that holdings_sort finds obsolete. `inputs` is an array
 * of fingerprints, or NULL.
 */
void case_folder_clear(const batch_case *c, const json_t *inputs);

/* An output among the inputs of `record` would destroy one, and leave the case stale for ever. */
vf_status check_is_no_input(const char *path, const json_t *record, vf_error **err);

/* The files that the outputs in `record`, which are those of `targets`, would replace. */
GPtrArray *case_folder_list_replaced(const batch_case *c, const GPtrArray *targets,
                                     const json_t *record);

/* The first of those whose content would be lost, or NULL. */
const char *case_folder_find_loss(const batch_case *c, const GPtrArray *replaced,
                                  const json_t *record);

/* Removes them, moves the outputs into place, and then the record. */
vf_status case_folder_publish(const batch_case *c, const stage *s, const GPtrArray *targets,
                              const GPtrArray *replaced, json_t *record, vf_error **err);

/* Clears the folder, and leaves a record of the failure if the disk has room for it. */
void case_folder_fail(const batch_case *c, json_t *record, double seconds, const char *failure);

#endif
