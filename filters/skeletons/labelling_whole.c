#include "filters/skeletons/labelling_whole.h"

#include "filters/skeletons/label_bits.h"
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

enum { WORDS_PER_GPU_COUNTER = 16 };

static void add_runs(vf_program *program, const vf_labelling *labelling)
{
    vf_program_define(program, "JOINS_X", labelling->neighbours.flat_axis != 0);
    vf_program_define(program, "SPLITS_LABELS", labelling->splits_labels);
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
                     VF_BYTES(joins, sizeof joins), VF_IN(l->bits.words), VF_IN(l->breaks),
                     VF_INOUT(l->first_run), VF_IN(l->run_labels), VF_INOUT(l->component),
                     VF_IN(seeds), VF_INOUT(result));
}

static vf_status run_step(vf_job *job, vf_program *program, const vf_labelling *l, enum step step,
                          int64_t count, vf_buffer *result)
{
    return run_step_with(job, program, l, step, count, VF_NO_ENDS, NULL, result);
}

vf_status vf_label_whole(vf_job *job, vf_image *mask, bool invert, vf_labelling *out)
{
    VF_TRY(vf_bits_pack(job, mask, invert, &out->bits));
    return vf_label_packed(job, mask, out);
}

vf_status vf_label_packed(vf_job *job, vf_image *image, vf_labelling *out)
{
    if (out->splits_labels)
        VF_TRY(vf_find_label_breaks(job, image, &out->bits, &out->breaks));
    int64_t words = out->bits.word_count, runs = 0;
    vf_program *program = steps_program(job, out);
    out->first_run = vf_job_scratch(job, words * sizeof(uint32_t));
    VF_TRY(run_step(job, program, out, COUNT_RUNS, words, NULL));
    VF_TRY(vf_scan(job, out->first_run, words, &runs));

    out->runs = runs;
    if (out->splits_labels) {
        out->run_labels = vf_job_scratch(job, runs * sizeof(uint32_t));
        VF_TRY(vf_take_run_labels(job, image, &out->bits, out->breaks, out->first_run,
                                  out->run_labels));
    }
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

vf_status vf_whole_component_labels(vf_job *job, const vf_labelling *labelling,
                                    const uint32_t **labels)
{
    const uint32_t *component = NULL, *of_run = NULL;
    uint32_t *found = NULL;
    VF_TRY(vf_job_read(job, labelling->component, (const void **)&component));
    VF_TRY(vf_job_read(job, labelling->run_labels, (const void **)&of_run));
    VF_TRY(
        vf_job_write(job, vf_job_scratch(job, labelling->count * sizeof *found), (void **)&found));
    for (int64_t run = 0; run < labelling->runs; run++)
        found[component[run]] = of_run[run];
    *labels = found;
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

vf_status vf_labelling_mark(vf_job *job, const vf_labelling *labelling, vf_slab_ends ends,
                            vf_buffer *seeds, vf_buffer **marked)
{
    *marked = vf_job_zeros(job, labelling->count * sizeof(uint32_t));
    return run_step_with(job, steps_program(job, labelling), labelling, MARK,
                         labelling->bits.word_count, ends, seeds, *marked);
}

vf_status vf_paint_whole(vf_job *job, const vf_labelling *labelling, vf_buffer *values,
                         uint32_t flip, vf_image *out)
{
    const vf_bits *bits = &labelling->bits;
    vf_program *program = vf_bits_program(job);
    vf_program_define_type(program, "OUT", vf_image_shape(out)->type);
    add_runs(program, labelling);
    vf_program_add(program, paint_cl);
    return VF_LAUNCH(program, "paint", vf_bits_pieces(job, program, bits), VF_IN(bits->words),
                     VF_IN(labelling->breaks), VF_IN(labelling->first_run),
                     VF_IN(labelling->component), VF_IN(values), VF_IMAGE_OUT(out),
                     VF_BITS_LAYOUT(bits), VF_INT(flip));
}
