/*
 * The first pass finds each label's range. The second sums its values less the minimum, scaled by
 * a power of two, in fixed point. Integer images so come out exact, and variances do not cancel.
 */
#include "filters/measure/label_sums.h"

#include "filters/skeletons/real_type.h"
#include "fold.cl.h"
#include "label_sums.cl.h"

enum {
    FIELDS = 4,
    SLOTS_IN_ALL_COPIES = 8192, /* copies of the table keep work-items from queueing on one slot */
    GPU_SPANS_PER_ITEM = 32,
};

struct passes {
    vf_job *job;
    vf_program *program;
    vf_image *image;
    const vf_label_index *index;
    vf_type real;
    int64_t count, copies;
    int unit_bits; /* of each of a sum's two limbs, below the point */
};

static vf_status run_pass(const struct passes *p, vf_buffer *scaling, const uint64_t **tables)
{
    const vf_label_index *index = p->index;
    vf_buffer *sums = vf_job_zeros(p->job, p->copies * index->slots * FIELDS * sizeof(uint64_t));
    VF_FOR_EACH_PART(part, p->job, p->image, index->image) {
        int64_t count = vf_input_values(part);
        VF_TRY(VF_LAUNCH(
            p->program, "sum_labels",
            vf_program_spans(p->program, count / (vf_job_is_gpu(p->job) ? GPU_SPANS_PER_ITEM : 1)),
            VF_IMAGE_IN(vf_job_input(part, 0)), VF_IMAGE_IN(vf_job_input(part, 1)), VF_LONG(count),
            VF_INT(index->image ? index->first : 0), VF_INT(index->slots), VF_INT(p->copies),
            VF_INOUT(sums), VF_IN(scaling), VF_TYPED(p->real, ldexp(1, p->unit_bits))));
    }
    return vf_job_read(p->job, sums, (const void **)tables);
}

static uint64_t merged(const struct passes *p, const uint64_t *tables, int64_t slot, int field,
                       bool by_max)
{
    uint64_t result = 0;
    for (int64_t copy = 0; copy < p->copies; copy++) {
        uint64_t value = tables[(copy * p->index->slots + slot) * FIELDS + field];
        result = by_max ? MAX(result, value) : result + value;
    }
    return result;
}

static vf_label_sums read_extremes(const struct passes *p, const uint64_t *tables, int64_t slot)
{
    vf_type type = vf_image_shape(p->image)->type;
    vf_label_sums sums = { .count = (double)merged(p, tables, slot, 0, false),
                           .min = vf_value_of_order_key(type, ~merged(p, tables, slot, 1, true)),
                           .max = vf_value_of_order_key(type, merged(p, tables, slot, 2, true)) };
    if (isnan(sums.max))
        sums.min = NAN;
    return sums;
}

static double scale_for(const struct passes *p, const vf_label_sums *sums)
{
    int exponent = 0, limit = p->real == VF_F64 ? 1000 : 120;
    if (!isfinite(sums->min) || !isfinite(sums->max) || sums->min == sums->max)
        return 0;
    frexp(sums->max / 2 - sums->min / 2, &exponent);
    return ldexp(1, MIN(-exponent - 1, limit));
}

static void read_moments(const struct passes *p, const uint64_t *tables, int64_t slot,
                         vf_label_sums *sums)
{
    if (!isfinite(sums->min) || !isfinite(sums->max)) {
        sums->sum = sums->mean = sums->min + sums->max;
        sums->variance = NAN;
        return;
    }
    long double scale = scale_for(p, sums), count = sums->count, moments[2] = { 0 };
    for (int power = 0; power < 2 && scale > 0; power++) {
        long double low = ldexpl(merged(p, tables, slot, 2 * power + 1, false), -p->unit_bits);
        moments[power] = ldexpl(merged(p, tables, slot, 2 * power, false) + low, -p->unit_bits) /
                         scale / (power ? scale : 1);
    }
    sums->sum = (double)(count * sums->min + moments[0]);
    sums->mean = (double)((count * sums->min + moments[0]) / count);
    sums->variance =
        count > 1 ? (double)(fmaxl(moments[1] - moments[0] * moments[0] / count, 0) / (count - 1))
                  : NAN;
}

static struct passes prepare(vf_job *job, vf_image *image, const vf_label_index *index,
                             vf_type real)
{
    vf_type type = vf_image_shape(image)->type;
    struct passes p = { job,
                        vf_reduction_program(job, type),
                        image,
                        index,
                        .real = real,
                        .count = vf_shape_values(vf_image_shape(image)),
                        .copies = CLAMP(SLOTS_IN_ALL_COPIES / index->slots, 1, 64) };
    p.unit_bits = 62 - (int)g_bit_storage(p.count);
    vf_program_define_type(p.program, "LABEL",
                           index->image ? vf_image_shape(index->image)->type : VF_U8);
    vf_program_define_type(p.program, "REAL", p.real);
    vf_program_define(p.program, "LABELLED", index->image != NULL);
    vf_program_define(p.program, "WIDE_KEYS", vf_type_size(type) == 8);
    vf_program_define(p.program, "FIELDS", FIELDS);
    /* So few that sums of integers stay exact until they are flushed. */
    vf_program_define(p.program, "MOST_SPANS", p.real == VF_F64 ? 4096 : 16);
    vf_program_define(p.program, "WHOLE_SUMS", real == VF_F32 && vf_real_type_for(type) == VF_F64);
    vf_program_add(p.program, fold_cl);
    vf_program_add(p.program, label_sums_cl);
    return p;
}

vf_status vf_sum_by_label(vf_job *job, vf_image *image, const vf_label_index *index,
                          const vf_label_sums **out)
{
    vf_type real = VF_F64;
    if (!vf_job_device_info(job)->fp64)
        VF_TRY(vf_job_real_type(job, image, &real));
    struct passes p = prepare(job, image, index, real);
    vf_label_sums *sums = NULL;
    void *factors = NULL;
    const uint64_t *tables = NULL;
    vf_buffer *scaling = vf_job_scratch(job, 2 * index->slots * vf_type_size(p.real));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, index->slots * sizeof *sums), (void **)&sums));
    VF_TRY(vf_job_write(job, scaling, &factors));

    VF_TRY(run_pass(&p, NULL, &tables));
    for (int64_t slot = 0; slot < index->slots; slot++) {
        sums[slot] = read_extremes(&p, tables, slot);
        double scale = scale_for(&p, &sums[slot]);
        vf_type_store(p.real, factors, 2 * slot, scale);
        vf_type_store(p.real, factors, 2 * slot + 1, scale > 0 ? sums[slot].min * scale : 0);
    }
    VF_TRY(run_pass(&p, scaling, &tables));
    for (int64_t slot = 0; slot < index->slots; slot++) {
        if (sums[slot].count > 0)
            read_moments(&p, tables, slot, &sums[slot]);
    }
    *out = sums;
    return VF_OK;
}
