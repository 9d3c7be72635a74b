#include "filters/mesh/mesh_program.h"
#include "filters/mesh/windowed_sinc.h"
#include "filters/skeletons/scan.h"

#include "smooth_mesh.cl.h"

#include <voxflow/call.h>

struct smooth_mesh {
    int64_t iterations;
    double pass_band;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct smooth_mesh, iterations), .def = "20", .min = 3,
      .max = VF_MOST_SINC_TERMS, .slider_max = 100,
      .help = "How many edges away a vertex is felt; a narrow band needs more" },
    { VF_PARAM(REAL, struct smooth_mesh, pass_band), .def = "0.1", .min = 1e-6, .max = 2,
      .slider_max = 0.5, .help = "The finest detail kept, of 2 for all; less is smoother" },
    { 0 },
};

/* So many are read for every vertex, also past the end of the list. */
enum { USUAL_NEIGHBOURS = 8 };

struct neighbours {
    vf_buffer *ends, *list;
};

/* Also fills `first_term`. */
static vf_status find_neighbours(vf_job *job, vf_program *program, vf_mesh *mesh,
                                 vf_buffer *first_term, struct neighbours *found)
{
    int64_t count = vf_mesh_vertex_count(mesh), corners = 3 * vf_mesh_triangle_count(mesh);
    if (corners > INT32_MAX / 4 * 3)
        return vf_fail(vf_job_error(job), VF_EDATA, "the mesh must have fewer than 2^29 triangles");
    found->ends = vf_job_zeros(job, (count + 1) * sizeof(uint32_t));
    found->list = vf_job_scratch(job, (corners + USUAL_NEIGHBOURS) * sizeof(uint32_t));
    vf_range each_corner = vf_program_spans(program, corners);
    VF_TRY(VF_LAUNCH(program, "count_corners", each_corner, VF_TRIANGLES_IN(mesh), VF_LONG(corners),
                     VF_INOUT(found->ends)));
    VF_TRY(vf_scan(job, found->ends, count + 1, &corners));
    VF_TRY(VF_LAUNCH(program, "list_corners", each_corner, VF_TRIANGLES_IN(mesh), VF_LONG(corners),
                     VF_INOUT(found->ends), VF_OUT(found->list)));
    return VF_LAUNCH(program, "settle_neighbours", vf_mesh_range(job, program, count),
                     VF_VERTICES_IN(mesh), VF_LONG(count), VF_TRIANGLES_IN(mesh),
                     VF_IN(found->ends), VF_INOUT(found->list), VF_OUT(first_term));
}

static vf_status run(vf_job *job, const void *args)
{
    const struct smooth_mesh *s = args;
    vf_mesh *mesh = vf_job_input_mesh(job, 0);
    int64_t count = vf_mesh_vertex_count(mesh);
    vf_program *program = vf_mesh_program(job, 1, smooth_mesh_cl);
    vf_program_define(program, "USUAL_NEIGHBOURS", USUAL_NEIGHBOURS);
    vf_buffer *terms[2] = { vf_job_scratch(job, count * sizeof(float[4])),
                            vf_job_scratch(job, count * sizeof(float[4])) };
    struct neighbours neighbours = { 0 };
    VF_TRY(find_neighbours(job, program, mesh, terms[0], &neighbours));

    double weights[VF_MOST_SINC_TERMS + 1];
    vf_windowed_sinc((int)s->iterations, s->pass_band, weights);
    VF_AUTO(vf_mesh) smooth = vf_mesh_new_like(mesh);
    vf_job_set_output_mesh(job, 0, smooth);
    /* A step between terms is part of all later terms, so it has the sum of their weights. */
    double later = 1;
    VF_FOR_EACH_ITERATION(step, job, s->iterations) {
        int64_t term = vf_job_iteration(step);
        later -= weights[term];
        VF_TRY(VF_LAUNCH(program, "add_term", vf_mesh_range(job, program, count),
                         VF_IN(neighbours.ends), VF_IN(neighbours.list), VF_LONG(count),
                         VF_IN(terms[term % 2]), VF_INOUT(terms[1 - term % 2]), VF_INT(term == 0),
                         VF_FLOAT(later), VF_INOUT(vf_mesh_vertex_buffer(smooth))));
    }
    return VF_OK;
}

const vf_filter vf_filter_smooth_mesh = {
    VF_FILTER_ABI,
    .name = "smooth-mesh",
    .summary = "Smooth a mesh without shrinking it",
    .details = "Taubin's low-pass filter with a Nuttall window. Only the vertices move, and not "
               "those on an open edge. Parts that are only a few triangles across do shrink. "
               "Unlike VTK's, the weights add up to exactly 1, so the result does not depend on "
               "where the mesh lies.",
    .reference = "vtkWindowedSincPolyDataFilter without boundary smoothing",
    .example = "smooth-mesh mesh pass-band=0.05",
    .inputs = VF_PORTS({ "in", VF_MESH, "A mesh with shared vertices" }),
    .outputs = VF_PORTS({ "out", VF_MESH, "The same triangles" }),
    .params = params,
    .args_size = sizeof(struct smooth_mesh),
    .run = run,
};
