/* What the VOXFLOW_DICOMWEB_ variables say. Texts that are not set are NULL. */
#ifndef VF_IO_DICOMWEB_SETTINGS_H
#define VF_IO_DICOMWEB_SETTINGS_H

#include <glib.h>
#include <voxflow/base.h>

typedef struct web_settings {
    char *origin; /* the only one that gets the credentials; NULL if there are none */
    const char *token, *user, *password;
    const char *authorities; /* a file of certificates */
    long patience;           /* in seconds */
} web_settings;

/* The caller frees `origin`. */
vf_status web_settings_read(web_settings *out, vf_error **err);

/* SCHEME://HOST:PORT as libcurl will take the URL; NULL unless that is plain HTTP or HTTPS. */
char *web_origin_of(const char *url);

#endif
