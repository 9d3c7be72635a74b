#include "filters/measure/label_names.h"
#include "filters/skeletons/labelling.h"

struct components {
    int64_t connectivity, min_size;
    vf_label_choice labels;
};

static const vf_param params[] = {
    VF_CONNECTIVITY_PARAM(struct components),
    { VF_PARAM(INTEGER, struct components, min_size), .def = "0", .min = 0, .max = INFINITY,
      .slider_max = 1000, .help = "Drop components of fewer voxels" },
    VF_LABELS_PARAM(struct components),
    { 0 },
};

static vf_status check(vf_plan *plan, const void *args)
{
    return vf_check_connectivity(plan, ((const struct components *)args)->connectivity);
}

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_plan_labelling(plan, ((const struct components *)args)->connectivity));
    vf_plan_new_state(plan, sizeof(vf_labelwise));
    vf_plan_labelwise_input(plan, ((const struct components *)args)->labels);
    return vf_plan_output_like_input(plan, 0, VF_U32, true);
}

/* Each part gets the name, colour and codes of the label that it comes from. */
static vf_status name_parts(vf_job *job, const vf_labelling *labelling, bool is_signed,
                            vf_buffer *ranks)
{
    const vf_label_set *set = vf_image_label_set(vf_job_input(job, 0));
    const uint32_t *labels = NULL, *rank = NULL;
    VF_TRY(vf_component_labels(job, labelling, &labels));
    VF_TRY(vf_job_read(job, ranks, (const void **)&rank));
    g_autoptr(GArray) parts = vf_label_array_new();
    for (int64_t i = 0; i < labelling->count; i++) {
        int64_t value = is_signed ? (int64_t)(int32_t)labels[i] : (int64_t)labels[i];
        const vf_label *label = vf_label_set_find(set, value);
        if (!label || rank[i] == 0 || rank[i] > VF_MAX_LABELS)
            continue;
        vf_label part = *label;
        part.value = rank[i];
        part.id = NULL;
        g_array_append_val(parts, part);
    }
    VF_AUTO(vf_label_set) named = vf_label_set_of_array(parts);
    return vf_image_set_label_set(vf_job_output(job, 0), named, vf_job_error(job));
}

static vf_status number_parts(vf_job *job, const void *args, const vf_subject *subject)
{
    const struct components *c = args;
    vf_labelling labelling;
    vf_buffer *ranks = NULL;
    VF_TRY(vf_label_subject(job, subject, false, vf_neighbours_of(c->connectivity), &labelling));
    VF_TRY(vf_labelling_ranks(job, &labelling, c->min_size, &ranks));
    if (subject->labels && vf_image_label_set(vf_job_input(job, 0)))
        VF_TRY(name_parts(job, &labelling, vf_image_shape(subject->labels)->type != VF_U32, ranks));
    return vf_labelling_paint(job, &labelling, ranks, 0, vf_job_output(job, 0));
}

static vf_status run(vf_job *job, const void *args)
{
    return vf_run_labelwise(job, args, false, number_parts);
}

const vf_filter vf_filter_components = {
    VF_FILTER_ABI,
    .name = "components",
    .summary = "Number the connected parts of a mask or of each label, the largest first",
    .details = "Parts of equal size are numbered in the order of their first voxels. Each has "
               "the name and colour of the label that it comes from.",
    .reference = "scipy.ndimage.label, numbered as sitk.RelabelComponent does",
    .example = "components mask connectivity=26 min-size=10",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask or labels", .scalar = true, .by_region = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "uint32 labels" }),
    .params = params,
    .args_size = sizeof(struct components),
    .check = check,
    .plan = plan,
    .run = run,
    .label_set = vf_label_set_from_run,
};
