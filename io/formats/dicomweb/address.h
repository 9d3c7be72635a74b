/* What a user's URL names on a DICOMweb server. */
#ifndef VF_IO_DICOMWEB_ADDRESS_H
#define VF_IO_DICOMWEB_ADDRESS_H

#include <glib.h>
#include <voxflow/base.h>

typedef struct web_address {
    char *root;                      /* of the service, without a slash at its end */
    char *study, *series, *instance; /* UIDs; NULL from the first that is not named */
    char *query;                     /* encoded terms, each ended by &; may be empty */
} web_address;

/* The caller clears *out, also after a failure. */
vf_status web_address_parse(const char *url, web_address *out, vf_error **err);
void web_address_clear(web_address *address);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(web_address, web_address_clear)

/* Whether the text, which may be NULL, can stand for a UID in a URL or a file's name. */
bool web_is_uid(const char *text);

/* Free it with g_free. */
char *web_series_url(const char *root, const char *study, const char *series);

#endif
