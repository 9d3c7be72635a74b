/* VTK's XML files of ImageData. They are scanned for tags, since raw bytes make them no XML. */
#include "io/common/text_header.h"
#include "io/files/bulk.h"
#include "io/formats/vtk/image_data.h"
#include "io/formats/vtk/xml_array.h"
#include "io/payload/payload.h"
#include "io/payload/values.h"

#include <inttypes.h>
#include <string.h>

enum { FIRST_BYTES = 1 << 20, MOST_TAG_BYTES = 1 << 16 };

/* By vf_type. */
static const char *const type_names[] = { "UInt8", "Int8",   "UInt16", "Int16",   "UInt32",
                                          "Int32", "UInt64", "Int64",  "Float32", "Float64" };

/* The next tag that starts so, before `end` unless that is NULL. *xml moves past it. */
static char *take_tag(const char **xml, const char *end, const char *start)
{
    const char *at = strstr(*xml, start), *close = at ? strchr(at, '>') : NULL;
    if (!close || (end && at > end) || close - at > MOST_TAG_BYTES)
        return NULL;
    *xml = close + 1;
    return g_strdelimit(g_strdelimit(g_strndup(at, close - at), "\t\r\n", ' '), "'", '"');
}

/* NULL if it is absent. Free it with g_free. */
static char *get_value(const char *tag, const char *key)
{
    g_autofree char *before = g_strdup_printf(" %s=\"", key);
    const char *at = strstr(tag, before);
    return at ? g_strndup(at + strlen(before), strcspn(at + strlen(before), "\"")) : NULL;
}

static bool has_value(const char *tag, const char *key, const char *wanted)
{
    g_autofree char *value = get_value(tag, key);
    return g_strcmp0(value, wanted) == 0;
}

/* The numbers stay if the attribute is absent. */
static vf_status get_numbers(const char *path, const char *tag, const char *key, vf_type type,
                             size_t count, void *numbers, vf_error **err)
{
    g_autofree char *value = get_value(tag, key);
    if (!value || vf_values_parse(value, type, numbers, count, NULL) == VF_OK)
        return VF_OK;
    return vf_fail(err, VF_EFORMAT, "%s: its %s must be %zu number%s", path, key, count,
                   count > 1 ? "s" : "");
}

static vf_status get_lattice(const char *path, const char **xml, vf_vtk_lattice *lattice,
                             vf_error **err)
{
    g_autofree char *image = take_tag(xml, NULL, "<ImageData");
    g_autofree char *piece = take_tag(xml, NULL, "<Piece");
    if (!image || !piece)
        return vf_fail(err, VF_EFORMAT, "%s: it has no Piece of ImageData; it may be truncated",
                       path);
    double part[6] = { 0 };
    VF_TRY(get_numbers(path, image, "WholeExtent", VF_F64, 6, lattice->extent, err));
    VF_TRY(get_numbers(path, image, "Spacing", VF_F64, 3, lattice->spacing, err));
    VF_TRY(get_numbers(path, image, "Origin", VF_F64, 3, lattice->origin, err));
    VF_TRY(get_numbers(path, image, "Direction", VF_F64, 9, lattice->direction, err));
    VF_TRY(get_numbers(path, piece, "Extent", VF_F64, 6, part, err));
    for (int i = 0; i < 6; i++)
        if (part[i] != lattice->extent[i])
            return vf_fail(err, VF_EFORMAT,
                           "%s: an image in several pieces is not supported; save it as one", path);
    return VF_OK;
}

/* The section's active scalars or vectors, or else its first array. *xml moves past that tag. */
static char *choose_array(const vf_read_request *request, const char **xml, const char *opening,
                          const char *closing)
{
    const char *at = *xml;
    g_autofree char *section = take_tag(&at, NULL, opening);
    if (!section || g_str_has_suffix(section, "/"))
        return NULL;
    g_autofree char *active =
        get_value(section, strstr(section, " Scalars=") ? "Scalars" : "Vectors");
    const char *end = strstr(at, closing);
    char *chosen = NULL;
    int count = 0;
    for (char *tag; (tag = take_tag(&at, end, "<DataArray")); count++) {
        if (!chosen || (active && has_value(tag, "Name", active))) {
            g_free(chosen);
            chosen = g_steal_pointer(&tag);
            *xml = at;
        }
        g_free(tag);
    }
    if (count > 1)
        vf_warn(request->warnings, "%s holds %d arrays, of which only the %s is read",
                request->path, count, active ? "active one" : "first");
    return chosen;
}

static vf_status get_type(const char *path, const char *tag, vf_shape *shape, vf_error **err)
{
    shape->components = 1;
    VF_TRY(get_numbers(path, tag, "NumberOfComponents", VF_I32, 1, &shape->components, err));
    for (shape->type = VF_U8; shape->type <= VF_F64; shape->type++)
        if (has_value(tag, "type", type_names[shape->type]))
            return VF_OK;
    return vf_fail(err, VF_EFORMAT, "%s: only arrays of integers and floats are supported", path);
}

