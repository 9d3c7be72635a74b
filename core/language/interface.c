#include "core/language/interface.h"

#include "core/base/lock.h"
#include "core/base/text.h"
#include "core/registry/args.h"
#include "core/registry/descriptor.h"
#include "core/registry/registry.h"

#include <string.h>

/* What the statements do with one param. */
struct use {
    bool is_read;        /* it is the path of a `read` line */
    vf_kind kind;        /* what the readers of those lines take */
    const vf_param *key; /* the first whose whole value it is */
};

struct survey {
    const vf_script *script;
    const vf_filter *const *filters;
    struct use *uses;  /* for each param */
    GHashTable *named; /* the index of each node's statement */
};

const vf_script_param *vf_statement_read_param(const vf_script *script,
                                               const vf_statement *statement)
{
    bool reads = !statement->inner && g_str_equal(statement->filter.text, "read");
    const vf_word *path = reads ? vf_statement_find_key(statement, "path") : NULL;
    return path ? vf_script_sole_param(script, path) : NULL;
}

static struct use *use_of(const struct survey *survey, const vf_script_param *param)
{
    return &survey->uses[vf_script_param_index(survey->script, param)];
}

/* The index of the statement that gives "node" or "node.port", or -1. */
static int find_giver(const struct survey *survey, const char *output)
{
    g_autofree char *name = g_strndup(output, strcspn(output, "."));
    void *index = NULL;
    return g_hash_table_lookup_extended(survey->named, name, NULL, &index) ? GPOINTER_TO_INT(index)
                                                                           : -1;
}

/* A positional input may skip optional ports, and so be of their followers' kinds. */
static void note_input(const struct survey *survey, const char *output, const vf_port *port,
                       bool is_positional)
{
    int giver = find_giver(survey, output);
    const vf_script_param *param =
        giver < 0
            ? NULL
            : vf_statement_read_param(survey->script, survey->script->statements->pdata[giver]);
    vf_kind kind = port->kind;
    for (; is_positional && port->name && port->optional; port++)
        kind |= port->kind;
    if (param && use_of(survey, param)->kind & kind)
        use_of(survey, param)->kind &= kind;
}

static void note_key(const struct survey *survey, const vf_filter *filter, const vf_word *word)
{
    static const vf_param constant = { .kind = VF_PARAM_REAL };
    const vf_script_param *param = vf_script_sole_param(survey->script, word);
    if (!param || use_of(survey, param)->key)
        return;
    FOR_EACH_PARAM(key, filter) {
        if (vf_names_match(key->name, word->key) && key->kind != VF_PARAM_CONSTANTS) {
            use_of(survey, param)->key = key;
            return;
        }
        if (key->kind == VF_PARAM_CONSTANTS && !g_str_equal(word->key, "device"))
            use_of(survey, param)->key = &constant;
    }
}

static void note_statement(const struct survey *survey, const vf_statement *statement,
                           const vf_filter *filter)
{
    const vf_script_param *read = vf_statement_read_param(survey->script, statement);
    if (read)
        use_of(survey, read)->is_read = true;
    if (read && vf_statement_find_key(statement, "labels"))
        use_of(survey, read)->kind = VF_IMAGE;
    int positional = 0;
    VF_FOR_EACH_WORD(word, statement) {
        int input = word->key ? vf_filter_named_input(filter, word->key, word->text) : positional++;
        const vf_port *port = input < 0 ? NULL : vf_filter_input_port(filter, input);
        if (port)
            note_input(survey, word->text, port, !word->key);
        else if (word->key)
            note_key(survey, filter, word);
    }
}

/* Comments need not be UTF-8, but help must. */
static const char *lasting(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_intern_string(valid);
}

static void add_port(GArray *ports, const struct survey *survey, const vf_script_param *param)
{
    g_autofree char *plain_help = vf_format("What it reads as $%s", param->name);
    vf_port port = { lasting(param->name), use_of(survey, param)->kind,
                     lasting(param->comment ? param->comment : plain_help),
                     .optional = param->value.text != NULL };
    if (!port.optional && ports->len)
        g_array_index(ports, vf_port, 0).optional = false;
    g_array_append_val(ports, port);
}

/* `input` comes first, and those with a default last. */
static GArray *list_inputs(const struct survey *survey)
{
    GArray *ports = g_array_new(TRUE, FALSE, sizeof(vf_port));
    const vf_script_param *input = vf_script_find_param(survey->script, "input");
    if (input && use_of(survey, input)->is_read)
        add_port(ports, survey, input);
    for (int optional = 0; optional < 2; optional++) {
        VF_FOR_EACH_SCRIPT_PARAM(param, survey->script) {
            if (param != input && use_of(survey, param)->is_read &&
                (param->value.text != NULL) == optional)
                add_port(ports, survey, param);
        }
    }
    return ports;
}

