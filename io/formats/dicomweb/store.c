#include "io/formats/dicomweb/store.h"

#include "core/base/error.h"
#include "io/formats/dicomweb/search.h"

#define RETRIEVE_URL "00081190"
#define FAILURE_REASON "00081197"
#define FAILED_INSTANCES "00081198"
#define STORED_INSTANCES "00081199"

static bool has_receipt(const web_reply *reply)
{
    return reply->status == HTTP_OK || reply->status == HTTP_ACCEPTED ||
           reply->status == HTTP_CONFLICT;
}

/* A status of 202 may mean that some instances failed, or only that some have warnings. */
static vf_status judge(const web_reply *reply, size_t sent, const char *series, vf_error **err)
{
    json_auto_t *whole = json_loadb(reply->body->str, reply->body->len, 0, NULL);
    const json_t *receipt = json_is_array(whole) ? json_array_get(whole, 0) : whole;
    const json_t *failed = web_values(receipt, FAILED_INSTANCES);
    const json_t *taken = web_values(receipt, STORED_INSTANCES);
    /* A page to log in, or a gateway's own JSON, has the status 200 too. */
    bool says_nothing = reply->body->len == 0 || (!taken && json_object_get(receipt, RETRIEVE_URL));
    if (reply->status != HTTP_CONFLICT && json_array_size(failed) == 0 &&
        (json_array_size(taken) >= sent || (reply->status == HTTP_OK && says_nothing)))
        return VF_OK;

    size_t stored = MIN(json_array_size(taken), sent - MIN(json_array_size(failed), sent));
    vf_fail(err, VF_EIO, "the server confirms only %zu of %zu instances, with HTTP %ld", stored,
            sent, reply->status);
    json_t *reason = json_array_get(web_values(json_array_get(failed, 0), FAILURE_REASON), 0);
    if (json_is_integer(reason))
        vf_error_append(err, " and DICOM's failure reason %04X",
                        (unsigned)json_integer_value(reason));
    if (stored > 0)
        vf_error_append(err, "; delete the incomplete series %s there", series);
    return VF_EIO;
}

vf_status web_store(web_session *session, const web_address *address, const GPtrArray *paths,
                    vf_identify_fn *identify, char **stored, vf_error **err)
{
    g_auto(vf_dicom_uids) uids = { 0 };
    if (paths->len == 0 || !identify(paths->pdata[0], &uids))
        return vf_fail(err, VF_EIO, "the files to store cannot be read again");
    if (address->study && !g_str_equal(address->study, uids.study))
        return vf_fail(err, VF_EDATA,
                       "the image belongs to the study %s; leave the study out of the URL",
                       uids.study);
    /* One request, so that a server can take all or nothing. */
    g_autofree char *url =
        g_strconcat(address->root, "/studies", address->study ? "/" : NULL, address->study, NULL);
    g_auto(web_reply) reply = { 0 };
    vf_status status = web_send(session, &(web_request){ url, WEB_JSON, paths }, &reply, err);
    if (status == VF_OK && !has_receipt(&reply))
        status = web_fail_on_status(&reply, err);
    bool was_refused = reply.status >= HTTP_BAD_REQUEST && reply.status < HTTP_SERVER_ERROR;
    if (status != VF_OK && reply.has_uploaded && !was_refused)
        vf_error_append(err, "; the server may hold a part of the series %s", uids.series);
    VF_TRY(status);
    VF_TRY(judge(&reply, paths->len, uids.series, err));
    *stored = web_series_url(address->root, uids.study, uids.series);
    return VF_OK;
}
