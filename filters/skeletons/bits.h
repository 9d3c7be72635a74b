/* Masks at one bit a voxel, on which morphology and labelling move 32 voxels at once. */
#ifndef VF_FILTERS_BITS_H
#define VF_FILTERS_BITS_H

#include "filters/skeletons/common.h"

/* Each row starts a 32-bit word, lowest bit first. Bits past a row's end are 0. */
typedef struct vf_bits {
    vf_buffer *words;
    int64_t size[3];
    int64_t row_words, word_count;
} vf_bits;

/* The `layout` argument of the kernels: the size, and the words in a row. */
#define VF_BITS_LAYOUT(bits)                                                                       \
    VF_VALUE(int32_t, (int32_t)(bits)->size[0], (int32_t)(bits)->size[1],                          \
             (int32_t)(bits)->size[2], (int32_t)(bits)->row_words)

/* Sets all but the words. */
vf_status vf_bits_lay_out(vf_job *job, const vf_grid *grid, vf_bits *bits);

/* Undefined bits, of a grid's size or of that of others. The job owns the buffers of all bits. */
vf_status vf_bits_new(vf_job *job, const vf_grid *grid, vf_bits *out);
vf_bits vf_bits_like(vf_job *job, const vf_bits *other);

vf_status vf_bits_zeros(vf_job *job, const vf_grid *grid, vf_bits *out);

/* Sets the bits of the voxels that are neither 0 nor NaN, or with `invert` of the others. */
vf_status vf_bits_pack(vf_job *job, vf_image *mask, bool invert, vf_bits *out);

/* As vf_bits_pack, and it tells the mask's values. It waits for them, unless they are known. */
vf_status vf_bits_pack_and_survey(vf_job *job, vf_image *mask, bool invert, vf_bits *out,
                                  vf_inside_values *found);

/* Sets the bits of the voxels that are at least `level`, compared exactly. */
vf_status vf_bits_from_level(vf_job *job, vf_image *image, double level, vf_bits *out);

/* Fills a uint8 image. */
vf_status vf_bits_unpack(vf_job *job, const vf_bits *bits, bool invert, vf_image *mask);

/* A program with bits.cl in it, for FOR_EACH_PIECE, and the range to launch such kernels with. */
vf_program *vf_bits_program(vf_job *job);
vf_range vf_bits_pieces(vf_job *job, const vf_program *program, const vf_bits *bits);

#endif
