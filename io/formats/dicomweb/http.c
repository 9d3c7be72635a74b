#include "io/formats/dicomweb/http.h"

#include "core/private/engine.h"
#include "io/formats/dicomweb/settings.h"

#include <curl/curl.h>
#include <string.h>

enum {
    MOST_REDIRECTS = 5,
    MOST_ATTEMPTS = 3,
    FIRST_PAUSE_MS = 500,
    LONGEST_PAUSE_SECONDS = 60,
    MOST_BODY_MIB = 64,
    LEAST_BYTES_A_SECOND = 100,
    ASKING_INTERVAL_MS = 50,
    BUFFER_BYTES = 1 << 18,
};

typedef struct curl_slist header_list;
VF_DEFINE_AUTO(header_list, curl_slist_free_all)
VF_DEFINE_AUTO(curl_mime, curl_mime_free)

struct web_session {
    CURL *curl;
    CURLM *transfers; /* since curl_easy_perform sleeps for a second at a time */
    web_settings settings;
    vf_plan *plan;
};

struct exchange {
    const web_session *session;
    const web_request *request;
    web_reply *reply;
    vf_error **err;
    vf_status status; /* of taking the body, or of waiting */
    bool has_taken, has_uploaded;
    gint64 next_asking;
};

vf_status web_session_new(vf_plan *plan, web_session **out, vf_error **err)
{
    VF_AUTO(web_session) session = g_new0(web_session, 1);
    session->plan = plan;
    if (curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK) {
        session->curl = curl_easy_init();
        session->transfers = curl_multi_init();
    }
    if (!session->curl || !session->transfers) {
        vf_fail(err, VF_ENOMEM, "libcurl cannot start");
        return VF_ENOMEM;
    }
    VF_TRY(web_settings_read(&session->settings, err));
    *out = VF_MOVE(session);
    return VF_OK;
}

void web_session_free(web_session *session)
{
    curl_easy_cleanup(session->curl);
    curl_multi_cleanup(session->transfers);
    g_free(session->settings.origin);
    g_free(session);
}

void web_reply_clear(web_reply *reply)
{
    if (reply->body)
        g_string_free(reply->body, TRUE);
    *reply = (web_reply){ 0 };
}

static size_t take_body(char *bytes, size_t size G_GNUC_UNUSED, size_t count, void *user)
{
    struct exchange *e = user;
    long status = 0;
    const char *type = NULL;
    curl_easy_getinfo(e->session->curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(e->session->curl, CURLINFO_CONTENT_TYPE, &type);
    if (e->request->take && (status == HTTP_OK || status == HTTP_PARTIAL_CONTENT)) {
        e->has_taken = true;
        e->status = e->request->take(e->request->user, type ? type : "", bytes, count, e->err);
    } else if (e->reply->body->len + count > (size_t)MOST_BODY_MIB << 20) {
        e->status = vf_fail(e->err, VF_EDATA, "the reply has over %d MiB; narrow the search",
                            MOST_BODY_MIB);
    } else {
        g_string_append_len(e->reply->body, bytes, (gssize)count);
    }
    return e->status == VF_OK ? count : 0;
}

static size_t take_header(char *bytes, size_t size G_GNUC_UNUSED, size_t count, void *reply)
{
    g_autofree char *line = g_ascii_strdown(bytes, (gssize)count);
    ((web_reply *)reply)->has_more |=
        g_str_has_prefix(line, "warning:") &&
        (strstr(line, "additional results") || strstr(line, "exceeded"));
    return count;
}

static void set_up_connection(const web_session *session, const char *url, bool with_credentials)
{
    CURL *curl = session->curl;
    const web_settings *settings = &session->settings;
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "voxflow/" VF_VERSION);
    curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, (long)BUFFER_BYTES);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, settings->patience);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, settings->patience);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, (long)LEAST_BYTES_A_SECOND);
    if (settings->authorities)
        curl_easy_setopt(curl, CURLOPT_CAINFO, settings->authorities);
    /* A proxy could read plain HTTP, credentials and all. */
    if (g_ascii_strncasecmp(url, "https:", strlen("https:")) != 0)
        curl_easy_setopt(curl, CURLOPT_PROXY, "");
    if (with_credentials && settings->token) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, settings->token);
    } else if (with_credentials) {
        curl_easy_setopt(curl, CURLOPT_USERNAME, settings->user);
        curl_easy_setopt(curl, CURLOPT_PASSWORD, settings->password);
    }
}

