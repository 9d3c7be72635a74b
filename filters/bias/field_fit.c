#include "filters/bias/field_fit.h"

#include "helpers.cl.h"
#include "n4_fit.cl.h"
#include "n4_sharpen.cl.h"

#include <string.h>
#include <voxflow/call.h>

enum {
    BINS = 200,
    PERIOD = 512, /* of the row in which ITK deconvolves the histogram */
    SHARPEN_ROWS = 10,
    COUNTED_TOGETHER = 4096,
    /* The device decides when a level has settled, and then skips what is queued. */
    ITERATIONS_BETWEEN_LOOKS = 10,
};

/* As in n4_sharpen.cl. */
struct fit_state {
    int32_t least_key, greatest_key;
    int32_t has_settled, iterations;
    float least, bin_width;
};

struct fit {
    const vf_samples *samples;
    const vf_field_fit *settings;
    vf_program *program;
    vf_range slice_workers;
    vf_buffer *cosines, *histogram, *sharpen_work, *shifts, *changes, *ratios, *terms;
    struct fit_state latest;

    /* Of the level at hand. */
    const vf_lattice *lattice;
    vf_basis value, pull;
    vf_buffer *state, *work, *planes, *trust, *step, *total;
};

static int32_t sortable(float value)
{
    int32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits < 0 ? bits ^ INT32_MAX : bits;
}

/* The matrix of even_transform. All values but the two ends stand for two places of the row. */
static vf_buffer *cosine_matrix(vf_job *job)
{
    float cosines[PERIOD];
    for (int i = 0; i < PERIOD; i++)
        cosines[i] = (float)cos(2 * G_PI * i / PERIOD);
    int64_t rows = PERIOD / 2 + 1, pitch = vf_padded(rows);
    g_autofree float *matrix = g_new(float, rows *pitch);
    for (int64_t row = 0; row < rows; row++)
        for (int64_t at = 0; at < pitch; at++)
            matrix[row * pitch + at] =
                cosines[row * at % PERIOD] * (row % (rows - 1) ? 2.0f : 1.0f);
    return vf_job_copy(job, matrix, (size_t)(rows * pitch) * sizeof *matrix);
}

static vf_buffer *floats(vf_job *job, int64_t count)
{
    return vf_job_scratch(job, (size_t)count * sizeof(float));
}

static vf_status find_shifts(vf_job *job, const struct fit *f, bool may_settle)
{
    const vf_samples *s = f->samples;
    int64_t count = vf_samples_count(s);
    VF_TRY(VF_LAUNCH(f->program, "count_samples",
                     vf_program_workers(f->program, vf_divide_up(count, COUNTED_TOGETHER)),
                     VF_IN(s->logs), VF_LONG(count), VF_IN(f->state),
                     VF_LOCAL(BINS * sizeof(uint32_t)), VF_INOUT(f->histogram), VF_TICKET(job)));
    return VF_LAUNCH(f->program, "sharpen", vf_program_workers(f->program, 1),
                     VF_INOUT(f->histogram), VF_IN(f->changes), VF_INT(s->size[2]),
                     VF_FLOAT(s->used), VF_FLOAT(may_settle ? f->settings->tolerance : -1),
                     VF_FLOAT(f->settings->fwhm), VF_IN(f->cosines), VF_OUT(f->sharpen_work),
                     VF_INOUT(f->state), VF_INOUT(f->shifts));
}

static vf_status sum_onto_lattice(vf_job *job, const struct fit *f, vf_basis basis, bool weighs)
{
    const vf_samples *s = f->samples;
    const int64_t *controls = f->lattice->controls;
    VF_TRY(VF_LAUNCH(f->program, "sum_slices", f->slice_workers, VF_IN(s->logs), VF_INT3(s->size),
                     VF_INT(weighs), VF_IN(f->state), VF_IN(f->shifts), VF_INT3(controls),
                     VF_IN(basis.axis[0]), VF_IN(basis.axis[1]), VF_OUT(f->terms), VF_OUT(f->work),
                     VF_OUT(f->planes), VF_TICKET(job)));
    return VF_LAUNCH(f->program, "sum_planes",
                     vf_program_spans(f->program, vf_lattice_count(f->lattice)), VF_IN(f->planes),
                     VF_INT(s->size[2]), VF_INT(weighs), VF_IN(f->state), VF_INT3(controls),
                     VF_IN(basis.axis[2]), weighs ? VF_OUT(f->trust) : VF_IN(f->trust),
                     VF_OUT(f->step), VF_INOUT(f->total));
}

static vf_status iterate(vf_job *job, const struct fit *f, bool may_settle)
{
    VF_TRY(find_shifts(job, f, may_settle));
    VF_TRY(sum_onto_lattice(job, f, f->pull, false));
    return VF_LAUNCH(f->program, "take_step", f->slice_workers, VF_INOUT(f->samples->logs),
                     VF_INT3(f->samples->size), VF_IN(f->step), VF_INT3(f->lattice->controls),
                     VF_BASIS_IN(f->value), VF_OUT(f->work),
                     VF_LOCAL(MAX(f->slice_workers.items[0], 1) * 4 * sizeof(float)),
                     VF_INOUT(f->state), VF_INOUT(f->changes), VF_INOUT(f->ratios), VF_TICKET(job));
}

