/* WADO-RS. */
#ifndef VF_IO_DICOMWEB_RETRIEVE_H
#define VF_IO_DICOMWEB_RETRIEVE_H

#include "core/private/dicomweb.h"
#include "io/formats/dicomweb/address.h"
#include "io/formats/dicomweb/http.h"

/* Puts a file for each instance of the address into the folder, and fails unless all have come. */
vf_status web_retrieve(web_session *session, const web_address *address, const char *folder,
                       vf_identify_fn *identify, vf_error **err);

#endif
