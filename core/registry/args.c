#include "core/registry/args.h"

#include "core/base/text.h"
#include "core/base/web_address.h"
#include "core/registry/absent.h"

#include <math.h>
#include <string.h>

struct vf_args {
    const vf_filter *filter;
    char *values;
    GStringChunk *texts;
    GHashTable *given; /* of vf_param */
    bool has_gaps;
};

char *vf_param_key(const vf_param *param)
{
    return g_strdelimit(g_strdup(param->name), "_", '-');
}

static vf_status parse_number(const vf_param *param, const char *text, bool whole, double *value,
                              vf_error **err)
{
    if (!vf_parse_number(text, value) || isnan(*value)) {
        /* NaN is a fair fill value, and fails every stated range. */
        bool unbounded = param->min == 0 && param->max == 0;
        if (!whole && unbounded && g_ascii_strcasecmp(text, "nan") == 0) {
            *value = NAN;
            return VF_OK;
        }
        g_autofree char *hint = vf_lookalike_hint(text);
        return vf_fail(err, VF_EUSAGE, "'%s' is not a number%s", text,
                       !*hint && strchr(text, ',')
                           ? "; one value is needed, with a point for decimals"
                           : hint);
    }
    if (whole && !(*value == trunc(*value) && fabs(*value) <= 0x1p53))
        return vf_fail(err, VF_EUSAGE, "'%s' is not a whole number", text);
    if ((param->min != 0 || param->max != 0) && !(*value >= param->min && *value <= param->max))
        return vf_fail(err, VF_EUSAGE, "%s is out of range; it must be from %s to %s", text,
                       vf_number_text(param->min).text, vf_number_text(param->max).text);
    return VF_OK;
}

static vf_status parse_list(const vf_param *param, const char *text, vf_numbers *list,
                            vf_error **err)
{
    g_auto(GStrv) items = g_strsplit(text, ",", VF_MAX_NUMBERS + 1);
    guint count = g_strv_length(items);
    if (count < 1 || count > VF_MAX_NUMBERS)
        return vf_fail(err, VF_EUSAGE, "it takes 1 to %d numbers", VF_MAX_NUMBERS);
    list->count = (int)count;
    for (guint i = 0; i < count; i++)
        VF_TRY(parse_number(param, g_strstrip(items[i]), param->kind == VF_PARAM_INTEGERS,
                            &list->value[i], err));
    return VF_OK;
}

static bool cut_suffix(char *text, const char *suffix)
{
    bool found = g_str_has_suffix(text, suffix);
    if (found)
        text[strlen(text) - strlen(suffix)] = '\0';
    return found;
}

static vf_status parse_lengths(const vf_param *param, const char *text, vf_lengths *lengths,
                               const vf_warnings *warnings, vf_error **err)
{
    g_auto(GStrv) items = g_strsplit(text, ",", 4);
    int count = (int)g_strv_length(items), with_unit = 0;
    if (count < 1 || count > 3)
        return vf_fail(err, VF_EUSAGE, "it takes one length, or one per axis");
    *lengths = (vf_lengths){ .count = count };
    for (int i = 0; i < count; i++) {
        lengths->in_voxels[i] = cut_suffix(g_strstrip(items[i]), "vox");
        with_unit += lengths->in_voxels[i] || cut_suffix(items[i], "mm");
        VF_TRY(parse_number(param, g_strstrip(items[i]), false, &lengths->value[i], err));
    }
    if (count > 1 && with_unit == 1 && lengths->in_voxels[count - 1]) {
        for (int i = 0; i < count; i++)
            lengths->in_voxels[i] = true;
        vf_warn(warnings, "all of '%s' is taken as voxels; to mix units, give each value its own",
                text);
    }
    return VF_OK;
}

static vf_status parse_choice(const char *const *choices, const char *text, int *index,
                              vf_error **err)
{
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(text, choices[i]) == 0) {
            *index = i;
            return VF_OK;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return vf_fail(err, VF_EUSAGE, "'%s' is not one of %s", text, list);
}

