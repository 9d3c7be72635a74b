/* What a descriptor says of its ports. */
#include "core/registry/registry.h"

int vf_port_count(const vf_port *ports)
{
    int count = 0;
    while (ports && ports[count].name)
        count++;
    return count;
}

const vf_port *vf_filter_input_port(const vf_filter *filter, int input)
{
    int count = vf_port_count(filter->inputs);
    if (input < count)
        return &filter->inputs[input];
    bool repeats = count > 0 && filter->inputs[count - 1].repeats;
    return repeats && input < VF_MAX_INPUTS ? &filter->inputs[count - 1] : NULL;
}

vf_kind vf_filter_output_kind(const vf_filter *filter, int output, const void *args)
{
    return output == 0 && filter->output_kind ? filter->output_kind(args)
                                              : filter->outputs[output].kind;
}