static bool attach(curl_mime *form, const GPtrArray *paths)
{
    for (guint i = 0; form && i < paths->len; i++) {
        curl_mimepart *part = curl_mime_addpart(form);
        if (curl_mime_filedata(part, paths->pdata[i]) != CURLE_OK ||
            curl_mime_filename(part, NULL) != CURLE_OK ||
            curl_mime_type(part, "application/dicom") != CURLE_OK)
            return false;
    }
    return form != NULL;
}

/* The end of a live stream is no reason to stop, since its frames are then stored. */
static bool goes_on(struct exchange *e)
{
    if (e->status != VF_OK || g_get_monotonic_time() < e->next_asking)
        return e->status == VF_OK;
    e->next_asking = g_get_monotonic_time() + ASKING_INTERVAL_MS * G_TIME_SPAN_MILLISECOND;
    vf_plan *plan = e->session->plan;
    if (vf_private_engine.is_interrupted() || (plan && vf_plan_keep_waiting(plan) == VF_ECANCELLED))
        e->status = vf_fail(e->err, VF_ECANCELLED, "the transfer was cancelled");
    return e->status == VF_OK;
}

static CURLcode perform(struct exchange *e)
{
    CURLM *transfers = e->session->transfers;
    CURLMcode code = curl_multi_add_handle(transfers, e->session->curl);
    for (int running = 1; code == CURLM_OK && running && goes_on(e);) {
        code = curl_multi_perform(transfers, &running);
        if (code == CURLM_OK && running)
            code = curl_multi_poll(transfers, NULL, 0, ASKING_INTERVAL_MS, NULL);
    }
    const CURLMsg *end = curl_multi_info_read(transfers, &(int){ 0 });
    CURLcode result = end ? end->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(transfers, e->session->curl);
    return result;
}

static void pause_for(struct exchange *e, gint64 milliseconds)
{
    gint64 until = g_get_monotonic_time() + milliseconds * G_TIME_SPAN_MILLISECOND;
    while (g_get_monotonic_time() < until && goes_on(e))
        g_usleep(ASKING_INTERVAL_MS * G_TIME_SPAN_MILLISECOND);
}

/* The status with which a proxy has refused a tunnel, or 0. */
static long proxy_refusal(CURL *curl)
{
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_HTTP_CONNECTCODE, &status);
    return status >= HTTP_BAD_REQUEST ? status : 0;
}

static CURLcode exchange_once(struct exchange *e, const char *url, bool with_credentials)
{
    CURL *curl = e->session->curl;
    web_reply_clear(e->reply);
    *e->reply = (web_reply){ .body = g_string_new(""), .had_credentials = with_credentials };
    set_up_connection(e->session, url, with_credentials);
    g_autofree char *accept = g_strconcat("Accept: ", e->request->accept, NULL);
    VF_AUTO(header_list) headers = curl_slist_append(NULL, accept);
    VF_AUTO(curl_mime) form = e->request->uploads ? curl_mime_init(curl) : NULL;
    if (!headers)
        return CURLE_OUT_OF_MEMORY;
    if (e->request->uploads) {
        /* libcurl adds the boundary to this header. */
        if (!curl_slist_append(headers, "Content-Type: " WEB_FILES) ||
            !attach(form, e->request->uploads))
            return CURLE_READ_ERROR;
        curl_easy_setopt(curl, CURLOPT_MIMEPOST, form);
    }
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, e);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, e->reply);
    CURLcode code = perform(e);
    curl_off_t sent = 0;
    curl_easy_getinfo(curl, CURLINFO_SIZE_UPLOAD_T, &sent);
    e->reply->has_uploaded = e->has_uploaded |= sent > 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &e->reply->status);
    e->reply->was_cut = code == CURLE_PARTIAL_FILE || code == CURLE_GOT_NOTHING ||
                        code == CURLE_RECV_ERROR || code == CURLE_SEND_ERROR ||
                        code == CURLE_HTTP2_STREAM;
    e->reply->was_cut &= !proxy_refusal(curl);
    return code;
}

