/* STL and legacy VTK. What they give must be a sound mesh. */
#include "io/formats/mesh/mesh_file.h"
#include "tests/fuzz/support/fuzz.h"

static void read_as(const char *name, const uint8_t *data, size_t size)
{
    fuzz_write_file(name, data, size);
    VF_AUTO(vf_mesh) mesh = NULL;
    vf_error *err = NULL;
    const float *vertices = NULL;
    const uint32_t *corners = NULL;
    if (!fuzz_succeeded(vf_mesh_file_read(name, &mesh, &err), &err) ||
        !fuzz_succeeded(vf_mesh_read(mesh, &vertices, &corners, &err), &err))
        return;
    for (int64_t i = 0; i < 3 * vf_mesh_triangle_count(mesh); i++)
        if (corners[i] >= vf_mesh_vertex_count(mesh))
            g_error("a triangle names a vertex that does not exist");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_as("fuzzed.stl", data, size);
    read_as("fuzzed.vtk", data, size);
    return 0;
}
