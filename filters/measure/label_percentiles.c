/*
 * Radix selection on keys that sort as the values do. Each pass counts the next digit of the keys
 * that begin as a wanted one does, which tells that one's next digit.
 */
#include "filters/measure/label_percentiles.h"

#include "filters/measure/tally.h"
#include "filters/skeletons/reduction.h"
#include "fold.cl.h"
#include "label_percentiles.cl.h"

/* Wide digits save passes, but only a large image on a CPU repays clearing and joining so many
 * counters. */
enum {
    COUNTER_BITS = 18,
    LEAST_DIGIT_BITS = 2,
    DIGIT_BITS = 12,
    WIDE_DIGIT_BITS = 16,
    LARGE_IMAGE = 1 << 24
};

/* A counter for each lane comes first. Values of no interest go there, which spares a branch. */
enum { SPARE_COUNTERS = 16 };

/* One of the two sorted values that a percentile lies between. */
struct target {
    uint64_t prefix; /* the digits of its key that are known */
    uint64_t rank;   /* among the label's keys that begin so */
    int64_t bucket;  /* where this pass counts those keys */
};

struct selection {
    vf_job *job;
    vf_program *program;
    vf_image *image;
    const vf_label_index *index;
    const vf_numbers *percents;
    int per_slot;
    struct target *targets;
    uint64_t *totals; /* per slot, after the first pass */
    int key_bits, unknown_bits;
};

static bool is_first_pass(const struct selection *s)
{
    return s->unknown_bits == s->key_bits;
}

static bool is_wanted(const struct selection *s, int64_t slot)
{
    return is_first_pass(s) || s->totals[slot] > 0;
}

/* Gives each distinct prefix of a slot a bucket. Those of slot i start at firsts[i]. */
static int64_t assign_buckets(const struct selection *s, int64_t *firsts, uint64_t *prefixes)
{
    int64_t buckets = 0;
    for (int64_t slot = 0; slot < s->index->slots; slot++) {
        firsts[slot] = buckets;
        for (int i = 0; is_wanted(s, slot) && i < s->per_slot; i++) {
            struct target *target = &s->targets[slot * s->per_slot + i];
            target->bucket = firsts[slot];
            while (target->bucket < buckets && prefixes[target->bucket] != target->prefix)
                target->bucket++;
            if (target->bucket == buckets)
                prefixes[buckets++] = target->prefix;
        }
    }
    firsts[s->index->slots] = buckets;
    return buckets;
}

/* Where a percentile lies among the sorted values. */
static double position_of(uint64_t total, double percent)
{
    return (double)(total - 1) * (percent / 100);
}

static void set_ranks(const struct selection *s, int64_t slot, const uint64_t *counts, int digits)
{
    uint64_t total = 0;
    for (int digit = 0; digit < digits; digit++)
        total += counts[digit];
    s->totals[slot] = total;
    for (int i = 0; total > 0 && i < s->per_slot; i++) {
        double position = position_of(total, s->percents->value[i / 2]);
        s->targets[slot * s->per_slot + i].rank = (uint64_t)(i % 2 ? ceil(position) : position);
    }
}

static void take_digits(const struct selection *s, const uint64_t *counts, int digit_bits)
{
    for (int64_t slot = 0; slot < s->index->slots; slot++) {
        struct target *targets = s->targets + slot * s->per_slot;
        if (is_first_pass(s))
            set_ranks(s, slot, counts + (targets->bucket << digit_bits), 1 << digit_bits);
        for (int i = 0; s->totals[slot] > 0 && i < s->per_slot; i++) {
            const uint64_t *own = counts + (targets[i].bucket << digit_bits);
            uint64_t digit = 0;
            while (targets[i].rank >= own[digit])
                targets[i].rank -= own[digit++];
            targets[i].prefix = targets[i].prefix << digit_bits | digit;
        }
    }
}

/* Shares the unknown bits evenly between as few passes as the counters allow. */
static int choose_digit_bits(const struct selection *s, int64_t count, int64_t buckets)
{
    int most = count >= LARGE_IMAGE && !vf_job_is_gpu(s->job) ? WIDE_DIGIT_BITS : DIGIT_BITS;
    int widest = CLAMP(COUNTER_BITS + 1 - (int)g_bit_storage(buckets), LEAST_DIGIT_BITS, most);
    return (int)vf_divide_up(s->unknown_bits, vf_divide_up(s->unknown_bits, widest));
}

