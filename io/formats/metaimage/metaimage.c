/* MetaImage: lines of "Name = value", with the voxels after them or in other files. */
#include "io/common/data_file_names.h"
#include "io/common/geometry.h"
#include "io/common/notes.h"
#include "io/common/sequence.h"
#include "io/common/text_header.h"
#include "io/common/units.h"
#include "io/files/paths.h"
#include "io/labels/segment_keys.h"
#include "io/payload/payload.h"

#include <math.h>
#include <string.h>
#include <voxflow/filter.h>

enum { MOST_DIMS = 4 };

/* The first ten are in the order of vf_type. A "long" has four bytes everywhere. */
static const struct {
    const char *name;
    vf_type type;
} element_types[] = {
    { "MET_UCHAR", VF_U8 },       { "MET_CHAR", VF_I8 },       { "MET_USHORT", VF_U16 },
    { "MET_SHORT", VF_I16 },      { "MET_UINT", VF_U32 },      { "MET_INT", VF_I32 },
    { "MET_ULONG_LONG", VF_U64 }, { "MET_LONG_LONG", VF_I64 }, { "MET_FLOAT", VF_F32 },
    { "MET_DOUBLE", VF_F64 },     { "MET_ULONG", VF_U32 },     { "MET_LONG", VF_I32 },
};

/* What follows the first of the names that the line starts with, or NULL. */
static const char *after_name(const char *line, const char *const *names)
{
    for (; *names; names++)
        if (g_ascii_strncasecmp(line, *names, strlen(*names)) == 0)
            return line + strlen(*names);
    return NULL;
}

/* ITK copies comments of several lines from DICOM, so names that are plain words need a number. */
static bool starts_like_a_field(const char *line)
{
    line += strspn(line, " \t");
    const char *rest =
        after_name(line, VF_WORDS("Origin", "Offset", "Position", "Rotation", "Orientation"));
    if (rest)
        return strspn(rest + strspn(rest, " \t"), "+-.0123456789") > 0;
    return after_name(line,
                      VF_WORDS("NDims", "DimSize", "HeaderSize", "BinaryData", "CompressedData",
                               "ElementSpacing", "ElementSize", "ElementType",
                               "ElementNumberOfChannels", "ElementByteOrderMSB", "TransformMatrix",
                               "DistanceUnits", "AnatomicalOrientation")) != NULL;
}

/* The header ends with the field that names the data. */
static vf_status read_fields(vf_text_header *header, const vf_read_request *request, vf_error **err)
{
    const char *path = request->path;
    g_autofree char *stray = NULL;
    while (!vf_text_header_get(header, "ElementDataFile")) {
        char *line = NULL;
        VF_TRY(vf_text_header_line(header, &line, err));
        if (!line)
            return vf_fail(err, VF_EFORMAT,
                           "%s: the header has no 'ElementDataFile' field; the file is truncated "
                           "or no MetaImage",
                           path);
        char *separator = strpbrk(line, "=:");
        if (separator) {
            *separator = '\0';
            vf_text_header_set(header, line, separator + 1);
        } else if (!stray && starts_like_a_field(line)) {
            stray = g_strdup(line);
        }
    }
    if (stray && !VF_IS_PLACED_BY_USER(request))
        return VF_DOUBT(
            request, GEOMETRY, err,
            "%s: the line '%.40s' has no '=', so a field may be lost; correct or remove it", path,
            stray);
    return VF_OK;
}

/* Of several names for one field, the first that is used. */
static const char *used_name(const vf_text_header *header, const char *const *names)
{
    while (names[1] && !vf_text_header_get(header, *names))
        names++;
    return *names;
}

/* The flag stays if the field is absent. As in ITK, the first letter decides. */
static vf_status get_flag(const vf_text_header *header, const char *name, bool *flag,
                          vf_error **err)
{
    const char *value = vf_text_header_get(header, name);
    if (!value || !*value)
        return VF_OK;
    *flag = strchr("Tt1", *value) != NULL;
    return *flag || strchr("Ff0", *value)
               ? VF_OK
               : vf_text_header_refuse(header, name, "True or False", err);
}

static vf_status get_type(const vf_text_header *header, vf_type *type, vf_error **err)
{
    const char *value = vf_text_header_get(header, "ElementType");
    for (size_t i = 0; value && i < G_N_ELEMENTS(element_types); i++) {
        g_autofree char *array = g_strconcat(element_types[i].name, "_ARRAY", NULL);
        *type = element_types[i].type;
        if (!g_ascii_strcasecmp(value, element_types[i].name) || !g_ascii_strcasecmp(value, array))
            return VF_OK;
    }
    return vf_text_header_refuse(header, "ElementType", "a number type such as MET_SHORT", err);
}