static vf_status fail_on_code(const web_session *session, CURLcode code, vf_error **err)
{
    if (proxy_refusal(session->curl))
        return vf_fail(
            err, VF_EIO,
            "the proxy answers with HTTP %ld; no_proxy lists the hosts that are reached without it",
            proxy_refusal(session->curl));
    if (code == CURLE_OPERATION_TIMEDOUT)
        return vf_fail(err, VF_EIO,
                       "timed out, as the server was silent for %ld s; VOXFLOW_DICOMWEB_TIMEOUT "
                       "sets that time",
                       session->settings.patience);
    if (code == CURLE_PEER_FAILED_VERIFICATION)
        return vf_fail(err, VF_EIO,
                       "the server's TLS certificate is not trusted, has expired or is for another "
                       "host; VOXFLOW_DICOMWEB_CA names the file of a hospital's own authority");
    return vf_fail(err, VF_EIO, "the request failed: %s", curl_easy_strerror(code));
}

/* To post the same instances again is harmless, since they keep their UIDs. */
static vf_status exchange_patiently(struct exchange *e, const char *url, bool with_credentials)
{
    for (int attempt = 1;; attempt++) {
        CURLcode code = exchange_once(e, url, with_credentials);
        VF_TRY(e->status);
        long status = code == CURLE_OK ? e->reply->status : 0;
        bool may_pass = e->reply->was_cut || status == HTTP_TOO_MANY_REQUESTS ||
                        (status >= HTTP_BAD_GATEWAY && status <= HTTP_GATEWAY_TIMEOUT);
        curl_off_t seconds = 0;
        curl_easy_getinfo(e->session->curl, CURLINFO_RETRY_AFTER, &seconds);
        if (!may_pass || e->has_taken || attempt == MOST_ATTEMPTS ||
            seconds > MIN(LONGEST_PAUSE_SECONDS, e->session->settings.patience))
            return code == CURLE_OK ? VF_OK : fail_on_code(e->session, code, e->err);
        pause_for(e, MAX(1000 * MAX(seconds, 0), (curl_off_t)attempt * FIRST_PAUSE_MS));
    }
}

static vf_status check_redirect(const web_request *request, const char *from, const char *to,
                                vf_error **err)
{
    if (!to)
        return vf_fail(err, VF_EIO, "the server redirects to what is no plain HTTP or HTTPS URL");
    if (g_str_has_prefix(from, "https:") && !g_str_has_prefix(to, "https:"))
        return vf_fail(err, VF_EIO, "the server redirects from HTTPS to plain HTTP");
    if (request->uploads && !g_str_equal(from, to))
        return vf_fail(err, VF_EIO,
                       "the server redirects to another host, which gets no patient's data unless "
                       "the URL names it");
    return VF_OK;
}

/* libcurl follows no redirect itself. Once one has left the first host, none gets credentials. */
vf_status web_send(web_session *session, const web_request *request, web_reply *reply,
                   vf_error **err)
{
    struct exchange e = { session, request, reply, err };
    g_autofree char *url = g_strdup(request->url), *origin = web_origin_of(url);
    if (!origin)
        return vf_fail(err, VF_EUSAGE, "the URL has no valid host and port");
    bool with_credentials = g_strcmp0(origin, session->settings.origin) == 0;
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
        VF_TRY(exchange_patiently(&e, url, with_credentials));
        const char *next = NULL;
        curl_easy_getinfo(session->curl, CURLINFO_REDIRECT_URL, &next);
        if (!next)
            return VF_OK;
        g_autofree char *before = g_steal_pointer(&origin);
        g_free(url);
        url = g_strdup(next);
        origin = web_origin_of(url);
        VF_TRY(check_redirect(request, before, origin, err));
        with_credentials &= g_strcmp0(origin, before) == 0;
    }
    return vf_fail(err, VF_EIO, "the server redirects more than %d times", MOST_REDIRECTS);
}
