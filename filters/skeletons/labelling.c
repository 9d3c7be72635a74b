#include "filters/skeletons/labelling.h"

#include "filters/skeletons/labelling_slabs.h"
#include "filters/skeletons/scan.h"
#include "helpers.cl.h"
#include "labelling.cl.h"
#include "paint.cl.h"
#include "runs.cl.h"

#define STEPS(X)                                                                                   \
    X(COUNT_RUNS)                                                                                  \
    X(START_SETS) X(JOIN_RUNS) X(FIND_ROOTS) X(NUMBER_ROOTS) X(MARK) X(COUNT_VOXELS)
#define ENUMERATE(step) step,
#define DEFINE(step) vf_program_define(program, #step, step);
enum step { STEPS(ENUMERATE) };

enum { WORDS_PER_GPU_COUNTER = 16, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

static const vf_slab_ends no_ends = { .axis = -1 };

vf_neighbours vf_neighbours_of(int64_t connectivity)
{
    return (vf_neighbours){ connectivity <= 6 ? 1 : connectivity <= 18 ? 2 : 3, -1 };
}

vf_status vf_check_connectivity(vf_plan *plan, int64_t connectivity)
{
    if (connectivity == 4 || connectivity == 8 || connectivity == 6 || connectivity == 18 ||
        connectivity == 26)
        return VF_OK;
    return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                   "connectivity must be 6, 18 or 26, or in 2D 4 or 8, not %d", (int)connectivity);
}

vf_status vf_plan_connectivity(vf_plan *plan, int64_t connectivity)
{
    const int64_t *size = vf_plan_input(plan, 0)->grid.size;
    if ((connectivity == 4 || connectivity == 8) && size[0] > 1 && size[1] > 1 && size[2] > 1)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "connectivity=%d is for 2D images; use 6, 18 or 26", (int)connectivity);
    return VF_OK;
}

vf_status vf_plan_labelling(vf_plan *plan, int64_t connectivity)
{
    VF_TRY(vf_plan_connectivity(plan, connectivity));
    /* Bits and their run counts, and two numbers for a run of, typically, eight voxels. */
    vf_plan_scratch(plan, 1.25);
    return VF_OK;
}

static void add_runs(vf_program *program, const vf_labelling *labelling)
{
    vf_program_define(program, "JOINS_X", labelling->neighbours.flat_axis != 0);
    vf_program_add(program, runs_cl);
}

static vf_program *steps_program(vf_job *job, const vf_labelling *labelling)
{
    vf_program *program = vf_job_program(job, 1);
    STEPS(DEFINE)
    vf_program_add(program, helpers_cl);
    add_runs(program, labelling);
    vf_program_add(program, labelling_cl);
    return program;
}

static vf_status run_step_with(vf_job *job, vf_program *program, const vf_labelling *l,
                               enum step step, int64_t count, vf_slab_ends ends, vf_buffer *seeds,
                               vf_buffer *result)
{
    int32_t joins[4] = { [3] = l->neighbours.most_steps };
    for (int axis = 0; axis < 3; axis++)
        joins[axis] =
            l->bits.size[axis] > 1 && axis != l->neighbours.flat_axis && axis != ends.axis;
    int64_t share = step == COUNT_VOXELS && vf_job_is_gpu(job) ? WORDS_PER_GPU_COUNTER : 1;
    bool visits_runs = step == START_SETS || step == FIND_ROOTS || step == NUMBER_ROOTS;
    bool visits_rows = !visits_runs && !vf_job_is_gpu(job);
    return VF_LAUNCH(program, "label", vf_program_spans(program, count / share), VF_INT(step),
                     VF_INT(visits_rows ? count / l->bits.row_words : count),
                     VF_INT(ends.shared_words), VF_BITS_LAYOUT(&l->bits),
                     VF_BYTES(joins, sizeof joins), VF_IN(l->bits.words), VF_INOUT(l->first_run),
                     VF_INOUT(l->component), VF_IN(seeds), VF_INOUT(result));
}

static vf_status run_step(vf_job *job, vf_program *program, const vf_labelling *l, enum step step,
                          int64_t count, vf_buffer *result)
{
    return run_step_with(job, program, l, step, count, no_ends, NULL, result);
}

vf_status vf_label_components(vf_job *job, vf_image *mask, bool invert, vf_neighbours neighbours,
                              vf_labelling *out)
{
    *out = (vf_labelling){ .neighbours = neighbours };
    if (vf_job_is_in_parts(job))
        return vf_label_slabs(job, mask, invert, NULL, out);
    VF_TRY(vf_bits_pack(job, mask, invert, &out->bits));
    int64_t words = out->bits.word_count, runs = 0;
    vf_program *program = steps_program(job, out);
    out->first_run = vf_job_scratch(job, words * sizeof(uint32_t));
    VF_TRY(run_step(job, program, out, COUNT_RUNS, words, NULL));
    VF_TRY(vf_scan(job, out->first_run, words, &runs));

    out->runs = runs;
    out->component = vf_job_scratch(job, runs * sizeof(uint32_t));
    vf_buffer *root_numbers = vf_job_scratch(job, runs * sizeof(uint32_t));
    VF_TRY(run_step(job, program, out, START_SETS, runs, NULL));
    VF_TRY(run_step(job, program, out, JOIN_RUNS, words, NULL));
    VF_TRY(run_step(job, program, out, FIND_ROOTS, runs, root_numbers));
    VF_TRY(vf_scan(job, root_numbers, runs, &out->count));
    VF_TRY(run_step(job, program, out, NUMBER_ROOTS, runs, root_numbers));
    vf_job_discard(job, root_numbers);
    return VF_OK;
}

