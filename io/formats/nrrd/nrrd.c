/* NRRD: lines of "field: value" and "key:=value", with the voxels after them or in other files. */
#include "io/common/data_file_names.h"
#include "io/common/notes.h"
#include "io/common/sequence.h"
#include "io/files/paths.h"
#include "io/formats/nrrd/nrrd_axes.h"
#include "io/formats/nrrd/nrrd_diffusion.h"
#include "io/formats/nrrd/segmentation.h"
#include "io/labels/segment_keys.h"
#include "io/mr/sidecar.h"

#include <string.h>
#include <voxflow/filter.h>

/* The first name of each is the one that we write. */
static const char *const *const type_names[] = {
    [VF_U8] = VF_WORDS("uint8", "uint8_t", "uchar", "unsigned char"),
    [VF_I8] = VF_WORDS("int8", "int8_t", "signed char"),
    [VF_U16] = VF_WORDS("uint16", "uint16_t", "ushort", "unsigned short", "unsigned short int"),
    [VF_I16] =
        VF_WORDS("int16", "int16_t", "short", "short int", "signed short", "signed short int"),
    [VF_U32] = VF_WORDS("uint32", "uint32_t", "uint", "unsigned int"),
    [VF_I32] = VF_WORDS("int32", "int32_t", "int", "signed int"),
    [VF_U64] =
        VF_WORDS("uint64", "uint64_t", "ulonglong", "unsigned long long", "unsigned long long int"),
    [VF_I64] = VF_WORDS("int64", "int64_t", "longlong", "long long", "long long int",
                        "signed long long", "signed long long int"),
    [VF_F32] = VF_WORDS("float"),
    [VF_F64] = VF_WORDS("double"),
};

static const char *const *const encoding_names[] = {
    [VF_ENCODING_RAW] = VF_WORDS("raw"),
    [VF_ENCODING_GZIP] = VF_WORDS("gzip", "gz"),
    [VF_ENCODING_TEXT] = VF_WORDS("ascii", "text", "txt"),
};

static const char *const *const endian_names[] = { VF_WORDS("little"), VF_WORDS("big") };

/* The index of the names that hold the field's value, or -1. */
static int look_up(const vf_text_header *header, const char *field, const char *const *const *names,
                   size_t count)
{
    const char *value = vf_text_header_get(header, field);
    g_autofree char *lower = g_ascii_strdown(value ? value : "", -1);
    g_auto(GStrv) words = vf_split_words(lower);
    g_autofree char *name = g_strjoinv(" ", words);
    for (size_t i = 0; i < count; i++)
        if (names[i] && g_strv_contains(names[i], name))
            return (int)i;
    return -1;
}

/* In the value of a key, NRRD writes a line feed as \n and a backslash twice. */
static char *unescaped(const char *value)
{
    GString *text = g_string_new(NULL);
    for (; *value; value++) {
        bool is_escape = value[0] == '\\' && (value[1] == '\\' || value[1] == 'n');
        value += is_escape;
        g_string_append_c(text, is_escape && *value == 'n' ? '\n' : *value);
    }
    return g_string_free(text, FALSE);
}

static void append_key(GString *text, const char *key, const char *value)
{
    g_autoptr(GString) escaped = g_string_new(value);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_append_printf(text, "%s:=%s\n", key, escaped->str);
}

static void take_key(vf_text_header *header, const char *key, const char *value, vf_source *source)
{
    source->shape.labels |= g_str_equal(key, VF_LABELS_KEY) && g_str_equal(value, "true");
    vf_source_take_note(source, key, value);
    if (g_str_has_prefix(key, "Segment") || vf_is_sequence_key(key) ||
        vf_nrrd_is_diffusion_key(key)) {
        g_autofree char *text = unescaped(value);
        vf_text_header_set(header, key, text);
    }
}

