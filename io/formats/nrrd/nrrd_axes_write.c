/* The fields of a NRRD header that say what its axes mean and where they lie. */
#include "core/base/text.h"
#include "io/common/geometry.h"
#include "io/common/notes.h"
#include "io/formats/nrrd/nrrd_axes.h"
#include "io/formats/nrrd/nrrd_diffusion.h"

#include <voxflow/filter.h>

static void append_vector(GString *text, const double *vector, int count)
{
    g_string_append(text, " (");
    vf_append_numbers(text, vector, count, ',');
    g_string_append_c(text, ')');
}

bool vf_nrrd_has_measurement_frame(const vf_write_request *request)
{
    const char *convention = vf_image_meta(request->first_frame, VF_VECTORS_KEY);
    int components = request->shape.components;
    return convention && vf_vector_signs(convention, (double[3]){ 0 }) &&
           (components == 2 || components == 3);
}

/* The space is LPS, so this tells other programs which way the components of vectors point. */
static void append_measurement_frame(GString *text, const vf_write_request *request,
                                     int coordinates)
{
    double signs[] = { 1, 1, 1, 1 };
    vf_vector_signs(vf_image_meta(request->first_frame, VF_VECTORS_KEY), signs);
    g_string_append(text, "measurement frame:");
    for (int axis = 0; axis < coordinates; axis++) {
        double vector[G_N_ELEMENTS(signs)] = { 0 };
        vector[axis] = signs[axis];
        append_vector(text, vector, coordinates);
    }
    g_string_append_c(text, '\n');
}

void vf_nrrd_append_axes(GString *text, const vf_write_request *request)
{
    const vf_shape *shape = &request->shape;
    vf_frames frames = request->frames;
    /* 3D Slicer takes gradients only for a list, which is no axis of the space. */
    const bool listed = vf_nrrd_lists_gradients(request);
    bool timed = frames.count > 0 && !listed, vectors = shape->components > 1;
    int spatial = timed || listed ? 3 : vf_grid_stored_dims(&shape->grid),
        coordinates = spatial + timed;
    g_autoptr(GString) sizes = g_string_new("sizes:");
    g_autoptr(GString) kinds = g_string_new("kinds:");
    g_autoptr(GString) directions = g_string_new("space directions:");
    if (vectors) {
        g_string_append_printf(sizes, " %d", shape->components);
        g_string_append(kinds, vf_image_has_layers(request->first_frame) ? " list" : " vector");
        g_string_append(directions, " none");
    }
    vf_affine placement = vf_grid_index_to_world(&shape->grid);
    double(*m)[4] = placement.m;
    for (int axis = 0; axis < spatial; axis++) {
        g_string_append_printf(sizes, " %" G_GINT64_FORMAT, shape->grid.size[axis]);
        g_string_append(kinds, " domain");
        append_vector(directions, (double[]){ m[0][axis], m[1][axis], m[2][axis], 0 }, coordinates);
    }
    if (timed) {
        g_string_append_printf(sizes, " %" G_GINT64_FORMAT, frames.count);
        g_string_append(kinds, " time");
        append_vector(directions, (double[]){ 0, 0, 0, frames.seconds > 0 ? frames.seconds : 1 },
                      coordinates);
    }
    if (listed) {
        g_string_append_printf(sizes, " %" G_GINT64_FORMAT, frames.count);
        g_string_append(kinds, " list");
        g_string_append(directions, " none");
    }
    g_string_append_printf(text, "dimension: %d\n", coordinates + vectors + listed);
    if (spatial == 2 || vf_space_is_a_guess(vf_image_meta(request->first_frame, VF_SPACE_KEY)))
        g_string_append_printf(text, "space dimension: %d\n", coordinates);
    else
        g_string_append_printf(text, "space: left-posterior-superior%s\n", timed ? "-time" : "");
    g_string_append_printf(text, "%s\n%s\n%s\nspace origin:", sizes->str, directions->str,
                           kinds->str);
    append_vector(text, (double[]){ m[0][3], m[1][3], m[2][3], 0 }, coordinates);
    g_string_append_c(text, '\n');
    if (listed && frames.seconds > 0)
        g_string_append_printf(text, "spacings: nan nan nan %s\n",
                               vf_number_text(frames.seconds).text);
    if (listed)
        g_string_append(text, "measurement frame: (1,0,0) (0,1,0) (0,0,1)\n");
    if (vf_nrrd_has_measurement_frame(request))
        append_measurement_frame(text, request, coordinates);
}
