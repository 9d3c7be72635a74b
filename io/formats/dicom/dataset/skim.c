#include "io/formats/dicom/dataset/skim.h"

#include "core/base/file_limits.h"
#include "io/formats/dicom/dataset/bytes.h"
#include "io/formats/dicom/dataset/structure_tags.h"

#include <string.h>

enum { MARK_AT = 128, META_AT = 132, FIRST_READ = 16 << 10, MOST_NESTING = 16 };
enum { MOST_BYTES = 128 << 20, MOST_ELEMENTS = 1 << 22 };
static const dicom_tag ITEM = 0xFFFEE000, ITEM_END = 0xFFFEE00D, SEQUENCE_END = 0xFFFEE0DD;
static const uint32_t UNDEFINED = 0xFFFFFFFF;

typedef struct parser {
    const vf_input_file *input;
    dicom_skim *file;
    GArray *open; /* the elements of the items that have not ended yet */
    uint32_t at;
    int nesting;
} parser;

/* Loads the next `size` bytes. NULL if the file or our limit ends first. */
static const uint8_t *peek(parser *self, uint32_t size)
{
    dicom_skim *file = self->file;
    const uint64_t needed = (uint64_t)self->at + size, most = MIN(self->input->size, MOST_BYTES);
    if (needed > most)
        return NULL;
    if (needed > file->loaded) {
        const size_t wanted = MIN(most, needed + file->loaded / 2 + FIRST_READ);
        uint8_t *bytes = g_try_realloc(file->bytes, wanted);
        file->bytes = bytes ? bytes : file->bytes;
        if (!bytes || vf_input_file_read(self->input, file->loaded, bytes + file->loaded,
                                         wanted - file->loaded, NULL) != VF_OK)
            return NULL;
        file->loaded = wanted;
    }
    return file->bytes + self->at;
}

static dicom_tag tag_at(const uint8_t *bytes)
{
    const uint32_t halves = little_endian_32(bytes);
    return halves << 16 | halves >> 16;
}

/* The tag that comes next, or 0. */
static dicom_tag peek_tag(parser *self)
{
    const uint8_t *bytes = peek(self, 8);
    return bytes ? tag_at(bytes) : 0;
}

static bool is_among(uint16_t vr, const char *list)
{
    for (; *list; list += 2)
        if (vr == DICOM_VR(list[0], list[1]))
            return true;
    return false;
}

static bool take_header(parser *self, bool implicit, dicom_skim_element *element)
{
    const uint8_t *bytes = peek(self, 8);
    if (!bytes)
        return false;
    *element = (dicom_skim_element){ .tag = tag_at(bytes), .start = self->at };
    element->size = little_endian_32(bytes + 4);
    self->at += 8;
    if (!implicit) {
        const uint16_t vr = DICOM_VR(bytes[4], bytes[5]);
        element->vr = vr == DICOM_VR('U', 'N') ? 0 : vr;
        element->size >>= 16;
        if (!is_among(vr, "DSISCSLOFLUSSHFDSSSLUIULDATMDTPNSTLTAEASAT")) {
            if (!is_among(vr, "SQOBOWUNOFODOLUTUCUR") || !(bytes = peek(self, 4)))
                return false;
            element->size = little_endian_32(bytes);
            self->at += 4;
        }
    }
    element->value = self->at;
    return true;
}

static bool take_element(parser *self, bool implicit, guint first_open);

static uint32_t new_item(dicom_skim *file)
{
    const dicom_skim_item item = { .file = file };
    g_array_append_val(file->items, item);
    return file->items->len - 1;
}

static void close_item(parser *self, uint32_t index, guint first_open)
{
    dicom_skim *file = self->file;
    dicom_skim_item *item = &g_array_index(file->items, dicom_skim_item, index);
    item->first_element = file->elements->len;
    item->count = self->open->len - first_open;
    if (item->count > 0)
        g_array_append_vals(file->elements,
                            &g_array_index(self->open, dicom_skim_element, first_open),
                            item->count);
    g_array_set_size(self->open, first_open);
}

/* Whether something of that size, or of none, has more. Steps over the delimiter that ends it. */
static bool goes_on(parser *self, const dicom_skim_element *header, dicom_tag delimiter)
{
    if (header->size != UNDEFINED)
        return self->at - header->value < header->size;
    if (peek_tag(self) != delimiter)
        return true;
    self->at += 8;
    return false;
}

static bool ends_as_stated(const parser *self, const dicom_skim_element *header)
{
    return header->size == UNDEFINED || self->at - header->value == header->size;
}

static bool take_items(parser *self, bool implicit, dicom_skim_element *sequence)
{
    if (++self->nesting > MOST_NESTING)
        return false;
    for (uint32_t previous = 0; goes_on(self, sequence, SEQUENCE_END);) {
        dicom_skim_element header;
        if (!take_header(self, true, &header) || header.tag != ITEM ||
            self->file->items->len > MOST_ELEMENTS)
            return false;
        const uint32_t index = new_item(self->file);
        const guint first_open = self->open->len;
        while (goes_on(self, &header, ITEM_END))
            if (!take_element(self, implicit, first_open))
                return false;
        if (!ends_as_stated(self, &header))
            return false;
        close_item(self, index, first_open);
        if (previous)
            g_array_index(self->file->items, dicom_skim_item, previous).next_item = index;
        else
            sequence->first_item = index;
        previous = index;
    }
    self->nesting--;
    return ends_as_stated(self, sequence);
}