static bool is_field(const char *name)
{
    const char *const *fields =
        VF_WORDS("dimension", "type", "blocksize", "encoding", "endian", "content", "min", "max",
                 "oldmin", "oldmax", "datafile", "lineskip", "byteskip", "number", "sampleunits",
                 "space", "spacedimension", "spaceunits", "spaceorigin", "spacedirections",
                 "measurementframe", "sizes", "spacings", "thicknesses", "axismins", "axismaxs",
                 "centers", "centerings", "labels", "units", "kinds");
    g_autofree char *plain = vf_plain_field_name(name);
    return g_strv_contains(fields, plain);
}

/* The first name that is no field goes to *unknown. */
static vf_status take_line(vf_text_header *header, char *line, vf_source *source, char **unknown,
                           vf_error **err)
{
    const char *path = vf_text_header_path(header);
    char *colon = strchr(line, ':'), *pair = strstr(line, ":=");
    if (!colon)
        return vf_fail(err, VF_EFORMAT, "%s: the header line '%.40s' has no colon", path, line);
    /* A key may hold colons, and the value of a field ":=". */
    g_autofree char *name = g_strndup(line, (size_t)(colon - line));
    if (pair && !(is_field(name) && colon[1] == ' ')) {
        *pair = '\0';
        take_key(header, g_strstrip(line), g_strstrip(pair + 2), source);
        return VF_OK;
    }
    const char *earlier = vf_text_header_get(header, name);
    if (earlier && strcmp(earlier, g_strstrip(colon + 1)) != 0)
        return vf_fail(err, VF_EFORMAT, "%s: the header gives '%.40s' twice", path, name);
    if (!*unknown && !is_field(name))
        *unknown = g_strdup(name);
    vf_text_header_set(header, name, colon + 1);
    return VF_OK;
}

static vf_status read_fields(vf_text_header *header, const vf_read_request *request,
                             vf_source *source, GPtrArray *paths, vf_error **err)
{
    const char *path = request->path;
    g_autofree char *unknown = NULL;
    char *line = NULL;
    VF_TRY(vf_text_header_line(header, &line, err));
    if (!line || !g_str_has_prefix(line, "NRRD00"))
        return vf_fail(err, VF_EFORMAT, "%s: this is not a NRRD file", path);
    /* Where no data follow, a stray empty line must not hide the fields after it. */
    bool detached = vf_path_has_extension(path, ".nhdr");
    for (;;) {
        VF_TRY(vf_text_header_line(header, &line, err));
        if (!line || (!*line && !detached))
            break;
        if (*line && *line != '#')
            VF_TRY(take_line(header, line, source, &unknown, err));
        if (paths->len == 0 && vf_text_header_get(header, "data file"))
            VF_TRY(vf_data_file_paths(header, "data file", paths, err));
    }
    if (detached && paths->len == 0)
        return vf_text_header_refuse(header, "data file", "at least one file", err);
    if (unknown && !VF_IS_PLACED_BY_USER(request))
        return VF_DOUBT(request, GEOMETRY, err,
                        "%s: '%.40s' is no field of NRRD, and may be a misspelt one; correct it, "
                        "or write ':=' after a key of your own",
                        path, unknown);
    return VF_OK;
}

static vf_status get_storage(const vf_text_header *header, vf_type *type, vf_payload *payload,
                             vf_error **err)
{
    int found = look_up(header, "type", type_names, G_N_ELEMENTS(type_names));
    if (found < 0)
        return vf_text_header_refuse(header, "type", "a number type such as int16", err);
    *type = (vf_type)found;

    found = look_up(header, "encoding", encoding_names, G_N_ELEMENTS(encoding_names));
    if (found < 0)
        return vf_text_header_refuse(header, "encoding",
                                     "raw, gzip or text; 'unu save -e gzip' converts others", err);
    payload->encoding = (vf_encoding)found;

    found = look_up(header, "endian", endian_names, G_N_ELEMENTS(endian_names));
    if (found < 0 && vf_type_size(*type) > 1 && payload->encoding != VF_ENCODING_TEXT)
        return vf_text_header_refuse(header, "endian", "little or big", err);
    payload->big_endian = found == 1;

    VF_TRY(
        vf_text_header_integers(header, "line skip", 1, 0, INT32_MAX, &payload->skip_lines, err));
    return vf_text_header_integers(header, "byte skip", 1, VF_AT_THE_END, VF_MAX_IMAGE_BYTES,
                                   &payload->skip_bytes, err);
}

