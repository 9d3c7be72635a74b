#include "filters/skeletons/distance_map.h"

#include "distance_map.cl.h"

/* A CPU searches this far along a column. Where that is not enough, envelopes are faster anyway. */
enum { CPU_STRIPS = 8, CPU_LANES = 16, FARTHEST_SEARCH = 256, SEARCH_SLACK = 12 };
enum { ENVELOPE_STEPS = 16 }; /* for a voxel, as launch_extras.h counts them */

struct columns {
    int64_t width, length, sheets;
    double weight;
    bool is_last;
};

#define COLUMNS(c)                                                                                 \
    VF_LONG((c).width), VF_INT((c).length), VF_INT((c).sheets), VF_FLOAT((c).weight),              \
        VF_INT((c).is_last)

/* What the first pass starts from. */
struct rows {
    vf_buffer *sites;
    double weight, ceiling;
};

static vf_status solve_in_place(vf_job *job, vf_program *program, vf_buffer *map, struct rows rows,
                                struct columns c)
{
    vf_range workers = vf_program_workers(
        program, vf_divide_up(c.width, (int64_t)CPU_STRIPS * CPU_LANES) * c.sheets);
    int64_t margin = MIN(c.length, FARTHEST_SEARCH) + SEARCH_SLACK;
    int64_t vectors = c.length + (CPU_STRIPS + 1) * (c.length + margin);
    vf_buffer *scratch =
                  vf_job_scratch(job, workers.groups[0] * vectors * CPU_LANES * sizeof(float)),
              *ticket = vf_job_zeros(job, sizeof(int32_t));
    VF_TRY(VF_LAUNCH(program, "along_columns", workers, rows.sites ? VF_OUT(map) : VF_INOUT(map),
                     VF_OUT(scratch), VF_LONG(vectors), VF_INT(margin), VF_INOUT(ticket),
                     VF_IN(rows.sites), VF_FLOAT(rows.weight), VF_FLOAT(rows.ceiling), COLUMNS(c)));
    vf_job_discard(job, scratch);
    vf_job_discard(job, ticket);
    return VF_OK;
}

static vf_program *distance_program(vf_job *job)
{
    vf_program *program = vf_bits_program(job);
    vf_program_define(program, "STRIPS", CPU_STRIPS);
    vf_program_define(program, "WIDEST_MARGIN", FARTHEST_SEARCH + SEARCH_SLACK);
    vf_program_add(program, distance_map_cl);
    return program;
}

static struct columns columns_along(int axis, const int64_t size[3], double step)
{
    return axis == 1 ? (struct columns){ size[0], size[1], size[2], step * step }
                     : (struct columns){ size[0] * size[1], size[2], 1, step * step };
}

static vf_status solve_between(vf_program *program, vf_buffer *from, vf_buffer *to,
                               vf_buffer *links, struct columns c)
{
    vf_program_expect_steps(program, (double)(c.width * c.sheets * c.length) * ENVELOPE_STEPS);
    return VF_LAUNCH(program, "along_columns", vf_program_spans(program, c.width * c.sheets),
                     VF_IN(from), VF_OUT(to), VF_OUT(links), COLUMNS(c));
}

static vf_status solve_on_gpu(vf_job *job, const vf_bits *sites, const double step[3],
                              bool takes_root, vf_image *out)
{
    const int64_t *size = sites->size;
    struct columns passes[2];
    int count = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (size[axis] > 1 && isfinite(step[axis]))
            passes[count++] = columns_along(axis, size, step[axis]);
    }

    /* A GPU goes back and forth between two maps, and must end in the output. */
    size_t bytes = vf_shape_bytes(vf_image_shape(out));
    vf_buffer *maps[2] = { vf_image_buffer(out), vf_job_scratch(job, bytes) };
    vf_buffer *links = vf_job_scratch(job, bytes);

    vf_program *program = distance_program(job);
    /* A voxel far from all sites looks through its whole row. */
    vf_program_expect_steps(program, (double)vf_shape_values(vf_image_shape(out)) *
                                         (double)(sites->row_words + 4));
    VF_TRY(VF_LAUNCH(program, "along_rows", vf_bits_pieces(job, program, sites),
                     VF_IN(sites->words), VF_OUT(maps[count % 2]), VF_BITS_LAYOUT(sites),
                     VF_FLOAT(step[0] * step[0]), VF_INT(takes_root && count == 0)));
    for (int i = 0; i < count; i++) {
        struct columns c = passes[i];
        c.is_last = takes_root && i == count - 1;
        VF_TRY(solve_between(program, maps[(count - i) % 2], maps[(count - i - 1) % 2], links, c));
    }
    vf_job_discard(job, maps[1]);
    vf_job_discard(job, links);
    return VF_OK;
}