/* A radix sort, which is stable: equal sizes stay in the order of their first voxels. */
static const uint32_t *by_falling_size(const uint64_t *sizes, int64_t count, uint32_t *order,
                                       uint32_t *spare)
{
    uint64_t largest = 0;
    for (int64_t i = 0; i < count; i++) {
        order[i] = (uint32_t)i;
        largest = MAX(largest, sizes[i]);
    }
    for (int shift = 0; largest >> shift; shift += DIGIT_BITS) {
        uint32_t next[DIGITS + 1] = { 0 };
        for (int64_t i = 0; i < count; i++)
            next[(~sizes[i] >> shift) % DIGITS + 1]++;
        for (int digit = 0; digit < DIGITS; digit++)
            next[digit + 1] += next[digit];
        for (int64_t i = 0; i < count; i++)
            spare[next[(~sizes[order[i]] >> shift) % DIGITS]++] = order[i];
        uint32_t *sorted = spare;
        spare = order;
        order = sorted;
    }
    return order;
}

vf_status vf_rank_sizes(vf_job *job, const uint64_t *sizes, int64_t count, int64_t least_voxels,
                        vf_buffer **ranks)
{
    uint32_t *room = NULL, *rank = NULL;
    *ranks = vf_job_scratch(job, count * sizeof(uint32_t));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, 2 * count * sizeof(uint32_t)), (void **)&room));
    VF_TRY(vf_job_write(job, *ranks, (void **)&rank));
    const uint32_t *order = by_falling_size(sizes, count, room, room + count);
    for (int64_t place = 0; place < count; place++)
        rank[order[place]] = (int64_t)sizes[order[place]] >= least_voxels ? (uint32_t)place + 1 : 0;
    return VF_OK;
}

vf_status vf_labelling_sizes(vf_job *job, const vf_labelling *labelling, vf_slab_ends ends,
                             const uint64_t **sizes)
{
    vf_buffer *counted = vf_job_zeros(job, labelling->count * sizeof(uint64_t));
    VF_TRY(run_step_with(job, steps_program(job, labelling), labelling, COUNT_VOXELS,
                         labelling->bits.word_count, ends, NULL, counted));
    return vf_job_read(job, counted, (const void **)sizes);
}

vf_status vf_labelling_ranks(vf_job *job, const vf_labelling *labelling, int64_t least_voxels,
                             vf_buffer **ranks)
{
    const uint64_t *sizes = labelling->slabs ? labelling->slabs->sizes : NULL;
    if (!labelling->slabs)
        VF_TRY(vf_labelling_sizes(job, labelling, no_ends, &sizes));
    return vf_rank_sizes(job, sizes, labelling->count, least_voxels, ranks);
}

vf_status vf_labelling_mark(vf_job *job, const vf_labelling *labelling, vf_slab_ends ends,
                            vf_buffer *seeds, vf_buffer **marked)
{
    *marked = vf_job_zeros(job, labelling->count * sizeof(uint32_t));
    return run_step_with(job, steps_program(job, labelling), labelling, MARK,
                         labelling->bits.word_count, ends, seeds, *marked);
}

vf_status vf_labelling_borders(vf_job *job, const vf_labelling *labelling, vf_buffer **touches)
{
    if (!labelling->slabs)
        return vf_labelling_mark(job, labelling, no_ends, NULL, touches);
    *touches = labelling->slabs->touches;
    return VF_OK;
}

vf_status vf_keep_seeded(vf_job *job, vf_image *mask, const vf_bits *seeds,
                         vf_neighbours neighbours, vf_image *out)
{
    vf_labelling labelling;
    vf_buffer *is_seeded = NULL;
    VF_TRY(vf_label_components(job, mask, false, neighbours, &labelling));
    VF_TRY(vf_labelling_mark(job, &labelling, no_ends, seeds->words, &is_seeded));
    return vf_labelling_paint(job, &labelling, is_seeded, 0, out);
}

vf_status vf_keep_seeded_in_slabs(vf_job *job, vf_image *mask, vf_image *seeds,
                                  vf_neighbours neighbours, vf_image *out)
{
    vf_labelling labelling = { .neighbours = neighbours };
    VF_TRY(vf_label_slabs(job, mask, false, seeds, &labelling));
    return vf_paint_slabs(job, &labelling, labelling.slabs->touches, 0, out);
}

vf_status vf_labelling_paint(vf_job *job, const vf_labelling *labelling, vf_buffer *values,
                             uint32_t flip, vf_image *out)
{
    if (labelling->slabs)
        return vf_paint_slabs(job, labelling, values, flip, out);
    const vf_bits *bits = &labelling->bits;
    vf_program *program = vf_bits_program(job);
    vf_program_define_type(program, "OUT", vf_image_shape(out)->type);
    add_runs(program, labelling);
    vf_program_add(program, paint_cl);
    return VF_LAUNCH(program, "paint", vf_bits_pieces(job, program, bits), VF_IN(bits->words),
                     VF_IN(labelling->first_run), VF_IN(labelling->component), VF_IN(values),
                     VF_IMAGE_OUT(out), VF_BITS_LAYOUT(bits), VF_INT(flip));
}
