#include "io/formats/vtk/legacy.h"

#include "core/base/text.h"
#include "io/common/geometry.h"
#include "io/common/text_header.h"
#include "io/files/bulk.h"
#include "io/formats/vtk/image_data.h"
#include "io/payload/payload.h"

#include <inttypes.h>

/* The first ten are in the order of vf_type. */
static const struct {
    const char *name;
    vf_type type;
} types[] = {
    { "unsigned_char", VF_U8 },  { "char", VF_I8 },          { "unsigned_short", VF_U16 },
    { "short", VF_I16 },         { "unsigned_int", VF_U32 }, { "int", VF_I32 },
    { "vtktypeuint64", VF_U64 }, { "vtktypeint64", VF_I64 }, { "float", VF_F32 },
    { "double", VF_F64 },        { "signed_char", VF_I8 },   { "unsigned_long", VF_U64 },
    { "long", VF_I64 },          { "vtkidtype", VF_I32 },
};

typedef struct parser {
    const char *path;
    vf_text_header *header;
    char *title;
    char **words; /* of the last line, in lower case; there is at least one */
    bool is_binary, has_colours;
} parser;

static void parser_clear(parser *p)
{
    g_clear_pointer(&p->header, vf_text_header_free);
    g_free(p->title);
    g_strfreev(p->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(parser, parser_clear)

static vf_status next_words(parser *p, vf_error **err)
{
    do {
        char *line = NULL;
        VF_TRY(vf_text_header_line(p->header, &line, err));
        if (!line)
            return vf_fail_truncated(p->path, err);
        g_autofree char *lower = g_ascii_strdown(line, -1);
        g_strfreev(p->words);
        p->words = vf_split_words(lower);
    } while (!p->words[0]);
    return VF_OK;
}

static const char *word(const parser *p, guint index)
{
    return index < g_strv_length(p->words) ? p->words[index] : "";
}

static bool starts_with(const parser *p, const char *keyword)
{
    return g_str_equal(p->words[0], keyword);
}

static vf_status open_parser(const char *path, parser *p, vf_error **err)
{
    p->path = path;
    VF_TRY(vf_text_header_open(path, &p->header, err));
    VF_TRY(next_words(p, err));
    bool is_vtk = g_str_equal(word(p, 1), "vtk");
    char *title = NULL;
    VF_TRY(vf_text_header_line(p->header, &title, err));
    p->title = g_strdup(title);
    VF_TRY(next_words(p, err));
    p->is_binary = starts_with(p, "binary");
    is_vtk = is_vtk && (p->is_binary || starts_with(p, "ascii"));
    VF_TRY(next_words(p, err));
    if (!is_vtk || !g_str_equal(word(p, 1), "structured_points"))
        return vf_fail(err, VF_EFORMAT, "%s: this is no VTK file of STRUCTURED_POINTS", path);
    return VF_OK;
}

bool vf_is_vtk_image(const char *path)
{
    g_auto(parser) p = { 0 };
    return open_parser(path, &p, NULL) == VF_OK;
}

static vf_status get_numbers(const parser *p, guint count, double *numbers, vf_error **err)
{
    bool valid = g_strv_length(p->words) == count + 1;
    for (guint i = 0; i < count && valid; i++)
        valid = vf_parse_number(p->words[i + 1], &numbers[i]);
    return valid ? VF_OK
                 : vf_fail(err, VF_EFORMAT, "%s: its '%s' must be %u numbers", p->path, p->words[0],
                           count);
}

static vf_status read_lattice(parser *p, vf_vtk_lattice *lattice, vf_error **err)
{
    double size[3] = { 0 };
    for (;;) {
        VF_TRY(next_words(p, err));
        if (starts_with(p, "point_data") || starts_with(p, "cell_data"))
            break;
        if (starts_with(p, "dimensions"))
            VF_TRY(get_numbers(p, 3, size, err));
        else if (starts_with(p, "extent"))
            VF_TRY(get_numbers(p, 6, lattice->extent, err));
        else if (starts_with(p, "spacing") || starts_with(p, "aspect_ratio"))
            VF_TRY(get_numbers(p, 3, lattice->spacing, err));
        else if (starts_with(p, "origin"))
            VF_TRY(get_numbers(p, 3, lattice->origin, err));
        else
            return vf_fail(err, VF_EFORMAT,
                           "%s: a '%.20s' before the values is not supported; save it as .vti",
                           p->path, p->words[0]);
        for (size_t axis = 0; axis < 3 && starts_with(p, "dimensions"); axis++)
            lattice->extent[2 * axis + 1] = size[axis] - 1;
    }
    lattice->of_cells = starts_with(p, "cell_data");
    return VF_OK;
}

/* The lines before the values of the first array. */
static vf_status read_array_header(parser *p, vf_shape *shape, vf_error **err)
{
    VF_TRY(next_words(p, err));
    bool has_table = starts_with(p, "scalars");
    const char *type = word(p, 2), *components = *word(p, 3) ? word(p, 3) : "1";
    p->has_colours = starts_with(p, "color_scalars");
    if (p->has_colours) {
        type = p->is_binary ? "unsigned_char" : "float";
        components = word(p, 2);
    } else if (starts_with(p, "field")) {
        VF_TRY(next_words(p, err));
        type = word(p, 3);
        components = word(p, 1);
    } else if (!has_table) {
        components = starts_with(p, "vectors") || starts_with(p, "normals") ? "3"
                     : starts_with(p, "tensors")                            ? "9"
                     : starts_with(p, "tensors6")                           ? "6"
                                                                            : "";
    }
    gint64 count = 0;
    size_t found = 0;
    while (found < G_N_ELEMENTS(types) && !g_str_equal(type, types[found].name))
        found++;
    if (found == G_N_ELEMENTS(types) ||
        !g_ascii_string_to_signed(components, 10, 1, VF_MAX_COMPONENTS, &count, NULL))
        return vf_fail(err, VF_EFORMAT, "%s: an array '%.20s' of type '%.20s' is not supported",
                       p->path, p->words[0], type);
    shape->type = types[found].type;
    shape->components = (int)count;
    if (!has_table)
        return VF_OK;
    VF_TRY(next_words(p, err));
    return starts_with(p, "lookup_table")
               ? VF_OK
               : vf_fail(err, VF_EFORMAT, "%s: its SCALARS lack their LOOKUP_TABLE line", p->path);
}

/* As text, the bytes of COLOR_SCALARS are fractions of 255. */
static vf_status read_colours(void *fractions, int64_t frame, void *voxels, vf_error **err)
{
    size_t bytes = vf_shape_bytes(&((const vf_source *)fractions)->shape);
    VF_AUTO(vf_bulk) values = NULL;
    VF_TRY(vf_bulk_new(bytes, &values, err));
    VF_TRY(vf_source_read_frame(fractions, frame, values, err));
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        vf_type_store(VF_U8, voxels, i, UINT8_MAX * vf_type_load(VF_F32, values, i));
    return VF_OK;
}

static void close_colours(void *fractions)
{
    vf_source_clear(fractions);
    g_free(fractions);
}

static vf_status open_legacy(const vf_read_request *request, vf_source *source, vf_error **err)
{
    g_auto(parser) p = { 0 };
    vf_vtk_lattice lattice = VF_VTK_LATTICE;
    VF_TRY(open_parser(request->path, &p, err));
    VF_TRY(read_lattice(&p, &lattice, err));
    VF_TRY(vf_vtk_place(request->path, &lattice, p.title, source, err));
    double count = 0;
    const int64_t *size = source->shape.grid.size;
    VF_TRY(get_numbers(&p, 1, &count, err));
    if (count != (double)size[0] * (double)size[1] * (double)size[2])
        return vf_fail(err, VF_EFORMAT, "%s: its '%s' does not fit its DIMENSIONS", request->path,
                       p.words[0]);
    VF_TRY(read_array_header(&p, &source->shape, err));
    vf_payload payload = {
        .encoding = p.is_binary ? VF_ENCODING_RAW : VF_ENCODING_TEXT,
        .start = vf_text_header_position(p.header),
        .big_endian = true,
    };
    if (p.is_binary || !p.has_colours)
        return vf_payload_open_attached(request->path, &payload, source, err);
    source->reader = g_memdup2(&(vf_source){ source->shape }, sizeof(vf_source));
    source->close = close_colours;
    source->read_frame = read_colours;
    source->shape.type = VF_U8;
    return vf_payload_open_attached(request->path, &payload, source->reader, err);
}

static vf_status check_write(const vf_write_request *request, vf_error **err)
{
    VF_TRY(vf_vtk_check_one_frame(request, err));
    if (vf_grid_is_turned(&request->shape.grid))
        vf_warn(request->warnings,
                "%s: legacy VTK keeps no direction, so the file will not overlay the scan; .vti, "
                ".nii.gz and .nrrd keep it",
                request->path);
    return VF_OK;
}

static void append_line(GString *text, const char *keyword, const double *numbers, int count)
{
    g_string_append_printf(text, "%s ", keyword);
    vf_append_numbers(text, numbers, count, ' ');
    g_string_append_c(text, '\n');
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    const vf_shape *shape = &request->shape;
    const vf_grid *grid = &shape->grid;
    bool as_text = request->encoding == VF_ENCODING_TEXT;
    g_autoptr(GString) text = g_string_new("# vtk DataFile Version 3.0\n");
    vf_vtk_append_notes(text, request, !vf_grid_is_turned(grid));
    g_string_append_printf(text, "\n%s\nDATASET STRUCTURED_POINTS\n", as_text ? "ASCII" : "BINARY");
    g_string_append_printf(text, "DIMENSIONS %" PRId64 " %" PRId64 " %" PRId64 "\n", grid->size[0],
                           grid->size[1], grid->size[2]);
    append_line(text, "SPACING", grid->spacing, 3);
    append_line(text, "ORIGIN", grid->origin, 3);
    g_string_append_printf(text,
                           "POINT_DATA %" PRId64 "\nSCALARS values %s %d\nLOOKUP_TABLE default\n",
                           vf_grid_voxels(grid), types[shape->type].name, shape->components);
    vf_payload_target target = {
        .header_path = request->path,
        .header = text->str,
        .header_bytes = text->len,
        .encoding = as_text ? VF_ENCODING_TEXT : VF_ENCODING_RAW,
        .big_endian = !as_text,
    };
    return vf_payload_create(request, &target, sink, err);
}

const vf_format_entry vf_vtk_image_format = {
    .name = "VTK",
    .extensions = VF_WORDS(".vtk"),
    .encodings = 1 << VF_ENCODING_RAW | 1 << VF_ENCODING_TEXT,
    .holds_one_frame = true,
    .open = open_legacy,
    .check_write = check_write,
    .create = create,
};
