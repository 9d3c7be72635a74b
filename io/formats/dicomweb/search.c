#include "io/formats/dicomweb/search.h"

#include <string.h>

#define INSTANCE_UID "00080018"
#define STUDY_DATE "00080020"
#define MODALITY "00080060"
#define SERIES_DESCRIPTION "0008103E"
#define PATIENT_ID "00100020"
#define STUDY_UID "0020000D"
#define SERIES_UID "0020000E"
#define SERIES_NUMBER "00200011"
#define SERIES_INSTANCES "00201209"

enum { MOST_RESULTS = 100000 };

struct search {
    web_session *session;
    const web_address *address;
    const char *url; /* up to where the offset goes */
    bool may_refuse;
    /* What is kept of a result, with a `key` that is its own. NULL if it lacks its UIDs. */
    json_t *(*digest)(const web_address *address, const json_t *dataset);
    json_t *found; /* by key, in the server's order */
    size_t offset;
    bool has_ended;
};

static const char *text_of(const json_t *dataset, const char *tag)
{
    return json_string_value(json_array_get(web_values(dataset, tag), 0));
}

static json_t *printable_of(const json_t *dataset, const char *tag)
{
    g_autofree char *text = g_strdup(text_of(dataset, tag) ? text_of(dataset, tag) : "");
    for (char *c = text; *c; c++)
        *c = g_ascii_iscntrl(*c) ? ' ' : *c;
    return json_string(text);
}

/* Servers give DICOM's integer strings as numbers or as text. */
static json_t *integer_of(const json_t *dataset, const char *tag)
{
    json_t *value = json_array_get(web_values(dataset, tag), 0);
    if (json_is_string(value))
        return json_integer(g_ascii_strtoll(json_string_value(value), NULL, 10));
    return json_is_integer(value) ? json_incref(value) : json_null();
}

/* The URL is made from the UIDs. One that the reply gives might lead to another host. */
static json_t *digest_series(const web_address *address, const json_t *dataset)
{
    const char *study = address->study ? address->study : text_of(dataset, STUDY_UID);
    const char *uid = text_of(dataset, SERIES_UID);
    if (!web_is_uid(study) || !web_is_uid(uid))
        return NULL;
    g_autofree char *url = web_series_url(address->root, study, uid);
    return json_pack(
        "{ss so so so so so so ss ss ss}", "key", url, "patient_id",
        printable_of(dataset, PATIENT_ID), "study_date", printable_of(dataset, STUDY_DATE),
        "number", integer_of(dataset, SERIES_NUMBER), "description",
        printable_of(dataset, SERIES_DESCRIPTION), "modality", printable_of(dataset, MODALITY),
        "files", integer_of(dataset, SERIES_INSTANCES), "study_uid", study, "uid", uid, "url", url);
}

static json_t *digest_instance(const web_address *address G_GNUC_UNUSED, const json_t *dataset)
{
    const char *uid = text_of(dataset, INSTANCE_UID);
    return web_is_uid(uid) ? json_pack("{ss}", "key", uid) : NULL;
}

/* A series that arrives meanwhile shifts the pages. Any other overlap means that some are missed.
 */
static vf_status take_page(struct search *s, const json_t *page, vf_error **err)
{
    json_auto_t *fresh = json_object();
    size_t i;
    json_t *dataset;
    json_array_foreach(page, i, dataset) {
        json_auto_t *result = s->digest(s->address, dataset);
        if (!result)
            return vf_fail(err, VF_EFORMAT, "a result of the search has no valid UIDs");
        g_autofree char *key = g_strdup(json_string_value(json_object_get(result, "key")));
        json_object_del(result, "key");
        if (!json_object_get(s->found, key))
            json_object_set(fresh, key, result);
        else if (json_object_size(fresh) > 0)
            return vf_fail(err, VF_EDATA,
                           "the order of the results changed between two pages, so some may be "
                           "missing; try again, or narrow the search");
    }
    json_object_update(s->found, fresh);
    s->offset += json_array_size(page);
    s->has_ended = json_object_size(fresh) == 0;
    if (s->offset > MOST_RESULTS && !s->has_ended)
        return vf_fail(err, VF_EDATA, "there are over %d results; narrow the search", MOST_RESULTS);
    return VF_OK;
}

