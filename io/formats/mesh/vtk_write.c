/* Legacy VTK polygon data, in version 4.2, which old and new readers take. */
#include "io/formats/mesh/vtk.h"

#include <inttypes.h>
#include <string.h>

static char *put_big_endian(char *to, const void *three_values)
{
    uint32_t words[3];
    memcpy(words, three_values, sizeof words);
    for (int i = 0; i < 3; i++)
        words[i] = GUINT32_TO_BE(words[i]);
    return mempcpy(to, words, sizeof words);
}

static char *put_vertex(const vf_mesh_writer *writer, int64_t index, char *to)
{
    const float *vertex = writer->vertices + 3 * index;
    return writer->as_text ? vf_put_point(to, "", vertex) : put_big_endian(to, vertex);
}

static char *put_triangle(const vf_mesh_writer *writer, int64_t index, char *to)
{
    const uint32_t *corners = writer->triangles + 3 * index, three = GUINT32_TO_BE(3);
    return writer->as_text ? vf_put_corners(to, "3 ", corners, 0)
                           : put_big_endian(mempcpy(to, &three, sizeof three), corners);
}

static vf_status write_vtk(const vf_mesh_writer *writer)
{
    VF_TRY(vf_mesh_print(writer,
                         "# vtk DataFile Version 4.2\n" VF_MESH_TITLE "\n%s\nDATASET POLYDATA\n"
                         "POINTS %" PRId64 " float\n",
                         writer->as_text ? "ASCII" : "BINARY", writer->vertex_count));
    VF_TRY(vf_mesh_write_records(writer, writer->vertex_count, put_vertex));
    if (writer->triangle_count > 0)
        VF_TRY(vf_mesh_print(writer, "\nPOLYGONS %" PRId64 " %" PRId64 "\n", writer->triangle_count,
                             4 * writer->triangle_count));
    VF_TRY(vf_mesh_write_records(writer, writer->triangle_count, put_triangle));
    return vf_mesh_print(writer, "\n");
}

const vf_mesh_format vf_vtk_format = { "VTK", ".vtk", .write = write_vtk, .read = vf_vtk_read };
