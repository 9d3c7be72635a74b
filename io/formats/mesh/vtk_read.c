/* Legacy VTK polygon data, up to version 5.1. Only points, polygons and strips are kept. */
#include "core/base/byte_order_mark.h"
#include "io/files/bulk.h"
#include "io/formats/mesh/fan.h"
#include "io/formats/mesh/vtk.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <voxflow/image.h>

struct array {
    vf_bulk *bytes; /* doubles, which hold every coordinate and index */
    int64_t count;
};

/* Before version 5 there are no offsets, and each cell's indices follow their number. */
struct cells {
    int64_t count;
    struct array offsets, indices;
};

typedef struct vtk_reader {
    vf_cursor *file;
    bool is_binary, has_offsets;
    struct array points;
    struct cells polygons, strips, ignored;
    vf_error **err;
} vtk_reader;

static void clear_reader(vtk_reader *r)
{
    free(r->points.bytes);
    const struct cells *lists[] = { &r->polygons, &r->strips, &r->ignored };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        free(lists[i]->offsets.bytes);
        free(lists[i]->indices.bytes);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vtk_reader, clear_reader)

static double *values_of(const struct array *array)
{
    return (double *)array->bytes;
}

static vf_status find_type(vf_cursor word, vf_type *type, vf_error **err)
{
    static const struct {
        const char *name;
        vf_type type;
    } types[] = {
        { "unsigned_char", VF_U8 },  { "char", VF_I8 },
        { "signed_char", VF_I8 },    { "unsigned_short", VF_U16 },
        { "short", VF_I16 },         { "unsigned_int", VF_U32 },
        { "int", VF_I32 },           { "vtkIdType", VF_I32 },
        { "vtktypeint32", VF_I32 },  { "unsigned_long", VF_U64 },
        { "vtktypeuint64", VF_U64 }, { "long", VF_I64 },
        { "vtktypeint64", VF_I64 },  { "float", VF_F32 },
        { "double", VF_F64 },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        *type = types[i].type;
        if (vf_cursor_is(word, types[i].name))
            return VF_OK;
    }
    return vf_fail_unexpected(word, "a type of numbers", err);
}

static vf_status fail_short(vtk_reader *r)
{
    vf_fail(r->err, VF_EFORMAT, "it ends within a list");
    return VF_EFORMAT;
}

/* Notes on an array, such as its range, end with an empty line. */
static void skip_metadata(vf_cursor *file, int64_t components)
{
    if (!vf_cursor_accept(file, "METADATA"))
        return;
    /* Each component's name has a line, which may be empty too. */
    int64_t lines = 1 + (vf_cursor_accept(file, "COMPONENT_NAMES") ? components : 0);
    for (; lines > 0 && vf_cursor_left(file) > 0; lines--)
        vf_cursor_line(file);
    for (bool has_text = true; has_text;) {
        vf_cursor line = vf_cursor_line(file), word = vf_cursor_word(&line);
        has_text = vf_cursor_left(&word) > 0;
    }
}

static double take_big_endian(vf_cursor *file, vf_type type, size_t size)
{
    _Alignas(double) char swapped[sizeof(double)];
    for (size_t byte = 0; byte < size; byte++)
        swapped[size - 1 - byte] = *file->at++;
    return vf_type_load(type, swapped, 0);
}

static vf_status read_values(vtk_reader *r, vf_type type, int64_t count, struct array *array)
{
    if (r->is_binary)
        vf_cursor_line(r->file);
    size_t size = vf_type_size(type);
    if ((size_t)count > vf_cursor_left(r->file) / (r->is_binary ? size : sizeof " 0" - 1))
        return fail_short(r);
    g_clear_pointer(&array->bytes, free);
    VF_TRY(vf_bulk_new(count * sizeof(double), &array->bytes, r->err));
    array->count = count;
    for (int64_t i = 0; i < count; i++) {
        if (r->is_binary)
            values_of(array)[i] = take_big_endian(r->file, type, size);
        else
            VF_TRY(vf_cursor_number(r->file, &values_of(array)[i], r->err));
    }
    return VF_OK;
}

/* The name of a type, then the values of all components. */
static vf_status read_array(vtk_reader *r, int64_t count, int64_t components, struct array *array)
{
    vf_type type = VF_F32;
    VF_TRY(find_type(vf_cursor_word(r->file), &type, r->err));
    VF_TRY(read_values(r, type, count, array));
    skip_metadata(r->file, components);
    return VF_OK;
}

static vf_status read_named_array(vtk_reader *r, const char *name, int64_t count,
                                  struct array *array)
{
    if (!vf_cursor_accept(r->file, name))
        return vf_fail_unexpected(vf_cursor_word(r->file), name, r->err);
    return read_array(r, count, 1, array);
}

