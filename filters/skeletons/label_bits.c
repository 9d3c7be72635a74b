#include "filters/skeletons/label_bits.h"

#include "filters/skeletons/lanes.h"
#include "label_bits.cl.h"
#include "runs.cl.h"

enum { LANES = 16 };

#define BOX_IN(image, box)                                                                         \
    VF_INT3((box)->region.start), VF_INT3(vf_image_shape(image)->grid.size),                       \
        VF_TYPED(vf_image_shape(image)->type, (box)->value)

static vf_status launch(vf_job *job, const char *kernel, const vf_image *labels, int64_t words,
                        const vf_arg *args)
{
    vf_program *program = vf_lanes_program(job, LANES);
    vf_program_define_type(program, "IN", vf_image_shape(labels)->type);
    vf_program_define(program, "JOINS_X", true);
    vf_program_define(program, "SPLITS_LABELS", true);
    vf_program_add(program, runs_cl);
    vf_program_add(program, label_bits_cl);
    vf_program_expect_steps(program, (double)words * 32 * sizeof(float));
    return vf_program_launch(program, kernel, vf_program_spans(program, words * LANES), args);
}

vf_status vf_find_label_breaks(vf_job *job, vf_image *labels, const vf_bits *inside,
                               vf_buffer **breaks)
{
    *breaks = vf_bits_like(job, inside).words;
    return launch(job, "find_breaks", labels, inside->word_count,
                  VF_LIST_(vf_arg, VF_IMAGE_IN(labels), VF_IN(inside->words), VF_OUT(*breaks),
                           VF_BITS_LAYOUT(inside)));
}

vf_status vf_take_run_labels(vf_job *job, vf_image *labels, const vf_bits *inside,
                             vf_buffer *breaks, vf_buffer *first_run, vf_buffer *out)
{
    return launch(job, "take_run_labels", labels, inside->word_count,
                  VF_LIST_(vf_arg, VF_IMAGE_IN(labels), VF_IN(inside->words), VF_IN(breaks),
                           VF_IN(first_run), VF_OUT(out), VF_BITS_LAYOUT(inside)));
}

vf_grid vf_box_grid(const vf_image *labels, const vf_label_box *box)
{
    return vf_region_shape(&box->region, vf_image_shape(labels)).grid;
}

vf_status vf_box_bits(vf_job *job, vf_image *labels, const vf_label_box *box, bool invert,
                      vf_bits *out)
{
    vf_grid grid = vf_box_grid(labels, box);
    VF_TRY(vf_bits_new(job, &grid, out));
    return launch(job, "take_label", labels, out->word_count,
                  VF_LIST_(vf_arg, VF_IMAGE_IN(labels), VF_OUT(out->words), VF_BITS_LAYOUT(out),
                           BOX_IN(labels, box), VF_INT(-invert)));
}

vf_status vf_box_image(vf_job *job, const vf_image *labels, const vf_label_box *box, vf_image **out)
{
    return vf_job_image(job, &(vf_shape){ vf_box_grid(labels, box), VF_F32, 1 }, out);
}

vf_status vf_give_label(vf_job *job, const vf_label_box *box, const vf_bits *bits,
                        const vf_bits *own, vf_image *out)
{
    return launch(job, "give_label", out, bits->word_count,
                  VF_LIST_(vf_arg, VF_IN(bits->words), VF_IN(own->words),
                           VF_INOUT(vf_image_buffer(out)), VF_BITS_LAYOUT(bits), BOX_IN(out, box)));
}

vf_status vf_claim_voxels(vf_job *job, const vf_label_box *box, vf_image *scores, vf_buffer *best,
                          vf_image *out)
{
    vf_bits layout;
    VF_TRY(vf_bits_lay_out(job, &vf_image_shape(scores)->grid, &layout));
    return launch(job, "claim_voxels", out, layout.word_count,
                  VF_LIST_(vf_arg, VF_IMAGE_IN(scores), VF_INOUT(best),
                           VF_INOUT(vf_image_buffer(out)), VF_BITS_LAYOUT(&layout),
                           BOX_IN(out, box)));
}
