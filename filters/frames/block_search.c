#include "filters/frames/block_search.h"

#include "block_search.cl.h"
#include "helpers.cl.h"

enum { MAX_RADIUS = 64, MAX_SHIFTS = 1 << 15, CPU_LANES = 16, TILE_HEIGHT = 32 };
#define MAX_SCRATCH_BYTES 0x1p29

static double count_shifts(const int64_t reach[3])
{
    return (double)(2 * reach[0] + 1) * (double)(2 * reach[1] + 1) * (double)(2 * reach[2] + 1);
}

vf_status vf_plan_block_search(vf_plan *plan, const vf_block_search *search)
{
    const int64_t *radius = search->radius;
    if (MAX(radius[0], MAX(radius[1], radius[2])) > MAX_RADIUS)
        return vf_fail(vf_plan_error(plan), VF_EDATA, "radius may reach at most %d voxels",
                       MAX_RADIUS);
    if (count_shifts(search->reach) > MAX_SHIFTS)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "the search box holds %.0f shifts, but at most %d are tried; search less "
                       "far, or resample to a coarser grid",
                       count_shifts(search->reach), MAX_SHIFTS);
    vf_plan_scratch(plan, search->metric == VF_METRIC_NCC ? 24 : 8);
    return VF_OK;
}

/* An int4: the shift, and its number with x running fastest. */
struct shift {
    int32_t x, y, z, number;
};

static int shorter_first(const void *first, const void *second)
{
    const struct shift *a = first, *b = second;
    int longer =
        (a->x * a->x + a->y * a->y + a->z * a->z) - (b->x * b->x + b->y * b->y + b->z * b->z);
    return longer ? longer : a->number - b->number;
}

static vf_buffer *list_shifts(vf_job *job, const int64_t reach[3], int count)
{
    g_autofree struct shift *shifts = g_new(struct shift, count);
    int width = (int)(2 * reach[0] + 1), height = (int)(2 * reach[1] + 1);
    for (int i = 0; i < count; i++)
        shifts[i] = (struct shift){ i % width - (int)reach[0], i / width % height - (int)reach[1],
                                    i / width / height - (int)reach[2], i };
    qsort(shifts, (size_t)count, sizeof *shifts, shorter_first);
    return vf_job_copy(job, shifts, (size_t)count * sizeof *shifts);
}

static vf_program *program_for(vf_job *job, const vf_block_search *search, vf_type in, int width)
{
    vf_program *program = vf_job_program(job, vf_job_is_gpu(job) ? 1 : CPU_LANES);
    vf_program_define_type(program, "IN", in);
    vf_program_define(program, "IS_SAD", search->metric == VF_METRIC_SAD);
    vf_program_define(program, "IS_NCC", search->metric == VF_METRIC_NCC);
    vf_program_define(program, "WIDTH", width);
    vf_program_define(program, "HEIGHT", TILE_HEIGHT);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, block_search_cl);
    return program;
}

/* The sums along z, y and x of find_costs. */
static double steps_per_shift(const int64_t tile[3], const int64_t radius[3])
{
    int64_t width = tile[0] + 2 * radius[0], height = tile[1] + 2 * radius[1];
    return (double)(width * height * 2 * (2 * radius[2] + 1) +
                    width * tile[1] * (2 * radius[1] + 1) +
                    tile[0] * tile[1] * (2 * radius[0] + 1));
}

vf_status vf_search_blocks(vf_job *job, const vf_block_search *search, vf_image *in,
                           vf_image *other, vf_image *out)
{
    const int64_t *size = vf_image_shape(in)->grid.size, *radius = search->radius;
    const int64_t tile[3] = { vf_job_is_gpu(job) ? 32 : 64, TILE_HEIGHT, 1 };
    int64_t margin[3], padded[3],
        pitch = vf_divide_up(tile[0] + 2 * radius[0], CPU_LANES) * CPU_LANES;
    for (int axis = 0; axis < 3; axis++) {
        margin[axis] = radius[axis] + search->reach[axis];
        padded[axis] = vf_divide_up(size[axis], tile[axis]) * tile[axis] + 2 * margin[axis];
    }
    padded[0] = (vf_divide_up(padded[0], CPU_LANES) + 1) * CPU_LANES;
    int64_t plane = padded[0] * padded[1] * padded[2];

    bool is_ncc = search->metric == VF_METRIC_NCC;
    vf_image *images[] = { other, in };
    vf_buffer *staged[2];
    /* The search takes long to build, so one program serves all pixel types. */
    vf_program *program = program_for(job, search, VF_F32, (int)tile[0]);
    for (int i = 0; i < 2; i++) {
        vf_program *typed = program_for(job, search, vf_image_shape(images[i])->type, (int)tile[0]);
        staged[i] = vf_job_scratch(job, (size_t)plane * (is_ncc ? 3 : 1) * sizeof(float));
        vf_range range = vf_program_spans(program, plane);
        VF_TRY(VF_LAUNCH(typed, "stage", range, VF_IMAGE_IN(images[i]), VF_OUT(staged[i]),
                         VF_INT3(size), VF_INT3(padded), VF_INT3(margin)));
        if (is_ncc) {
            vf_program_expect_steps(program, (double)plane * vf_box_voxels(radius));
            VF_TRY(VF_LAUNCH(program, "describe_blocks", range, VF_INOUT(staged[i]),
                             VF_INT3(padded), VF_INT3(radius)));
        }
    }

    int shifts = (int)count_shifts(search->reach);
    int64_t room = pitch * 2 * (tile[1] + radius[1]) + tile[0] * tile[1] * shifts;
    int64_t affordable = (int64_t)(MAX_SCRATCH_BYTES / sizeof(float)) / room;
    vf_range workers = vf_program_workers(program, MIN(vf_tile_count(size, tile), affordable));
    vf_buffer *scratch = vf_job_scratch(job, workers.groups[0] * (size_t)room * sizeof(float));
    vf_program_expect_tiles(program, vf_tile_count(size, tile),
                            shifts * steps_per_shift(tile, radius));
    return VF_LAUNCH(program, "search", workers, VF_IN(staged[1]), VF_IN(staged[0]),
                     VF_IMAGE_OUT(out), VF_OUT(scratch), VF_TICKET(job),
                     VF_IN(list_shifts(job, search->reach, shifts)), VF_INT(shifts), VF_INT3(size),
                     VF_INT3(padded), VF_INT3(radius), VF_INT3(search->reach), VF_INT(pitch),
                     VF_INT(room), VF_INT(search->subvoxel),
                     VF_BYTES(search->per_voxel, sizeof search->per_voxel));
}
