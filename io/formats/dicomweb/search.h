/* QIDO-RS, through all its pages. */
#ifndef VF_IO_DICOMWEB_SEARCH_H
#define VF_IO_DICOMWEB_SEARCH_H

#include "io/formats/dicomweb/address.h"
#include "io/formats/dicomweb/http.h"

#include <jansson.h>

/* Appends an object for each series, with the fields that `info` shows. */
vf_status web_find_series(web_session *session, const web_address *address, json_t *series,
                          vf_error **err);

/*
 * Appends the UIDs of the instances that the address names, sorted, and fails if there are none.
 * With `may_refuse`, a server that offers no such search adds none.
 */
vf_status web_list_instances(web_session *session, const web_address *address, bool may_refuse,
                             GPtrArray *uids, vf_error **err);

/* The values of an attribute in DICOM's JSON, by its tag in capitals; NULL if there are none. */
static inline json_t *web_values(const json_t *dataset, const char *tag)
{
    return json_object_get(json_object_get(dataset, tag), "Value");
}

#endif
