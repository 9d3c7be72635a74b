#include "io/formats/dicom/dataset/items.h"

#include "core/base/file_limits.h"
#include "io/formats/dicom/dataset/guarded.h"
#include "io/formats/dicom/dataset/item.h"
#include "io/formats/dicom/dataset/skimmed.h"

#include <dcmtk/dcmdata/dcspchrs.h>
#include <dcmtk/dcmdata/dctk.h>

namespace
{

DcmTagKey key_of(dicom_tag tag)
{
    return { static_cast<Uint16>(tag >> 16), static_cast<Uint16>(tag) };
}

/* Elements are kept sorted, which DCMTK's own search does not make use of. */
DcmObject *first_from(dicom_item *item, const DcmTagKey &key)
{
    DcmObject *element = item ? unwrap(item)->nextInContainer(nullptr) : nullptr;
    while (element && element->getTag() < key)
        element = unwrap(item)->nextInContainer(element);
    return element;
}

/* DCMTK makes room for whatever length a value claims, even in a file that ended before it. */
DcmElement *find_value(dicom_item *item, dicom_tag tag)
{
    DcmElement *element = find_element(item, tag);
    return element && element->getLengthField() <= VF_MOST_HEADER_BYTES ? element : nullptr;
}

} // namespace

DcmElement *find_element(dicom_item *item, dicom_tag tag)
{
    const DcmTagKey key = key_of(tag);
    DcmObject *element = first_from(item, key);
    return element && element->getTag() == key ? static_cast<DcmElement *>(element) : nullptr;
}

bool dicom_has(dicom_item *item, dicom_tag tag)
{
    if (skimmed(item))
        return dicom_skim_find(skimmed(item), tag) != nullptr;
    return find_element(item, tag) != nullptr;
}

dicom_tag dicom_next_tag(dicom_item *item, dicom_tag tag)
{
    if (skimmed(item)) {
        const dicom_skim_element *next = dicom_skim_from(skimmed(item), tag + 1);
        return next ? next->tag : 0;
    }
    const DcmObject *element = first_from(item, key_of(tag + 1));
    return element ? static_cast<dicom_tag>(element->getGTag()) << 16 | element->getETag() : 0;
}

char *dicom_text(dicom_item *item, dicom_tag tag)
{
    if (skimmed(item))
        return skimmed_text(skimmed(item), tag);
    DcmElement *element = find_value(item, tag);
    /* DCMTK takes quadratic time to trim each of a long list of decimal numbers. */
    char *list = nullptr;
    if (element && element->getVR() == EVR_DS && element->getString(list).good() && list) {
        g_autofree char *bare = g_strstrip(dicom_without_padding(g_strdup(list)));
        return *bare ? static_cast<char *>(g_steal_pointer(&bare)) : nullptr;
    }
    OFString text;
    /* DCMTK trims around each backslash, which in free text may be a byte of a wider character. */
    if (!element ||
        element->getOFStringArray(text, !element->isAffectedBySpecificCharacterSet()).bad())
        return nullptr;
    g_autofree char *trimmed = g_strstrip(g_strdup(text.c_str()));
    return *trimmed ? static_cast<char *>(g_steal_pointer(&trimmed)) : nullptr;
}

char *dicom_convert_text(const char *text, const char *character_sets)
{
    OFString converted;
    OFCondition result = guarded([&] {
        DcmSpecificCharacterSet converter;
        OFCondition selected = converter.selectCharacterSet(character_sets);
        return selected.good() ? converter.convertString(text, converted) : selected;
    });
    return result.good() ? g_strdup(converted.c_str()) : nullptr;
}

