#include "core/program/pocl.h"

#include "core/device/pocl_cache.h"
#include "pocl_builtins.cl.h"
#include "pocl_one_item.cl.h"

#include <string.h>

/* A pattern for whole names, and the macro of pocl_builtins.cl that declares each. */
static const struct {
    const char *names, *declaration;
} builtins[] = {
    { "a?(sin|cos|tan)h?|exp(2|10|m1)?|log(2|10|1p)?|r?sqrt|cbrt|erfc?|fabs|sign",
      "VF_FLOAT_1(\\0)" },
    { "ceil|floor|rint|round|trunc", "VF_FLOAT_1(\\0)" },
    { "atan2|copysign|fmod|hypot|nextafter|powr?", "VF_FLOAT_2(\\0)" },
    { "fma|mad", "VF_FLOAT_3(\\0)" },
    { "fmin|fmax", "VF_FLOAT_PICK(\\0)" },
    { "clz|popcount", "VF_INTEGER_1(\\0)" },
    { "add_sat|sub_sat|mul_hi|rotate", "VF_INTEGER_2(\\0)" },
    { "abs", "VF_ABS(\\0)" },
    { "any|all", "VF_ANY(\\0)" },
    { "min|max", "VF_PICK(\\0)" },
    { "clamp", "VF_CLAMP(\\0)" },
    { "convert_(u?char|u?short|u?int|u?long|float|double)(\\d*)(_sat)?(_rt[eznp])?",
      "VF_CONVERSION(\\0, \\1, \\2)" },
    { "vload(\\d+)", "VF_LOAD(\\0, \\1)" },
    { "vstore(\\d+)", "VF_STORE(\\0, \\1)" },
    { "atomic_(inc|dec)", "VF_ATOMIC_1(\\0)" },
    { "atomic_(add|sub|min|max|and|or|xor)", "VF_ATOMIC_2(\\0)" },
    { "atomic_cmpxchg", "VF_ATOMIC_3(\\0)" },
    { "atom_(add|sub|min|max|and|or|xor)", "VF_WIDE_ATOMIC(\\0)" },
    { "get_(global_id|global_offset|global_size|group_id|local_id|num_groups)",
      "VF_WORK_ITEM(\\0)" },
    { "barrier", "VF_BARRIER(\\0)" },
    /* The prelude pastes these names together. */
    { "define LANES 1", "VF_CONVERSIONS()" },
    { "define LANES (4|8|16)",
      "VF_CONVERSIONS(\\1) VF_LOAD(vload\\1, \\1) VF_STORE(vstore\\1, \\1)" },
};

bool vf_device_is_pocl_cpu(const vf_device *device)
{
    return device->info.type == VF_DEVICE_CPU &&
           g_str_equal(device->info.platform, VF_POCL_PLATFORM);
}

static void declare_builtins(GString *text, const char *source)
{
    g_string_append(text, pocl_builtins_cl);
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++) {
        g_autofree char *pattern = g_strconcat("\\b(?:", builtins[i].names, ")\\b", NULL);
        g_autoptr(GRegex) names = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) name = NULL;
        for (g_regex_match(names, source, 0, &name); g_match_info_matches(name);
             g_match_info_next(name, NULL)) {
            g_autofree char *line =
                g_match_info_expand_references(name, builtins[i].declaration, NULL);
            if (!strstr(text->str, line))
                g_string_append_printf(text, "%s\n", line);
        }
    }
}

/* Types and names. A function with a macro or a directive among its parameters stays as it is. */
#define PARAMETER "\\s*\\w[\\w\\s*()]*[\\s*]\\w+"
#define PARAMETERS "\\(((?:" PARAMETER ",)*" PARAMETER ")\\)"
#define PLACE_PARAMETERS "size_t vf_group, size_t vf_groups"
#define PLACE "get_group_id(0), get_num_groups(0)"

/* Functions that ask for the group's place get it from their callers. */
static char *hand_down_place(const char *source)
{
    g_autoptr(GRegex) heads = g_regex_new("^(INLINE [\\w() *]+\\b(\\w+))" PARAMETERS
                                          "(?=\\n{\\n(?:[^}].*\\n|\\n)*?[^}].*\\b(?:get_(?:global|"
                                          "group|num)_|FOR_EACH_(?:SPAN|PIECE)))",
                                          G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace(heads, source, -1, 0,
                           "\\1(" PLACE_PARAMETERS ", \\3)\n"
                           "#define \\2(...) \\2(" PLACE ", __VA_ARGS__)",
                           0, NULL);
}

static gboolean append_kernel_and_body(const GMatchInfo *head, GString *result,
                                       void *unused G_GNUC_UNUSED)
{
    g_autofree char *name = g_match_info_fetch(head, 1), *parameters = g_match_info_fetch(head, 2);
    g_autoptr(GRegex) declarations = g_regex_new("[^,]*\\b(\\w+)", G_REGEX_RAW, 0, NULL);
    g_autofree char *arguments = g_regex_replace(declarations, parameters, -1, 0, "\\1", 0, NULL);
    g_autofree char *body =
        g_strdup_printf("VF_BODY vf_body_of_%s(" PLACE_PARAMETERS ", %s)", name, parameters);
    g_string_append_printf(result, "%s;\nkernel void %s(%s) { vf_body_of_%s(" PLACE ", %s); }\n%s",
                           body, name, parameters, name, arguments, body);
    return FALSE;
}

/*
 * PoCL makes three copies of a kernel, each within loops over the work-items, and optimises each.
 * A body that the kernel only calls is compiled once.
 */
static char *split_off_bodies(const char *source)
{
    g_autoptr(GRegex) heads = g_regex_new("^kernel void (\\w+)" PARAMETERS "(?=\\s*{)",
                                          G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_eval(heads, source, -1, 0, 0, append_kernel_and_body, NULL, NULL);
}

char *vf_pocl_rewrite(const char *source, bool one_item)
{
    GString *text = g_string_new("");
    declare_builtins(text, source);
    if (one_item) {
        g_autofree char *handed = hand_down_place(source), *split = split_off_bodies(handed);
        g_string_append_printf(text, "%s%s", pocl_one_item_cl, split);
    } else {
        g_string_append(text, source);
    }
    return g_string_free(text, FALSE);
}
