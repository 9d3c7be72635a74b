/* What a status of HTTP means to a user. */
#include "io/formats/dicomweb/http.h"

static const char *meaning_of(const web_reply *reply)
{
    if (reply->status == HTTP_UNAUTHORIZED || reply->status == HTTP_FORBIDDEN)
        return reply->had_credentials
                   ? "it refuses the credentials"
                   : "it got no credentials, which go only to the scheme, host and port of "
                     "VOXFLOW_DICOMWEB_HOST";
    if (reply->status == HTTP_NOT_FOUND)
        return "it has no such thing, or no DICOMweb under that root";
    if (reply->status == HTTP_BAD_REQUEST)
        return "it does not accept the request, as when a search has an unknown term";
    if (reply->status == HTTP_TOO_MANY_REQUESTS || reply->status >= HTTP_SERVER_ERROR)
        return "it is busy or at fault; try again later";
    return "it does not do what was asked";
}

vf_status web_fail_on_status(const web_reply *reply, vf_error **err)
{
    return vf_fail(err, VF_EIO, "the server answers with HTTP %ld: %s", reply->status,
                   meaning_of(reply));
}