bool dicom_is_valid(dicom_item *item, dicom_tag tag)
{
    DcmDataset copy;
    if (const dicom_skim_item *source = skimmed(item)) {
        skimmed_copy_text(source, TAG_SPECIFIC_CHARACTER_SET, copy);
        skimmed_copy_text(source, tag, copy);
        item = wrap(&copy);
    }
    DcmElement *element = find_value(item, tag);
    OFString first;
    if (!element || element->checkValue().bad() || element->getOFString(first, 0).bad())
        return false;
    /* DCMTK leaves out the length of text that may have several bytes to a character. */
    const DcmVR vr(element->getVR());
    return !vr.isLengthInChar() || !g_str_is_ascii(first.c_str()) ||
           first.length() <= vr.getMaxValueLength();
}

const uint8_t *dicom_bytes(dicom_item *item, dicom_tag tag, size_t *size)
{
    if (skimmed(item))
        return skimmed_bytes(skimmed(item), tag, size);
    DcmElement *element = find_value(item, tag);
    *size = element ? element->getLength() : 0;
    Uint16 *words = nullptr;
    Uint8 *bytes = nullptr;
    if (element && element->getVR() != EVR_OB && element->getUint16Array(words).good())
        bytes = reinterpret_cast<Uint8 *>(words);
    else if (element && element->getUint8Array(bytes).bad())
        bytes = nullptr;
    *size = bytes ? *size : 0;
    return bytes;
}

dicom_item *dicom_next_item(dicom_item *item, dicom_tag sequence, dicom_item *previous)
{
    if (skimmed(item))
        return skimmed_next_item(skimmed(item), sequence, previous);
    DcmElement *element = find_element(item, sequence);
    if (!element || element->ident() != EVR_SQ)
        return nullptr;
    return wrap(static_cast<DcmItem *>(element->nextInContainer(unwrap(previous))));
}

void dicom_set_text(dicom_item *item, dicom_tag tag, const char *text)
{
    unwrap(item)->putAndInsertString(key_of(tag), text ? text : "");
}

dicom_item *dicom_add_item(dicom_item *item, dicom_tag sequence)
{
    constexpr long append = -2;
    DcmItem *added = nullptr;
    unwrap(item)->findOrCreateSequenceItem(DcmTag(key_of(sequence), EVR_SQ), added, append);
    return wrap(added);
}

void dicom_set_empty(dicom_item *item, dicom_tag sequence)
{
    unwrap(item)->insertEmptyElement(DcmTag(key_of(sequence), EVR_SQ));
}

void dicom_set_pointer(dicom_item *item, dicom_tag tag, dicom_tag value)
{
    unwrap(item)->putAndInsertTagKey(key_of(tag), key_of(value));
}

void dicom_remove(dicom_item *item, dicom_tag tag)
{
    unwrap(item)->findAndDeleteElement(key_of(tag));
}

void *dicom_new_pixels(dicom_item *dataset, size_t count, size_t sample_bytes)
{
    auto *data = new DcmPixelData(DcmTag(DCM_PixelData, sample_bytes == 1 ? EVR_OB : EVR_OW));
    unwrap(dataset)->insert(data, OFTrue);
    Uint8 *bytes = nullptr;
    Uint16 *words = nullptr;
    if (sample_bytes == 1)
        return data->createUint8Array(count, bytes).good() ? bytes : nullptr;
    return data->createUint16Array(count, words).good() ? words : nullptr;
}

void *dicom_new_float_pixels(dicom_item *dataset, size_t count, size_t sample_bytes)
{
    if (sample_bytes == sizeof(Float32)) {
        auto *data = new DcmOtherFloat(DcmTag(DCM_FloatPixelData, EVR_OF));
        Float32 *floats = nullptr;
        unwrap(dataset)->insert(data, OFTrue);
        return data->createFloat32Array(count, floats).good() ? floats : nullptr;
    }
    auto *data = new DcmOtherDouble(DcmTag(DCM_DoubleFloatPixelData, EVR_OD));
    Float64 *doubles = nullptr;
    unwrap(dataset)->insert(data, OFTrue);
    return data->createFloat64Array(count, doubles).good() ? doubles : nullptr;
}
