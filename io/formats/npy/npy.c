/* NumPy's .npy: a Python dictionary that describes an array, and then its values. */
#include "io/common/notes.h"
#include "io/files/input_file.h"
#include "io/payload/binary_header.h"
#include "io/payload/payload.h"

#include <string.h>

#define MAGIC "\x93NUMPY"
enum { MAJOR_VERSION = 6, LENGTH = 8, MOST_TEXT_BYTES = 1 << 16, ALIGNMENT = 64 };
enum { MOST_DIMS = 5, MOST_GUESSED_COMPONENTS = 4 };

/* By vf_type. */
static const char *const type_codes[] = {
    "u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"
};

/* Slowest first. */
struct dims {
    int count;
    int64_t size[MOST_DIMS];
};

/* The file names no axes, but hardly any image is as narrow as a colour or a vector is long. */
static bool ends_with_components(const struct dims *dims)
{
    int64_t last = dims->size[dims->count - 1];
    return dims->count == MOST_DIMS || (dims->count > 2 && last <= MOST_GUESSED_COMPONENTS &&
                                        dims->size[dims->count - 2] > MOST_GUESSED_COMPONENTS);
}

/* The part of the text that the pattern's group matches, or NULL. Free it with g_free. */
static char *find_entry(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool parse_dims(const char *text, struct dims *dims)
{
    for (text += strspn(text, " "); *text; text += strspn(text, "L, ")) {
        char *end = NULL;
        int64_t size = g_ascii_strtoll(text, &end, 10);
        if (end == text || size < 1 || size > VF_MAX_AXIS_SIZE || dims->count == MOST_DIMS)
            return false;
        dims->size[dims->count++] = size;
        text = end;
    }
    return dims->count > 0;
}

static bool parse_type(const char *code, vf_type *type)
{
    code = g_str_equal(code, "b1") ? "u1" : code;
    for (*type = VF_U8; *type <= VF_F64; ++*type)
        if (g_str_equal(code, type_codes[*type]))
            return true;
    return false;
}

static void take_dims(const struct dims *dims, bool first_is_fastest, vf_source *source,
                      vf_payload *payload)
{
    static const char letters[] = "cxyzt";
    int64_t size[MOST_DIMS] = { 1, 1, 1, 1, 1 };
    int first = ends_with_components(dims) ? 0 : 1;
    for (int i = 0; i < dims->count; i++) {
        size[first + i] = dims->size[dims->count - 1 - i];
        payload->order[first_is_fastest ? dims->count - 1 - i : i] = letters[first + i];
    }
    for (int axis = 0, used = dims->count; axis < MOST_DIMS; axis++)
        if (!strchr(payload->order, letters[axis]))
            payload->order[used++] = letters[axis];
    source->shape.grid = vf_grid_make(first + dims->count > 3 ? 3 : 2, size[1], size[2], size[3]);
    source->shape.components = (int)size[0];
    source->frames.count = size[4] > 1 ? size[4] : 0;
}

static vf_status parse_text(const char *path, const char *text, vf_source *source,
                            vf_payload *payload, vf_error **err)
{
    g_autofree char *type =
        find_entry(text, "['\"]descr['\"] *: *(?|['\"]([<>|=][^'\"]{1,20})|(\\[))");
    g_autofree char *order = find_entry(text, "['\"]fortran_order['\"] *: *(True|False)");
    g_autofree char *shape = find_entry(text, "['\"]shape['\"] *: *\\(([^)]{0,400})\\)");
    if (!type || !order || !shape)
        return vf_fail(err, VF_EFORMAT, "%s: the header of this NumPy file is damaged", path);
    if (!parse_type(type + 1, &source->shape.type))
        return vf_fail(err, VF_EFORMAT,
                       "%s: NumPy's %s are not supported; save it with astype('float32')", path,
                       type[1] == 'f'   ? "floats of this size"
                       : type[1] == 'c' ? "complex numbers"
                                        : "objects, records and text");
    struct dims dims = { 0 };
    if (!parse_dims(shape, &dims))
        return vf_fail(err, VF_EFORMAT, "%s: an image has 1 to %d axes, each of 1 to %d values",
                       path, MOST_DIMS, VF_MAX_AXIS_SIZE);
    payload->big_endian = *type == '>';
    take_dims(&dims, *order == 'T', source, payload);
    return VF_OK;
}

static vf_status open_npy(const vf_read_request *request, vf_source *source, vf_error **err)
{
    const char *path = request->path;
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    if (!vf_input_file_has(file, 0, MAGIC, strlen(MAGIC)))
        return vf_fail(err, VF_EFORMAT, "%s: this is no NumPy file", path);
    uint8_t bytes[LENGTH + sizeof(uint32_t)];
    VF_TRY(vf_input_file_read(file, 0, bytes, sizeof bytes, err));
    vf_type length_type = bytes[MAJOR_VERSION] == 1 ? VF_U16 : VF_U32;
    size_t start = LENGTH + vf_type_size(length_type);
    size_t length = (size_t)vf_header_get(&(vf_binary_header){ bytes }, LENGTH, length_type, 0);
    if (length > MOST_TEXT_BYTES)
        return vf_fail(err, VF_EFORMAT, "%s: the limit for its header is %d bytes", path,
                       MOST_TEXT_BYTES);
    g_autofree char *text = g_malloc0(length + 1);
    VF_TRY(vf_input_file_read(file, start, text, length, err));
    vf_payload payload = { .encoding = VF_ENCODING_RAW,
                           .start = start + length,
                           .wants_exact_size = request };
    VF_TRY(parse_text(path, text, source, &payload, err));
    vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    return vf_payload_open_attached(path, &payload, source, err);
}

static struct dims dims_of(const vf_write_request *request)
{
    struct dims dims = { 0 };
    const vf_shape *shape = &request->shape;
    if (request->frames.count > 0)
        dims.size[dims.count++] = request->frames.count;
    for (int axis = request->frames.count > 0 ? 2 : shape->grid.dims - 1; axis >= 0; axis--)
        dims.size[dims.count++] = shape->grid.size[axis];
    if (shape->components > 1)
        dims.size[dims.count++] = shape->components;
    return dims;
}

static vf_status check_write(const vf_write_request *request, vf_error **err G_GNUC_UNUSED)
{
    const vf_grid *grid = &request->shape.grid;
    vf_grid bare = vf_grid_make(grid->dims, grid->size[0], grid->size[1], grid->size[2]);
    if (!vf_grid_matches(grid, &bare))
        vf_warn(
            request->warnings,
            "%s: a NumPy file keeps no spacing, origin or direction; .nii.gz, .nrrd and .mha do",
            request->path);
    struct dims dims = dims_of(request);
    if (ends_with_components(&dims) != (request->shape.components > 1))
        vf_warn(request->warnings,
                "%s: a NumPy file names no axes, and voxflow would read its last one back as %s",
                request->path, request->shape.components > 1 ? "x" : "components");
    return VF_OK;
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    static const char start[] = MAGIC "\x01\x00??";
    g_autoptr(GString) text = g_string_new_len(start, sizeof start - 1);
    g_string_append_printf(text, "{'descr': '<%s', 'fortran_order': False, 'shape': (",
                           type_codes[request->shape.type]);
    struct dims dims = dims_of(request);
    for (int i = 0; i < dims.count; i++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, i ? ", " : "", dims.size[i]);
    g_string_append(text, "), }");
    g_string_append_printf(text, "%*s\n", (int)(ALIGNMENT - 1 - text->len % ALIGNMENT), "");
    vf_header_put(&(vf_binary_header){ (uint8_t *)text->str }, LENGTH, VF_U16, 0,
                  (double)(text->len - (sizeof start - 1)));
    vf_payload_target target = {
        .header_path = request->path,
        .header = text->str,
        .header_bytes = text->len,
        .encoding = VF_ENCODING_RAW,
    };
    return vf_payload_create(request, &target, sink, err);
}

const vf_format_entry vf_npy_format = {
    .name = "NumPy",
    .extensions = VF_WORDS(".npy"),
    .open = open_npy,
    .check_write = check_write,
    .create = create,
};
