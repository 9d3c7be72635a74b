#include "filters/geometry/transform_file.h"

#include "core/base/byte_order_mark.h"
#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "filters/geometry/itk_transform.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

enum { MATLAB_HEADER_BYTES = 20, LONGEST_WORD_SHOWN = 32 };

struct reader {
    const char *path;
    GArray *transforms; /* of vf_itk_transform */
    vf_error **err;
};

static vf_status damaged(const struct reader *reader, const char *fault)
{
    return vf_fail(reader->err, VF_EFORMAT, "%s: %s", reader->path, fault);
}

static vf_itk_transform *last_transform(const struct reader *reader)
{
    GArray *all = reader->transforms;
    return all->len ? &g_array_index(all, vf_itk_transform, all->len - 1) : NULL;
}

/* A name is like AffineTransform_double_3_3. */
static vf_status begin_transform(struct reader *reader, const char *name)
{
    if (!g_regex_match_simple("^[A-Za-z0-9]+_(double|float)_([1-9])_\\2$", name, G_REGEX_RAW, 0))
        return damaged(reader, "it holds something that is no ITK transform");
    g_auto(GStrv) parts = g_strsplit(name, "_", -1);
    vf_itk_transform transform = { .dims = g_ascii_digit_value(parts[2][0]) };
    g_strlcpy(transform.kind, parts[0], sizeof transform.kind);
    g_array_append_val(reader->transforms, transform);
    return VF_OK;
}

/* A list that is too long stays full, which suits no linear transform. */
static vf_status add_number(const struct reader *reader, vf_numbers *list, double number)
{
    if (!isfinite(number))
        return damaged(reader, "a parameter is no finite number");
    if (list->count < VF_MAX_NUMBERS)
        list->value[list->count++] = number;
    return VF_OK;
}

static vf_status parse_line(struct reader *reader, char *line)
{
    g_strstrip(line);
    if (!*line || *line == '#')
        return VF_OK;
    char *value = strchr(line, ':');
    if (!value)
        return damaged(reader, "a line is not of the form 'key: value'");
    *value++ = '\0';
    g_strchomp(line);
    if (g_ascii_strcasecmp(line, "Transform") == 0)
        return begin_transform(reader, g_strstrip(value));

    bool is_fixed = g_ascii_strcasecmp(line, "FixedParameters") == 0;
    vf_itk_transform *transform = last_transform(reader);
    if (!transform || !(is_fixed || g_ascii_strcasecmp(line, "Parameters") == 0))
        return damaged(reader, "a line is neither a transform nor its parameters");
    for (char *end = NULL; *value; value = end) {
        double number = g_ascii_strtod(value, &end);
        if (end == value || (*end && !g_ascii_isspace(*end))) {
            value += strspn(value, " \t");
            return vf_fail(reader->err, VF_EFORMAT,
                           "%s: the parameter '%.*s' is no number such as 0.5", reader->path,
                           (int)MIN(strcspn(value, " \t"), LONGEST_WORD_SHOWN), value);
        }
        VF_TRY(add_number(reader, is_fixed ? &transform->fixed : &transform->parameters, number));
    }
    return VF_OK;
}

static vf_status parse_text(struct reader *reader, const char *text)
{
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines; *line; line++)
        VF_TRY(parse_line(reader, *line));
    return VF_OK;
}

static uint64_t load_bits(const char *bytes, size_t size, bool big_endian)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    return bits;
}

/*
 * A variable is five int32 (format, rows, columns, whether it is complex, the name's length), the
 * name and the numbers. The format adds 1000 for big-endian and 10 for float32.
 */