static bool is_pixels(dicom_tag tag)
{
    return tag == TAG_PIXEL_DATA || tag == TAG_FLOAT_PIXEL_DATA ||
           tag == TAG_DOUBLE_FLOAT_PIXEL_DATA;
}

static bool take_value(parser *self, bool implicit, dicom_skim_element *element)
{
    if (is_pixels(element->tag) && self->nesting == 0)
        return element->size % 2 == 0 && (uint64_t)self->at + element->size == self->input->size;
    /* Without a VR, a sequence shows by its first item, and what it holds has no VRs either. */
    const bool unnamed = element->vr == 0 && (element->size == UNDEFINED ||
                                              (element->size >= 8 && peek_tag(self) == ITEM));
    if (unnamed || element->vr == DICOM_VR('S', 'Q')) {
        element->vr = DICOM_VR('S', 'Q');
        return take_items(self, implicit || unnamed, element);
    }
    if (element->size > VF_MOST_HEADER_BYTES || element->size % 2 || !peek(self, element->size))
        return false;
    self->at += element->size;
    return true;
}

/* The tags of an item must rise, so that they can be bisected. */
static bool take_element(parser *self, bool implicit, guint first_open)
{
    const GArray *open = self->open;
    dicom_skim_element element;
    if (!take_header(self, implicit, &element) || element.tag >> 16 == ITEM >> 16 ||
        open->len + self->file->elements->len > MOST_ELEMENTS ||
        (open->len > first_open &&
         element.tag <= g_array_index(open, dicom_skim_element, open->len - 1).tag) ||
        !take_value(self, implicit, &element))
        return false;
    element.end = self->at;
    g_array_append_val(self->open, element);
    return true;
}

static bool has_syntax(const dicom_skim *file, const char *uid)
{
    const dicom_skim_element *stated =
        dicom_skim_find(dicom_skim_item_at(file, DICOM_SKIM_META), TAG_TRANSFER_SYNTAX_UID);
    /* Both UIDs are of odd length, and so end in a zero. */
    return stated && stated->size == strlen(uid) + 1 &&
           memcmp(file->bytes + stated->value, uid, stated->size) == 0;
}

static bool take_file(parser *self)
{
    dicom_skim *file = self->file;
    const uint8_t *start = peek(self, META_AT);
    if (!start || memcmp(start + MARK_AT, "DICM", META_AT - MARK_AT) != 0)
        return false;
    self->at = META_AT;
    while (peek_tag(self) >> 16 == 2)
        if (!take_element(self, false, 0))
            return false;
    close_item(self, DICOM_SKIM_META, 0);
    file->is_implicit = has_syntax(file, "1.2.840.10008.1.2");
    if (!file->is_implicit && !has_syntax(file, "1.2.840.10008.1.2.1"))
        return false;
    for (bool is_last = false, has_contours = false;
         !is_last && !(has_contours && self->at == self->input->size);) {
        is_last = is_pixels(peek_tag(self));
        has_contours |= peek_tag(self) == TAG_ROI_CONTOUR_SEQUENCE;
        if (!take_element(self, file->is_implicit, 0))
            return false;
    }
    close_item(self, DICOM_SKIM_DATASET, 0);
    return true;
}

dicom_skim *dicom_skim_read(const vf_input_file *input)
{
    dicom_skim *file = g_new0(dicom_skim, 1);
    file->elements = g_array_new(FALSE, FALSE, sizeof(dicom_skim_element));
    file->items = g_array_new(FALSE, FALSE, sizeof(dicom_skim_item));
    while (file->items->len <= DICOM_SKIM_DATASET)
        new_item(file);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(dicom_skim_element));
    if (take_file(&(parser){ .input = input, .file = file, .open = open }))
        return file;
    dicom_skim_free(file);
    return NULL;
}

void dicom_skim_free(dicom_skim *file)
{
    if (!file)
        return;
    g_array_unref(file->elements);
    g_array_unref(file->items);
    g_free(file->bytes);
    g_free(file);
}

const dicom_skim_item *dicom_skim_item_at(const dicom_skim *file, uint32_t index)
{
    return &g_array_index(file->items, dicom_skim_item, index);
}

const dicom_skim_element *dicom_skim_from(const dicom_skim_item *item, dicom_tag tag)
{
    const GArray *elements = item->file->elements;
    const uint32_t end = item->first_element + item->count;
    uint32_t low = item->first_element, high = end;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (g_array_index(elements, dicom_skim_element, middle).tag < tag)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end ? &g_array_index(elements, dicom_skim_element, low) : NULL;
}

const dicom_skim_element *dicom_skim_find(const dicom_skim_item *item, dicom_tag tag)
{
    const dicom_skim_element *element = dicom_skim_from(item, tag);
    return element && element->tag == tag ? element : NULL;
}
