#include "filters/networks/onnx/weight_files.h"

#include "filters/networks/onnx/protobuf.h"

#include <string.h>

enum kind { OTHER, MODEL, FUNCTION, GRAPH, NODE, ATTRIBUTE, SPARSE, TENSOR, ENTRY, KINDS };
enum { FIELDS = 26, ENTRY_KEY = 1, ENTRY_VALUE = 2 };

/* For each message of onnx.proto, the fields that lead on to a tensor's external_data. */
static const enum kind leads_to[KINDS][FIELDS] = {
    [MODEL] = { [7] = GRAPH, [25] = FUNCTION },
    [FUNCTION] = { [7] = NODE, [11] = ATTRIBUTE },
    [GRAPH] = { [1] = NODE, [5] = TENSOR, [15] = SPARSE },
    [NODE] = { [5] = ATTRIBUTE },
    [ATTRIBUTE] = { [5] = TENSOR,
                    [6] = GRAPH,
                    [10] = TENSOR,
                    [11] = GRAPH,
                    [22] = SPARSE,
                    [23] = SPARSE },
    [SPARSE] = { [1] = TENSOR, [2] = TENSOR },
    [TENSOR] = { [13] = ENTRY },
};

struct search {
    GPtrArray *names;
    GHashTable *seen;
};

static vf_status read_entry(const struct search *search, vf_message entry, vf_error **err)
{
    static const char wanted[] = "location";
    bool is_location = false;
    vf_message value = { entry.at, entry.at };
    for (vf_field field; vf_next_field(&entry, &field);) {
        size_t length = (size_t)(field.content.end - field.content.at);
        if (field.is_sized && field.number == ENTRY_KEY)
            is_location = length == strlen(wanted) && memcmp(field.content.at, wanted, length) == 0;
        else if (field.is_sized && field.number == ENTRY_VALUE)
            value = field.content;
    }
    if (!is_location)
        return VF_OK;
    if (value.end - value.at > VF_LONGEST_WEIGHT_NAME)
        return vf_fail(err, VF_EFORMAT, "the name of a file of weights may have at most %d bytes",
                       VF_LONGEST_WEIGHT_NAME);
    g_autofree char *name = g_strndup((const char *)value.at, (gsize)(value.end - value.at));
    if (!*name || g_hash_table_contains(search->seen, name))
        return VF_OK;
    if (search->names->len == VF_MOST_WEIGHT_FILES)
        return vf_fail(err, VF_EFORMAT, "the weights may lie in at most %d files",
                       VF_MOST_WEIGHT_FILES);
    g_hash_table_add(search->seen, name);
    g_ptr_array_add(search->names, g_steal_pointer(&name));
    return VF_OK;
}

static vf_status follow(const struct search *search, vf_message message, enum kind kind, int depth,
                        vf_error **err)
{
    if (depth > VF_DEEPEST_MODEL)
        return vf_fail(err, VF_EFORMAT, "its parts may be nested at most %d deep",
                       VF_DEEPEST_MODEL);
    if (kind == ENTRY)
        return read_entry(search, message, err);
    for (vf_field field; vf_next_field(&message, &field);) {
        if (field.is_sized && field.number < FIELDS && leads_to[kind][field.number] != OTHER)
            VF_TRY(follow(search, field.content, leads_to[kind][field.number], depth + 1, err));
    }
    return VF_OK;
}

vf_status vf_model_weight_files(const uint8_t *model, size_t bytes, GPtrArray *names,
                                vf_error **err)
{
    if (bytes == 0)
        return VF_OK;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    return follow(&(struct search){ names, seen }, (vf_message){ model, model + bytes }, MODEL, 0,
                  err);
}
