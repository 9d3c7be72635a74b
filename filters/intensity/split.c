#include "filters/intensity/planes.h"
#include "filters/measure/label_names.h"

struct split {
    vf_numbers component;
};

static const vf_param params[] = {
    { VF_PARAM(INTEGERS, struct split, component), .required = true, .min = 0,
      .max = VF_MAX_COMPONENTS - 1, .help = "Which to take, from 0; several in the order wanted" },
    { 0 },
};

static vf_status plan(vf_plan *plan, const void *args)
{
    const vf_numbers *wanted = &((const struct split *)args)->component;
    vf_shape shape = *vf_plan_input(plan, 0);
    for (int i = 0; i < wanted->count; i++) {
        if (wanted->value[i] >= shape.components)
            return vf_fail(vf_plan_error(plan), VF_EDATA,
                           "there is no component %d; the image has %d, counted from 0",
                           (int)wanted->value[i], shape.components);
    }
    shape.components = wanted->count;
    return vf_plan_planes(plan, &shape);
}

static vf_status run(vf_job *job, const void *args)
{
    const vf_numbers *wanted = &((const struct split *)args)->component;
    vf_plane planes[VF_MAX_NUMBERS];
    for (int i = 0; i < wanted->count; i++)
        planes[i] = (vf_plane){ vf_job_input(job, 0), (int)wanted->value[i] };
    return vf_join_planes(job, planes, vf_job_output(job, 0));
}

/* A layer that is taken twice repeats its values, which gives no set. */
static vf_label_set *labels_taken(const vf_plan *plan G_GNUC_UNUSED, const void *args,
                                  vf_label_set *const *inputs)
{
    const vf_numbers *wanted = &((const struct split *)args)->component;
    g_autoptr(GArray) labels = vf_label_array_new();
    for (size_t i = 0; i < vf_label_set_count(inputs[0]); i++) {
        vf_label label = *vf_label_set_at(inputs[0], i);
        int old = label.layer;
        for (label.layer = 0; label.layer < wanted->count; label.layer++) {
            if (wanted->value[label.layer] == old)
                g_array_append_val(labels, label);
        }
    }
    return inputs[0] ? vf_label_set_of_array(labels) : NULL;
}

const vf_filter vf_filter_split = {
    VF_FILTER_ABI,
    .name = "split",
    .summary = "Take components out of a colour or vector image, or layers out of labels",
    .details = "component=2,1,0 turns RGB into BGR. `merge` puts components together again.",
    .reference = "sitk.VectorIndexSelectionCast",
    .example = "split scan component=0",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "Any image", .layers = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "Those components, in the same type" }),
    .params = params,
    .args_size = sizeof(struct split),
    .plan = plan,
    .run = run,
    .label_set = labels_taken,
};
