#include "io/formats/dicom/mr/vendor.h"

#include "io/formats/dicom/dataset/bytes.h"
#include "io/formats/dicom/dataset/csa.h"

#include <math.h>
#include <string.h>

/* An anonymizer may replace the manufacturer's name, and keep its private attributes. */
static dicom_vendor vendor_by_creators(dicom_item *dataset)
{
    static const struct {
        const char *creator;
        unsigned group;
        dicom_vendor vendor;
    } marks[] = {
        { "SIEMENS MR HEADER", 0x0019, DICOM_SIEMENS },
        { "SIEMENS CSA HEADER", 0x0029, DICOM_SIEMENS },
        { "GEMS_PARM_01", 0x0043, DICOM_GE },
        { "Image Private Header", 0x0065, DICOM_UIH },
        { "Philips Imaging DD 001", 0x2001, DICOM_PHILIPS },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (dicom_private_tag(dataset, marks[i].group, marks[i].creator, 0))
            return marks[i].vendor;
    return DICOM_OTHER_VENDOR;
}

dicom_vendor dicom_vendor_of(dicom_item *dataset)
{
    static const struct {
        const char *start;
        dicom_vendor vendor;
    } names[] = {
        { "SIEMENS", DICOM_SIEMENS }, { "GE", DICOM_GE },         { "PHILIPS", DICOM_PHILIPS },
        { "CANON", DICOM_CANON },     { "TOSHIBA", DICOM_CANON }, { "UIH", DICOM_UIH },
    };
    g_autofree char *name = dicom_text(dataset, TAG_MANUFACTURER);
    for (size_t i = 0; name && i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strncasecmp(name, names[i].start, strlen(names[i].start)) == 0)
            return names[i].vendor;
    return vendor_by_creators(dataset);
}

dicom_tag dicom_vendor_tag(dicom_item *item, dicom_private attribute)
{
    const dicom_tag tag =
        dicom_private_tag(item, attribute.group, attribute.creator, attribute.element);
    if (tag || dicom_has(item, attribute.group << 16 | 0x10))
        return tag;
    return attribute.group << 16 | 0x1000 | attribute.element;
}

static double decode(const uint8_t *bytes, dicom_storage_kind kind)
{
    if (kind == DICOM_AS_INT16)
        return (int16_t)(bytes[0] | bytes[1] << 8);
    const union {
        uint32_t bits;
        float value;
    } narrow = { little_endian_32(bytes) };
    if (kind == DICOM_AS_FLOAT)
        return narrow.value;
    const union {
        uint64_t bits;
        double value;
    } wide = { (uint64_t)little_endian_32(bytes + 4) << 32 | narrow.bits };
    return wide.value;
}

static bool parse_numbers(const uint8_t *bytes, size_t size, double *values, size_t count)
{
    g_autofree char *text = g_strndup((const char *)bytes, size);
    char *at = text;
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        values[i] = g_ascii_strtod(at, &end);
        if (end == at || !isfinite(values[i]))
            return false;
        at = end + strspn(end, " \\");
    }
    return true;
}

bool dicom_vendor_numbers(dicom_item *item, dicom_private attribute, double *values, size_t count)
{
    static const size_t widths[] = {
        [DICOM_AS_INT16] = 2, [DICOM_AS_FLOAT] = 4, [DICOM_AS_DOUBLE] = 8
    };
    const dicom_tag tag = dicom_vendor_tag(item, attribute);
    size_t size = 0;
    const uint8_t *bytes = tag ? dicom_bytes(item, tag, &size) : NULL;
    if (!bytes)
        return tag && dicom_numbers(item, tag, values, count);
    if (attribute.kind == DICOM_AS_TEXT)
        return parse_numbers(bytes, size, values, count);
    const size_t width = widths[attribute.kind];
    bool finite = size / width >= count;
    for (size_t i = 0; finite && i < count; i++) {
        values[i] = decode(bytes + i * width, attribute.kind);
        finite = isfinite(values[i]);
    }
    return finite;
}

double dicom_vendor_number(dicom_item *item, dicom_private attribute)
{
    double value = 0;
    return dicom_vendor_numbers(item, attribute, &value, 1) ? value : NAN;
}

bool dicom_siemens_numbers(dicom_item *dataset, const char *name, double *values, size_t count)
{
    const dicom_private header = { 0x0029, "SIEMENS CSA HEADER", 0x10 };
    size_t size = 0;
    const uint8_t *csa = dicom_bytes(dataset, dicom_vendor_tag(dataset, header), &size);
    return dicom_csa_numbers(csa, size, name, values, count);
}
