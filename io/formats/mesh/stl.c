/* STL: a list of triangles, each with a normal and three points of its own. */
#include "core/base/byte_order_mark.h"
#include "io/files/bulk.h"
#include "io/formats/mesh/mesh_format.h"
#include "io/formats/mesh/weld.h"

#include <math.h>
#include <string.h>

enum {
    TITLE_BYTES = 80,
    HEADER_BYTES = TITLE_BYTES + sizeof(uint32_t),
    FACET_BYTES = 50,
    LEAST_TEXT_FACET_BYTES = 3 * sizeof "vertex 0 0 0",
};

struct facet {
    float normal[3], points[3][3];
    uint16_t attribute;
};

static struct facet make_facet(const vf_mesh_writer *writer, int64_t index)
{
    struct facet facet = { 0 };
    for (int corner = 0; corner < 3; corner++)
        memcpy(facet.points[corner],
               writer->vertices + 3 * (size_t)writer->triangles[3 * index + corner],
               sizeof facet.points[corner]);
    double u[3], v[3];
    for (int axis = 0; axis < 3; axis++) {
        u[axis] = (double)facet.points[1][axis] - facet.points[0][axis];
        v[axis] = (double)facet.points[2][axis] - facet.points[0][axis];
    }
    double n[3] = { u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                    u[0] * v[1] - u[1] * v[0] };
    double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    for (int axis = 0; axis < 3 && length > 0; axis++)
        facet.normal[axis] = (float)(n[axis] / length);
    return facet;
}

static char *put_facet(const vf_mesh_writer *writer, int64_t index, char *to)
{
    struct facet facet = make_facet(writer, index);
    if (!writer->as_text)
        return mempcpy(to, &facet, FACET_BYTES);
    to = g_stpcpy(vf_put_point(to, "facet normal ", facet.normal), " outer loop\n");
    for (int corner = 0; corner < 3; corner++)
        to = vf_put_point(to, "  vertex ", facet.points[corner]);
    return g_stpcpy(to, " endloop\nendfacet\n");
}

static vf_status write_stl(const vf_mesh_writer *writer)
{
    if (writer->as_text) {
        VF_TRY(vf_mesh_print(writer, "solid " VF_MESH_TITLE "\n"));
    } else {
        char header[HEADER_BYTES] = VF_MESH_TITLE;
        memcpy(header + TITLE_BYTES, &(uint32_t){ writer->triangle_count }, sizeof(uint32_t));
        VF_TRY(vf_output_file_append(writer->file, header, sizeof header, writer->err));
    }
    VF_TRY(vf_mesh_write_records(writer, writer->triangle_count, put_facet));
    return writer->as_text ? vf_mesh_print(writer, "endsolid\n") : VF_OK;
}

static vf_status expect(vf_cursor *file, const char *word, vf_error **err)
{
    return vf_cursor_accept(file, word) ? VF_OK
                                        : vf_fail_unexpected(vf_cursor_word(file), word, err);
}

/* The order of the points tells the outside, so the normal is not needed. */
static vf_status read_text_facet(vf_cursor *file, float points[9], vf_error **err)
{
    if (vf_cursor_accept(file, "normal")) {
        for (int axis = 0; axis < 3; axis++)
            vf_cursor_word(file);
    }
    VF_TRY(expect(file, "outer", err));
    VF_TRY(expect(file, "loop", err));
    for (int i = 0; i < 9; i++) {
        double value = 0;
        if (i % 3 == 0)
            VF_TRY(expect(file, "vertex", err));
        VF_TRY(vf_cursor_number(file, &value, err));
        points[i] = (float)value;
    }
    VF_TRY(expect(file, "endloop", err));
    return expect(file, "endfacet", err);
}

static vf_status read_text(vf_cursor *file, vf_mesh **out, vf_error **err)
{
    VF_AUTO(vf_bulk) points = NULL;
    VF_TRY(vf_bulk_new((vf_cursor_left(file) / LEAST_TEXT_FACET_BYTES + 1) * sizeof(float[9]),
                       &points, err));
    int64_t count = 0;
    while (vf_cursor_accept(file, "solid")) {
        vf_cursor_line(file);
        for (; vf_cursor_accept(file, "facet"); count++)
            VF_TRY(read_text_facet(file, (float *)points + 9 * count, err));
        VF_TRY(expect(file, "endsolid", err));
        vf_cursor_line(file);
        file->at = vf_after_byte_order_mark(file->at); /* of a file that was appended */
    }
    /* Some files end with NULs or Ctrl-Z. */
    vf_cursor rest = vf_cursor_word(file);
    if (vf_cursor_left(&rest) > 0 && !g_ascii_iscntrl(*rest.at))
        return vf_fail_unexpected(rest, "solid", err);
    return vf_mesh_weld((float *)points, count, out, err);
}

static vf_status read_binary(const char *facets, uint32_t count, vf_mesh **out, vf_error **err)
{
    VF_AUTO(vf_bulk) points = NULL;
    VF_TRY(vf_bulk_new(count * sizeof(float[9]), &points, err));
    for (size_t i = 0; i < count; i++)
        memcpy(points + i * sizeof(float[9]),
               facets + i * FACET_BYTES + offsetof(struct facet, points), sizeof(float[9]));
    return vf_mesh_weld((float *)points, count, out, err);
}

static vf_status read_stl(vf_cursor *file, vf_cursor *title, vf_mesh **out, vf_error **err)
{
    /* Binary files may start with "solid" too, so their size decides. Some are padded a little. */
    size_t size = vf_cursor_left(file);
    uint32_t count = 0;
    if (size >= HEADER_BYTES)
        memcpy(&count, file->at + TITLE_BYTES, sizeof count);
    if (size >= HEADER_BYTES && (size - HEADER_BYTES) / FACET_BYTES == count) {
        *title = (vf_cursor){ file->at, file->at + TITLE_BYTES };
        return read_binary(file->at + HEADER_BYTES, count, out, err);
    }
    file->at = vf_after_byte_order_mark(file->at);
    vf_cursor start = *file;
    if (vf_cursor_accept(&start, "solid") &&
        !memchr(file->at, 0, MIN(vf_cursor_left(file), HEADER_BYTES))) {
        *title = vf_cursor_line(&start);
        return read_text(file, out, err);
    }
    if (size < HEADER_BYTES)
        return vf_fail(err, VF_EFORMAT, "it is too short for a header");
    return vf_fail(err, VF_EFORMAT, "its header counts %u triangles, but it has room for %zu",
                   count, (size - HEADER_BYTES) / FACET_BYTES);
}

const vf_mesh_format vf_stl_format = { "STL", ".stl", .write = write_stl, .read = read_stl };
