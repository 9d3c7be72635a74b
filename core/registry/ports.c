/* What a descriptor says of its ports. */
#include "core/base/text.h"
#include "core/registry/args.h"
#include "core/registry/registry.h"

bool vf_names_match(const char *a, const char *b)
{
    for (; *a && (*a == '_' ? '-' : *a) == (*b == '_' ? '-' : *b); a++)
        b++;
    return *a == *b;
}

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

int vf_filter_named_input(const vf_filter *filter, const char *key, const char *value)
{
    int input = vf_port_count(filter->inputs) - 1;
    while (input >= 0 && !vf_names_match(filter->inputs[input].name, key))
        input--;
    if (input < 0 || filter->inputs[input].repeats || g_str_equal(key, "device"))
        return -1;
    FOR_EACH_PARAM(param, filter) {
        if (param->kind == VF_PARAM_CONSTANTS ? !value || vf_parse_number(value, &(double){ 0 })
                                              : vf_names_match(param->name, key))
            return -1;
    }
    return input;
}

int vf_filter_find_output(const vf_filter *filter, const char *name)
{
    for (int output = 0; output < vf_port_count(filter->outputs); output++) {
        if (!name || g_str_equal(filter->outputs[output].name, name))
            return output;
    }
    return -1;
}
