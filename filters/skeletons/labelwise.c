/*
 * Most masks are marked as labels, and many label files are not, so the voxels have a say. Packing
 * them into bits tells whether they have several values, which leaves a mask no second pass to pay.
 * Even that is spared if the image knows its values, as the masks that filters make do.
 */
#include "filters/skeletons/labelwise.h"

#include "core/private/callee.h"
#include "filters/skeletons/host_runs.h"

bool vf_plan_expects_labels(vf_plan *plan)
{
    const vf_labelwise *state = vf_plan_state(plan);
    return state->asked == VF_LABELS_SEPARATE ||
           (state->asked == VF_LABELS_AUTO && vf_plan_input(plan, 0)->labels);
}

/* Others are converted, so that a label fits a word. */
static bool is_narrow(vf_type type)
{
    return vf_type_size(type) <= sizeof(int32_t) && !vf_type_is_float(type);
}

static vf_status plan_output(vf_plan *plan, bool is_separate, bool has_only_ones)
{
    if (!((const vf_labelwise *)vf_plan_state(plan))->keeps_labels)
        return VF_OK;
    vf_plan_binary(plan, !is_separate || has_only_ones);
    return vf_plan_output_like_input(plan, 0, is_separate ? vf_plan_input(plan, 0)->type : VF_U8,
                                     true);
}

/* Not what masks are filled with: 1, or white in 8 or 16 bits. */
static bool is_lone_label(double value)
{
    return value > 1 && value <= INT32_MAX && value == trunc(value) && value != UINT8_MAX &&
           value != UINT16_MAX;
}

static vf_status judge_by_voxels(vf_job *job, vf_inside_values found, bool *is_separate)
{
    vf_plan *plan = vf_job_plan(job);
    bool keeps_labels = ((const vf_labelwise *)vf_plan_state(plan))->keeps_labels;
    if (found.are_several)
        VF_TRY(vf_image_holds_regions(vf_job_input(job, 0), is_separate, vf_job_error(job)));
    else
        *is_separate = is_lone_label(found.only);
    if (!*is_separate)
        return VF_OK;
    /* Frames must all have one type, and the next may be a mask. */
    if (keeps_labels && vf_plan_frames(plan).count && vf_plan_input(plan, 0)->type != VF_U8)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the frames look like labels, but are not marked as such; add "
                       "labels=separate, or labels=joined to take them as one mask");
    vf_plan_warn(plan, "the voxels look like labels, so each is taken by itself; for one mask, "
                       "add labels=joined");
    return VF_OK;
}

static vf_status decide(vf_job *job, vf_inside_values found, bool *is_separate)
{
    vf_plan *plan = vf_job_plan(job);
    *is_separate = vf_plan_expects_labels(plan);
    if (!*is_separate)
        VF_TRY(judge_by_voxels(job, found, is_separate));
    return plan_output(plan, *is_separate, vf_are_binary(found));
}

/* Tiles and parts need one answer for the whole image. Any other job finds its own. */
static vf_status inspect(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_labelwise *state = vf_plan_state(vf_job_plan(job));
    vf_plan_binary(vf_job_plan(job), false); /* the last frame may have been */
    if (!vf_job_is_tiled(job))
        return VF_OK;
    vf_inside_values found = { .are_several = true };
    if (vf_job_is_in_parts(job) || !vf_plan_expects_labels(vf_job_plan(job)))
        VF_TRY(vf_sweep_inside_values(vf_job_input(job, 0), &found, vf_job_error(job)));
    else
        vf_image_recall_values(vf_job_input(job, 0), &found);
    state->is_binary = vf_are_binary(found);
    return decide(job, found, &state->is_separate);
}

void vf_plan_labelwise_input(vf_plan *plan, vf_label_choice asked)
{
    ((vf_labelwise *)vf_plan_state(plan))->asked = asked;
    if (asked != VF_LABELS_JOINED)
        vf_plan_inspection(plan, inspect);
    if (vf_plan_expects_labels(plan) && !is_narrow(vf_plan_input(plan, 0)->type))
        vf_plan_scratch(plan, 3 * sizeof(int32_t));
}

