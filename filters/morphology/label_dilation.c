/* Dilating all labels as one mask tells which voxels need a label, and only those look for one. */
#include "filters/morphology/label_dilation.h"

#include "filters/morphology/label_reach.h"
#include "label_search.cl.h"
#include "shifted_load.cl.h"

/* For a ball in a larger box, going by distances is faster. */
enum { LARGEST_SEARCHED_BOX = 2200 };

/* It starts with the squared distance, so vf_compare_doubles sorts these. */
struct offset {
    double squared;
    int32_t steps[4];
};

static GArray *nearest_first(const vf_ball *ball)
{
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(struct offset));
    for (int32_t z = (int32_t)-ball->reach[2]; z <= ball->reach[2]; z++) {
        for (int32_t y = (int32_t)-ball->reach[1]; y <= ball->reach[1]; y++) {
            int32_t width = (int32_t)vf_ball_half_width(ball, y, z);
            for (int32_t x = -width; x <= width; x++) {
                struct offset offset = { .steps = { x, y, z } };
                for (int axis = 0; axis < 3; axis++) {
                    double radii = offset.steps[axis] ? offset.steps[axis] / ball->radius[axis] : 0;
                    offset.squared += radii * radii;
                }
                if (x || y || z)
                    g_array_append_val(offsets, offset);
            }
        }
    }
    g_array_sort(offsets, vf_compare_doubles);
    return offsets;
}

static vf_status search_ball(vf_job *job, vf_image *labels, const vf_bits *inside, vf_buffer *grown,
                             vf_image *out)
{
    const vf_ball *ball = vf_plan_state(vf_job_plan(job));
    g_autoptr(GArray) sorted = nearest_first(ball);
    const struct offset *offset = (void *)sorted->data;
    size_t room = sorted->len + 1;
    g_autofree int32_t *steps = g_new0(int32_t, 4 * room), *ends = g_new0(int32_t, room);
    g_autofree int64_t *strides = g_new0(int64_t, room);
    int shells = 0;
    for (size_t i = 0; i < sorted->len; i++) {
        for (int axis = 2; axis >= 0; axis--) {
            steps[4 * i + axis] = offset[i].steps[axis];
            strides[i] = strides[i] * inside->size[axis] + offset[i].steps[axis];
        }
        if (i + 1 == sorted->len || offset[i + 1].squared > offset[i].squared * (1 + 1e-9))
            ends[shells++] = (int32_t)i + 1;
    }
    vf_program *program = vf_bits_program(job);
    vf_program_define_type(program, "IN", vf_image_shape(labels)->type);
    vf_program_define_type(program, "SHIFTED", vf_image_shape(labels)->type);
    vf_program_add(program, shifted_load_cl);
    vf_program_add(program, label_search_cl);
    vf_program_expect_steps(program, (double)inside->word_count * 32 * (double)room);
    return VF_LAUNCH(program, "search_ball", vf_bits_pieces(job, program, inside),
                     VF_IMAGE_IN(labels), VF_IN(inside->words), VF_IN(grown), VF_IMAGE_OUT(out),
                     VF_BITS_LAYOUT(inside), VF_INT3(ball->reach),
                     VF_IN(vf_job_copy(job, steps, room * sizeof(int32_t[4]))),
                     VF_IN(vf_job_copy(job, strides, room * sizeof *strides)),
                     VF_IN(vf_job_copy(job, ends, room * sizeof *ends)), VF_INT(shells));
}

static bool is_searched(const vf_ball *ball)
{
    return vf_box_voxels(ball->reach) <= LARGEST_SEARCHED_BOX;
}

double vf_label_dilation_scratch(const vf_ball *ball, vf_type type)
{
    return is_searched(ball) ? 0 : 2 * (double)(sizeof(float) + vf_type_size(type));
}

vf_status vf_dilate_labels(vf_job *job, vf_image *labels, const vf_bits *inside, vf_image *out)
{
    const vf_ball *ball = vf_plan_state(vf_job_plan(job));
    vf_bits grown;
    VF_TRY(vf_dilate_bits(job, inside, false, &grown));
    if (is_searched(ball))
        return search_ball(job, labels, inside, grown.words, out);
    return vf_reach_labels(job, labels, inside, grown.words, out);
}
