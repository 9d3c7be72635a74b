/* Which marker wins a voxel depends on the order of all before it, so the host floods. */
#include "core/private/callee.h"
#include "filters/segmentation/flood_queue.h"
#include "filters/skeletons/labelling.h"

#include <string.h>

struct watershed {
    int64_t connectivity;
};

static const vf_param params[] = {
    VF_CONNECTIVITY_PARAM(struct watershed),
    { 0 },
};

struct flood {
    vf_flood_queue *queue;
    vf_type type;
    size_t height_size, label_size;
    const char *heights;
    char *labels;
    int64_t size[3];
    /* A bit per voxel that is still to be flooded, with empty ones around the image. */
    uint8_t *dry;
    int64_t first_bit, row_bits;
    /* Neighbours are (x, y, z) in bit x + 3 y + 9 z of `joined`. */
    uint32_t joined;
    int64_t voxel_step[27], bit_step[27];
};

/* Unsigned numbers that sort as the heights do, with NaN last. */
static uint64_t level_of(const struct flood *f, int64_t voxel)
{
    const void *at = f->heights + voxel * f->height_size;
    if (f->type == VF_F32 || f->type == VF_F64) {
        double height = (f->type == VF_F32 ? *(const float *)at : *(const double *)at) + 0.0;
        uint64_t bits = 0;
        memcpy(&bits, &height, sizeof bits);
        return isnan(height) ? UINT64_MAX : height < 0 ? ~bits : bits | UINT64_C(1) << 63;
    }
    uint64_t bits = f->height_size == 1   ? *(const uint8_t *)at
                    : f->height_size == 2 ? *(const uint16_t *)at
                    : f->height_size == 4 ? *(const uint32_t *)at
                                          : *(const uint64_t *)at;
    bool is_signed =
        f->type == VF_I8 || f->type == VF_I16 || f->type == VF_I32 || f->type == VF_I64;
    return bits ^ (uint64_t)is_signed << (8 * f->height_size - 1);
}

/* Each size is spelt out, so that no copy is a call. */
static void copy_label(const struct flood *f, int64_t from, int64_t to)
{
    const char *source = f->labels + from * f->label_size;
    char *target = f->labels + to * f->label_size;
    if (f->label_size == 1)
        *target = *source;
    else if (f->label_size == 2)
        memcpy(target, source, 2);
    else if (f->label_size == 4)
        memcpy(target, source, 4);
    else
        memcpy(target, source, 8);
}

static int64_t first_bit_of_row(const struct flood *f, int64_t row)
{
    return f->first_bit + (row + row / f->size[1]) * f->row_bits;
}

static int64_t bit_of(const struct flood *f, int64_t voxel)
{
    return first_bit_of_row(f, voxel / f->size[0]) + voxel % f->size[0];
}

static uint32_t dry_neighbours(const struct flood *f, int64_t bit)
{
    uint32_t dry = 0;
#pragma GCC unroll 9
    for (int row = 0; row < 27; row += 3) {
        if (f->joined >> row & 7) {
            uint64_t left = bit + f->bit_step[row];
            dry |= ((f->dry[left / 8] | f->dry[left / 8 + 1] << 8) >> left % 8 & 7U) << row;
        }
    }
    return dry & f->joined;
}

static vf_status flood_from(const struct flood *f, const vf_flood_entry *entries, int count)
{
    /* Voxels are claimed first, so that their heights and labels load all at once. */
    enum { BATCH = 32 };
    for (int first = 0; first < count; first += BATCH) {
        int64_t from[BATCH * 26], to[BATCH * 26];
        int claimed = 0;
        for (int i = first; i < MIN(first + BATCH, count); i++) {
            int64_t voxel = entries[i].voxel, bit = bit_of(f, voxel);
            for (uint32_t dry = dry_neighbours(f, bit); dry; dry &= dry - 1) {
                int neighbour = __builtin_ctz(dry);
                uint64_t wet = bit + f->bit_step[neighbour];
                f->dry[wet / 8] ^= 1U << wet % 8;
                from[claimed] = voxel;
                to[claimed] = voxel + f->voxel_step[neighbour];
                __builtin_prefetch(f->heights + to[claimed] * f->height_size);
                __builtin_prefetch(f->labels + to[claimed] * f->label_size);
                __builtin_prefetch(f->labels + voxel * f->label_size);
                claimed++;
            }
        }
        for (int i = 0; i < claimed; i++) {
            copy_label(f, from[i], to[i]);
            VF_TRY(vf_flood_push(f->queue, (vf_flood_entry){ level_of(f, to[i]), to[i] }));
        }
    }
    return VF_OK;
}

static vf_status read_bits(vf_job *job, vf_image *mask, vf_bits *bits, const uint32_t **words)
{
    VF_TRY(vf_bits_pack(job, mask, false, bits));
    return vf_job_read(job, bits->words, (const void **)words);
}

static void find_neighbours(struct flood *f, int most_steps)
{
    for (int i = 0; i < 27; i++) {
        int64_t dx = i % 3 - 1, dy = i / 3 % 3 - 1, dz = i / 9 - 1;
        f->joined |= (uint32_t)(i != 13 && dx * dx + dy * dy + dz * dz <= most_steps) << i;
        f->voxel_step[i] = (dz * f->size[1] + dy) * f->size[0] + dx;
        f->bit_step[i] = (dz * (f->size[1] + 1) + dy) * f->row_bits + dx;
    }
}

