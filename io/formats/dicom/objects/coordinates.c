#include "io/formats/dicom/objects/coordinates.h"

#include "io/formats/dicom/mr/vendor.h"

#include <math.h>

/* GE numbers the first four in this order too. */
static const struct {
    const char *name, *words[3];
} components[] = {
    { "magnitude", { "M", "MAGNITUDE" } },
    { "phase", { "P", "PHASE" } },
    { "real", { "R", "REAL" } },
    { "imaginary", { "I", "IMAGINARY" } },
    { "water", { "W", "WATER" } },
    { "fat", { "F", "FAT" } },
    { "in-phase", { "IP", "IN_PHASE" } },
    { "opposed-phase", { "OP", "OUT_PHASE", "OUT_OF_PHASE" } },
};
enum { GE_COMPONENTS = 4 };

static int component_of(const char *word)
{
    for (size_t i = 0; word && i < G_N_ELEMENTS(components); i++)
        for (size_t k = 0; k < G_N_ELEMENTS(components[i].words); k++)
            if (g_strcmp0(word, components[i].words[k]) == 0)
                return (int)i;
    return 0;
}

/* A "PHASE MAP" is a component, which another word names. */
static bool names_a_map(const char *word)
{
    static const char *const words[] = { "ADC", "EADC", "FA", "FF", "PROJECTION IMAGE", NULL };
    return g_strv_contains(words, word) ||
           (g_str_has_suffix(word, "MAP") && !g_str_has_prefix(word, "PHASE"));
}

static void copy_as_name(const char *text, char name[DICOM_MAP_NAME_BYTES])
{
    for (size_t i = 0; text && text[i] && i + 1 < DICOM_MAP_NAME_BYTES; i++)
        name[i] = g_ascii_isalnum(text[i]) || text[i] == '*' ? g_ascii_tolower(text[i]) : '-';
}

static void read_kind(const dicom_frame_scope *scope, dicom_coordinates *found)
{
    dicom_item *frame = dicom_frame_item(scope, TAG_MR_FRAME_TYPE_SEQUENCE, TAG_FRAME_TYPE);
    g_auto(GStrv) words =
        dicom_values(frame, frame == scope->dataset ? TAG_IMAGE_TYPE : TAG_FRAME_TYPE);
    const char *map = g_strcmp0(words[0], "DERIVED") == 0 ? "derived" : "";
    for (char **word = words; *word; word++) {
        found->component = MAX(found->component, component_of(*word));
        map = names_a_map(*word) ? *word : map;
    }
    copy_as_name(map, found->map);

    g_autofree char *complex_part = dicom_text(frame, TAG_COMPLEX_IMAGE_COMPONENT);
    found->component = MAX(found->component, component_of(complex_part));
}

static double label_of(const char *text)
{
    return !text ? 0 : text[0] == 'C' ? 1 : text[0] == 'L' ? 2 : 0;
}

typedef struct philips_block {
    unsigned group, usual;
    const char *creator;
} philips_block;

static const philips_block IMAGING_1 = { 0x2001, 0x10, "Philips Imaging DD 001" };
static const philips_block MR_5 = { 0x2005, 0x14, "Philips MR Imaging DD 005" };
static const philips_block MR_6 = { 0x2005, 0x15, "Philips MR Imaging DD 006" };

/* An anonymizer may keep an attribute and remove its creator. */
static dicom_tag philips_tag(dicom_item *item, philips_block block, unsigned element)
{
    const dicom_tag tag = dicom_private_tag(item, block.group, block.creator, element);
    if (tag || dicom_has(item, block.group << 16 | block.usual))
        return tag;
    return block.group << 16 | block.usual << 8 | element;
}

static char *philips_text(dicom_item *item, philips_block block, unsigned element)
{
    const dicom_tag tag = philips_tag(item, block, element);
    size_t size = 0;
    const uint8_t *bytes = dicom_bytes(item, tag, &size);
    return bytes ? g_strndup((const char *)bytes, size) : dicom_text(item, tag);
}

static double philips_count(dicom_item *item, philips_block block, unsigned element)
{
    g_autofree char *text = philips_text(item, block, element);
    return text ? (double)g_ascii_strtoll(text, NULL, 10) : 0;
}

/* Philips numbers its images in any order, and tells their volumes apart only by these. */
static void read_philips(const dicom_frame_scope *scope, dicom_coordinates *found)
{
    dicom_item *own = scope->own_groups;
    dicom_item *item =
        own ? dicom_next_item(own, philips_tag(own, MR_5, 0x0F), NULL) : scope->dataset;
    g_autofree char *label = philips_text(item, MR_5, 0x29);
    found->label = label ? label_of(label) : found->label;
    found->phase = philips_count(item, IMAGING_1, 0x08);
    found->volume = philips_count(item, MR_6, 0x96);
    found->b_value = philips_count(item, MR_5, 0x12);
    found->gradient = philips_count(item, MR_5, 0x13);
}

static void read_ge(dicom_item *dataset, dicom_coordinates *found)
{
    const double component = dicom_vendor_number(
        dataset, (dicom_private){ 0x0043, "GEMS_PARM_01", 0x2F, DICOM_AS_INT16 });
    if (component > 0 && component < GE_COMPONENTS && found->component == 0)
        found->component = (int)component;
    const dicom_private timer = { 0x0021, "GEMS_RELA_01", 0x5E, DICOM_AS_TEXT };
    found->timer = fmax(dicom_vendor_number(dataset, timer), 0);
}

static void read_siemens(dicom_item *dataset, dicom_coordinates *found)
{
    g_autofree char *coil = dicom_private_text(dataset, 0x0051, "SIEMENS MR HEADER", 0x0F);
    copy_as_name(coil, found->coil);
}

dicom_coordinates dicom_coordinates_read(const dicom_frame_scope *scope)
{
    dicom_coordinates found = { .echo = dicom_number(scope->dataset, TAG_ECHO_NUMBERS, 0) };
    read_kind(scope, &found);
    g_autofree char *label =
        dicom_text(dicom_frame_item(scope, TAG_MR_ASL_SEQUENCE, TAG_ASL_CONTEXT), TAG_ASL_CONTEXT);
    found.label = label_of(label);

    dicom_item *content = dicom_next_item(scope->own_groups, TAG_FRAME_CONTENT_SEQUENCE, NULL);
    g_auto(GStrv) indices = dicom_values(content, TAG_DIMENSION_INDEX_VALUES);
    for (size_t i = 0; i < DICOM_MOST_DIMENSIONS && indices[i]; i++)
        found.dimensions[i] = (double)g_ascii_strtoll(indices[i], NULL, 10);

    const dicom_vendor vendor = dicom_vendor_of(scope->dataset);
    if (vendor == DICOM_PHILIPS || vendor == DICOM_OTHER_VENDOR)
        read_philips(scope, &found);
    else if (vendor == DICOM_GE && dicom_has_value(scope->dataset, TAG_MODALITY, "MR"))
        read_ge(scope->dataset, &found);
    else if (vendor == DICOM_SIEMENS)
        read_siemens(scope->dataset, &found);
    return found;
}

const char *dicom_component_name(int component)
{
    return components[component].name;
}