static vf_status get_geometry(const vf_text_header *header, const vf_read_request *request,
                              int dims, vf_source *source, vf_error **err)
{
    double spacing[MOST_DIMS] = { 1, 1, 1, 0 }, origin[MOST_DIMS] = { 0 };
    double axes[MOST_DIMS * MOST_DIMS] = { 0 };
    for (int axis = 0; axis < dims; axis++)
        axes[axis * dims + axis] = 1;
    const char *matrix = used_name(header, VF_WORDS("TransformMatrix", "Rotation", "Orientation"));
    VF_TRY(vf_text_header_numbers(header, matrix, dims * dims, axes, err));
    VF_TRY(vf_text_header_numbers(
        header, used_name(header, VF_WORDS("ElementSpacing", "ElementSize")), dims, spacing, err));
    VF_TRY(vf_text_header_numbers(
        header, used_name(header, VF_WORDS("Origin", "Offset", "Position")), dims, origin, err));

    double unit = 1;
    VF_TRY(vf_length_unit(vf_text_header_get(header, "DistanceUnits"), request, &unit, err));
    vf_affine placement = { 0 };
    for (int row = 0; row < MIN(dims, 3); row++) {
        for (int axis = 0; axis < MIN(dims, 3); axis++)
            placement.m[row][axis] = axes[axis * dims + row] * spacing[axis] * unit;
        placement.m[row][3] = origin[row] * unit;
    }
    vf_grid_place_stated(&source->shape.grid, &placement);
    if (spacing[3] > 0 && isfinite(spacing[3]))
        source->frames.seconds = spacing[3];

    if (vf_text_header_get(header, matrix))
        return VF_OK;
    const char *letters = vf_text_header_get(header, "AnatomicalOrientation");
    bool has_letters = letters && !strchr(letters, '?');
    bool says_lps = has_letters && g_str_has_prefix("RAI", letters);
    if (!says_lps)
        vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    if (!has_letters || says_lps || request->given_direction)
        return VF_OK;
    return VF_DOUBT(request, GEOMETRY, err,
                    "%s: programs differ on what AnatomicalOrientation %.8s means without a "
                    "TransformMatrix, and ITK ignores it; give direction=",
                    request->path, letters);
}

/* PLUS says so with NRRD's words for the kinds of axes, or in older files only by its timestamps.
 */
static bool ends_with_frames(const vf_text_header *header, int64_t last_size)
{
    const char *kinds = vf_text_header_get(header, "Kinds");
    return (kinds &&
            g_regex_match_simple("\\s(list|time)$", kinds, G_REGEX_RAW | G_REGEX_CASELESS, 0)) ||
           vf_plus_has_frames(header, last_size);
}

static vf_status get_shape(const vf_text_header *header, const vf_read_request *request,
                           vf_source *source, vf_error **err)
{
    const char *object = vf_text_header_get(header, "ObjectType");
    if (object && g_ascii_strcasecmp(object, "Image") != 0)
        return vf_text_header_refuse(header, "ObjectType", "Image", err);
    int64_t dims = 0, components = 1, size[MOST_DIMS] = { 0, 1, 1, 0 };
    VF_TRY(vf_text_header_integers(header, "NDims", 1, 1, MOST_DIMS, &dims, err));
    VF_TRY(vf_text_header_integers(header, "DimSize", (int)dims, 1, VF_MAX_AXIS_SIZE, size, err));
    VF_TRY(vf_text_header_integers(header, "ElementNumberOfChannels", 1, 1, VF_MAX_COMPONENTS,
                                   &components, err));
    const bool is_recording = dims > 2 && ends_with_frames(header, size[dims - 1]);
    if (is_recording && dims == 3) {
        size[3] = size[2];
        size[2] = 1;
    }
    source->shape = (vf_shape){
        .grid = vf_grid_make(dims - is_recording > 2 ? 3 : 2, size[0], size[1], size[2]),
        .components = (int)components,
    };
    source->frames.count = size[3];
    VF_TRY(get_flag(header, VF_LABELS_KEY, &source->shape.labels, err));
    VF_TRY(get_type(header, &source->shape.type, err));
    vf_source_take_note(source, VF_SPACE_NOTE, vf_text_header_get(header, VF_SPACE_NOTE));
    vf_source_take_note(source, VF_VECTORS_NOTE, vf_text_header_get(header, VF_VECTORS_NOTE));
    VF_TRY(get_geometry(header, request, (int)dims, source, err));
    if (is_recording)
        source->frames.seconds = 0; /* the spacing of that axis is a filler */
    return VF_OK;
}

static vf_status get_storage(const vf_text_header *header, vf_payload *payload, vf_error **err)
{
    const char *order =
        used_name(header, VF_WORDS("BinaryDataByteOrderMSB", "ElementByteOrderMSB"));
    bool binary = true, compressed = false;
    VF_TRY(get_flag(header, order, &payload->big_endian, err));
    VF_TRY(get_flag(header, "BinaryData", &binary, err));
    VF_TRY(get_flag(header, "CompressedData", &compressed, err));
    payload->encoding = !binary      ? VF_ENCODING_TEXT
                        : compressed ? VF_ENCODING_GZIP
                                     : VF_ENCODING_RAW;
    return VF_OK;
}