static vf_status run_pass(struct selection *s)
{
    vf_job *job = s->job;
    int64_t slots = s->index->slots, count = vf_shape_values(vf_image_shape(s->image));
    vf_buffer *firsts = vf_job_scratch(job, (slots + 1) * sizeof(int64_t)),
              *prefixes = vf_job_scratch(job, slots * s->per_slot * sizeof(uint64_t));
    void *first_data = NULL, *prefix_data = NULL;
    VF_TRY(vf_job_write(job, firsts, &first_data));
    VF_TRY(vf_job_write(job, prefixes, &prefix_data));
    int64_t buckets = MAX(assign_buckets(s, first_data, prefix_data), 1);
    int digit_bits = choose_digit_bits(s, count, buckets);

    int64_t counters = SPARE_COUNTERS + (buckets << digit_bits);
    if (counters > INT32_MAX)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "there are too many labels for so many percentiles");
    vf_tally tally = vf_tally_new(job, s->program, counters, count);
    const uint64_t *counts = NULL;
    VF_FOR_EACH_PART(part, job, s->image, s->index->image)
        VF_TRY(VF_LAUNCH(s->program, "count_digits", tally.range,
                         VF_IMAGE_IN(vf_job_input(part, 0)), VF_IMAGE_IN(vf_job_input(part, 1)),
                         VF_LONG(vf_input_values(part)), VF_INT(s->index->first), VF_IN(firsts),
                         VF_IN(prefixes), VF_INT(s->unknown_bits - digit_bits), VF_INT(digit_bits),
                         VF_TALLY(tally)));
    VF_TRY(vf_tally_read(job, &tally, 1, 1, &counts));
    take_digits(s, counts + SPARE_COUNTERS, digit_bits);
    s->unknown_bits -= digit_bits;
    vf_job_discard(job, tally.buffer);
    vf_job_discard(job, firsts);
    vf_job_discard(job, prefixes);
    return VF_OK;
}

/* From the nearer end, as NumPy rounds it. */
static double interpolate(double low, double high, double share)
{
    if (low == high)
        return low;
    if (isinf(low) || isinf(high))
        return low + high;
    return share < 0.5 ? low + (high - low) * share : high - (high - low) * (1 - share);
}

static double read_percentile(const struct selection *s, int64_t slot, int which)
{
    if (s->totals[slot] == 0)
        return NAN;
    vf_type type = vf_image_shape(s->image)->type;
    const struct target *pair = s->targets + slot * s->per_slot + 2 * (int64_t)which;
    double position = position_of(s->totals[slot], s->percents->value[which]);
    return interpolate(vf_value_of_order_key(type, pair[0].prefix),
                       vf_value_of_order_key(type, pair[1].prefix), position - floor(position));
}

vf_status vf_percentiles_by_label(vf_job *job, vf_image *image, const vf_label_index *index,
                                  const vf_numbers *percents, const double **out)
{
    vf_type type = vf_image_shape(image)->type;
    struct selection s = { job,      vf_tally_program(job, type),    image, index,
                           percents, .per_slot = 2 * percents->count };
    s.key_bits = s.unknown_bits = 8 * (int)vf_type_size(type);
    vf_program_define_type(s.program, "LABEL",
                           index->image ? vf_image_shape(index->image)->type : VF_U8);
    vf_program_define(s.program, "LABELLED", index->image != NULL);
    vf_program_define(s.program, "SPARE_COUNTERS", SPARE_COUNTERS);
    vf_program_add(s.program, fold_cl);
    vf_program_add(s.program, label_percentiles_cl);

    double *values = NULL;
    int64_t slots = index->slots, wanted = slots * percents->count;
    VF_TRY(
        vf_job_write(job, vf_job_zeros(job, 2 * wanted * sizeof *s.targets), (void **)&s.targets));
    VF_TRY(vf_job_write(job, vf_job_zeros(job, slots * sizeof *s.totals), (void **)&s.totals));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, wanted * sizeof *values), (void **)&values));
    while (s.unknown_bits > 0)
        VF_TRY(run_pass(&s));
    for (int64_t i = 0; i < wanted; i++)
        values[i] = read_percentile(&s, i / percents->count, (int)(i % percents->count));
    *out = values;
    return VF_OK;
}
