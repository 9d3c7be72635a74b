/*
 * A ball holds one label if that does not change along its rows, nor along the middle column of
 * each of its slices, nor along its axis. So dilating the changes by those finds what erodes.
 */
#include "filters/morphology/label_erosion.h"

#include "filters/morphology/label_reach.h"
#include "filters/skeletons/lanes.h"
#include "keep_labels.cl.h"
#include "label_edges.cl.h"
#include "shifted_load.cl.h"

enum { LANES = 16 };

static vf_status erode_on_bits(vf_job *job, vf_image *labels, const vf_bits *outside, vf_bits *kept)
{
    vf_program *program = vf_lanes_program(job, LANES);
    vf_program_define_type(program, "IN", vf_image_shape(labels)->type);
    vf_program_define_type(program, "SHIFTED", vf_image_shape(labels)->type);
    vf_program_add(program, shifted_load_cl);
    vf_program_add(program, label_edges_cl);
    vf_bits edges[3];
    for (int axis = 0; axis < 3; axis++)
        edges[axis] = vf_bits_like(job, outside);
    VF_TRY(VF_LAUNCH(program, "find_edges", vf_program_spans(program, outside->word_count * LANES),
                     VF_IMAGE_IN(labels), VF_IN(outside->words), VF_OUT(edges[0].words),
                     VF_OUT(edges[1].words), VF_OUT(edges[2].words), VF_BITS_LAYOUT(outside)));
    for (int axis = 0; axis < 3; axis++)
        VF_TRY(vf_dilate_edges(job, &edges[axis], axis));
    *kept = edges[0];
    return VF_LAUNCH(program, "find_kept", vf_program_spans(program, outside->word_count * LANES),
                     VF_IN(outside->words), VF_INOUT(kept->words), VF_IN(edges[1].words),
                     VF_IN(edges[2].words), VF_BITS_LAYOUT(outside));
}

static vf_status keep_labels(vf_job *job, vf_image *labels, const vf_bits *kept, vf_image *out)
{
    vf_program *program = vf_bits_program(job);
    vf_program_define_type(program, "IN", vf_image_shape(labels)->type);
    vf_program_add(program, keep_labels_cl);
    return VF_LAUNCH(program, "keep_labels", vf_bits_pieces(job, program, kept),
                     VF_IMAGE_IN(labels), VF_IN(kept->words), VF_IMAGE_OUT(out),
                     VF_BITS_LAYOUT(kept));
}

vf_status vf_erode_labels(vf_job *job, vf_image *labels, const vf_bits *outside, bool opens,
                          vf_image *out)
{
    vf_bits kept;
    if (vf_ball_suits_bits(job)) {
        VF_TRY(erode_on_bits(job, labels, outside, &kept));
    } else {
        VF_TRY(vf_reach_labels(job, labels, outside, NULL, out));
        if (!opens)
            return VF_OK;
        VF_TRY(vf_bits_pack(job, out, false, &kept));
    }
    /* All that is within a ball of what is left of a label lay in that label. */
    if (opens)
        VF_TRY(vf_dilate_bits(job, &kept, false, &kept));
    return keep_labels(job, labels, &kept, out);
}
