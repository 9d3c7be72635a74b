/* Inputs and outputs on DICOMweb servers. */
#ifndef VF_CLI_BATCH_SERVERS_H
#define VF_CLI_BATCH_SERVERS_H

#include "cli/batch/batch.h"

/*
 * Adds the inputs to `found`, each search as the URLs of its series. Those that the batch's own
 * cases have stored are left out.
 */
vf_status servers_expand_searches(const batch *b, char **inputs, GPtrArray *found, vf_error **err);

/*
 * A line for each instance of a series. A search has only its URL, since the series that it led to
 * is an input of its own. Free *text with g_free.
 */
vf_status servers_describe(const char *url, char **text, vf_error **err);

/* Refuses JSON with a URL that holds a login or a token, before a record can. */
vf_status servers_check_no_secret(const json_t *json, vf_error **err);

/* Whether no file may hold this variable. The host stays with what it guards. */
bool servers_is_credential(const char *variable);

#endif
