/* The sinks behind vf_pipeline_receive, which are in the graph for that one call. */
#include "core/graph/graph.h"

static vf_status run(vf_job *job, const void *args)
{
    const vf_receiver *receiver = args;
    const vf_result result = {
        .output = receiver->output,
        .image = vf_job_input(job, 0),
        .table = (vf_table *)vf_job_input_table(job, 0),
        .mesh = vf_job_input_mesh(job, 0),
        .frame = vf_job_frame(job),
        .frames = vf_plan_frames(vf_job_plan(job)),
        .value = vf_job_input_value(job, 0),
    };
    if (!receiver->receive(receiver->user, &result))
        return vf_fail(vf_job_error(job), VF_ECANCELLED, "the run was cancelled");
    return VF_OK;
}

const vf_filter vf_receiving_filter = {
    VF_FILTER_ABI,
    .name = "result",
    .inputs = VF_PORTS({ "in", VF_ANY_KIND, "What the caller asked for" }),
    .flags = VF_ON_HOST,
    .run = run,
};

vf_status vf_graph_add_receivers(vf_pipeline *p, const char *const *outputs, vf_receiver receiver,
                                 GPtrArray *added, vf_error **err)
{
    for (const char *const *output = outputs; *output; output++)
        VF_TRY(vf_graph_find_output(p, *output, &(vf_edge){ 0 }, err));
    for (; outputs[receiver.output]; receiver.output++) {
        vf_word input = vf_script_literal(p->script, NULL, outputs[receiver.output]);
        vf_word filter = vf_script_literal(p->script, NULL, vf_receiving_filter.name);
        g_array_append_val(vf_script_add(p->script, (vf_word){ 0 }, filter)->words, input);
        vf_graph_note_change(p);
        vf_node *node = p->nodes->pdata[p->nodes->len - 1];
        node->receiver = receiver;
        g_ptr_array_add(added, node);
    }
    return VF_OK;
}

/* They come last, in the order too, so the other nodes keep their ranks and costs. */
void vf_graph_remove_receivers(vf_pipeline *p, const GPtrArray *added)
{
    gint others = (gint)(p->nodes->len - added->len);
    if (p->order)
        g_ptr_array_set_size(p->order, (gint)(p->order->len - added->len));
    g_ptr_array_set_size(p->nodes, others);
    g_ptr_array_set_size(p->script->statements, others);
}
