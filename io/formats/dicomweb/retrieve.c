/*
 * A series that lacks its last slices looks whole. So the server lists the instances first, and
 * those that the series' reply then leaves out are asked for one by one.
 */
#include "io/formats/dicomweb/retrieve.h"

#include "core/base/error.h"
#include "io/formats/dicomweb/multipart.h"
#include "io/formats/dicomweb/search.h"

#include <errno.h>
#include <stdio.h>

enum { MOST_PARTS = 200000, MOST_GIB = 64 };

struct download {
    web_session *session;
    const web_address *address;
    const char *folder;
    vf_identify_fn *identify;
    char *draft; /* the path of the part that is arriving */
    FILE *file;
    web_multipart *parser;
    GHashTable *arrived; /* UIDs */
    uint64_t parts, bytes;
    bool has_damaged_part;
};

static vf_status fail_on_disk(const struct download *d, vf_error **err)
{
    return vf_fail(err, VF_EIO, "cannot write in %s: %s; TMPDIR names another place", d->folder,
                   g_strerror(errno));
}

static vf_status take_part(void *user, const char *bytes, size_t count, vf_error **err)
{
    struct download *d = user;
    if (!d->file)
        d->file = fopen(d->draft, "wbe");
    return d->file && fwrite(bytes, 1, count, d->file) == count ? VF_OK : fail_on_disk(d, err);
}

static vf_status end_part(void *user, vf_error **err)
{
    struct download *d = user;
    if (++d->parts > MOST_PARTS)
        return vf_fail(err, VF_EDATA, "the reply has over %d parts", MOST_PARTS);
    bool is_empty = !d->file;
    if (d->file && fclose(g_steal_pointer(&d->file)) != 0)
        return fail_on_disk(d, err);
    g_auto(vf_dicom_uids) uids = { 0 };
    if (is_empty || !d->identify(d->draft, &uids) || !web_is_uid(uids.instance)) {
        d->has_damaged_part = true;
        return VF_OK;
    }
    const web_address *asked = d->address;
    if (!g_str_equal(uids.study, asked->study) || !g_str_equal(uids.series, asked->series) ||
        (asked->instance && !g_str_equal(uids.instance, asked->instance)))
        return vf_fail(err, VF_EDATA, "the server has sent an instance that was not asked for");
    g_autofree char *path = g_strconcat(d->folder, "/", uids.instance, ".dcm", NULL);
    g_hash_table_add(d->arrived, g_steal_pointer(&uids.instance));
    return rename(d->draft, path) == 0 ? VF_OK : fail_on_disk(d, err);
}

static vf_status take_body(void *user, const char *content_type, const char *bytes, size_t count,
                           vf_error **err)
{
    struct download *d = user;
    d->bytes += count;
    if (d->bytes > (uint64_t)MOST_GIB << 30)
        return vf_fail(err, VF_EDATA, "the series has over %d GiB", MOST_GIB);
    if (!d->parser)
        VF_TRY(web_multipart_new(content_type, (web_part_handler){ take_part, end_part, d },
                                 &d->parser, err));
    return web_multipart_feed(d->parser, bytes, count, err);
}

static vf_status judge(const struct download *d, const web_reply *reply, vf_error **err)
{
    if (reply->status == HTTP_PARTIAL_CONTENT)
        return vf_fail(err, VF_EDATA, "the server says that it has sent only a part");
    if (reply->status != HTTP_OK)
        return web_fail_on_status(reply, err);
    if (!d->parser || !web_multipart_has_ended(d->parser))
        return vf_fail(err, VF_EDATA, "the reply is cut short");
    return d->has_damaged_part ? vf_fail(err, VF_EDATA, "a part of the reply is no sound DICOM")
                               : VF_OK;
}

/* *is_partial tells a failure that may concern only some instances. */
static vf_status get(struct download *d, const char *instance, bool *is_partial, vf_error **err)
{
    const web_address *address = d->address;
    g_autofree char *series = web_series_url(address->root, address->study, address->series);
    g_autofree char *url = g_strconcat(series, instance ? "/instances/" : NULL, instance, NULL);
    /* As they are stored, which spares the server the decoding. */
    web_request request = { url, WEB_FILES "; transfer-syntax=*", .take = take_body, .user = d };
    g_auto(web_reply) reply = { 0 };
    d->has_damaged_part = false;
    vf_status status = web_send(d->session, &request, &reply, err);
    if (status == VF_OK && reply.status == HTTP_NOT_ACCEPTABLE) {
        request.accept = WEB_FILES;
        status = web_send(d->session, &request, &reply, err);
    }
    *is_partial = status == VF_OK ? reply.status < HTTP_BAD_REQUEST : reply.was_cut;
    if (status == VF_OK)
        status = judge(d, &reply, err);
    g_clear_pointer(&d->parser, web_multipart_free);
    if (d->file)
        fclose(g_steal_pointer(&d->file));
    (void)remove(d->draft);
    return status;
}

static guint count_missing(const struct download *d, const GPtrArray *listed)
{
    guint missing = 0;
    for (guint i = 0; i < listed->len; i++)
        missing += !g_hash_table_contains(d->arrived, listed->pdata[i]);
    return missing;
}

static vf_status get_missing(struct download *d, const GPtrArray *listed, vf_error **err)
{
    for (guint i = 0; i < listed->len; i++) {
        if (g_hash_table_contains(d->arrived, listed->pdata[i]))
            continue;
        vf_status status = get(d, listed->pdata[i], &(bool){ false }, err);
        if (status == VF_OK && !g_hash_table_contains(d->arrived, listed->pdata[i]))
            status = vf_fail(err, VF_EDATA, "the server lists an instance that it does not send");
        if (status != VF_OK) {
            vf_error_prefix(err,
                            "the series is incomplete, as only %u of its %u instances arrived: ",
                            listed->len - count_missing(d, listed), listed->len);
            return status;
        }
    }
    return VF_OK;
}

vf_status web_retrieve(web_session *session, const web_address *address, const char *folder,
                       vf_identify_fn *identify, vf_error **err)
{
    g_autoptr(GPtrArray) listed = g_ptr_array_new_with_free_func(g_free);
    VF_TRY(web_list_instances(session, address, true, listed, err));
    g_autofree char *draft = g_build_filename(folder, "arriving", NULL);
    g_autoptr(GHashTable) arrived = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct download d = { session, address, folder, identify, draft, .arrived = arrived };
    VF_AUTO(vf_error) fault = NULL;
    bool is_partial = false;
    vf_status status = get(&d, address->instance, &is_partial, &fault);
    /* If the list does not account for a fault, it cannot vouch for the series. */
    if (status != VF_OK && !(is_partial && count_missing(&d, listed) > 0))
        return vf_fail(err, status, "%s", vf_error_message(fault));
    VF_TRY(get_missing(&d, listed, err));
    return g_hash_table_size(arrived) ? VF_OK : vf_fail(err, VF_EDATA, "the reply is empty");
}