static vf_status fetch(vf_job *job, vf_buffer *buffer, void *to, size_t bytes)
{
    const void *data = NULL;
    VF_TRY(vf_job_read(job, buffer, &data));
    memcpy(to, data, bytes);
    return VF_OK;
}

/*
 * ITK keeps a running mean in float32, which stops following after some 10,000 samples. So it finds
 * more variation than there is and ends a level later, which can change the field by over 1%.
 */
static double variation_in_itk(const float *ratios, int64_t count)
{
    float mean = 0, squares = 0, seen = 0;
    for (int64_t i = 0; i < count; i++) {
        if (isnan(ratios[i]))
            continue;
        float offset = ratios[i] - mean;
        double kept = 1 - 1.0 / ++seen;
        squares = (float)(squares + offset * offset * kept);
        mean = (float)(mean * kept + ratios[i] / seen);
    }
    return sqrt(squares / (seen - 1.0)) / mean;
}

/* The device stops at the true variation. That can only be sooner than ITK, so then this asks. */
static vf_status resume_if_itk_would(vf_job *job, struct fit *f)
{
    const void *ratios = NULL;
    void *state = NULL;
    VF_TRY(vf_job_read(job, f->ratios, &ratios));
    if (variation_in_itk(ratios, vf_samples_count(f->samples)) <= f->settings->tolerance)
        return VF_OK;
    f->latest.has_settled = false;
    VF_TRY(vf_job_write(job, f->state, &state));
    memcpy(state, &f->latest, sizeof f->latest);
    return VF_OK;
}

static vf_status iterate_until_settled(vf_job *job, struct fit *f, int64_t most)
{
    int64_t queued = ITERATIONS_BETWEEN_LOOKS;
    bool may_settle = false;
    VF_FOR_EACH_ITERATION(round, job, most) {
        for (int64_t i = 0; i < MIN(queued, most - f->latest.iterations); i++)
            VF_TRY(iterate(round, f, may_settle || i > 0));
        VF_TRY(fetch(job, f->state, &f->latest, sizeof f->latest));
        may_settle = !f->latest.has_settled;
        if (f->latest.has_settled) {
            VF_TRY(resume_if_itk_would(job, f));
            queued = 2; /* one more, and the look at it */
        }
        if (f->latest.has_settled || f->latest.iterations == most)
            break;
    }
    return VF_OK;
}

static vf_status fit_level(vf_job *job, struct fit *f, vf_lattice *lattice, int64_t iterations)
{
    const int64_t *size = f->samples->size;
    int64_t count = vf_lattice_count(lattice);
    f->latest.has_settled = f->latest.iterations = 0;
    f->lattice = lattice;
    f->value = vf_lattice_basis(job, lattice, size, VF_BASIS_VALUE);
    f->pull = vf_lattice_basis(job, lattice, size, VF_BASIS_PULL);
    f->state = vf_job_copy(job, &f->latest, sizeof f->latest);
    f->work = vf_lattice_work(job, lattice, size, f->slice_workers);
    f->planes = floats(job, count / lattice->controls[2] * size[2]);
    f->trust = floats(job, count);
    f->step = floats(job, count);
    f->total = vf_job_copy(job, lattice->values, (size_t)count * sizeof(float));
    VF_TRY(sum_onto_lattice(job, f, vf_lattice_basis(job, lattice, size, VF_BASIS_TRUST), true));

    VF_TRY(iterate_until_settled(job, f, iterations));
    return fetch(job, f->total, lattice->values, (size_t)count * sizeof(float));
}

vf_status vf_fit_field(vf_job *job, const vf_samples *samples, const vf_field_fit *settings,
                       vf_lattice *lattice)
{
    vf_program *program = vf_lattice_program(job);
    vf_program_define(program, "BINS", BINS);
    vf_program_define(program, "PERIOD", PERIOD);
    vf_program_define(program, "COUNTED_TOGETHER", COUNTED_TOGETHER);
    vf_program_add(program, helpers_cl);
    vf_program_add(program, n4_sharpen_cl);
    vf_program_add(program, n4_fit_cl);
    const int64_t *size = samples->size;
    vf_range workers = vf_program_workers(program, size[2]);
    struct fit f = {
        .samples = samples,
        .settings = settings,
        .program = program,
        .slice_workers = workers,
        .cosines = cosine_matrix(job),
        .histogram = vf_job_zeros(job, BINS * sizeof(uint64_t)),
        .sharpen_work = floats(job, (int64_t)SHARPEN_ROWS * PERIOD),
        .shifts = vf_job_zeros(job, BINS * sizeof(float)),
        .changes = vf_job_zeros(job, (size_t)size[2] * 2 * sizeof(float)),
        .ratios = floats(job, vf_samples_count(samples)),
        .terms = floats(job, (int64_t)workers.groups[0] * vf_padded(size[0]) * size[1]),
        .latest = { sortable(samples->least), sortable(samples->greatest) },
    };
    VF_FOR_EACH_ITERATION(level, job, settings->iterations->count) {
        int64_t index = vf_job_iteration(level);
        if (index > 0)
            vf_lattice_refine(lattice);
        VF_TRY(fit_level(level, &f, lattice, (int64_t)settings->iterations->value[index]));
    }
    return VF_OK;
}