static bool refuses_searches(long status)
{
    return status == HTTP_BAD_REQUEST || status == HTTP_FORBIDDEN || status == HTTP_NOT_FOUND ||
           status == HTTP_METHOD_NOT_ALLOWED || status == HTTP_NOT_IMPLEMENTED;
}

/* Not all servers say that they have cut a reply short, so only a page without news is the last. */
static vf_status fetch_page(struct search *s, bool *was_refused, vf_error **err)
{
    g_autofree char *url = g_strdup_printf("%soffset=%zu", s->url, s->offset);
    g_auto(web_reply) reply = { 0 };
    VF_TRY(web_send(s->session, &(web_request){ url, WEB_JSON }, &reply, err));
    *was_refused = s->may_refuse && s->offset == 0 && refuses_searches(reply.status);
    if (!*was_refused && reply.status != HTTP_OK && reply.status != HTTP_NO_CONTENT)
        return web_fail_on_status(&reply, err);
    json_auto_t *page = *was_refused || reply.body->len == 0
                            ? json_array()
                            : json_loadb(reply.body->str, reply.body->len, 0, NULL);
    if (!json_is_array(page))
        return vf_fail(err, VF_EFORMAT,
                       "the reply is not DICOM's JSON; it may be a page to log in, or the URL may "
                       "lack the root of DICOMweb");
    VF_TRY(take_page(s, page, err));
    if (s->has_ended && reply.has_more && json_array_size(page) > 0)
        return vf_fail(err, VF_EDATA,
                       "the server has more than these %zu results, but gives no further page",
                       json_object_size(s->found));
    return VF_OK;
}

static vf_status fetch_pages(struct search *s, bool *was_refused, vf_error **err)
{
    while (!s->has_ended)
        VF_TRY(fetch_page(s, was_refused, err));
    return VF_OK;
}

vf_status web_find_series(web_session *session, const web_address *address, json_t *series,
                          vf_error **err)
{
    g_autofree char *url = g_strconcat(
        address->root, address->study ? "/studies/" : "", address->study ? address->study : "",
        "/series?", address->query,
        "includefield=" PATIENT_ID "," STUDY_DATE "," SERIES_DESCRIPTION "," SERIES_INSTANCES "&",
        NULL);
    json_auto_t *found = json_object();
    struct search s = { session, address, url, false, digest_series, found };
    VF_TRY(fetch_pages(&s, &(bool){ false }, err));
    /* Debian 12's Orthanc decodes no escapes, while other servers refuse the bare ^ of a name. */
    g_autoptr(GString) bare = g_string_new(url);
    if (json_object_size(found) == 0 && g_string_replace(bare, "%5E", "^", 0) > 0) {
        s = (struct search){ session, address, bare->str, true, digest_series, found };
        VF_TRY(fetch_pages(&s, &(bool){ false }, err));
    }
    const char *key;
    json_t *result;
    json_object_foreach(found, key, result)
        json_array_append(series, result);
    return VF_OK;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

vf_status web_list_instances(web_session *session, const web_address *address, bool may_refuse,
                             GPtrArray *uids, vf_error **err)
{
    g_autofree char *series = web_series_url(address->root, address->study, address->series);
    g_autofree char *url = g_strconcat(series, "/instances?", NULL);
    json_auto_t *found = json_object();
    struct search s = { session, address, url, may_refuse, digest_instance, found };
    bool was_refused = false;
    VF_TRY(fetch_pages(&s, &was_refused, err));
    const char *uid;
    json_t *unused;
    json_object_foreach(found, uid, unused) {
        if (!address->instance || g_str_equal(uid, address->instance))
            g_ptr_array_add(uids, g_strdup(uid));
    }
    g_ptr_array_sort(uids, by_text);
    if (uids->len == 0 && !was_refused)
        return vf_fail(err, VF_EIO, "the server has no such %s",
                       address->instance ? "instance" : "series");
    return VF_OK;
}
