#include "io/formats/dicom/structures/naming.h"

#include "io/formats/dicom/dataset/character_sets.h"
#include "io/labels/label_list.h"

#include <string.h>

#define UTF8 "ISO_IR 192"

enum { SHORT_STRING = 16, LONG_STRING = 64 };

static bool is_ascii(const char *text)
{
    return !text || g_str_is_ascii(text);
}

static bool needs_utf8(const dicom_strokes *strokes)
{
    bool plain = true;
    for (const vf_label *label = strokes->labels; label < strokes->labels + strokes->label_count;
         label++) {
        plain &= is_ascii(label->name);
        for (const vf_code *code = label->codes; code < label->codes + VF_CODE_ROLES; code++)
            plain &= is_ascii(code->scheme) && is_ascii(code->value) && is_ascii(code->meaning);
    }
    return !plain;
}

static void convert_to_utf8(dicom_item *dataset, dicom_item *item)
{
    for (dicom_tag tag = 0; (tag = dicom_next_tag(item, tag));) {
        for (dicom_item *inner = NULL; (inner = dicom_next_item(item, tag, inner));)
            convert_to_utf8(dataset, inner);
        g_autofree char *stored = dicom_text(item, tag),
                        *text = dicom_nested_utf8(dataset, item, tag);
        if (g_strcmp0(stored, text) != 0)
            dicom_set_text(item, tag, text);
    }
}

static bool fits_bytes(const vf_shape *shape, const void *voxels)
{
    const dicom_range range =
        dicom_voxel_range(shape->type, voxels, (size_t)vf_grid_voxels(&shape->grid));
    return range.low >= 0 && range.high <= UINT8_MAX;
}

static const char *objection(const dicom_object *object, const vf_image *image, const void *voxels)
{
    const dicom_planes *planes = object->planes;
    const vf_shape *shape = vf_image_shape(image);
    if (!planes)
        return object->scan == image
                   ? "it must refer to the images of a DICOM scan; give that scan too, as in "
                     "`write labels scan`, or with like="
                   : "it must refer to the images of a DICOM scan, and the image given as that was "
                     "not read from one, or has been moved onto another";
    if (!planes->has_uids && !planes->placed)
        return "its scan has neither positions nor UIDs, so nothing would tie it to that; write "
               "the scan as DICOM, and use that";
    if (!shape->labels && vf_image_meta(image, DICOM_FRACTION_KEY))
        return "it holds labels, and these are fractions; read them with labels=true";
    if (!shape->labels && vf_image_meta(image, "modality") && !fits_bytes(shape, voxels))
        return "it holds labels, and these are a scan's values; `threshold` makes a mask of them";
    if (shape->components > 1 && !shape->labels)
        return "it holds labels, and this image has several components; take one with `split`";
    return NULL;
}

vf_status dicom_prepare_labels(const dicom_object *object, vf_image *image, bool may_keep_grid,
                               dicom_strokes *strokes, vf_error **err)
{
    const void *voxels = NULL;
    VF_TRY(vf_image_read(image, &voxels, err));
    const char *reason = objection(object, image, voxels);
    const vf_status status = reason
                                 ? vf_fail(err, VF_EDATA, "%s", reason)
                                 : dicom_strokes_make(object, image, may_keep_grid, strokes, err);
    if (status != VF_OK) {
        vf_error_prefix(err, "%s: ", object->path);
        return status;
    }
    if (!object->planes->has_uids)
        vf_warn(object->warnings,
                "%s refers to no images, since those of its scan lack their UIDs; write the "
                "scan as DICOM, and use that",
                object->path);
    if (needs_utf8(strokes)) {
        convert_to_utf8(object->dataset, object->dataset);
        dicom_set_text(object->dataset, TAG_SPECIFIC_CHARACTER_SET, UTF8);
    }
    return VF_OK;
}

/* Some programs count bytes, not characters. A backslash would start a second value. */
static char *one_value(const char *text, size_t most_bytes)
{
    const char *end = NULL;
    g_utf8_validate(text, (gssize)MIN(strlen(text), most_bytes), &end);
    return g_strstrip(g_strdelimit(g_strndup(text, end - text), "\\", '/'));
}

void dicom_set_name(dicom_item *item, dicom_tag tag, dicom_tag description, const vf_label *label)
{
    g_autofree char *bare = g_strstrip(g_strdup(label->name));
    g_autofree char *name = vf_label_stored_name(&(vf_label){ label->value, bare });
    g_autofree char *fitting = one_value(name, LONG_STRING);
    dicom_set_text(item, tag, fitting);
    if (!g_str_equal(name, fitting))
        dicom_set_text(item, description, name);
}

static bool is_whole(const vf_code *code)
{
    return code->value && *code->value && *code->scheme && *code->meaning;
}

void dicom_set_codes(dicom_item *item, const vf_label *label, bool of_roi)
{
    static const vf_code tissue = { "SCT", "85756007", "Tissue" };
    dicom_item *modified = NULL;
    for (vf_code_role role = 0; role < VF_CODE_ROLES; role++) {
        const vf_code *code = is_whole(&label->codes[role]) ? &label->codes[role] : NULL;
        if (!code && !of_roi && role <= VF_CODE_TYPE)
            code = &tissue;
        dicom_item *parent = dicom_is_modifier(role) ? modified : item;
        modified = NULL;
        if (!code || !parent)
            continue;
        g_autofree char *scheme = one_value(code->scheme, SHORT_STRING);
        g_autofree char *value = one_value(code->value, VF_MAX_LABEL_TEXT);
        g_autofree char *meaning = one_value(code->meaning, LONG_STRING);
        modified = dicom_add_code(parent, dicom_code_sequence(role, of_roi),
                                  (vf_code){ scheme, value, meaning });
    }
}
