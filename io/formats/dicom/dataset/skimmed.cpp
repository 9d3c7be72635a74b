#include "io/formats/dicom/dataset/skimmed.h"

#include <cstring>

namespace
{

const uint8_t *value_of(const dicom_skim_item *item, const dicom_skim_element *element)
{
    return item->file->bytes + element->value;
}

/* NULL for the pixels, which stay in the file. */
const dicom_skim_element *find_loaded(const dicom_skim_item *item, dicom_tag tag)
{
    const dicom_skim_element *element = dicom_skim_find(item, tag);
    return element && element->end - element->value == element->size ? element : nullptr;
}

char *raw_text(const dicom_skim_item *item, const dicom_skim_element *element)
{
    return g_strndup(reinterpret_cast<const char *>(value_of(item, element)), element->size);
}

bool has_signed_pixels(const dicom_skim *file)
{
    const dicom_skim_item *dataset = dicom_skim_item_at(file, DICOM_SKIM_DATASET);
    const dicom_skim_element *sign = find_loaded(dataset, TAG_PIXEL_REPRESENTATION);
    return sign && sign->size > 0 && *value_of(dataset, sign) == 1;
}

/* The dictionary takes long to load, so it is asked only where the file does not say. */
DcmEVR vr_of(const dicom_skim_item *item, const dicom_skim_element *element)
{
    if (element->vr) {
        const char name[] = { static_cast<char>(element->vr >> 8), static_cast<char>(element->vr),
                              '\0' };
        return DcmVR(name).getEVR();
    }
    const DcmTagKey key(element->tag >> 16, element->tag & 0xFFFF);
    if (key.isPrivateReservation())
        return EVR_LO;
    const dicom_skim_element *block =
        key.isPrivate() ? find_loaded(item, (element->tag & 0xFFFF0000) | key.getElement() >> 8)
                        : nullptr;
    g_autofree char *creator = block ? raw_text(item, block) : nullptr;
    const DcmEVR vr = DcmTag(key, creator ? g_strstrip(creator) : nullptr).getEVR();
    if (vr == EVR_xs)
        return has_signed_pixels(item->file) ? EVR_SS : EVR_US;
    return DcmVR(vr).getValidEVR();
}

template <class Number> char *numbers_as_text(const uint8_t *bytes, size_t size, const char *format)
{
    GString *text = g_string_new("");
    for (size_t at = 0; at + sizeof(Number) <= size; at += sizeof(Number)) {
        Number number;
        memcpy(&number, bytes + at, sizeof number);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(text, at ? "\\" : "");
        g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, number));
    }
    return g_string_free(text, FALSE);
}

char *any_text(const dicom_skim_item *item, const dicom_skim_element *element)
{
    const uint8_t *bytes = value_of(item, element);
    const DcmVR vr(vr_of(item, element));
    switch (vr.getEVR()) {
    case EVR_US:
        return numbers_as_text<uint16_t>(bytes, element->size, "%.0f");
    case EVR_SS:
        return numbers_as_text<int16_t>(bytes, element->size, "%.0f");
    case EVR_UL:
        return numbers_as_text<uint32_t>(bytes, element->size, "%.0f");
    case EVR_SL:
        return numbers_as_text<int32_t>(bytes, element->size, "%.0f");
    case EVR_FL:
    case EVR_OF:
        return numbers_as_text<float>(bytes, element->size, "%.9g");
    case EVR_FD:
    case EVR_OD:
        return numbers_as_text<double>(bytes, element->size, "%.17g");
    default:
        if (!vr.isaString())
            return nullptr;
        /* In free text a backslash may be a byte of a wider character. */
        char *text = raw_text(item, element);
        return vr.isAffectedBySpecificCharacterSet() ? text : dicom_without_padding(text);
    }
}

} // namespace

char *dicom_without_padding(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == ' ' && (out == text || out[-1] == '\\'))
            continue;
        while (*in == '\\' && out > text && out[-1] == ' ')
            out--;
        *out++ = *in;
    }
    *out = '\0';
    return text;
}

char *skimmed_text(const dicom_skim_item *item, dicom_tag tag)
{
    const dicom_skim_element *element = find_loaded(item, tag);
    g_autofree char *text = element ? any_text(item, element) : nullptr;
    return text && *g_strstrip(text) ? static_cast<char *>(g_steal_pointer(&text)) : nullptr;
}

const uint8_t *skimmed_bytes(const dicom_skim_item *item, dicom_tag tag, size_t *size)
{
    const dicom_skim_element *element = find_loaded(item, tag);
    const DcmEVR vr = element && element->size > 0 ? vr_of(item, element) : EVR_na;
    const bool is_binary = vr == EVR_OB || vr == EVR_OW || vr == EVR_US || vr == EVR_UN;
    *size = element && is_binary ? element->size : 0;
    return *size ? value_of(item, element) : nullptr;
}

dicom_item *skimmed_next_item(const dicom_skim_item *item, dicom_tag sequence, dicom_item *previous)
{
    const dicom_skim_element *element = dicom_skim_find(item, sequence);
    const dicom_skim_item *before = skimmed(previous);
    const uint32_t index = !element ? 0 : before ? before->next_item : element->first_item;
    return index ? wrap(dicom_skim_item_at(item->file, index)) : nullptr;
}

void skimmed_copy_text(const dicom_skim_item *item, dicom_tag tag, DcmDataset &target)
{
    const dicom_skim_element *element = find_loaded(item, tag);
    if (!element)
        return;
    const DcmVR vr(vr_of(item, element));
    g_autofree char *text = raw_text(item, element);
    if (vr.isaString())
        target.putAndInsertString(DcmTag(tag >> 16, tag & 0xFFFF, vr), text);
}

const uint8_t *skimmed_group(const dicom_skim_item *dataset, unsigned group, size_t *size)
{
    /* Pixels and contours come later, so an element follows every group before them. */
    const dicom_skim_element *first = dicom_skim_from(dataset, group << 16 | 1);
    const dicom_skim_element *after = dicom_skim_from(dataset, (group + 1) << 16);
    *size = after ? after->start - first->start : 0;
    return *size ? dataset->file->bytes + first->start : nullptr;
}
