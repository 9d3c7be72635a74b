#include "core/private/callee.h"
#include "filters/intensity/planes.h"
#include "filters/measure/label_names.h"

static vf_status plan(vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    vf_shape shape = *vf_plan_input(plan, 0);
    int first_components = shape.components;
    for (int input = 1; input < vf_plan_input_count(plan); input++) {
        const vf_shape *next = vf_plan_input(plan, input);
        shape.type = vf_common_type(shape.type, next->type);
        shape.components += next->components;
        shape.labels &= next->labels;
    }
    vf_plan_scratch(plan, (double)vf_type_size(shape.type) * shape.components / first_components);
    return vf_plan_planes(plan, &shape);
}

static vf_status run(vf_job *job, const void *args G_GNUC_UNUSED)
{
    vf_image *out = vf_job_output(job, 0);
    vf_type type = vf_image_shape(out)->type;
    g_autofree vf_plane *planes = g_new(vf_plane, vf_image_shape(out)->components);
    int filled = 0;
    for (int input = 0; input < vf_plan_input_count(vf_job_plan(job)); input++) {
        vf_image *in = vf_job_input(job, input);
        if (vf_image_has_layers(in) && !vf_image_label_set(out))
            return vf_fail(vf_job_error(job), VF_EDATA,
                           "input %d has overlapping segments, so all inputs must be named labels "
                           "with values of their own; `relabel` changes values",
                           input + 1);
        if (vf_image_shape(in)->type != type)
            VF_TRY(vf_job_call_once(job, VF_BUILTIN(cast), VF_IMAGES(in),
                                    VF_SETTINGS({ "type", vf_type_names[type] }), &in));
        for (int component = 0; component < vf_image_shape(in)->components; component++)
            planes[filled++] = (vf_plane){ in, component };
    }
    return vf_join_planes(job, planes, out);
}

static vf_label_set *labels_in_layers(const vf_plan *plan, const void *args G_GNUC_UNUSED,
                                      vf_label_set *const *inputs)
{
    g_autoptr(GArray) labels = vf_label_array_new();
    for (int input = 0, first_layer = 0; input < vf_plan_input_count(plan); input++) {
        if (!inputs[input])
            return NULL;
        for (size_t i = 0; i < vf_label_set_count(inputs[input]); i++) {
            vf_label label = *vf_label_set_at(inputs[input], i);
            label.layer += first_layer;
            g_array_append_val(labels, label);
        }
        first_layer += vf_plan_input(plan, input)->components;
    }
    return vf_label_set_of_array(labels);
}

const vf_filter vf_filter_merge = {
    VF_FILTER_ABI,
    .name = "merge",
    .summary = "Join images into one of several components",
    .details = "Inputs may have several components themselves. If their types differ, the result "
               "has the narrowest that holds them all, or else float64. Named labels become "
               "layers, if no two inputs name the same value.",
    .reference = "sitk.Compose",
    .example = "merge scan scan mask",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "The images, in order", .repeats = true, .layers = true }),
    .outputs = VF_PORTS({ "out", VF_IMAGE, "All their components" }),
    .plan = plan,
    .run = run,
    .label_set = labels_in_layers,
};
