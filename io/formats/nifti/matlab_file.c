#include "io/formats/nifti/matlab_file.h"

#include "io/payload/values.h"

#include <string.h>
#include <zlib.h>

enum { HEADER_BYTES = 128, ELEMENT_MATRIX = 14, ELEMENT_COMPRESSED = 15, COMPLEX_FLAG = 0x800 };

/* What is left to read. */
struct span {
    const uint8_t *at;
    size_t size;
    bool big_endian;
};

static bool take(struct span *from, uint64_t size, struct span *part)
{
    if (size > from->size)
        return false;
    *part = (struct span){ from->at, size, from->big_endian };
    from->at += size;
    from->size -= size;
    return true;
}

static bool take_word(struct span *from, uint32_t *word)
{
    struct span part;
    if (!take(from, sizeof *word, &part))
        return false;
    memcpy(word, part.at, sizeof *word);
    *word = from->big_endian ? GUINT32_FROM_BE(*word) : GUINT32_FROM_LE(*word);
    return true;
}

static GArray *as_doubles(struct span data, vf_type type)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (struct span one; take(&data, vf_type_size(type), &one);) {
        uint64_t bits = 0;
        memcpy(&bits, one.at, one.size);
        if (data.big_endian)
            vf_values_swap_bytes(&bits, one.size, 1);
        double value = vf_type_load(type, &bits, 0);
        g_array_append_val(numbers, value);
    }
    return numbers;
}

static bool is_named(struct span text, const char *name)
{
    return strnlen((const char *)text.at, text.size) == strlen(name) &&
           memcmp(text.at, name, strlen(name)) == 0;
}

/* Each variable is five words, its name and its numbers. The first word's digits give the type. */
static GArray *find_in_version_4(struct span file, const char *name)
{
    static const vf_type types[] = { VF_F64, VF_F32, VF_I32, VF_I16, VF_U16, VF_U8 };
    uint32_t format, rows, columns, is_complex, name_bytes;
    while (take_word(&file, &format) && take_word(&file, &rows) && take_word(&file, &columns) &&
           take_word(&file, &is_complex) && take_word(&file, &name_bytes)) {
        const uint32_t precision = format / 10 % 10;
        const uint64_t count = (uint64_t)rows * columns;
        struct span text, data;
        if (format / 100 != (file.big_endian ? 10 : 0) || precision >= G_N_ELEMENTS(types) ||
            count > file.size || !take(&file, name_bytes, &text) ||
            !take(&file, count * vf_type_size(types[precision]) * (is_complex ? 2 : 1), &data))
            return NULL;
        if (is_named(text, name) && !is_complex && format % 10 == 0)
            return as_doubles(data, types[precision]);
    }
    return NULL;
}

/* An element of up to four bytes has its size in the word of its type. */
static bool take_element(struct span *from, uint32_t *type, struct span *data)
{
    uint32_t size = 0;
    if (!take_word(from, type))
        return false;
    const bool is_small = *type >> 16;
    if (is_small)
        size = *type >> 16;
    else if (!take_word(from, &size))
        return false;
    *type &= 0xFFFF;
    if (!take(from, size, data))
        return false;
    const size_t padding = *type == ELEMENT_COMPRESSED ? 0 : -size % (is_small ? 4 : 8);
    return take(from, MIN(padding, from->size), &(struct span){ 0 });
}

/* MATLAB stores doubles that are whole numbers in the smallest type that holds them. */
static GArray *matrix_if_named(struct span matrix, const char *name)
{
    static const struct {
        uint32_t code;
        vf_type type;
    } types[] = { { 1, VF_I8 },  { 2, VF_U8 },  { 3, VF_I16 }, { 4, VF_U16 },
                  { 5, VF_I32 }, { 6, VF_U32 }, { 7, VF_F32 }, { 9, VF_F64 } };
    enum { CLASS_BITS = 0xFF, FIRST_NUMERIC_CLASS = 6 };
    struct span about, dimensions, text, data;
    uint32_t code = 0, flags = 0;
    if (!take_element(&matrix, &code, &about) || !take_word(&about, &flags) ||
        flags & COMPLEX_FLAG || (flags & CLASS_BITS) < FIRST_NUMERIC_CLASS ||
        !take_element(&matrix, &code, &dimensions) || !take_element(&matrix, &code, &text) ||
        !is_named(text, name) || !take_element(&matrix, &code, &data))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (types[i].code == code)
            return as_doubles(data, types[i].type);
    return NULL;
}

static GArray *find_in_version_5(struct span file, const char *name)
{
    g_autofree uint8_t *plain = g_malloc(VF_MOST_MATLAB_BYTES);
    uLongf allowance = VF_MOST_MATLAB_BYTES;
    GArray *found = NULL;
    struct span element;
    for (uint32_t type = 0; !found && take_element(&file, &type, &element);) {
        if (type == ELEMENT_COMPRESSED) {
            uLongf size = allowance;
            if (size == 0 || uncompress(plain, &size, element.at, element.size) != Z_OK ||
                !take_element(&(struct span){ plain, size, file.big_endian }, &type, &element))
                return NULL;
            allowance -= size;
        }
        if (type == ELEMENT_MATRIX)
            found = matrix_if_named(element, name);
    }
    return found;
}

GArray *vf_matlab_array(const uint8_t *bytes, size_t size, const char *name)
{
    /* Version 5 starts with text, and version 4 with a small number. */
    if (size < sizeof(uint32_t))
        return NULL;
    if (memchr(bytes, 0, sizeof(uint32_t)))
        return find_in_version_4((struct span){ bytes, size, bytes[2] || bytes[3] }, name);
    if (size < HEADER_BYTES)
        return NULL;
    const bool big_endian = bytes[HEADER_BYTES - 2] == 'M';
    return find_in_version_5((struct span){ bytes + HEADER_BYTES, size - HEADER_BYTES, big_endian },
                             name);
}
