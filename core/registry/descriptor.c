#include "core/registry/descriptor.h"

#include "core/registry/validate.h"

#include <glib.h>
#include <string.h>

enum { MOST_PARAMS = 256, LARGEST_STRUCT = 4096 };

#define END_OF(type, field) (offsetof(type, field) + sizeof(((type *)NULL)->field))

/* A newer struct is as good as ours while the fields that we lack are unset. */
static vf_status copy_struct(void *to, size_t our_size, const char *from, size_t their_size,
                             vf_error **err)
{
    memcpy(to, from, MIN(our_size, their_size));
    for (size_t i = our_size; i < their_size; i++) {
        if (from[i])
            return vf_fail(err, VF_EUSAGE, "it sets fields that only a newer voxflow knows");
    }
    return VF_OK;
}

/* Ports and params both start with their name, which the last entry lacks. */
static vf_status copy_list(const void **list, size_t our_size, size_t their_size, size_t most,
                           const char *what, vf_error **err)
{
    const char *from = *list;
    size_t count = 0;
    while (from && count <= most && *(const char *const *)(const void *)(from + count * their_size))
        count++;
    if (count > most)
        return vf_fail(err, VF_EUSAGE, "it may have at most %zu %s, followed by a zeroed entry",
                       most, what);
    g_autofree char *to = count ? g_malloc0_n(count + 1, our_size) : NULL;
    for (size_t i = 0; i < count; i++)
        VF_TRY(copy_struct(to + i * our_size, our_size, from + i * their_size, their_size, err));
    *list = g_steal_pointer(&to);
    return VF_OK;
}

static bool is_struct_size(uint32_t size, size_t least)
{
    return size >= least && size <= LARGEST_STRUCT && size % sizeof(void *) == 0;
}

/* Messages quote the help, so where there is none, the name stands in. */
static void fill_in_help(vf_filter *copy)
{
    vf_port *lists[] = { (vf_port *)copy->inputs, (vf_port *)copy->outputs };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (vf_port *port = lists[i]; port && port->name; port++)
            port->help = port->help ? port->help : port->name;
    }
    for (vf_param *param = (vf_param *)copy->params; param && param->name; param++)
        param->help = param->help ? param->help : param->name;
}

void vf_descriptor_free(vf_filter *filter)
{
    g_free((void *)filter->inputs);
    g_free((void *)filter->outputs);
    g_free((void *)filter->params);
    g_free(filter);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(vf_filter, vf_descriptor_free)

vf_status vf_descriptor_adopt(const vf_filter *given, vf_filter **out, vf_error **err)
{
    if (!is_struct_size(given->filter_size, END_OF(vf_filter, run)) ||
        !is_struct_size(given->port_size, END_OF(vf_port, kind)) ||
        !is_struct_size(given->param_size, END_OF(vf_param, offset)))
        return vf_fail(err, VF_EUSAGE, "its descriptor must start with VF_FILTER_ABI");
    vf_filter theirs = { 0 };
    VF_TRY(copy_struct(&theirs, sizeof theirs, (const char *)given, given->filter_size, err));

    g_autoptr(vf_filter) ours = g_memdup2(&theirs, sizeof theirs);
    ours->inputs = ours->outputs = NULL;
    ours->params = NULL;
    ours->filter_size = sizeof(vf_filter);
    ours->port_size = sizeof(vf_port);
    ours->param_size = sizeof(vf_param);
    const void *inputs = theirs.inputs, *outputs = theirs.outputs, *params = theirs.params;
    VF_TRY(copy_list(&inputs, sizeof(vf_port), theirs.port_size, VF_MAX_INPUTS, "inputs", err));
    ours->inputs = inputs;
    VF_TRY(copy_list(&outputs, sizeof(vf_port), theirs.port_size, VF_MAX_OUTPUTS, "outputs", err));
    ours->outputs = outputs;
    VF_TRY(copy_list(&params, sizeof(vf_param), theirs.param_size, MOST_PARAMS, "params", err));
    ours->params = params;

    fill_in_help(ours);
    VF_TRY(vf_descriptor_validate(ours, err));
    *out = g_steal_pointer(&ours);
    return VF_OK;
}
