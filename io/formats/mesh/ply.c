/* Stanford's PLY. */
#include "io/formats/mesh/mesh_format.h"

#include <inttypes.h>
#include <string.h>

static char *put_vertex(const vf_mesh_writer *writer, int64_t index, char *to)
{
    const float *vertex = writer->vertices + 3 * index;
    return writer->as_text ? vf_put_point(to, "", vertex) : mempcpy(to, vertex, sizeof(float[3]));
}

static char *put_triangle(const vf_mesh_writer *writer, int64_t index, char *to)
{
    const uint32_t *corners = writer->triangles + 3 * index;
    if (writer->as_text)
        return vf_put_corners(to, "3 ", corners, 0);
    *to = 3;
    return mempcpy(to + 1, corners, sizeof(uint32_t[3]));
}

static vf_status write_ply(const vf_mesh_writer *writer)
{
    VF_TRY(vf_mesh_print(writer,
                         "ply\nformat %s 1.0\ncomment " VF_MESH_TITLE "\n"
                         "element vertex %" PRId64 "\n"
                         "property float x\nproperty float y\nproperty float z\n"
                         "element face %" PRId64 "\n"
                         "property list uchar int vertex_indices\nend_header\n",
                         writer->as_text ? "ascii" : "binary_little_endian", writer->vertex_count,
                         writer->triangle_count));
    VF_TRY(vf_mesh_write_records(writer, writer->vertex_count, put_vertex));
    return vf_mesh_write_records(writer, writer->triangle_count, put_triangle);
}

const vf_mesh_format vf_ply_format = { "PLY", ".ply", .write = write_ply };
