#include "io/formats/nifti/nifti_names.h"

#include "io/formats/names/name_table.h"
#include "io/formats/nifti/caret_table.h"
#include "io/formats/nifti/nifti.h"
#include "io/formats/nifti/nifti_extensions.h"
#include "io/formats/nifti/table_beside.h"
#include "io/labels/label_list.h"
#include "io/labels/name_lines.h"

#include <string.h>

/* As the intent's name. A table beside such a file may be that of a file which it replaced. */
#define OWN_MARK "voxflow"

enum {
    CARET_CODE = 30,
    UNKNOWN_CODE = 0, /* which TotalSegmentator gives the same XML */
    EXTENSION_ALIGNMENT = 16,
};

static void take_inner_table(const vf_nifti_header *header, const char *header_path,
                             const vf_read_request *request, vf_source *source)
{
    g_autoptr(GArray) extensions = vf_nifti_read_extensions(header, header_path);
    vf_label_set *set = NULL;
    vf_error *fault = NULL;
    for (guint i = 0; i < extensions->len && !set && !fault; i++) {
        const vf_nifti_extension *one = &g_array_index(extensions, vf_nifti_extension, i);
        if ((one->code == CARET_CODE || one->code == UNKNOWN_CODE) &&
            strstr(one->bytes, VF_CARET_ROOT))
            vf_caret_table_parse(one->bytes, &set, &fault);
        /* MRIcron's atlases have lines of names there. Other files have padding or anything. */
        else if (one->code == VF_NIFTI_UNANNOUNCED && header->intent_code == NIFTI_INTENT_LABEL)
            vf_parse_name_lines(one->bytes, &set, NULL);
    }
    vf_source_take_label_set(source, request, set, fault);
}

static void take_table_beside(const vf_nifti_header *header, const vf_read_request *request,
                              vf_source *source)
{
    g_autofree char *path =
        vf_find_table_beside(request->path, header->intent_code == NIFTI_INTENT_LABEL);
    if (!path)
        return;
    const vf_warnings *warnings = request->given_names ? NULL : request->warnings;
    if (g_str_equal(header->intent_name, OWN_MARK)) {
        vf_warn(warnings,
                "%s: voxflow wrote it without names, and %s may describe another image; if it "
                "does belong to this one, give it with names=",
                request->path, path);
        return;
    }
    vf_source_add_file(source, path);
    VF_AUTO(vf_error) fault = NULL;
    if (vf_source_take_name_table(source, path, &fault) != VF_OK)
        vf_warn(warnings, "%s: a table beside it is not used: %s", request->path,
                vf_error_message(fault));
}

void vf_nifti_take_names(const vf_nifti_header *header, const char *header_path,
                         const vf_read_request *request, vf_source *source)
{
    /* nibabel passes a header on, with its extensions, to maps that are computed from labels. */
    bool may_be_labels = source->shape.labels || request->labels ||
                         vf_is_bids_segmentation(request->path) ||
                         !vf_type_is_float(source->shape.type);
    if (!may_be_labels || source->shape.components > 1)
        return;
    take_inner_table(header, header_path, request, source);
    if (!source->label_set)
        take_table_beside(header, request, source);
}

GByteArray *vf_nifti_names_extension(const vf_write_request *request)
{
    GByteArray *bytes = g_byte_array_new();
    uint8_t flag[NIFTI_EXTENSION_FLAG_BYTES] = { request->label_set != NULL };
    g_byte_array_append(bytes, flag, sizeof flag);
    if (!request->label_set)
        return bytes;
    g_autofree char *xml = vf_caret_table_text(request->label_set);
    /* TotalSegmentator's reader fails on the other code, for which nibabel gives no content. */
    uint32_t head[2] = { 0, UNKNOWN_CODE };
    head[0] = (uint32_t)(sizeof head + strlen(xml) + EXTENSION_ALIGNMENT - 1) /
              EXTENSION_ALIGNMENT * EXTENSION_ALIGNMENT;
    g_byte_array_append(bytes, (const uint8_t *)head, sizeof head);
    g_byte_array_append(bytes, (const uint8_t *)xml, (guint)strlen(xml));
    while (bytes->len < sizeof flag + head[0])
        g_byte_array_append(bytes, (const uint8_t *)" ", 1);
    return bytes;
}

void vf_nifti_disown_tables(const vf_write_request *request, vf_nifti_header *header)
{
    if (request->shape.labels || vf_is_bids_segmentation(request->path))
        g_strlcpy(header->intent_name, OWN_MARK, sizeof header->intent_name);
}
