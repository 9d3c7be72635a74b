/*
 * Requests through libcurl. Messages never quote what a server says, which may echo credentials.
 */
#ifndef VF_IO_DICOMWEB_HTTP_H
#define VF_IO_DICOMWEB_HTTP_H

#include <glib.h>
#include <voxflow/filter.h>

#define WEB_JSON "application/dicom+json"
#define WEB_FILES "multipart/related; type=\"application/dicom\""

enum {
    HTTP_OK = 200,
    HTTP_ACCEPTED = 202,
    HTTP_NO_CONTENT = 204,
    HTTP_PARTIAL_CONTENT = 206,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_NOT_ACCEPTABLE = 406,
    HTTP_CONFLICT = 409,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_SERVER_ERROR = 500,
    HTTP_NOT_IMPLEMENTED = 501,
    HTTP_BAD_GATEWAY = 502,
    HTTP_UNAVAILABLE = 503,
    HTTP_GATEWAY_TIMEOUT = 504,
};

/* Keeps its connections open. One thread at a time may use it. */
typedef struct web_session web_session;

/* Whoever watches `plan` may cancel a request. It may be NULL. */
vf_status web_session_new(vf_plan *plan, web_session **out, vf_error **err);
void web_session_free(web_session *session);
VF_DEFINE_AUTO(web_session, web_session_free)

typedef vf_status web_take_fn(void *user, const char *content_type, const char *bytes, size_t count,
                              vf_error **err);

typedef struct web_request {
    const char *url, *accept;
    const GPtrArray *uploads; /* the paths of DICOM files to post; NULL to get */
    web_take_fn *take;        /* gets the body of a success; without it the reply does */
    void *user;
} web_request;

typedef struct web_reply {
    long status;
    GString *body;
    bool has_more;        /* a warning says that further results can be asked for */
    bool was_cut;         /* the request failed because the connection broke */
    bool has_uploaded;    /* some of the files were sent, in any attempt */
    bool had_credentials; /* they were sent */
} web_reply;

void web_reply_clear(web_reply *reply);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(web_reply, web_reply_clear)

/* Succeeds for a whole reply of any status. Follows redirects, and tries a busy server again. */
vf_status web_send(web_session *session, const web_request *request, web_reply *reply,
                   vf_error **err);

/* Fails with what the status means. */
vf_status web_fail_on_status(const web_reply *reply, vf_error **err);

#endif