/* Marks what is dry, and queues the markers' voxels that touch it. */
static vf_status start(vf_job *job, struct flood *f, vf_image *markers, vf_image *mask,
                       int most_steps)
{
    vf_bits bits;
    const uint32_t *marked = NULL, *allowed = NULL;
    VF_TRY(read_bits(job, markers, &bits, &marked));
    if (mask)
        VF_TRY(read_bits(job, mask, &bits, &allowed));
    int64_t rows = f->size[1] * f->size[2], words = bits.row_words;
    f->row_bits = (words + 1) * 32;
    f->first_bit = (f->size[1] + 3) * f->row_bits;
    find_neighbours(f, most_steps);
    VF_TRY(vf_job_write(job, vf_job_zeros(job, (first_bit_of_row(f, rows) + f->first_bit) / 8),
                        (void **)&f->dry));

    for (int64_t row = 0; row < rows; row++) {
        uint32_t *dry = (void *)(f->dry + first_bit_of_row(f, row) / 8);
        for (int64_t i = 0; i < words; i++)
            dry[i] = ~marked[row * words + i] & (allowed ? allowed[row * words + i] : UINT32_MAX);
        dry[words - 1] &= UINT32_MAX >> (words * 32 - f->size[0]);
    }
    for (int64_t word = 0; word < bits.word_count; word++) {
        for (uint32_t left = marked[word]; left; left &= left - 1) {
            int64_t voxel = word / words * f->size[0] + word % words * 32 + __builtin_ctz(left);
            if (dry_neighbours(f, bit_of(f, voxel)))
                VF_TRY(vf_flood_push(f->queue, (vf_flood_entry){ level_of(f, voxel), voxel }));
        }
    }
    return VF_OK;
}

static vf_status check(vf_plan *plan, const void *args)
{
    return vf_check_connectivity(plan, ((const struct watershed *)args)->connectivity);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_connectivity(plan, ((const struct watershed *)args)->connectivity));
    vf_type type = vf_plan_input(plan, 1)->type;
    /* Bits, a queue that typically holds a quarter of the voxels, and the masked markers. */
    int copies = vf_type_is_float(type) + (vf_plan_input(plan, 2) != NULL);
    vf_plan_scratch(plan, 4.5 + copies * (double)vf_type_size(type));
    return vf_plan_output_like_input(plan, 0, type, true);
}

static vf_status run(vf_job *job, const void *args)
{
    vf_image *in = vf_job_input(job, 0), *markers = vf_job_input(job, 1),
             *mask = vf_job_input(job, 2), *out = vf_job_output(job, 0);
    VF_TRY(vf_zero_for_nan(job, markers, &markers));
    if (mask)
        VF_TRY(vf_job_call_once(job, VF_BUILTIN(mask), VF_IMAGES(markers, mask), NULL, &markers));
    const vf_shape *shape = vf_image_shape(in);
    struct flood f = { .type = shape->type,
                       .height_size = vf_type_size(shape->type),
                       .label_size = vf_type_size(vf_image_shape(out)->type) };
    memcpy(f.size, shape->grid.size, sizeof f.size);
    const void *given = NULL;
    VF_TRY(vf_image_read(in, (const void **)&f.heights, vf_job_error(job)));
    VF_TRY(vf_image_read(markers, &given, vf_job_error(job)));
    VF_TRY(vf_image_write(out, (void **)&f.labels, vf_job_error(job)));
    memcpy(f.labels, given, vf_shape_bytes(vf_image_shape(out)));

    VF_TRY(vf_flood_queue_new(job, &f.queue));
    VF_TRY(start(job, &f, markers, mask,
                 vf_neighbours_of(((const struct watershed *)args)->connectivity).most_steps));
    int64_t flooded = 0, next_report = 0;
    for (int count = 1; count > 0; flooded += count) {
        if (flooded >= next_report) {
            VF_TRY(vf_job_progress(job, (double)flooded / (double)vf_grid_voxels(&shape->grid)));
            next_report = flooded + (1 << 16);
        }
        const vf_flood_entry *entries = NULL;
        VF_TRY(vf_flood_take(f.queue, &entries, &count));
        VF_TRY(flood_from(&f, entries, count));
    }
    return VF_OK;
}

static vf_label_set *markers_set(const vf_plan *plan G_GNUC_UNUSED, const void *args G_GNUC_UNUSED,
                                 vf_label_set *const *inputs)
{
    return vf_label_set_ref(inputs[1]);
}

const vf_filter vf_filter_watershed = {
    VF_FILTER_ABI,
    .name = "watershed",
    .summary = "Flood an image from labelled markers, the lowest values first",
    .details = "Each voxel gets the label that reaches it first, with no lines in between. NaN is "
               "the highest value. Markers outside the mask are dropped, and what no marker "
               "reaches is 0. To split touching objects, flood their signed `distance` within "
               "their mask. "
               "The flooding is serial, and runs on the host.",
    .reference = "sitk.MorphologicalWatershedFromMarkers(markWatershedLine=False), and with a mask "
                 "skimage.segmentation.watershed, ties aside",
    .example = "watershed scan mask",
    .inputs =
        VF_PORTS({ "in", VF_IMAGE, "The heights, such as a gradient magnitude", .scalar = true },
                 { "markers", VF_IMAGE, "Labels to spread, and 0 elsewhere", .scalar = true },
                 { "mask", VF_IMAGE, "Where they may spread", .optional = true, .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "Labels of the markers' type" }),
    .params = params,
    .args_size = sizeof(struct watershed),
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = markers_set,
};
