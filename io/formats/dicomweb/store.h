/* STOW-RS. */
#ifndef VF_IO_DICOMWEB_STORE_H
#define VF_IO_DICOMWEB_STORE_H

#include "core/private/dicomweb.h"
#include "io/formats/dicomweb/address.h"
#include "io/formats/dicomweb/http.h"

/* Fails unless the server takes all the files of one series. Free *stored, its URL, with g_free. */
vf_status web_store(web_session *session, const web_address *address, const GPtrArray *paths,
                    vf_identify_fn *identify, char **stored, vf_error **err);

#endif
