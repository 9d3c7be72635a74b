/* A filter's descriptor as help text and as JSON. */
#include "core/base/text.h"
#include "core/data/value.h"
#include "core/registry/args.h"
#include "core/registry/registry.h"

#include <math.h>
#include <string.h>

enum { HELP_WIDTH = 80, HELP_INDENT = 18 };

static const char *const kind_names[] = {
    [VF_PARAM_BOOL] = "bool",         [VF_PARAM_INTEGER] = "integer",
    [VF_PARAM_REAL] = "number",       [VF_PARAM_CHOICE] = "choice",
    [VF_PARAM_TEXT] = "text",         [VF_PARAM_PATH] = "path",
    [VF_PARAM_LENGTHS] = "lengths",   [VF_PARAM_REALS] = "numbers",
    [VF_PARAM_INTEGERS] = "integers", [VF_PARAM_CONSTANTS] = "constants",
};

static bool has_range(const vf_param *param)
{
    return param->min != 0 || param->max != 0;
}

static json_t *ports_json(const vf_port *ports)
{
    json_t *list = json_array();
    for (const vf_port *port = ports; port && port->name; port++) {
        g_autofree char *kind = vf_kind_text(port->kind);
        json_array_append_new(list, json_pack("{ss ss ss* sb sb}", "name", port->name, "kind", kind,
                                              "help", port->help, "optional", port->optional,
                                              "repeats", port->repeats));
    }
    return list;
}

static json_t *param_json(const vf_param *param)
{
    g_autofree char *key = vf_param_key(param);
    json_t *json =
        json_pack("{ss ss ss* ss* sb}", "name", key, "kind", kind_names[param->kind], "help",
                  param->help, "default", param->def, "required", param->required);
    if (has_range(param) && isfinite(param->min))
        json_object_set_new(json, "min", json_real(param->min));
    if (has_range(param) && isfinite(param->max))
        json_object_set_new(json, "max", json_real(param->max));
    if (param->slider_max != 0)
        json_object_set_new(json, "slider_max", json_real(param->slider_max));
    if (param->choices) {
        json_t *choices = json_array();
        for (const char *const *choice = param->choices; *choice; choice++)
            json_array_append_new(choices, json_string(*choice));
        json_object_set_new(json, "choices", choices);
    }
    return json;
}

static const char *label_set_rule(const vf_filter *filter)
{
    return !filter->label_set                       ? "drops"
           : filter->label_set == vf_keep_label_set ? "keeps"
                                                    : "remaps";
}

char *vf_filter_to_json(const vf_filter *filter)
{
    json_t *params = json_array();
    FOR_EACH_PARAM(param, filter)
        json_array_append_new(params, param_json(param));
    return vf_json_finish(json_pack(
        "{ss ss ss* ss* ss* so so so ss}", "name", filter->name, "summary", filter->summary,
        "details", filter->details, "reference", filter->reference, "example", filter->example,
        "inputs", ports_json(filter->inputs), "outputs", ports_json(filter->outputs), "params",
        params, "label_set", label_set_rule(filter)));
}

/* Continues the current line, and indents the lines that follow. */
static void append_wrapped(GString *help, const char *text, int indent)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        size_t column = strlen(strrchr(help->str, '\n') + 1);
        if (word > words && column + 1 + strlen(*word) > HELP_WIDTH)
            g_string_append_printf(help, "\n%*s", indent, "");
        else if (word > words)
            g_string_append_c(help, ' ');
        g_string_append(help, *word);
    }
    g_string_append_c(help, '\n');
}

static void append_entry(GString *help, const char *name, const char *text)
{
    g_string_append_printf(help, "  %-*s ", HELP_INDENT - 3, name);
    append_wrapped(help, text, HELP_INDENT);
}

static void append_ports(GString *help, const char *title, const vf_port *ports)
{
    if (ports)
        g_string_append_printf(help, "\n%s:\n", title);
    for (const vf_port *port = ports; port && port->name; port++) {
        g_autofree char *kind = vf_kind_text(port->kind);
        g_autofree char *text =
            vf_format("%s (%s%s%s)", port->help, kind, port->optional ? ", optional" : "",
                      port->repeats ? ", one or more" : "");
        append_entry(help, port->name, text);
    }
}

static void append_param(GString *help, const vf_param *param)
{
    g_autoptr(GString) text = g_string_new(param->help);
    g_autofree char *choices = param->choices ? g_strjoinv(", ", (char **)param->choices) : NULL;
    g_string_append_printf(text, " (%s",
                           choices ? choices
                           : param->kind == VF_PARAM_LENGTHS
                               ? "mm or vox, one value or one per axis"
                               : kind_names[param->kind]);
    if (has_range(param))
        g_string_append_printf(text, "; %s to %s", vf_number_text(param->min).text,
                               vf_number_text(param->max).text);
    if (param->def)
        g_string_append_printf(text, "; default %s", param->def);
    g_string_append(text, param->required ? "; required)" : ")");
    g_autofree char *key =
        param->kind == VF_PARAM_CONSTANTS ? g_strdup("NAME") : vf_param_key(param);
    append_entry(help, key, text->str);
}

char *vf_filter_help(const vf_filter *filter)
{
    GString *help = g_string_new("");
    g_string_append_printf(help, "%s: %s\n", filter->name, filter->summary);
    if (filter->details) {
        g_string_append_c(help, '\n');
        append_wrapped(help, filter->details, 0);
    }
    append_ports(help, "Inputs", filter->inputs);
    append_ports(help, "Outputs", filter->outputs);
    if (filter->params)
        g_string_append(help, "\nKeys:\n");
    FOR_EACH_PARAM(param, filter)
        append_param(help, param);
    if (filter->label_set)
        g_string_append_printf(help, "\nIt %s the names of labels.\n", label_set_rule(filter));
    if (filter->reference) {
        g_string_append(help, "\nSame result as:\n  ");
        append_wrapped(help, filter->reference, 2);
    }
    if (filter->example)
        g_string_append_printf(help, "\nExample:\n  %s\n", filter->example);
    if (vf_filter_plugin(filter))
        g_string_append_printf(help, "\nPlugin:\n  %s\n", vf_filter_plugin(filter));
    return g_string_free(help, FALSE);
}
