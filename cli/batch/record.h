/* A case's record, and what it tells of the case. */
#ifndef VF_CLI_BATCH_RECORD_H
#define VF_CLI_BATCH_RECORD_H

#include "cli/batch/batch.h"

#define RECORD_NAME "voxflow-record.json"

enum { RECORD_VERSION = 1 };

/* In the order of the report. */
typedef enum case_state { CASE_FAILED, CASE_STALE, CASE_MISSING, CASE_DONE } case_state;

const char *case_state_name(case_state state);

/* NULL if the folder has none, or a damaged one. */
json_t *record_load(const char *folder);
vf_status record_save(const char *folder, const json_t *record, vf_error **err);
bool record_is_newer(const json_t *record);
bool record_says_done(const json_t *record);

/* owner.c: whether the record, which may be NULL, that lies in `folder` is not about `input`. */
bool record_is_of_another(json_t *record, const char *folder, const char *input);

/* A record of work that starts now, without inputs and outputs. */
json_t *record_begin(const batch *b, const batch_case *c);

/* `failure` is NULL if the case is done. */
void record_end(json_t *record, double seconds, const char *failure);

/* Where an entry of `outputs` lies. Free it with g_free. */
char *record_output_path(const batch_case *c, const json_t *output);

/*
 * `record` may be NULL. Without `by_content`, a file with a new stamp makes the case stale; with
 * it, see fingerprint_holds. Sets *reason, which the caller frees, for a stale or failed case.
 */
case_state record_judge(const batch *b, const batch_case *c, json_t *record, bool by_content,
                        char **reason);

#endif