static vf_status read_cells(vtk_reader *r, struct cells *cells)
{
    int64_t count = 0, indices = 0;
    VF_TRY(vf_cursor_count(r->file, &count, r->err));
    VF_TRY(vf_cursor_count(r->file, &indices, r->err));
    cells->count = r->has_offsets ? MAX(count - 1, 0) : count;
    if (!r->has_offsets)
        return read_values(r, VF_I32, indices, &cells->indices);
    if (count == 0)
        return VF_OK;
    VF_TRY(read_named_array(r, "OFFSETS", count, &cells->offsets));
    return read_named_array(r, "CONNECTIVITY", indices, &cells->indices);
}

/* In binary, the first two bits of a string's length say whether that takes 8, 4, 2 or 1 bytes. */
static vf_status skip_string(vtk_reader *r)
{
    vf_cursor *file = r->file;
    if (vf_cursor_left(file) == 0)
        return fail_short(r);
    if (!r->is_binary) {
        vf_cursor_line(file);
        return VF_OK;
    }
    uint8_t first = (uint8_t)*file->at++;
    uint64_t length = first & 0x3f;
    for (int byte = 1; byte < 8 >> (first >> 6) && vf_cursor_left(file) > 0; byte++)
        length = length << 8 | (uint8_t)*file->at++;
    if (length > vf_cursor_left(file))
        return fail_short(r);
    file->at += length;
    return VF_OK;
}

static vf_status skip_field_array(vtk_reader *r)
{
    if (vf_cursor_is(vf_cursor_word(r->file), "NULL_ARRAY"))
        return VF_OK;
    int64_t components = 0, tuples = 0, count = 0;
    VF_TRY(vf_cursor_count(r->file, &components, r->err));
    VF_TRY(vf_cursor_count(r->file, &tuples, r->err));
    if (__builtin_mul_overflow(components, tuples, &count))
        return fail_short(r);
    if (!vf_cursor_accept(r->file, "string"))
        return read_array(r, count, components, &r->ignored.indices);
    vf_cursor_line(r->file);
    for (int64_t i = 0; i < count; i++)
        VF_TRY(skip_string(r));
    skip_metadata(r->file, components);
    return VF_OK;
}

static vf_status read_section(vtk_reader *r, vf_cursor keyword)
{
    int64_t count = 0;
    if (vf_cursor_is(keyword, "POINTS")) {
        VF_TRY(vf_cursor_count(r->file, &count, r->err));
        return read_array(r, 3 * count, 3, &r->points);
    }
    if (vf_cursor_is(keyword, "POLYGONS"))
        return read_cells(r, &r->polygons);
    if (vf_cursor_is(keyword, "TRIANGLE_STRIPS"))
        return read_cells(r, &r->strips);
    if (vf_cursor_is(keyword, "VERTICES") || vf_cursor_is(keyword, "LINES"))
        return read_cells(r, &r->ignored);
    if (!vf_cursor_is(keyword, "FIELD"))
        return vf_fail_unexpected(keyword, "a section such as POLYGONS", r->err);
    vf_cursor_word(r->file);
    VF_TRY(vf_cursor_count(r->file, &count, r->err));
    for (int64_t i = 0; i < count; i++)
        VF_TRY(skip_field_array(r));
    return VF_OK;
}

static vf_status read_header(vtk_reader *r, vf_cursor *title)
{
    r->file->at = vf_after_byte_order_mark(r->file->at);
    vf_cursor first = vf_cursor_line(r->file);
    double version = 0;
    if (!vf_cursor_accept(&first, "#") || !vf_cursor_accept(&first, "vtk") ||
        !vf_cursor_accept(&first, "DataFile") || !vf_cursor_accept(&first, "Version") ||
        vf_cursor_number(&first, &version, NULL) != VF_OK)
        return vf_fail(r->err, VF_EFORMAT, "it does not start with '# vtk DataFile Version'");
    r->has_offsets = version >= 5;
    *title = vf_cursor_line(r->file);
    r->is_binary = vf_cursor_accept(r->file, "BINARY");
    if (!r->is_binary && !vf_cursor_accept(r->file, "ASCII"))
        return vf_fail_unexpected(vf_cursor_word(r->file), "ASCII or BINARY", r->err);
    if (!vf_cursor_accept(r->file, "DATASET") || !vf_cursor_accept(r->file, "POLYDATA"))
        return vf_fail_unexpected(vf_cursor_word(r->file),
                                  "POLYDATA or STRUCTURED_POINTS, the kinds that are read,",
                                  r->err);
    return VF_OK;
}