/* `xml` follows the array's tag in `text`. */
static vf_status locate(const char *path, const char *text, const char *xml, const char *tag,
                        vf_vtk_array *array, vf_error **err)
{
    if (!has_value(tag, "format", "appended")) {
        array->encoding = has_value(tag, "format", "binary") ? VF_VTK_BASE64 : VF_VTK_TEXT;
        array->start = (uint64_t)(xml - text);
        return VF_OK;
    }
    g_autofree char *appended = take_tag(&xml, NULL, "<AppendedData");
    xml += strspn(xml, " \t\r\n");
    uint64_t offset = 0;
    VF_TRY(get_numbers(path, tag, "offset", VF_U64, 1, &offset, err));
    if (!appended || *xml != '_' || offset > VF_MAX_IMAGE_BYTES)
        return vf_fail_truncated(path, err);
    array->encoding = has_value(appended, "encoding", "raw") ? VF_VTK_RAW : VF_VTK_BASE64;
    array->start = (uint64_t)(xml + 1 - text) + offset;
    return VF_OK;
}

/* All of the file, unless its values are appended. */
static vf_status load_text(const char *path, vf_bulk **out, vf_error **err)
{
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(path, &file, err));
    for (size_t size = MIN(file->size, FIRST_BYTES);; size = file->size) {
        VF_AUTO(vf_bulk) text = NULL;
        VF_TRY(vf_bulk_new(size + 1, &text, err));
        VF_TRY(vf_input_file_read(file, 0, text, size, err));
        text[size] = '\0';
        const char *appended = strstr((char *)text, "<AppendedData");
        if (size == file->size || (appended && strchr(appended, '_'))) {
            *out = VF_MOVE(text);
            return VF_OK;
        }
    }
}

static vf_status open_vti(const vf_read_request *request, vf_source *source, vf_error **err)
{
    const char *path = request->path;
    VF_AUTO(vf_bulk) bytes = NULL;
    VF_TRY(load_text(path, &bytes, err));
    const char *text = (const char *)bytes, *xml = text;
    g_autofree char *root = take_tag(&xml, NULL, "<VTKFile");
    if (!root || !has_value(root, "type", "ImageData"))
        return vf_fail(err, VF_EFORMAT, "%s: this is no VTK file of ImageData", path);
    vf_vtk_array array = {
        .compressed = has_value(root, "compressor", "vtkZLibDataCompressor"),
        .big_endian = has_value(root, "byte_order", "BigEndian"),
        .size_type = has_value(root, "header_type", "UInt64") ? VF_U64 : VF_U32,
    };
    vf_vtk_lattice lattice = VF_VTK_LATTICE;
    VF_TRY(get_lattice(path, &xml, &lattice, err));
    g_autofree char *notes = g_strndup(text, MIN(xml - text, MOST_TAG_BYTES));
    g_autofree char *tag = choose_array(request, &xml, "<PointData", "</PointData");
    lattice.of_cells = !tag;
    if (lattice.of_cells)
        tag = choose_array(request, &xml, "<CellData", "</CellData");
    if (!tag)
        return vf_fail(err, VF_EFORMAT, "%s: it has no values for its points or cells", path);
    VF_TRY(vf_vtk_place(path, &lattice, notes, source, err));
    VF_TRY(get_type(path, tag, &source->shape, err));
    VF_TRY(locate(path, text, xml, tag, &array, err));
    if (array.encoding != VF_VTK_TEXT && !array.compressed && strstr(root, " compressor=\"vtk"))
        return vf_fail(err, VF_EFORMAT,
                       "%s: LZ4 and LZMA are not supported in VTK files; save it with ZLib", path);
    return vf_vtk_array_open(path, &array, source, err);
}

static void append_numbers(GString *text, const char *key, const double *numbers, int count)
{
    g_string_append_printf(text, " %s=\"", key);
    vf_append_numbers(text, numbers, count, ' ');
    g_string_append_c(text, '"');
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    static const char footer[] = "\n</AppendedData>\n</VTKFile>\n";
    const vf_shape *shape = &request->shape;
    const vf_grid *grid = &shape->grid;
    g_autofree char *extent =
        g_strdup_printf("0 %" PRId64 " 0 %" PRId64 " 0 %" PRId64, grid->size[0] - 1,
                        grid->size[1] - 1, grid->size[2] - 1);
    g_autoptr(GString) text =
        g_string_new("<?xml version=\"1.0\"?>\n<VTKFile type=\"ImageData\" version=\"1.0\" "
                     "byte_order=\"LittleEndian\" header_type=\"UInt64\">\n<!-- ");
    vf_vtk_append_notes(text, request, true);
    g_string_append_printf(text, "-->\n<ImageData WholeExtent=\"%s\"", extent);
    append_numbers(text, "Origin", grid->origin, 3);
    append_numbers(text, "Spacing", grid->spacing, 3);
    append_numbers(text, "Direction", grid->direction, 9);
    g_string_append_printf(
        text,
        ">\n<Piece Extent=\"%s\">\n<PointData Scalars=\"values\">\n"
        "<DataArray type=\"%s\" Name=\"values\" NumberOfComponents=\"%d\" "
        "format=\"appended\" offset=\"0\"/>\n"
        "</PointData>\n</Piece>\n</ImageData>\n<AppendedData encoding=\"raw\">\n_",
        extent, type_names[shape->type], shape->components);
    uint64_t bytes = vf_shape_bytes(shape);
    g_string_append_len(text, (const char *)&bytes, sizeof bytes);
    vf_payload_target target = {
        .header_path = request->path,
        .header = text->str,
        .header_bytes = text->len,
        .footer = footer,
        .footer_bytes = strlen(footer),
        .encoding = VF_ENCODING_RAW,
    };
    return vf_payload_create(request, &target, sink, err);
}

const vf_format_entry vf_vti_format = {
    .name = "VTK XML",
    .extensions = VF_WORDS(".vti"),
    .holds_one_frame = true,
    .open = open_vti,
    .check_write = vf_vtk_check_one_frame,
    .create = create,
};