/* It has the kind and the range of the key that it is passed to, for sliders and Python's types. */
static vf_param describe_key(const struct survey *survey, const vf_script_param *param,
                             size_t *filled_bytes)
{
    const vf_param *passed_to = use_of(survey, param)->key;
    vf_param key = passed_to ? *passed_to : (vf_param){ .kind = VF_PARAM_TEXT };
    g_autofree char *name = g_strdelimit(g_strdup(param->name), "-", '_'), *value = NULL;
    key.name = lasting(name);
    key.required = !param->value.text;
    if (!key.required)
        vf_script_expand(survey->script, &param->value, filled_bytes, &value, NULL);
    key.def = key.required ? NULL : lasting(value ? value : param->value.text);
    key.help = lasting(param->comment ? param->comment : key.help ? key.help : param->name);
    return key;
}

/* A param that only sinks use, such as `out`, is no key. */
static GArray *list_keys(const struct survey *survey)
{
    GArray *keys = g_array_new(TRUE, FALSE, sizeof(vf_param));
    g_autoptr(GHashTable) used = vf_script_used_params(survey->script);
    size_t filled_bytes = 0;
    VF_FOR_EACH_SCRIPT_PARAM(param, survey->script) {
        if (!g_hash_table_contains(used, param) || use_of(survey, param)->is_read)
            continue;
        vf_param key = describe_key(survey, param, &filled_bytes);
        key.offset = keys->len * sizeof(vf_numbers); /* the largest that a key's field can be */
        g_array_append_val(keys, key);
    }
    return keys;
}

static vf_status add_output(const struct survey *survey, const vf_script_output *output,
                            GArray *ports, vf_error **err)
{
    const char *text = output->word.text, *dot = strchr(text, '.');
    int giver = find_giver(survey, text);
    if (giver < 0)
        return vf_fail(err, VF_EUSAGE, "no node gives '%s'", text);
    int index = vf_filter_find_output(survey->filters[giver], dot ? dot + 1 : NULL);
    if (index < 0)
        return vf_fail(err, VF_EUSAGE, "'%.*s' has no output '%s'", (int)strcspn(text, "."), text,
                       dot ? dot + 1 : "");
    const vf_port *given = &survey->filters[giver]->outputs[index];
    vf_port port = { lasting(output->name), given->kind,
                     lasting(output->comment ? output->comment : given->help) };
    g_array_append_val(ports, port);
    return VF_OK;
}

/* The opening comment's first sentence is the summary. */
static void take_heading(vf_filter *filter, const char *heading)
{
    g_auto(GStrv) parts = g_strsplit(heading && *heading ? heading : "A pipeline", ". ", 2);
    if (!parts[1] && g_str_has_suffix(parts[0], "."))
        *strrchr(parts[0], '.') = '\0';
    filter->summary = lasting(parts[0]);
    filter->details = parts[1] ? lasting(parts[1]) : NULL;
}

static void *copy_list(const GArray *list)
{
    size_t size = g_array_get_element_size((GArray *)list);
    return list->len ? g_memdup2(list->data, (list->len + 1) * size) : NULL;
}

/* Takes the descriptor. Equal ones are shared, so reading a file again costs no more memory. */
static const vf_filter *keep_for_good(vf_filter *filter)
{
    static GMutex mutex;
    static GHashTable *kept;
    VF_HOLD(&mutex);
    kept = kept ? kept : g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *json = vf_filter_to_json(filter);
    const vf_filter *same = g_hash_table_lookup(kept, json);
    if (same)
        vf_descriptor_free(filter);
    else
        g_hash_table_insert(kept, g_steal_pointer(&json), filter);
    return same ? same : filter;
}

vf_status vf_script_describe(const vf_script *script, const char *name,
                             const vf_filter *const *filters, const vf_filter **out, vf_error **err)
{
    g_autofree struct use *uses = g_new0(struct use, script->params->len + 1);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    struct survey survey = { script, filters, uses, named };
    for (guint i = 0; i < script->params->len; i++)
        uses[i].kind = VF_ANY_KIND;
    for (guint i = script->statements->len; i-- > 0;) {
        const vf_statement *statement = script->statements->pdata[i];
        if (statement->name.text)
            g_hash_table_insert(named, (char *)statement->name.text, GUINT_TO_POINTER(i));
    }
    for (guint i = 0; i < script->statements->len; i++)
        note_statement(&survey, script->statements->pdata[i], filters[i]);

    g_autoptr(GArray) inputs = list_inputs(&survey), keys = list_keys(&survey);
    g_autoptr(GArray) outputs = g_array_new(TRUE, FALSE, sizeof(vf_port));
    for (guint i = 0; i < script->outputs->len; i++) {
        const vf_script_output *output = &g_array_index(script->outputs, vf_script_output, i);
        VF_TRY(vf_place_error(&output->word.place, add_output(&survey, output, outputs, err), err));
    }
    if (inputs->len > VF_MAX_INPUTS)
        return vf_fail(err, VF_EUSAGE, "%s has %u inputs, and a filter may have at most %d", name,
                       inputs->len, VF_MAX_INPUTS);
    vf_filter filter = { VF_FILTER_ABI,
                         .name = lasting(name),
                         .inputs = copy_list(inputs),
                         .outputs = copy_list(outputs),
                         .params = copy_list(keys),
                         .args_size = keys->len * sizeof(vf_numbers) };
    take_heading(&filter, script->heading);
    *out = keep_for_good(g_memdup2(&filter, sizeof filter));
    return VF_OK;
}
