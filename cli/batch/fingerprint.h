/* What a record says of a file or a folder: `path`, `bytes`, `sha256` and `stamp`. */
#ifndef VF_CLI_BATCH_FINGERPRINT_H
#define VF_CLI_BATCH_FINGERPRINT_H

#include "cli/batch/batch.h"

/* An input's stamp also has the time of its last change of status, which nobody can set back. */
typedef enum file_role { AS_INPUT, AS_OUTPUT } file_role;

/* Reads all of `path`, which the result calls `name`. The caller owns *out. */
vf_status fingerprint_take(const char *path, const char *name, file_role role, json_t **out,
                           vf_error **err);

/* If the stamp differs and `by_content` is set, the checksum decides and the stamp is renewed. */
bool fingerprint_holds(json_t *fingerprint, const char *path, file_role role, bool by_content);

/* The `bytes` that a fingerprint would have, without reading them. */
json_int_t fingerprint_size(const char *path);

/* Goes by the checksum alone. */
bool fingerprint_has_content_of(const json_t *fingerprint, const char *path);

/* Whether `path` is, or lies in, one of an array of fingerprints, which may be NULL. */
bool is_among_inputs(const char *path, const json_t *inputs);

#endif