/* True for a whole number from 0 to below `limit`. */
static bool is_index(double value, int64_t limit)
{
    return value >= 0 && value < (double)limit && value == floor(value);
}

/* Moves `range` on from the cell before to the indices of this one. */
static bool find_cell(const vtk_reader *r, const struct cells *cells, int64_t cell,
                      int64_t range[2])
{
    int64_t start = range[1] + !r->has_offsets, total = cells->indices.count;
    if (start > total)
        return false;
    double end = r->has_offsets ? values_of(&cells->offsets)[cell + 1]
                                : (double)start + values_of(&cells->indices)[start - 1];
    if (!is_index(end, total + 1) || end < (double)start)
        return false;
    range[0] = start;
    range[1] = (int64_t)end;
    return true;
}

/* *apex is the corner at which a polygon's fan starts. */
static vf_status check_cell(const vtk_reader *r, int64_t cell, const double *indices, int64_t size,
                            bool is_strip, int64_t *apex)
{
    for (int64_t at = 0; at < size && size > 2; at++)
        if (!is_index(indices[at], r->points.count / 3))
            return vf_fail(r->err, VF_EFORMAT, "cell %" PRId64 " names a point that does not exist",
                           cell);
    *apex = is_strip || size <= 3 ? 0 : vf_find_fan_apex(values_of(&r->points), indices, size);
    /* Four corners have no such fan only if they are twisted, and then any cut is as good. */
    if (*apex < 0 && size > 4)
        return vf_fail(r->err, VF_EFORMAT,
                       "polygon %" PRId64 " is too concave to be cut into a fan; triangulate the "
                       "mesh first, as with vtkTriangleFilter",
                       cell);
    *apex = MAX(*apex, 0);
    return VF_OK;
}

/* Adds to *count, and puts the triangles at that place unless `triangles` is NULL. */
static vf_status triangulate(const vtk_reader *r, const struct cells *cells, uint32_t *triangles,
                             int64_t *count)
{
    bool is_strip = cells == &r->strips;
    int64_t range[2] = { 0 };
    for (int64_t cell = 0; cell < cells->count; cell++) {
        if (!find_cell(r, cells, cell, range))
            return vf_fail(r->err, VF_EFORMAT, "cell %" PRId64 " does not fit its list", cell);
        const double *indices = values_of(&cells->indices) + range[0];
        int64_t size = range[1] - range[0], apex = 0;
        VF_TRY(check_cell(r, cell, indices, size, is_strip, &apex));
        for (int64_t at = 2; at < size; at++) {
            /* Every other triangle of a strip runs backwards. */
            bool turns = is_strip && at % 2;
            double corners[3] = { indices[is_strip ? at - 2 : apex],
                                  indices[(apex + at - !turns) % size],
                                  indices[(apex + at - turns) % size] };
            if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
                continue;
            for (int k = 0; triangles && k < 3; k++)
                triangles[3 * *count + k] = (uint32_t)corners[k];
            ++*count;
        }
    }
    if (range[1] != cells->indices.count)
        return vf_fail(r->err, VF_EFORMAT, "a list of indices is longer than its cells");
    return VF_OK;
}

static vf_status triangulate_all(const vtk_reader *r, uint32_t *triangles, int64_t *count)
{
    *count = 0;
    VF_TRY(triangulate(r, &r->polygons, triangles, count));
    return triangulate(r, &r->strips, triangles, count);
}

vf_status vf_vtk_read(vf_cursor *file, vf_cursor *title, vf_mesh **out, vf_error **err)
{
    g_auto(vtk_reader) r = { file, .err = err };
    VF_TRY(read_header(&r, title));
    for (vf_cursor word = vf_cursor_word(file);
         vf_cursor_left(&word) > 0 && !vf_cursor_is(word, "POINT_DATA") &&
         !vf_cursor_is(word, "CELL_DATA");
         word = vf_cursor_word(file))
        VF_TRY(read_section(&r, word));

    int64_t count = 0;
    VF_TRY(triangulate_all(&r, NULL, &count));
    if (!r.points.bytes || (count == 0 && r.points.count > 0))
        return vf_fail(err, VF_EFORMAT, "it has no %s", r.points.bytes ? "polygons" : "POINTS");
    float *vertices = NULL;
    uint32_t *triangles = NULL;
    VF_TRY(vf_mesh_new(r.points.count / 3, count, out, err));
    VF_TRY(vf_mesh_write(*out, &vertices, &triangles, err));
    for (int64_t i = 0; i < r.points.count; i++)
        vertices[i] = (float)values_of(&r.points)[i];
    return triangulate_all(&r, triangles, &count);
}
