/* A case's record. */
#ifndef VF_CLI_BATCH_RECORD_H
#define VF_CLI_BATCH_RECORD_H

#include "cli/batch/batch.h"

#define RECORD_NAME "voxflow-record.json"
#define HIDDEN_RECORD_NAME ".voxflow-record"

/* The key for what earlier runs of the case wrote, and this one left in place. */
#define EARLIER_OUTPUTS "earlier_outputs"

/* The key for the URLs of the series that any run of the case has stored on a server. */
#define STORED_SERIES "stored"

enum { RECORD_VERSION = 1 };

/* NULL if the folder has none, or a damaged one. */
json_t *record_load(const char *folder);
json_t *record_load_named(const char *folder, const char *name);
vf_status record_save(const char *folder, const json_t *record, vf_error **err);
bool record_is_newer(const json_t *record);
bool record_says_done(const json_t *record);
bool record_is_of_this_run(const batch *b, const json_t *record);

/* A path as the command that made the record meant it. Free it with g_free. */
char *record_whole_path(const json_t *record, const char *path);

/* The fingerprint of the file that was read under this very path, or NULL. */
json_t *record_input(const json_t *record, const char *path);

/* moves.c: if the case reads the same bytes under other paths, the record gets those paths. */
void record_follow_inputs(const batch *b, const batch_case *c, json_t *record);

/* owner.c: whether the record, which may be NULL, that lies in `folder` is not about `input`. */
bool record_is_of_another(json_t *record, const char *folder, const char *input);

/* companions.c: whether the files that were read beside that of `param`, such as voxels, are alike
 * beside `path`.
 */
bool record_has_companions_of(const json_t *record, const char *param, const char *path);

/* Whether `input` is a copy of the record's. */
bool record_has_content_of(const json_t *record, const char *input);

/* A record of work that starts now, without inputs and outputs. */
json_t *record_begin(const batch *b, const batch_case *c);

/* `failure` is NULL if the case is done. */
void record_end(json_t *record, double seconds, const char *failure);

/* Where an entry of `outputs` lies. Free it with g_free. */
char *record_output_path(const batch_case *c, const json_t *output);

#endif
