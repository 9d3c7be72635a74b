/*
 * Lee, Kashyap and Chu's thinning. Whether a voxel may go depends on those that went just before
 * it, so the host does this, on bits.
 */
#include "filters/skeletons/bits.h"

#include <string.h>
#include <voxflow/call.h>

/* A cube is a voxel's 3 x 3 x 3 neighbourhood, with (x, y, z) in bit x + 3 y + 9 z. */
enum {
    CENTRE = 1 << 13,
    MIDDLE_X = 0222222222,
    MIDDLE_Y = 0070070070,
    MIDDLE_Z = 0000777000,
    EDGES = (MIDDLE_X ^ MIDDLE_Y ^ MIDDLE_Z) & ~CENTRE, /* in the middle along just one axis */
    EDGE_COUNT = 12,
    WORDS_PER_CHECK = 1 << 14, /* for whether the run is cancelled */
};

/* The mask as one string of bits, with empty rows, slices and row ends around it. */
struct padded {
    uint32_t *words, *candidates;
    int64_t word_stride[3]; /* 0 along x */
    int64_t first, end;
};

static uint32_t cube_at(const struct padded *p, int64_t word, int bit)
{
    const uint32_t *left = p->words + word - (bit == 0);
    int shift = (bit + 31) % 32;
    uint32_t cube = 0;
#pragma GCC unroll 9
    for (int row = 0; row < 9; row++) {
        const uint32_t *at =
            left + (row % 3 - 1) * p->word_stride[1] + (row / 3 - 1) * p->word_stride[2];
        cube |= (uint32_t)((at[0] | (uint64_t)at[1] << 32) >> shift & 7) << 3 * row;
    }
    return cube & ~CENTRE;
}

static uint32_t spread_outwards(uint32_t cube, uint32_t middle, int step)
{
    return cube | (cube & middle) << step | (cube & middle) >> step;
}

static uint32_t spread(uint32_t cube, uint32_t middle, int step)
{
    return spread_outwards(cube, middle, step) | ((cube << step | cube >> step) & middle);
}

/* Neighbours cover corners, edges and faces of the voxel: corners - edges + faces must be 1. */
static bool keeps_euler_number(uint32_t cube)
{
    uint32_t covered = spread_outwards(cube, MIDDLE_X, 1);
    covered = spread_outwards(spread_outwards(covered, MIDDLE_Y, 3), MIDDLE_Z, 9);
    return __builtin_popcount(covered ^ EDGES) == EDGE_COUNT + 1;
}

static bool is_one_piece(uint32_t cube)
{
    uint32_t piece = cube & -cube, before = 0;
    while (piece != before && piece != cube) {
        before = piece;
        piece = spread(spread(spread(piece, MIDDLE_X, 1), MIDDLE_Y, 3), MIDDLE_Z, 9) & cube;
    }
    return cube && piece == cube;
}

static bool may_go(uint32_t cube)
{
    bool ends_line = (cube & (cube - 1)) == 0;
    return !ends_line && keeps_euler_number(cube) && is_one_piece(cube);
}

static uint32_t exposed(const struct padded *p, int64_t word, int axis, int side)
{
    const uint32_t *at = p->words + word;
    if (axis > 0)
        return *at & ~at[side * p->word_stride[axis]];
    return *at & ~(side > 0 ? *at >> 1 | at[1] << 31 : *at << 1 | at[-1] >> 31);
}

static void find_candidates(const struct padded *p, int64_t word, int axis, int side)
{
    for (uint32_t bits = exposed(p, word, axis, side); bits; bits &= bits - 1) {
        if (may_go(cube_at(p, word, __builtin_ctz(bits))))
            p->candidates[word] |= bits & -bits;
    }
}

static bool remove_candidates(const struct padded *p, int64_t word)
{
    uint32_t before = p->words[word];
    for (uint32_t bits = p->candidates[word]; bits; bits &= bits - 1) {
        if (is_one_piece(cube_at(p, word, __builtin_ctz(bits))))
            p->words[word] ^= bits & -bits;
    }
    p->candidates[word] = 0;
    return p->words[word] != before;
}