static vf_status parse_variable(struct reader *reader, const char **at, const char *end)
{
    if (end - *at < MATLAB_HEADER_BYTES)
        return damaged(reader, "the file is cut short");
    bool big_endian = load_bits(*at, 4, false) >= 1000;
    uint64_t header[5];
    for (size_t i = 0; i < 5; i++)
        header[i] = load_bits(*at + 4 * i, 4, big_endian);
    uint64_t precision = header[0] - (big_endian ? 1000 : 0), name_length = header[4];
    if ((precision != 0 && precision != 10) || header[3] || !name_length)
        return damaged(reader, "it is no ITK transform in MATLAB 4 format");

    vf_type type = precision ? VF_F32 : VF_F64;
    const char *name = *at + MATLAB_HEADER_BYTES;
    uint64_t count = header[1] * header[2], left = (uint64_t)(end - name),
             size = vf_type_size(type);
    if (name_length > left || count > (left - name_length) / size || name[name_length - 1])
        return damaged(reader, "the file is cut short");

    bool is_fixed = last_transform(reader) && g_str_equal(name, "fixed");
    if (!is_fixed)
        VF_TRY(begin_transform(reader, name));
    vf_itk_transform *transform = last_transform(reader);
    for (*at = name + name_length; count > 0; count--, *at += size) {
        uint64_t bits = load_bits(*at, size, big_endian);
        VF_TRY(add_number(reader, is_fixed ? &transform->fixed : &transform->parameters,
                          vf_type_load(type, &bits, 0)));
    }
    return VF_OK;
}

static vf_status load_file(const struct reader *reader, char **bytes, size_t *size)
{
    struct stat about;
    if (stat(reader->path, &about) != 0)
        return vf_fail(reader->err, VF_EIO, "%s: %s", reader->path, g_strerror(errno));
    if (!S_ISREG(about.st_mode))
        return vf_fail(reader->err, VF_EIO, "%s: it is not a plain file", reader->path);
    if (about.st_size > VF_MOST_TRANSFORM_BYTES)
        return vf_fail(reader->err, VF_EFORMAT,
                       "%s: it is past the limit of %s for a linear transform; warp takes fields",
                       reader->path, vf_bytes_text(VF_MOST_TRANSFORM_BYTES).text);
    g_autoptr(GError) fault = NULL;
    if (!g_file_get_contents(reader->path, bytes, size, &fault))
        return vf_fail(reader->err, VF_EIO, "%s", fault->message);
    return VF_OK;
}

static vf_status parse(struct reader *reader, const char *bytes, size_t size)
{
    const char *text = vf_after_byte_order_mark(bytes);
    if (g_str_has_prefix(text + strspn(text, " \t\r\n"), "#Insight Transform File"))
        return parse_text(reader, text);
    if (vf_is_utf16(bytes))
        return damaged(reader, VF_UTF16_ADVICE);
    if (strlen(bytes) >= MIN(size, 4))
        return damaged(reader, "it is no ITK transform as text or in MATLAB 4 format; convert an "
                               "HDF5 file or a matrix from FSL first");
    for (const char *at = bytes; at < bytes + size;)
        VF_TRY(parse_variable(reader, &at, bytes + size));
    return VF_OK;
}

vf_status vf_read_transform(const char *path, vf_affine *affine, int *dims, vf_error **err)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(vf_itk_transform));
    struct reader reader = { path, all, err };
    g_autofree char *bytes = NULL;
    size_t size = 0;
    VF_TRY(load_file(&reader, &bytes, &size));
    VF_TRY(parse(&reader, bytes, size));
    const vf_itk_transform *list = (const vf_itk_transform *)all->data;
    guint first = all->len && g_str_equal(list[0].kind, "CompositeTransform");
    if (all->len == first)
        return damaged(&reader, first ? "its composite has no parts; ITK keeps those only in .tfm"
                                      : "it holds no transform");
    if (all->len > 1 && !first)
        return damaged(&reader, "it holds several transforms that are no composite");

    /* A composite applies its last part first. */
    *affine = vf_identity_affine;
    *dims = list[0].dims;
    for (guint i = first; i < all->len; i++) {
        if (list[i].dims != *dims)
            return damaged(&reader, "the parts of its composite differ in their dimensions");
        vf_affine part = vf_identity_affine;
        VF_TRY(vf_itk_affine(&list[i], path, &part, err));
        *affine = vf_affine_then(&part, affine);
    }
    for (int i = 0; i < 12; i++)
        if (!isfinite(affine->m[i / 4][i % 4]))
            return damaged(&reader, "its parameters are too large to give a finite transform");
    return VF_OK;
}
