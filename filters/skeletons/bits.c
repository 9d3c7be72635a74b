#include "filters/skeletons/bits.h"

#include "bits.cl.h"
#include "filters/skeletons/lanes.h"
#include "inside.cl.h"
#include "pack.cl.h"
#include "unpack.cl.h"

enum {
    WORDS_PER_GPU_TEAM = 16,
    SLACK_WORDS = 16, /* vector loads may reach past the last row */
    MOST_WORDS = INT32_MAX / 2,
};

vf_bits vf_bits_like(vf_job *job, const vf_bits *other)
{
    vf_bits bits = *other;
    bits.words = vf_job_scratch(job, (bits.word_count + SLACK_WORDS) * sizeof(uint32_t));
    return bits;
}

vf_status vf_bits_lay_out(vf_job *job, const vf_grid *grid, vf_bits *bits)
{
    const int64_t *size = grid->size;
    *bits =
        (vf_bits){ .size = { size[0], size[1], size[2] }, .row_words = vf_divide_up(size[0], 32) };
    bits->word_count = bits->row_words * size[1] * size[2];
    if (bits->word_count > MOST_WORDS)
        return vf_fail(vf_job_error(job), VF_EDATA, "a mask may have at most 2^35 voxels");
    return VF_OK;
}

vf_status vf_bits_zeros(vf_job *job, const vf_grid *grid, vf_bits *out)
{
    VF_TRY(vf_bits_lay_out(job, grid, out));
    out->words = vf_job_zeros(job, (out->word_count + SLACK_WORDS) * sizeof(uint32_t));
    return VF_OK;
}

vf_status vf_bits_new(vf_job *job, const vf_grid *grid, vf_bits *out)
{
    VF_TRY(vf_bits_lay_out(job, grid, out));
    *out = vf_bits_like(job, out);
    return VF_OK;
}

/* `least` is a value of the image's type, or NaN for a mask. */
static vf_status pack(vf_job *job, vf_image *image, double least, bool invert, vf_buffer *survey,
                      vf_bits *out)
{
    const vf_shape *shape = vf_image_shape(image);
    VF_TRY(vf_bits_new(job, &shape->grid, out));

    vf_program *program = vf_lanes_program(job, 16);
    vf_program_define_type(program, "IN", shape->type);
    vf_program_define(program, "HAS_LEVEL", !isnan(least));
    vf_program_define(program, "SURVEYS", survey != NULL);
    vf_program_add(program, inside_cl);
    vf_program_add(program, pack_cl);
    return VF_LAUNCH(program, "pack", vf_program_spans(program, out->word_count * 16),
                     VF_IMAGE_IN(image), VF_OUT(out->words), VF_BITS_LAYOUT(out), VF_INT(-invert),
                     VF_TYPED(shape->type, least), VF_INOUT(survey));
}

vf_status vf_bits_pack(vf_job *job, vf_image *mask, bool invert, vf_bits *out)
{
    return pack(job, mask, NAN, invert, NULL, out);
}

vf_status vf_bits_pack_and_survey(vf_job *job, vf_image *mask, bool invert, vf_bits *out,
                                  vf_inside_values *found)
{
    if (vf_image_recall_values(mask, found))
        return vf_bits_pack(job, mask, invert, out);
    /* The bits that are set in any value inside, and those that are clear in any. */
    const uint64_t *bits = NULL;
    vf_buffer *survey = vf_job_zeros(job, 2 * sizeof *bits);
    VF_TRY(pack(job, mask, NAN, invert, survey, out));
    VF_TRY(vf_job_read(job, survey, (const void **)&bits));
    *found = (vf_inside_values){ (bits[0] & bits[1]) != 0,
                                 vf_type_load(vf_image_shape(mask)->type, bits, 0) };
    vf_image_remember_values(mask, *found);
    return VF_OK;
}

vf_status vf_bits_from_level(vf_job *job, vf_image *image, double level, vf_bits *out)
{
    const vf_shape *shape = vf_image_shape(image);
    double least = vf_least_not_below(shape->type, level);
    if (!vf_type_is_float(shape->type) && least > vf_type_max(shape->type))
        return vf_bits_zeros(job, &shape->grid, out);
    return pack(job, image, least, false, NULL, out);
}

vf_program *vf_bits_program(vf_job *job)
{
    vf_program *program = vf_lanes_program(job, vf_job_is_gpu(job) ? 1 : 16);
    vf_program_add(program, bits_cl);
    return program;
}

vf_range vf_bits_pieces(vf_job *job, const vf_program *program, const vf_bits *bits)
{
    return vf_program_spans(program,
                            bits->word_count * 32 / (vf_job_is_gpu(job) ? WORDS_PER_GPU_TEAM : 1));
}

vf_status vf_bits_unpack(vf_job *job, const vf_bits *bits, bool invert, vf_image *mask)
{
    vf_program *program = vf_bits_program(job);
    vf_program_add(program, unpack_cl);
    return VF_LAUNCH(program, "unpack", vf_bits_pieces(job, program, bits), VF_IN(bits->words),
                     VF_IMAGE_OUT(mask), VF_BITS_LAYOUT(bits), VF_INT(-invert));
}
