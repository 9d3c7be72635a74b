#include "core/job/label_rules.h"

#include "core/data/label_set.h"
#include "core/registry/registry.h"

vf_status vf_plan_check_layers(const vf_plan *plan, vf_label_set *const *sets, vf_error **err)
{
    const vf_filter *filter = plan->filter;
    for (int input = 0; input < plan->input_count; input++) {
        const vf_shape *shape = vf_plan_input(plan, input);
        if (!shape || shape->components == 1)
            continue;
        const vf_port *port = vf_filter_input_port(filter, input);
        if (port->scalar && !sets[input])
            return vf_fail(err, VF_EDATA, "input '%s' must have one component, not %d", port->name,
                           shape->components);
        bool is_kept = input == 0 && filter->label_set == vf_keep_label_set;
        if (sets[input] && filter->outputs && !port->layers && !port->grid_only && !is_kept)
            return vf_fail(
                err, VF_EDATA,
                "input '%s' of %s has overlapping segments in %d layers; " VF_LAYERS_REMEDY,
                port->name, filter->name, shape->components);
    }
    return VF_OK;
}

vf_label_set *vf_plan_label_set(const vf_plan *plan, const void *args, vf_label_set *const *sets,
                                const vf_shape *output)
{
    if (!output->labels || !plan->filter->label_set)
        return NULL;
    VF_AUTO(vf_label_set) set = plan->filter->label_set(plan, args, sets);
    /* Copies of one layer, as a mask of several components makes them, are no layers. */
    bool is_spread = set == sets[0] && output->components != plan->inputs[0].components;
    return set && !is_spread && vf_label_set_suits(set, output) ? VF_MOVE(set) : NULL;
}