vf_status vf_plan_labelwise(vf_plan *plan, vf_label_choice asked)
{
    if (asked == VF_LABELS_JOINED && vf_plan_input(plan, 0)->components > 1)
        return vf_fail(vf_plan_error(plan), VF_EDATA,
                       "labels=joined takes one layer; `merge-labels` makes one of overlapping "
                       "segments");
    ((vf_labelwise *)vf_plan_state(plan))->keeps_labels = true;
    vf_plan_labelwise_input(plan, asked);
    return plan_output(plan, vf_plan_expects_labels(plan), false);
}

vf_label_set *vf_labelwise_label_set(const vf_plan *plan, const void *args G_GNUC_UNUSED,
                                     vf_label_set *const *inputs)
{
    const vf_labelwise *state = vf_plan_state(plan);
    return state->asked == VF_LABELS_JOINED ? NULL : vf_label_set_ref(inputs[0]);
}

static vf_status cast_to(vf_job *job, vf_type type, vf_image **image)
{
    return vf_job_call_once(job, VF_BUILTIN(cast), VF_IMAGES(*image),
                            VF_SETTINGS({ "type", vf_type_names[type] }), image);
}

static vf_status narrow(vf_job *job, vf_image **labels)
{
    if (is_narrow(vf_image_shape(*labels)->type))
        return VF_OK;
    VF_TRY(vf_check_whole_labels(*labels, vf_job_error(job)));
    VF_TRY(vf_zero_for_nan(job, *labels, labels));
    return cast_to(job, VF_I32, labels);
}

/* Leaves `labels` NULL also where the way for a mask gives the same result. */
static vf_status take_subject(vf_job *job, bool invert, vf_subject *subject)
{
    const vf_labelwise *state = vf_plan_state(vf_job_plan(job));
    vf_image *in = vf_job_input(job, 0);
    bool is_separate = state->is_separate, has_only_ones = state->is_binary;
    bool is_decided = state->asked == VF_LABELS_JOINED || vf_job_is_tiled(job);
    if (vf_image_shape(in)->components > 1) {
        is_separate = true;
    } else if (!vf_job_is_in_parts(job)) {
        if (is_decided && !is_separate)
            return vf_bits_pack(job, in, invert, &subject->bits);
        vf_inside_values found = { .are_several = !is_decided || !has_only_ones, .only = 1 };
        /* The way for labels is right for any values, so several names need no look either. */
        if (!found.are_several || vf_label_set_count(vf_image_label_set(in)) > 1)
            VF_TRY(vf_bits_pack(job, in, invert, &subject->bits));
        else
            VF_TRY(vf_bits_pack_and_survey(job, in, invert, &subject->bits, &found));
        has_only_ones = vf_are_binary(found);
        if (!is_decided)
            VF_TRY(decide(job, found, &is_separate));
    }
    bool suits_mask = state->keeps_labels
                          ? vf_image_shape(in)->type == VF_U8
                          : !vf_image_label_set(in) && state->asked == VF_LABELS_AUTO;
    if (!is_separate || (has_only_ones && suits_mask))
        return VF_OK;
    subject->labels = in;
    return narrow(job, &subject->labels);
}

vf_status vf_run_labelwise(vf_job *job, const void *args, bool invert, vf_subject_fn *work)
{
    vf_subject subject = { 0 };
    VF_TRY(take_subject(job, invert, &subject));
    if (!((const vf_labelwise *)vf_plan_state(vf_job_plan(job)))->keeps_labels)
        return work(job, args, &subject);
    vf_image *in = vf_job_input(job, 0);
    if (!subject.labels || subject.labels == in) {
        subject.out = vf_job_output(job, 0);
        return work(job, args, &subject);
    }
    VF_TRY(
        vf_job_image(job, &(vf_shape){ vf_image_shape(in)->grid, VF_I32, 1, true }, &subject.out));
    VF_TRY(work(job, args, &subject));
    VF_TRY(cast_to(job, vf_image_shape(in)->type, &subject.out));
    vf_job_set_output(job, 0, subject.out);
    return VF_OK;
}

vf_status vf_subject_as_labels(vf_job *job, const vf_subject *subject, vf_image **out)
{
    *out = subject->labels;
    if (*out)
        return VF_OK;
    const vf_grid *grid = &vf_image_shape(vf_job_input(job, 0))->grid;
    VF_TRY(vf_job_image(job, &(vf_shape){ *grid, VF_U8, 1, true }, out));
    return vf_bits_unpack(job, &subject->bits, false, *out);
}