static vf_status solve(vf_job *job, const vf_bits *sites, const double step[3], double horizon,
                       bool takes_root, vf_image *out)
{
    /* A horizon ends the CPU's search early, but would only give envelopes more parabolas. */
    if (vf_job_is_gpu(job))
        return solve_on_gpu(job, sites, step, takes_root, out);
    vf_program *program = distance_program(job);
    bool has_depth = sites->size[2] > 1 && isfinite(step[2]);
    struct rows rows = { sites->words, step[0] * step[0], horizon * horizon };
    struct columns down = columns_along(1, sites->size, step[1]),
                   deep = columns_along(2, sites->size, step[2]);
    (has_depth ? &deep : &down)->is_last = takes_root;
    VF_TRY(solve_in_place(job, program, vf_image_buffer(out), rows, down));
    return has_depth ? solve_in_place(job, program, vf_image_buffer(out), (struct rows){ 0 }, deep)
                     : VF_OK;
}

vf_status vf_distance_map(vf_job *job, const vf_bits *sites, const double step[3], double horizon,
                          vf_image *out)
{
    return solve(job, sites, step, horizon, true, out);
}

/* The last axis, for a part that holds all of it. */
static vf_status finish_columns(vf_job *part, int axis, vf_image *whole)
{
    vf_image *squares = vf_job_input(part, 0), *distances = squares;
    const vf_shape *shape = vf_image_shape(squares);
    struct columns c = columns_along(axis, shape->grid.size, shape->grid.spacing[axis]);
    c.is_last = true;
    if (vf_job_is_gpu(part)) {
        VF_TRY(vf_job_image(part, shape, &distances));
        VF_TRY(solve_between(distance_program(part), vf_image_buffer(squares),
                             vf_image_buffer(distances),
                             vf_job_scratch(part, vf_shape_bytes(shape)), c));
    } else {
        VF_TRY(solve_in_place(part, distance_program(part), vf_image_buffer(squares),
                              (struct rows){ 0 }, c));
    }
    return vf_job_paste(part, distances, whole);
}

vf_status vf_distance_to_mask(vf_job *job, vf_image *mask, bool invert, vf_image *out)
{
    const vf_grid *grid = &vf_image_shape(mask)->grid;
    int last_axis = vf_slowest_axis(grid);
    bool cuts_columns = vf_job_is_in_parts(job) && grid->size[last_axis] > 1;
    double step[3] = { grid->spacing[0], grid->spacing[1], grid->spacing[2] };
    if (cuts_columns)
        step[last_axis] = INFINITY;
    VF_FOR_EACH_PART(part, job, mask) {
        vf_bits sites;
        vf_image *map = NULL;
        VF_TRY(vf_bits_pack(part, vf_job_input(part, 0), invert, &sites));
        VF_TRY(vf_part_of(job, part, out, &map));
        VF_TRY(solve(part, &sites, step, INFINITY, !cuts_columns, map));
        VF_TRY(vf_job_paste(part, map, out));
    }
    if (cuts_columns) {
        vf_cut across = { .axis = last_axis == 2 && grid->size[1] > 1 ? 1 : 0 };
        VF_FOR_EACH_CUT(part, job, VF_IMAGES(out), across)
            VF_TRY(finish_columns(part, last_axis, out));
    }
    return VF_OK;
}