vf_status vf_parse_bool(const char *text, bool *value, vf_error **err)
{
    int index = 0;
    if (parse_choice(VF_WORDS("false", "true", "no", "yes", "off", "on", "0", "1"), text, &index,
                     NULL) != VF_OK)
        return vf_fail(err, VF_EUSAGE, "'%s' is neither true nor false", text);
    *value = index % 2;
    return VF_OK;
}

/* No shell sees the paths in a pipeline file. */
static vf_status parse_path(vf_args *args, const char *text, const char **path, vf_error **err)
{
    if (!*text)
        return vf_fail(err, VF_EUSAGE, "the path is empty");
    VF_TRY(vf_check_no_url_secret(text, err));
    g_autofree char *at_home =
        g_str_has_prefix(text, "~/") ? g_strconcat(g_get_home_dir(), text + 1, NULL) : NULL;
    *path = g_string_chunk_insert_const(args->texts, at_home ? at_home : text);
    return VF_OK;
}

static vf_status parse_value(vf_args *args, const vf_param *param, const char *text,
                             const vf_warnings *warnings, vf_error **err)
{
    void *field = args->values + param->offset;
    double number = 0;
    switch (param->kind) {
    case VF_PARAM_BOOL:
        return vf_parse_bool(text, field, err);
    case VF_PARAM_INTEGER:
        VF_TRY(parse_number(param, text, true, &number, err));
        *(int64_t *)field = (int64_t)number;
        return VF_OK;
    case VF_PARAM_REAL:
        return parse_number(param, text, false, field, err);
    case VF_PARAM_CHOICE:
        return parse_choice(param->choices, text, field, err);
    case VF_PARAM_LENGTHS:
        return parse_lengths(param, text, field, warnings, err);
    case VF_PARAM_REALS:
    case VF_PARAM_INTEGERS:
        return parse_list(param, text, field, err);
    case VF_PARAM_PATH:
        return parse_path(args, text, field, err);
    default:
        *(const char **)field = g_string_chunk_insert_const(args->texts, text);
        return VF_OK;
    }
}

static vf_status set_constant(vf_args *args, const vf_param *param, const char *name,
                              const char *text, vf_error **err)
{
    vf_constants *constants = (void *)(args->values + param->offset);
    name = g_string_chunk_insert_const(args->texts, name);
    int at = 0;
    while (at < constants->count && constants->name[at] != name)
        at++;
    if (at == VF_MAX_NUMBERS)
        return vf_fail(err, VF_EUSAGE, "there may be at most %d constants", VF_MAX_NUMBERS);
    VF_TRY(parse_number(param, text, false, &constants->value[at], err));
    constants->name[at] = name;
    constants->count = MAX(constants->count, at + 1);
    return VF_OK;
}

vf_args *vf_args_new(const vf_filter *filter)
{
    vf_args *args = g_new(vf_args, 1);
    *args = (vf_args){ filter, g_malloc0(filter->args_size), g_string_chunk_new(64),
                       g_hash_table_new(NULL, NULL) };
    FOR_EACH_PARAM(param, filter) {
        void *field = args->values + param->offset;
        if (param->def)
            parse_value(args, param, param->def, NULL, NULL);
        else if (param->kind == VF_PARAM_INTEGER)
            *(int64_t *)field = -1;
        else if (param->kind == VF_PARAM_REAL)
            *(double *)field = vf_absent_real();
        else if (param->kind == VF_PARAM_CHOICE)
            *(int *)field = -1;
    }
    return args;
}

static void keep_text(vf_args *args, const char **text)
{
    if (*text)
        *text = g_string_chunk_insert_const(args->texts, *text);
}

