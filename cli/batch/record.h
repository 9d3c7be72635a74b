/* A case's record. */
#ifndef VF_CLI_BATCH_RECORD_H
#define VF_CLI_BATCH_RECORD_H

#include "cli/batch/batch.h"

#define RECORD_NAME "voxflow-record.json"
#define HIDDEN_RECORD_NAME ".voxflow-record"

/* The key for what earlier runs of the case wrote, and this one left in place. */
#define EARLIER_OUTPUTS "earlier_outputs"

enum { RECORD_VERSION = 1 };

/* NULL if the folder has none, or a damaged one. */
json_t *record_load(const char *folder);
vf_status record_save(const char *folder, const json_t *record, vf_error **err);
bool record_is_newer(const json_t *record);
bool record_says_done(const json_t *record);
bool record_is_of_this_run(const batch *b, const json_t *record);

/* A path as the command that made the record meant it. Free it with g_free. */
char *record_whole_path(const json_t *record, const char *path);

/* owner.c: whether the record, which may be NULL, that lies in `folder` is not about `input`. */
bool record_is_of_another(json_t *record, const char *folder, const char *input);

/* A record of work that starts now, without inputs and outputs. */
json_t *record_begin(const batch *b, const batch_case *c);

/* `failure` is NULL if the case is done. */
void record_end(json_t *record, double seconds, const char *failure);

/* Where an entry of `outputs` lies. Free it with g_free. */
char *record_output_path(const batch_case *c, const json_t *output);

#endif
