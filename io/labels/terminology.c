#include "io/labels/terminology.h"

#include <string.h>

#define TAG "TerminologyEntry:"

enum { TYPE_LIST = -1, REGION_LIST = -2 };
static const int parts[] = {
    TYPE_LIST,   VF_CODE_CATEGORY, VF_CODE_TYPE,           VF_CODE_TYPE_MODIFIER,
    REGION_LIST, VF_CODE_REGION,   VF_CODE_REGION_MODIFIER
};

static vf_code parse_code(vf_label_list *list, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, "^", 3);
    if (g_strv_length(words) < 3)
        return (vf_code){ 0 };
    return (vf_code){ vf_label_list_keep(list, words[0]), vf_label_list_keep(list, words[1]),
                      vf_label_list_keep(list, words[2]) };
}

void vf_label_take_tags(vf_label_list *list, const char *tags, vf_label *label)
{
    const char *start = strstr(tags, TAG);
    if (!start)
        return;
    start += strlen(TAG);
    g_autofree char *entry = g_strndup(start, strcspn(start, "|"));
    g_auto(GStrv) texts = g_strsplit(entry, "~", G_N_ELEMENTS(parts));
    for (size_t i = 0; texts[i]; i++) {
        if (parts[i] == TYPE_LIST)
            label->type_list = vf_label_list_keep(list, texts[i]);
        else if (parts[i] == REGION_LIST)
            label->region_list = vf_label_list_keep(list, texts[i]);
        else
            label->codes[parts[i]] = parse_code(list, texts[i]);
    }
}

/* The format has no way to escape its separators, so in a text they become spaces. */
static void append_text(GString *tags, const char *text, const char *after)
{
    g_autofree char *plain = g_strdelimit(g_strdup(text), "|~^", ' ');
    g_string_append(g_string_append(tags, plain), after);
}

char *vf_label_tags(const vf_label *label)
{
    g_autoptr(GString) tags = g_string_new(TAG);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const char *after = i + 1 < G_N_ELEMENTS(parts) ? "~" : "|";
        if (parts[i] < 0) {
            append_text(tags, parts[i] == TYPE_LIST ? label->type_list : label->region_list, after);
            continue;
        }
        const vf_code *code = &label->codes[parts[i]];
        append_text(tags, code->scheme, "^");
        append_text(tags, code->value, "^");
        append_text(tags, code->meaning, after);
    }
    bool is_blank = strspn(tags->str + strlen(TAG), "|~^") == tags->len - strlen(TAG);
    return g_strdup(is_blank ? "" : tags->str);
}