vf_args *vf_args_of_values(const vf_filter *filter, const void *values)
{
    vf_args *args = vf_args_new(filter);
    if (filter->args_size)
        memcpy(args->values, values, filter->args_size);
    FOR_EACH_PARAM(param, filter) {
        void *field = args->values + param->offset;
        vf_constants *constants = param->kind == VF_PARAM_CONSTANTS ? field : NULL;
        if (param->kind == VF_PARAM_TEXT || param->kind == VF_PARAM_PATH)
            keep_text(args, field);
        for (int i = 0; constants && i < constants->count; i++)
            keep_text(args, &constants->name[i]);
    }
    return args;
}

void vf_args_free(vf_args *args)
{
    if (!args)
        return;
    g_free(args->values);
    g_string_chunk_free(args->texts);
    g_hash_table_unref(args->given);
    g_free(args);
}

/* An undeclared key is a constant, if the filter takes those and `may_be_constant`. */
static vf_status find_param(const vf_filter *filter, const char *key, bool may_be_constant,
                            const vf_param **out, vf_error **err)
{
    g_autofree char *name = g_strdelimit(g_strdup(key), "-", '_');
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    *out = NULL;
    FOR_EACH_PARAM(param, filter) {
        if (param->kind == VF_PARAM_CONSTANTS) {
            *out = may_be_constant ? param : NULL;
        } else if (g_str_equal(param->name, name)) {
            *out = param;
            return VF_OK;
        } else {
            g_ptr_array_add(keys, vf_param_key(param));
        }
    }
    if (*out)
        return VF_OK;
    g_ptr_array_add(keys, NULL);
    g_autofree char *hint = vf_suggest(key, (const char *const *)keys->pdata);
    vf_fail(err, VF_EUSAGE, "unknown key '%s'%s", key, hint);
    return VF_EUSAGE;
}

vf_status vf_args_set(vf_args *args, const char *key, const char *text, const vf_warnings *warnings,
                      vf_error **err)
{
    /* Text that was meant as a number, such as 0,5, should be told what is wrong with it. */
    const vf_param *param = NULL;
    bool may_be_number = (strpbrk(text, G_CSET_DIGITS) && !strpbrk(text, G_CSET_a_2_z)) ||
                         vf_parse_number(text, &(double){ 0 });
    VF_TRY(find_param(args->filter, key, may_be_number, &param, err));
    vf_status status = param->kind == VF_PARAM_CONSTANTS
                           ? set_constant(args, param, key, text, err)
                           : parse_value(args, param, text, warnings, err);
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", key);
    g_hash_table_add(args->given, (void *)param);
    return status;
}

vf_status vf_args_promise(vf_args *args, const char *key, bool numeric, vf_error **err)
{
    const vf_param *param = NULL;
    VF_TRY(find_param(args->filter, key, true, &param, err));
    if (numeric && (param->kind == VF_PARAM_TEXT || param->kind == VF_PARAM_PATH ||
                    param->kind == VF_PARAM_CHOICE))
        return vf_fail(err, VF_EUSAGE,
                       "%s takes no number, so it cannot take a value from a node; "
                       "put text that starts with @ in quotes",
                       key);
    g_hash_table_add(args->given, (void *)param);
    /* A stand-in lets the filter check the rest before the value exists. */
    if (param->kind == VF_PARAM_CONSTANTS)
        return set_constant(args, param, key, "1", err);
    args->has_gaps = true;
    return VF_OK;
}

bool vf_args_have_gaps(const vf_args *args)
{
    return args->has_gaps;
}

vf_status vf_args_complete(const vf_args *args, vf_error **err)
{
    FOR_EACH_PARAM(param, args->filter) {
        if (param->required && !g_hash_table_contains(args->given, param)) {
            g_autofree char *key = vf_param_key(param);
            return vf_fail(err, VF_EUSAGE, "%s= is missing (%s)", key, param->help);
        }
    }
    return VF_OK;
}

const void *vf_args_values(const vf_args *args)
{
    return args->values;
}