static vf_status open_nrrd(const vf_read_request *request, vf_source *source, vf_error **err)
{
    VF_AUTO(vf_text_header) header = NULL;
    VF_TRY(vf_text_header_open(request->path, &header, err));
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    VF_TRY(read_fields(header, request, source, paths, err));
    vf_payload payload = { .paths = paths, .wants_exact_size = request };
    if (paths->len == 0) {
        g_ptr_array_add(paths, g_strdup(request->path));
        payload.start = vf_text_header_position(header);
    }
    VF_TRY(get_storage(header, &source->shape.type, &payload, err));
    VF_TRY(vf_nrrd_get_axes(header, request, source, &payload, err));
    VF_TRY(vf_payload_open(request->path, &payload, source, err));
    VF_TRY(vf_plus_take_times(header, request, source, err));
    VF_TRY(vf_slicer_take_times(header, request, source, err));
    vf_read_sidecar(request->path, source);
    return vf_source_take_segment_keys(source, header, request, err);
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    static const char *const data_extensions[] = {
        [VF_ENCODING_RAW] = ".raw", [VF_ENCODING_GZIP] = ".raw.gz", [VF_ENCODING_TEXT] = ".txt"
    };
    bool detached = vf_path_has_extension(request->path, ".nhdr");
    vf_encoding encoding = request->encoding;
    if (encoding == VF_ENCODING_AUTO)
        encoding = detached ? VF_ENCODING_RAW : VF_ENCODING_GZIP;

    const bool lists = vf_nrrd_lists_gradients(request);
    g_autoptr(GString) text =
        g_string_new(lists || vf_nrrd_has_measurement_frame(request) ? "NRRD0005\n" : "NRRD0004\n");
    g_string_append_printf(text, "type: %s\n", type_names[request->shape.type][0]);
    vf_nrrd_append_axes(text, request);
    g_string_append_printf(text, "endian: little\nencoding: %s\n", encoding_names[encoding][0]);
    if (request->shape.labels)
        g_string_append(text, VF_LABELS_KEY ":=true\n");
    vf_append_notes(text, request, ":=", "\n");
    if (lists)
        vf_nrrd_append_gradients(text, request);
    VF_AUTO(vf_label_set) segments = NULL;
    VF_TRY(vf_nrrd_segments_of(request, &segments, err));
    vf_append_segment_keys(text, segments, &request->shape.grid, append_key);
    if (vf_label_set_count(segments) > 0) {
        append_key(text, "Segmentation_MasterRepresentation", "Binary labelmap");
        append_key(text, "Segmentation_ContainedRepresentationNames", "Binary labelmap|");
        append_key(text, "Segmentation_ReferenceImageExtentOffset", "0 0 0");
    }
    g_autofree char *data_path = NULL, *data_name = NULL;
    if (detached) {
        data_path = vf_data_file_path(request->path, data_extensions[encoding]);
        VF_TRY(vf_data_file_name(data_path, &data_name, err));
        g_string_append_printf(text, "data file: %s", data_name);
    }
    g_string_append_c(text, '\n');

    vf_payload_target target = {
        .header_path = request->path,
        .data_path = data_path,
        .header = text->str,
        .header_bytes = text->len,
        .encoding = encoding,
    };
    return vf_payload_create(request, &target, sink, err);
}

const vf_format_entry vf_nrrd_format = {
    .name = "NRRD",
    .extensions = VF_WORDS(".nrrd", ".nhdr"),
    .encodings = 1 << VF_ENCODING_RAW | 1 << VF_ENCODING_GZIP | 1 << VF_ENCODING_TEXT,
    .states_vectors = vf_nrrd_has_measurement_frame,
    .holds_names = true,
    .holds_layers = true,
    .gradients = VF_GRADIENTS_IN_HEADER,
    .open = open_nrrd,
    .create = create,
};
