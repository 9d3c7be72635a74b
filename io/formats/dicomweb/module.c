#include "core/base/error.h"
#include "core/base/web_address.h"
#include "io/formats/dicomweb/retrieve.h"
#include "io/formats/dicomweb/search.h"
#include "io/formats/dicomweb/store.h"

typedef struct visit {
    web_address address;
    web_session *session;
} visit;

static void end_visit(visit *v)
{
    web_address_clear(&v->address);
    g_clear_pointer(&v->session, web_session_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(visit, end_visit)

static vf_status named(const char *url, vf_status status, vf_error **err)
{
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", url);
    return status;
}

static vf_status begin_visit(vf_plan *plan, const char *url, visit *v, vf_error **err)
{
    VF_TRY(vf_check_no_url_secret(url, err));
    VF_TRY(named(url, web_address_parse(url, &v->address, err), err));
    return named(url, web_session_new(plan, &v->session, err), err);
}

static vf_status find(vf_plan *plan, const char *url, json_t *series, bool *is_search,
                      vf_error **err)
{
    g_auto(visit) v = { 0 };
    VF_TRY(begin_visit(plan, url, &v, err));
    *is_search = !v.address.series;
    if (*is_search)
        return named(url, web_find_series(v.session, &v.address, series, err), err);
    g_autofree char *plain = web_series_url(v.address.root, v.address.study, v.address.series);
    g_autofree char *whole =
        g_strconcat(plain, v.address.instance ? "/instances/" : NULL, v.address.instance, NULL);
    json_array_append_new(series, json_pack("{ss ss}", "uid", v.address.series, "url", whole));
    return VF_OK;
}

static vf_status list(const char *url, GPtrArray *uids, vf_error **err)
{
    g_auto(visit) v = { 0 };
    VF_TRY(begin_visit(NULL, url, &v, err));
    return named(url, web_list_instances(v.session, &v.address, false, uids, err), err);
}

static vf_status fetch(vf_plan *plan, const char *url, const char *folder, vf_identify_fn *identify,
                       vf_error **err)
{
    g_auto(visit) v = { 0 };
    VF_TRY(begin_visit(plan, url, &v, err));
    return named(url, web_retrieve(v.session, &v.address, folder, identify, err), err);
}

static vf_status check_store(const char *url, vf_error **err)
{
    g_auto(visit) v = { 0 };
    VF_TRY(begin_visit(NULL, url, &v, err));
    if (v.address.series || *v.address.query)
        return vf_fail(err, VF_EUSAGE, "%s: what is stored is a new series, so write to %s/studies",
                       url, v.address.root);
    return VF_OK;
}

static vf_status store(vf_plan *plan, const char *url, const GPtrArray *paths,
                       vf_identify_fn *identify, char **stored, vf_error **err)
{
    g_auto(visit) v = { 0 };
    VF_TRY(begin_visit(plan, url, &v, err));
    return named(url, web_store(v.session, &v.address, paths, identify, stored, err), err);
}

const vf_dicomweb vf_dicomweb_module = { find, list, fetch, check_store, store };
