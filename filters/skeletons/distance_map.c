#include "filters/skeletons/distance_map.h"

#include "distance_map.cl.h"

enum { CPU_STRIPS = 4, CPU_LANES = 16 };

struct columns {
    int64_t width, length, sheets;
    double weight;
    bool is_last;
};

#define COLUMNS(c)                                                                                 \
    VF_LONG((c).width), VF_INT((c).length), VF_INT((c).sheets), VF_FLOAT((c).weight),              \
        VF_INT((c).is_last)

static vf_status solve_in_place(vf_job *job, vf_program *program, vf_buffer *map, struct columns c)
{
    vf_range workers = vf_program_workers(
        program, vf_divide_up(c.width, (int64_t)CPU_STRIPS * CPU_LANES) * c.sheets);
    size_t vectors = workers.groups[0] * (2 * CPU_STRIPS + 1) * c.length;
    vf_buffer *scratch = vf_job_scratch(job, vectors * CPU_LANES * sizeof(float)),
              *ticket = vf_job_zeros(job, sizeof(int32_t));
    VF_TRY(VF_LAUNCH(program, "along_columns", workers, VF_INOUT(map), VF_OUT(scratch),
                     VF_INOUT(ticket), COLUMNS(c)));
    vf_job_discard(job, scratch);
    vf_job_discard(job, ticket);
    return VF_OK;
}

vf_status vf_distance_map(vf_job *job, const vf_bits *sites, const double step[3], double horizon,
                          vf_image *out)
{
    const int64_t *size = sites->size;
    struct columns passes[2];
    int count = 0;
    if (size[1] > 1 && isfinite(step[1]))
        passes[count++] = (struct columns){ size[0], size[1], size[2], step[1] * step[1] };
    if (size[2] > 1 && isfinite(step[2]))
        passes[count++] = (struct columns){ size[0] * size[1], size[2], 1, step[2] * step[2] };

    /* A GPU goes back and forth between two maps, and must end in the output. */
    bool gpu = vf_job_is_gpu(job);
    size_t bytes = vf_shape_bytes(vf_image_shape(out));
    vf_buffer *maps[2] = { vf_image_buffer(out),
                           gpu ? vf_job_scratch(job, bytes) : vf_image_buffer(out) };
    vf_buffer *links = gpu ? vf_job_scratch(job, bytes) : NULL;

    vf_program *program = vf_bits_program(job);
    vf_program_define(program, "STRIPS", CPU_STRIPS);
    vf_program_add(program, distance_map_cl);
    /* A ceiling ends the CPU's search early, but would only give envelopes more parabolas. */
    VF_TRY(VF_LAUNCH(program, "along_rows", vf_bits_pieces(job, program, sites),
                     VF_IN(sites->words), VF_OUT(maps[count % 2]), VF_BITS_LAYOUT(sites),
                     VF_FLOAT(step[0] * step[0]), VF_FLOAT(gpu ? INFINITY : horizon * horizon),
                     VF_INT(count == 0)));
    for (int i = 0; i < count; i++) {
        struct columns c = passes[i];
        c.is_last = i == count - 1;
        if (gpu)
            VF_TRY(VF_LAUNCH(program, "along_columns",
                             vf_program_spans(program, c.width * c.sheets),
                             VF_IN(maps[(count - i) % 2]), VF_OUT(maps[(count - i - 1) % 2]),
                             VF_OUT(links), COLUMNS(c)));
        else
            VF_TRY(solve_in_place(job, program, maps[0], c));
    }
    vf_job_discard(job, maps[1]);
    vf_job_discard(job, links);
    return VF_OK;
}
