/* What the DICOMweb module offers the library and the program. docs/dicomweb.md has its URLs. */
#ifndef VF_CORE_PRIVATE_DICOMWEB_H
#define VF_CORE_PRIVATE_DICOMWEB_H

#include "core/registry/module.h"

#include <glib.h>
#include <jansson.h>
#include <voxflow/filter.h>

typedef struct vf_dicom_uids {
    char *study, *series, *instance;
} vf_dicom_uids;

static inline void vf_dicom_uids_clear(vf_dicom_uids *uids)
{
    g_free(uids->study);
    g_free(uids->series);
    g_free(uids->instance);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_dicom_uids, vf_dicom_uids_clear)

/* False unless the file is sound DICOM with all three. The caller clears them in any case. */
typedef bool vf_identify_fn(const char *path, vf_dicom_uids *uids);

/*
 * Messages start with the URL. No connection or thread outlasts a call, so a caller may fork.
 * Whoever watches `plan` may cancel a call. It may be NULL.
 */
typedef struct vf_dicomweb {
    /*
     * Appends an object with `url` and `uid` for each series that a search finds, or without asking
     * the server for the one that the URL names.
     */
    vf_status (*find)(vf_plan *plan, const char *url, json_t *series, bool *is_search,
                      vf_error **err);

    /* Appends the UIDs of the instances of a series, sorted. */
    vf_status (*list)(const char *url, GPtrArray *uids, vf_error **err);

    /* Fails unless all of the series has arrived in the folder. */
    vf_status (*fetch)(vf_plan *plan, const char *url, const char *folder, vf_identify_fn *identify,
                       vf_error **err);

    /* Asks nothing of the server. */
    vf_status (*check_store)(const char *url, vf_error **err);

    /* Sends the files of one series, and gives its URL. Free that with g_free. */
    vf_status (*store)(vf_plan *plan, const char *url, const GPtrArray *paths,
                       vf_identify_fn *identify, char **stored, vf_error **err);
} vf_dicomweb;

VF_API extern const vf_dicomweb vf_dicomweb_module;

/* The DICOM module defines this. */
VF_API vf_identify_fn vf_dicom_identify;

static inline vf_status vf_dicomweb_load(const vf_dicomweb **out, vf_error **err)
{
    return vf_module_symbol("dicomweb", "vf_dicomweb_module", (const void **)out, err);
}

#endif
