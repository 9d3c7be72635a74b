/* Wavefront OBJ. */
#include "io/formats/mesh/mesh_format.h"

static char *put_vertex(const vf_mesh_writer *writer, int64_t index, char *to)
{
    return vf_put_point(to, "v ", writer->vertices + 3 * index);
}

static char *put_triangle(const vf_mesh_writer *writer, int64_t index, char *to)
{
    return vf_put_corners(to, "f ", writer->triangles + 3 * index, 1);
}

static vf_status write_obj(const vf_mesh_writer *writer)
{
    VF_TRY(vf_mesh_print(writer, "# " VF_MESH_TITLE "\n"));
    VF_TRY(vf_mesh_write_records(writer, writer->vertex_count, put_vertex));
    return vf_mesh_write_records(writer, writer->triangle_count, put_triangle);
}

const vf_mesh_format vf_obj_format = { "OBJ", ".obj", .is_text_only = true, .write = write_obj };
