#include "core/registry/registry.h"

#include "core/base/text.h"

const vf_filter *const *vf_filters(void)
{
    return vf_builtin_filters;
}

vf_status vf_filter_find(const char *name, const vf_filter **out, vf_error **err)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const vf_filter *const *filter = vf_filters(); *filter; filter++) {
        if (g_str_equal((*filter)->name, name)) {
            *out = *filter;
            return VF_OK;
        }
        g_ptr_array_add(names, (char *)(*filter)->name);
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *hint = vf_suggest(name, (const char *const *)names->pdata);
    vf_fail(err, VF_EUSAGE, "unknown filter '%s'%s", name,
            *hint ? hint : "; `voxflow filters` lists them");
    return VF_EUSAGE;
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

vf_kind vf_filter_output_kind(const vf_filter *filter, int output, const void *args)
{
    return output == 0 && filter->output_kind ? filter->output_kind(args)
                                              : filter->outputs[output].kind;
}