/* Removal trails the search by more than a neighbourhood, so the search sees none of it. */
static vf_status peel(vf_job *job, const struct padded *p, int axis, int side, bool *changed)
{
    int64_t lag = p->first, end = p->end + lag;
    for (int64_t word = p->first; word < end;) {
        /* Nothing tells how many more rounds there will be. */
        VF_TRY(vf_job_progress(job, 0));
        for (int64_t pause = MIN(word + WORDS_PER_CHECK, end); word < pause; word++) {
            if (word < p->end && p->words[word])
                find_candidates(p, word, axis, side);
            if (p->candidates[word - lag])
                *changed |= remove_candidates(p, word - lag);
        }
    }
    return VF_OK;
}

static vf_status thin(vf_job *job, const struct padded *p, const int64_t size[3])
{
    /* In scikit-image's order. An axis here counts only those that are longer than a voxel. */
    static const struct {
        int axis, side;
    } turns[] = { { 1, -1 }, { 1, 1 }, { 0, 1 }, { 0, -1 }, { 2, 1 }, { 2, -1 } };
    int long_axes[3], count = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (size[axis] > 1)
            long_axes[count++] = axis;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
            if (turns[i].axis < count)
                VF_TRY(peel(job, p, long_axes[turns[i].axis], turns[i].side, &changed));
        }
    }
    return VF_OK;
}

static uint32_t *padded_row(const struct padded *p, const vf_bits *bits, int64_t row)
{
    return p->words + p->first + (row + row / bits->size[1]) * p->word_stride[1];
}

static vf_status plan(vf_plan *plan, const void *args)
{
    vf_plan_scratch(plan, 0.5);
    return vf_plan_mask(plan, args);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_bits bits;
    uint32_t *words = NULL;
    VF_TRY(vf_bits_pack(job, vf_job_input(job, 0), false, &bits));
    VF_TRY(vf_job_write(job, bits.words, (void **)&words));

    int64_t pitch = bits.row_words + 1, slice = pitch * (bits.size[1] + 1);
    struct padded p = { .word_stride = { 0, pitch, slice }, .first = slice + pitch + 1 };
    p.end = p.first + slice * bits.size[2];
    size_t bytes = (p.end + p.first) * sizeof *words, row_bytes = bits.row_words * sizeof *words;
    VF_TRY(vf_job_write(job, vf_job_zeros(job, bytes), (void **)&p.words));
    VF_TRY(vf_job_write(job, vf_job_zeros(job, bytes), (void **)&p.candidates));

    int64_t rows = bits.size[1] * bits.size[2];
    for (int64_t row = 0; row < rows; row++)
        memcpy(padded_row(&p, &bits, row), words + row * bits.row_words, row_bytes);
    VF_TRY(thin(job, &p, bits.size));
    for (int64_t row = 0; row < rows; row++)
        memcpy(words + row * bits.row_words, padded_row(&p, &bits, row), row_bytes);
    return vf_bits_unpack(job, &bits, false, vf_job_output(job, 0));
}

const vf_filter vf_filter_skeleton = {
    VF_FILTER_ABI,
    .name = "skeleton",
    .summary = "Thin a mask to its centre lines",
    .details = "Parts, loops and cavities are kept, with voxels joined through corners too; a "
               "cavity keeps a shell around it, so use `fill-holes` first if you want only lines. "
               "Thinning counts voxels, so resample an uneven grid first. Axes of one voxel are "
               "ignored. scikit-image erases some parts altogether; here their last voxel stays. "
               "The thinning is serial, and runs on the host.",
    .reference = "skimage.morphology.skeletonize(method=\"lee\")",
    .example = "skeleton mask",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask", .scalar = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "A uint8 mask" }),
    .plan = plan,
    .run = run,
};
