#include "filters/registration/deformable/forces.h"

#include "deform_forces.cl.h"

enum {
    MOMENTS = 17,
    BINS = 40,
    COUNTED_CELLS = 1 << 14, /* enough for the joint histogram */
    PULLS_PER_COUNT = 4,
    STEPS_PER_CELL = 200,
};

/* Shares of the usual range of intensities: what is noise, and what is hardly an edge. */
#define NOISE 0.005
#define FAINT 0.03
/* These bring the other metrics' forces to the scale of the correlation's. */
#define DESCRIPTOR_GAIN 4.5
#define INFORMATION_GAIN 0.4

vf_status vf_forces_start(vf_job *job, const vf_levels *levels, int index, vf_similarity metric,
                          vf_forces *out)
{
    *out = (vf_forces){ metric, vf_raster_program(job, deform_forces_cl) };
    vf_program_define(out->program, "BINS", BINS);
    vf_raster cells = levels->level[index].cells;
    if (metric == VF_SIMILARITY_CORRELATION) {
        out->moments = vf_raster_scratch(job, cells, MOMENTS);
    } else if (metric == VF_SIMILARITY_INFORMATION) {
        out->table = vf_job_scratch(job, sizeof(float) * BINS * BINS);
    }
    return vf_code_level(job, levels, index, metric == VF_SIMILARITY_DESCRIPTOR, &out->images);
}

static vf_range range_of(const vf_job *job, const vf_forces *f)
{
    return vf_raster_range(job, f->program, f->images.level->cells, STEPS_PER_CELL);
}

static vf_status take_moments(vf_job *job, vf_forces *f, vf_buffer *field, bool is_first)
{
    return VF_LAUNCH(f->program, "take_moments", range_of(job, f), VF_CODED_LEVEL(f->images),
                     VF_IN(field), VF_RASTER(f->images.level->cells), VF_INT(is_first),
                     VF_INOUT(f->moments));
}

static vf_status pull_by_correlation(vf_job *job, vf_forces *f, vf_buffer *field, vf_buffer *force)
{
    vf_raster cells = f->images.level->cells;
    bool is_first = f->pulls++ == 0;
    VF_TRY(take_moments(job, f, field, is_first));
    return VF_LAUNCH(f->program, "pull_by_correlation", range_of(job, f), VF_INOUT(f->moments),
                     VF_RASTER(cells), VF_INT(is_first), VF_FLOAT(NOISE), VF_OUT(force));
}

static vf_status count_pairs(vf_job *job, vf_forces *f, vf_buffer *field)
{
    vf_raster cells = f->images.level->cells, table = { { BINS, BINS, 1 }, BINS };
    int64_t every = MIN(vf_divide_up(vf_raster_voxels(cells), COUNTED_CELLS), cells.size[1]);
    vf_buffer *counts = vf_job_zeros(job, sizeof(int32_t) * BINS * BINS);
    VF_TRY(VF_LAUNCH(f->program, "count_pairs", range_of(job, f), VF_CODED_LEVEL(f->images),
                     VF_IN(field), VF_RASTER(cells), VF_INT(every), VF_INOUT(counts)));
    VF_TRY(VF_LAUNCH(f->program, "weigh_pairs", vf_raster_range(job, f->program, table, 5 * BINS),
                     VF_IN(counts), VF_RASTER(table), VF_OUT(f->table)));
    vf_job_discard(job, counts);
    return VF_OK;
}

vf_status vf_forces_pull(vf_job *job, vf_forces *f, vf_buffer *field, vf_buffer *force)
{
    vf_raster cells = f->images.level->cells;
    if (f->metric == VF_SIMILARITY_CORRELATION)
        return pull_by_correlation(job, f, field, force);
    if (f->metric == VF_SIMILARITY_DESCRIPTOR)
        return VF_LAUNCH(f->program, "pull_by_descriptors", range_of(job, f),
                         VF_CODED_LEVEL(f->images), VF_IN(field), VF_RASTER(cells),
                         VF_FLOAT(DESCRIPTOR_GAIN), VF_OUT(force));
    if (f->pulls++ % PULLS_PER_COUNT == 0)
        VF_TRY(count_pairs(job, f, field));
    return VF_LAUNCH(f->program, "pull_by_information", range_of(job, f), VF_CODED_LEVEL(f->images),
                     VF_IN(field), VF_RASTER(cells), VF_IN(f->table), VF_FLOAT(INFORMATION_GAIN),
                     VF_OUT(force));
}

vf_status vf_find_agreement(vf_job *job, const vf_levels *levels, int index, vf_buffer *field,
                            double *agreement)
{
    enum { N, F, M, FF, MM, FM, USED }; /* as in deform_forces.cl */
    vf_forces f;
    const float *moments = NULL;
    VF_TRY(vf_forces_start(job, levels, index, VF_SIMILARITY_CORRELATION, &f));
    VF_TRY(take_moments(job, &f, field, true));
    VF_TRY(vf_job_read(job, f.moments, (const void **)&moments));

    vf_raster cells = f.images.level->cells;
    double with_sign = 0, all = 0;
    for (int row = 0; row < cells.size[1] * cells.size[2]; row++) {
        for (int x = 0; x < cells.size[0]; x++) {
            double m[USED];
            for (int c = 0; c < USED; c++)
                m[c] = moments[c * vf_raster_plane(cells) + vf_raster_index(cells, x, row, 0)];
            if (m[N] < 1)
                continue;
            double joint = m[FM] - m[F] * m[M], least = FAINT * FAINT;
            double share =
                joint * fabs(joint) / (m[FF] - m[F] * m[F] + least) / (m[MM] - m[M] * m[M] + least);
            with_sign += share;
            all += fabs(share);
        }
    }
    *agreement = all > 0 ? with_sign / all : 1;
    return VF_OK;
}
