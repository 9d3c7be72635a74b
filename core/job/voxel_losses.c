#include "core/job/voxel_losses.h"

#include "core/data/grid.h"
#include "core/job/losses.h"
#include "core/job/voxel.h"
#include "core/tiling/likeness.h"

#include <string.h>

/* Labels are told from a whole image. Within a fused chain that has to be computed first. */
static vf_status source_holds_labels(vf_job *job, int source, bool *labels)
{
    vf_error **err = vf_job_error(job);
    const vf_job *whole = job->whole ? job->whole : job;
    if (source < VF_MAX_INPUTS)
        return vf_image_holds_labels(whole->inputs[source].image, labels, err);

    const vf_stage *last = &whole->stages[source - VF_MAX_INPUTS];
    vf_plan plan = *last->plan;
    plan.err = err;
    g_auto(vf_job) start = vf_job_child(whole, &plan);
    start.args = last->args;
    start.stage_count = source - VF_MAX_INPUTS + 1;
    for (int input = 0; input < whole->input_count; input++)
        vf_value_set(&start.inputs[input], whole->inputs[input]);
    VF_TRY(job->whole ? whole->defer(&start) : vf_job_execute_voxels(&start));
    return vf_image_holds_labels(start.outputs[0].image, labels, err);
}

static vf_status is_refused(vf_job *job, const vf_tally *tally, bool *refused)
{
    const vf_plan *plan = tally->stage.plan;
    const vf_loss *loss = &tally->loss;
    *refused = !loss->if_labels || !vf_losses_are_allowed(plan->losses, loss->refusal, job->frame);
    for (int input = 0; *refused && input < plan->input_count; input++) {
        if (loss->if_labels >> input & 1 && !plan->inputs[input].labels)
            VF_TRY(source_holds_labels(job, tally->stage.sources[input], refused));
    }
    if (!*refused)
        vf_losses_allow(plan->losses, loss->refusal, job->frame);
    return VF_OK;
}

static vf_status check_loss(vf_job *job, const vf_tally *tally)
{
    bool refused = false;
    VF_TRY(is_refused(job, tally, &refused));
    if (!refused)
        return VF_OK;
    vf_error **err = vf_job_error(job);
    vf_status status =
        vf_fail(err, tally->loss.if_labels ? VF_EDATA : VF_EDEVICE, "%s", tally->loss.refusal);
    if (job->stages && tally->stage.args != job->args)
        vf_error_prefix(err, "fused with %s: ", tally->stage.plan->filter->name);
    return status;
}

/* `box` lies within the job's tile, but is placed in the whole image. */
static vf_status count_again(vf_job *job, vf_region box, guint index, uint64_t *count)
{
    for (int axis = 0; axis < 3; axis++)
        box.start[axis] -= job->offset[axis];
    vf_plan plan = *job->plan;
    plan.outputs[0] = vf_region_shape(&box, &plan.outputs[0]);
    g_auto(vf_job) part = vf_job_child(job, &plan);
    for (int input = 0; input < job->input_count; input++) {
        VF_TRY(vf_image_region(vf_job_input(job, input), &box, &part.inputs[input].image,
                               vf_job_error(job)));
        part.inputs[input].kind = VF_IMAGE;
    }
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(vf_tally));
    VF_TRY(vf_job_map_voxels(&part, tallies));
    *count = g_array_index(tallies, vf_tally, index).count;
    return VF_OK;
}

static vf_status record_loss(vf_job *job, const vf_tally *tally, guint index)
{
    GHashTable *losses = tally->stage.plan->losses;
    vf_region tile = vf_region_whole(&job->plan->outputs[0]);
    memcpy(tile.start, job->offset, sizeof tile.start);
    g_autoptr(GArray) fresh = vf_losses_claim(losses, tally->loss.warning, job->frame, &tile);
    for (guint i = 0; i < fresh->len; i++) {
        const vf_region *box = &g_array_index(fresh, vf_region, i);
        uint64_t count = tally->count;
        if (!vf_region_lies_in(&tile, box))
            VF_TRY(count_again(job, *box, index, &count));
        vf_losses_add(losses, tally->loss.warning, count);
    }
    return VF_OK;
}

static vf_status weigh_losses(vf_job *job, const GArray *tallies)
{
    for (guint i = 0; i < tallies->len; i++) {
        const vf_tally *tally = &g_array_index(tallies, vf_tally, i);
        if (tally->count && tally->loss.refusal)
            VF_TRY(check_loss(job, tally));
        if (tally->count && tally->loss.warning)
            VF_TRY(record_loss(job, tally, i));
    }
    return VF_OK;
}

vf_status vf_job_execute_voxels(vf_job *job)
{
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(vf_tally));
    VF_TRY(vf_job_map_voxels(job, tallies));
    return weigh_losses(job, tallies);
}
