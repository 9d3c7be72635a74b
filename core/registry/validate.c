/* The rules of a descriptor. */
#include "core/registry/validate.h"
#include "core/data/value.h"
#include "core/registry/args.h"
#include "core/registry/registry.h"

#include <glib.h>
#include <string.h>

enum { LARGEST_ARGS = 1 << 20 };

#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return vf_fail(err, VF_EUSAGE, __VA_ARGS__);                                           \
    } while (0)

#define NAME_RULE "a name is a letter, then letters, digits, _ or -"

/* A name must be a word of the pipeline language, and a Python name once its hyphens are gone. */
static bool is_name(const char *name)
{
    return name &&
           g_regex_match_simple("^[A-Za-z][A-Za-z0-9_-]*$", name, G_REGEX_DOLLAR_ENDONLY, 0);
}

static bool is_text_or_absent(const char *text)
{
    return !text || g_utf8_validate(text, -1, NULL);
}

static vf_status validate_ports(const vf_port *ports, const char *what, vf_error **err)
{
    for (const vf_port *port = ports; port && port->name; port++) {
        REQUIRE(is_name(port->name), "%s '%s': " NAME_RULE, what, port->name);
        REQUIRE(port->kind == VF_ANY_KIND || (port->kind && !(port->kind & ~vf_known_kinds())),
                "%s '%s' needs a kind, such as VF_IMAGE", what, port->name);
        REQUIRE(is_text_or_absent(port->help), "the help of %s '%s' must be UTF-8", what,
                port->name);
        REQUIRE(!port->repeats || !port[1].name, "%s '%s' repeats, so it must be the last", what,
                port->name);
        for (const vf_port *other = ports; other < port; other++) {
            REQUIRE(!g_str_equal(other->name, port->name), "it has two %ss called '%s'", what,
                    port->name);
            REQUIRE(!other->optional || port->optional, "%s '%s' must be optional, as '%s' is",
                    what, port->name, other->name);
        }
    }
    return VF_OK;
}

/* 0 for an unknown kind. */
static size_t field_size(vf_param_kind kind)
{
    switch (kind) {
    case VF_PARAM_BOOL:
        return sizeof(bool);
    case VF_PARAM_INTEGER:
    case VF_PARAM_REAL:
        return sizeof(double);
    case VF_PARAM_CHOICE:
        return sizeof(int);
    case VF_PARAM_TEXT:
    case VF_PARAM_PATH:
        return sizeof(const char *);
    case VF_PARAM_LENGTHS:
        return sizeof(vf_lengths);
    case VF_PARAM_REALS:
    case VF_PARAM_INTEGERS:
        return sizeof(vf_numbers);
    case VF_PARAM_CONSTANTS:
        return sizeof(vf_constants);
    }
    return 0;
}

static vf_status validate_param(const vf_filter *filter, const vf_param *param, vf_error **err)
{
    size_t size = field_size(param->kind);
    REQUIRE(is_name(param->name) && !strchr(param->name, '-'),
            "its name must be that of a C field");
    REQUIRE(!g_str_equal(param->name, "device"), "every node has that key already");
    REQUIRE(size, "its kind is unknown; start it with VF_PARAM");
    REQUIRE(param->offset <= filter->args_size && size <= filter->args_size - param->offset,
            "it does not fit into args_size, which is %zu; is its field of the kind's C type?",
            filter->args_size);
    REQUIRE(is_text_or_absent(param->help) && is_text_or_absent(param->def),
            "its texts must be UTF-8");
    REQUIRE(param->min <= param->max, "min must not be above max; INFINITY leaves a side open");
    REQUIRE(param->kind != VF_PARAM_CHOICE || (param->choices && param->choices[0]),
            "it needs choices");
    REQUIRE(param->kind != VF_PARAM_CONSTANTS || !param->def, "constants have no default");
    for (const vf_param *other = filter->params; other < param; other++) {
        REQUIRE(!g_str_equal(other->name, param->name), "it is declared twice");
        REQUIRE(other->offset >= param->offset + size ||
                    param->offset >= other->offset + field_size(other->kind),
                "it overlaps '%s'; are their fields of their kinds' C types?", other->name);
    }
    return VF_OK;
}

static vf_status validate_params(const vf_filter *filter, vf_error **err)
{
    REQUIRE(filter->args_size <= LARGEST_ARGS, "args_size may be at most %d", LARGEST_ARGS);
    FOR_EACH_PARAM(param, filter) {
        if (validate_param(filter, param, err) != VF_OK) {
            vf_error_prefix(err, "param '%s': ", param->name);
            return VF_EUSAGE;
        }
    }
    VF_AUTO(vf_args) args = vf_args_new(filter);
    FOR_EACH_PARAM(param, filter) {
        if (param->def && vf_args_set(args, param->name, param->def, NULL, err) != VF_OK) {
            vf_error_prefix(err, "the default of ");
            return VF_EUSAGE;
        }
    }
    return VF_OK;
}

static bool gives_one_image(const vf_filter *filter)
{
    return vf_port_count(filter->outputs) == 1 && filter->outputs[0].kind == VF_IMAGE;
}

static vf_status validate_each_component(const vf_filter *filter, vf_error **err)
{
    REQUIRE(filter->plan && filter->inputs && gives_one_image(filter),
            "VF_EACH_COMPONENT needs `plan`, an input, and one output image");
    REQUIRE(!(filter->flags & (VF_GATHERS_FRAMES | VF_REMEMBERS_FRAMES)),
            "with VF_EACH_COMPONENT it can neither gather nor remember frames");
    return VF_OK;
}

static vf_status validate_per_voxel(const vf_filter *filter, vf_error **err)
{
    bool fits =
        filter->plan && filter->inputs && !filter->inputs[0].optional && gives_one_image(filter);
    for (const vf_port *port = filter->inputs; fits && port->name; port++)
        fits = port->kind == VF_IMAGE && !port->any_grid;
    REQUIRE(fits, "a per-voxel filter needs `plan`, images on one grid, and one output image");
    REQUIRE(!(filter->flags & (VF_ON_HOST | VF_GATHERS_FRAMES | VF_EMITS_FRAMES)),
            "a per-voxel filter can neither run on the host nor gather or emit frames");
    return VF_OK;
}

vf_status vf_descriptor_validate(const vf_filter *filter, vf_error **err)
{
    REQUIRE(is_name(filter->name), NAME_RULE);
    REQUIRE(!g_strv_contains(VF_WORDS("param", "version"), filter->name),
            "that word belongs to the pipeline language");
    REQUIRE(filter->summary, "it needs a summary");
    REQUIRE(is_text_or_absent(filter->summary) && is_text_or_absent(filter->details) &&
                is_text_or_absent(filter->reference) && is_text_or_absent(filter->example),
            "its texts must be UTF-8");
    REQUIRE(!filter->run != !filter->voxel || filter->flags & VF_VIEWER_ONLY,
            "it needs exactly one of `run` and `voxel`");
    REQUIRE(!filter->outputs || !(filter->flags & VF_VIEWER_ONLY),
            "VF_VIEWER_ONLY is for filters without outputs");
    VF_TRY(validate_ports(filter->inputs, "input", err));
    VF_TRY(validate_ports(filter->outputs, "output", err));
    if (filter->flags & VF_EACH_COMPONENT)
        VF_TRY(validate_each_component(filter, err));
    if (filter->voxel)
        VF_TRY(validate_per_voxel(filter, err));
    return validate_params(filter, err);
}