static vf_status open_metaimage(const vf_read_request *request, vf_source *source, vf_error **err)
{
    VF_AUTO(vf_text_header) header = NULL;
    VF_TRY(vf_text_header_open(request->path, &header, err));
    VF_TRY(read_fields(header, request, err));
    VF_TRY(get_shape(header, request, source, err));

    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    vf_payload payload = { .paths = paths, .wants_exact_size = request };
    VF_TRY(get_storage(header, &payload, err));
    if (g_ascii_strcasecmp(vf_text_header_get(header, "ElementDataFile"), "LOCAL") == 0) {
        g_ptr_array_add(paths, g_strdup(request->path));
        payload.start = vf_text_header_position(header);
    } else {
        VF_TRY(vf_data_file_paths(header, "ElementDataFile", paths, err));
    }

    /* It counts from the start of the file, also when the voxels follow the header. */
    int64_t skip = 0;
    VF_TRY(vf_text_header_integers(header, "HeaderSize", 1, -1, VF_MAX_IMAGE_BYTES, &skip, err));
    if (skip > 0)
        payload.start = (uint64_t)skip;
    else if (skip < 0 && payload.encoding == VF_ENCODING_RAW)
        payload.skip_bytes = VF_AT_THE_END;
    VF_TRY(vf_payload_open(request->path, &payload, source, err));
    VF_TRY(vf_plus_take_times(header, request, source, err));
    return vf_source_take_segment_keys(source, header, request, err);
}

static void append_key(GString *text, const char *key, const char *value)
{
    g_string_append_printf(text, "%s = %s\n", key, value);
}

static void append_field(GString *text, const char *name, const double *values, int count)
{
    g_string_append_printf(text, "%s = ", name);
    vf_append_numbers(text, values, count, ' ');
    g_string_append_c(text, '\n');
}

static void append_grid(GString *text, const vf_grid *grid, vf_frames frames)
{
    int dims = frames.count > 0 ? MOST_DIMS : vf_grid_stored_dims(grid);
    double size[MOST_DIMS] = { [3] = (double)frames.count }, origin[MOST_DIMS] = { 0 };
    double spacing[MOST_DIMS] = { [3] = frames.seconds > 0 ? frames.seconds : 1 };
    double axes[MOST_DIMS * MOST_DIMS] = { [MOST_DIMS * MOST_DIMS - 1] = 1 };
    for (int axis = 0; axis < MIN(dims, 3); axis++) {
        size[axis] = (double)grid->size[axis];
        origin[axis] = grid->origin[axis];
        spacing[axis] = grid->spacing[axis];
        for (int row = 0; row < MIN(dims, 3); row++)
            axes[axis * dims + row] = grid->direction[3 * row + axis];
    }
    g_string_append_printf(text, "NDims = %d\n", dims);
    append_field(text, "TransformMatrix", axes, dims * dims);
    append_field(text, "Offset", origin, dims);
    append_field(text, "ElementSpacing", spacing, dims);
    append_field(text, "DimSize", size, dims);
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    bool compressed = request->encoding == VF_ENCODING_GZIP;
    g_autofree char *data_path = NULL, *data_name = NULL;
    if (vf_path_has_extension(request->path, ".mhd")) {
        data_path = vf_data_file_path(request->path, compressed ? ".zraw" : ".raw");
        VF_TRY(vf_data_file_name(data_path, &data_name, err));
    }
    vf_payload_target target = {
        .header_path = request->path,
        .data_path = data_path,
        .encoding = compressed ? VF_ENCODING_GZIP : VF_ENCODING_RAW,
        .zlib = true,
    };

    const vf_shape *shape = &request->shape;
    g_autoptr(GString) text = g_string_new("ObjectType = Image\n");
    append_grid(text, &shape->grid, request->frames);
    g_string_append_printf(text,
                           "BinaryData = True\nBinaryDataByteOrderMSB = False\n"
                           "CompressedData = %s\n",
                           compressed ? "True" : "False");
    if (compressed) {
        target.data_size_at = g_string_append(text, "CompressedDataSize = ")->len;
        g_string_append_printf(text, "%*s\n", VF_SIZE_DIGITS, "");
    }
    if (shape->labels)
        g_string_append(text, VF_LABELS_KEY " = true\n");
    vf_append_notes(text, request, " = ", "\n");
    vf_append_segment_keys(text, request->label_set, &shape->grid, append_key);
    if (shape->components > 1)
        g_string_append_printf(text, "ElementNumberOfChannels = %d\n", shape->components);
    g_string_append_printf(text, "ElementType = %s\nElementDataFile = %s\n",
                           element_types[shape->type].name, data_name ? data_name : "LOCAL");
    target.header = text->str;
    target.header_bytes = text->len;
    return vf_payload_create(request, &target, sink, err);
}

const vf_format_entry vf_metaimage_format = {
    .name = "MetaImage",
    .extensions = VF_WORDS(".mha", ".mhd"),
    .encodings = 1 << VF_ENCODING_RAW | 1 << VF_ENCODING_GZIP,
    .holds_names = true,
    .holds_layers = true,
    .open = open_metaimage,
    .create = create,
};
