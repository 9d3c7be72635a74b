#include "filters/skeletons/labelling.h"

struct largest {
    int64_t count, connectivity;
    vf_label_choice labels;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGER, struct largest, count), .def = "1", .min = 1, .max = INFINITY,
      .slider_max = 10, .help = "How many parts to keep, of each label" },
    VF_CONNECTIVITY_PARAM(struct largest),
    VF_LABELS_PARAM(struct largest),
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    return vf_check_connectivity(plan, ((const struct largest *)args)->connectivity);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_labelling(plan, ((const struct largest *)args)->connectivity));
    vf_plan_new_state(plan, sizeof(vf_labelwise));
    return vf_plan_labelwise(plan, ((const struct largest *)args)->labels);
}

/* Replaces each component's rank by its label if it stays, and otherwise by 0. */
static vf_status keep_of_each_label(vf_job *job, const vf_labelling *labelling, int64_t count,
                                    uint32_t *rank)
{
    const uint32_t *labels = NULL;
    uint32_t *order = NULL;
    VF_TRY(vf_component_labels(job, labelling, &labels));
    VF_TRY(
        vf_job_write(job, vf_job_scratch(job, labelling->count * sizeof *order), (void **)&order));
    for (int64_t i = 0; i < labelling->count; i++)
        order[rank[i] - 1] = (uint32_t)i;
    g_autoptr(GHashTable) kept = g_hash_table_new(NULL, NULL);
    for (const uint32_t *part = order; part < order + labelling->count; part++) {
        void *label = GUINT_TO_POINTER(labels[*part]);
        guint before = GPOINTER_TO_UINT(g_hash_table_lookup(kept, label));
        rank[*part] = before < count ? labels[*part] : 0;
        if (before < count)
            g_hash_table_insert(kept, label, GUINT_TO_POINTER(before + 1));
    }
    return VF_OK;
}

static vf_status keep_largest(vf_job *job, const void *args, const vf_subject *subject)
{
    const struct largest *l = args;
    vf_labelling labelling;
    vf_buffer *ranks = NULL;
    uint32_t *rank = NULL;
    VF_TRY(vf_label_subject(job, subject, false, vf_neighbours_of(l->connectivity), &labelling));
    VF_TRY(vf_labelling_ranks(job, &labelling, 0, &ranks));
    VF_TRY(vf_job_write(job, ranks, (void **)&rank));
    if (subject->labels)
        VF_TRY(keep_of_each_label(job, &labelling, l->count, rank));
    for (int64_t i = 0; !subject->labels && i < labelling.count; i++)
        rank[i] = rank[i] <= l->count;
    return vf_labelling_paint(job, &labelling, ranks, 0, subject->out);
}

static vf_status run(vf_job *job, const void *args)
{
    return vf_run_labelwise(job, args, false, keep_largest);
}

const vf_filter vf_filter_largest = {
    VF_FILTER_ABI,
    .name = "largest",
    .summary = "Keep the largest connected parts of a mask, or of each label",
    .reference = "the first `count` labels of `components`",
    .example = "largest mask count=2",
    .inputs = VF_PORTS({ VF_LABELWISE_INPUT, .by_region = true }),
    .outputs = VF_PORTS({ VF_LABELWISE_OUTPUT }),
    .params = params,
    .args_size = sizeof(struct largest),
    .flags = VF_EACH_COMPONENT,
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_labelwise_label_set,
};
