/* `key=@node.column`: a value from a table of one row, or from an image's metadata. */
#include "core/base/text.h"
#include "core/graph/graph.h"

#include <math.h>
#include <string.h>

static vf_status find_column(const vf_edge *edge, const vf_table *table, size_t *column,
                             vf_error **err)
{
    size_t columns = vf_table_column_count(table);
    g_autofree const char **names = g_new0(const char *, columns + 1);
    for (*column = 0; *column < columns; ++*column) {
        names[*column] = vf_table_column_name(table, *column);
        if (g_str_equal(names[*column], edge->column))
            return VF_OK;
    }
    g_autofree char *hint = vf_suggest(edge->column, names);
    return vf_fail(err, VF_EUSAGE, "the table '%s' has no column '%s'%s", vf_node_name(edge->from),
                   edge->column, hint);
}

vf_status vf_reference_check(const vf_edge *edge, vf_error **err)
{
    const vf_node *from = edge->from;
    /* A node that is not planned yet may turn out to have frames. */
    if (!from->plan.columns || vf_args_have_gaps(from->args) ||
        vf_node_output_kind(from, edge->port) != VF_TABLE ||
        (!from->planned && g_str_equal(edge->column, "frame")))
        return VF_OK;
    VF_AUTO(vf_table) table = from->plan.columns(&from->plan, vf_node_args(from));
    return find_column(edge, table, &(size_t){ 0 }, err);
}

static vf_status read_cell(const vf_edge *edge, const vf_table *table, char **text, vf_error **err)
{
    size_t column = 0;
    VF_TRY(find_column(edge, table, &column, err));
    if (vf_table_row_count(table) != 1)
        return vf_fail(err, VF_EDATA, "the table '%s' must have one row, but it has %zu",
                       vf_node_name(edge->from), vf_table_row_count(table));
    const char *cell = vf_table_text(table, 0, column);
    *text = g_strdup(cell ? cell : vf_number_text(vf_table_number(table, 0, column)).text);
    return VF_OK;
}

static vf_status read_metadata(const vf_edge *edge, const vf_image *image, char **text,
                               vf_error **err)
{
    bool is_private = g_str_has_prefix(edge->column, VF_PRIVATE_KEY_PREFIX);
    *text = is_private ? NULL : g_strdup(vf_image_meta(image, edge->column));
    if (*text)
        return VF_OK;
    /* A reader may say why it has left a key out. */
    g_autofree char *cause_key = g_strconcat(VF_PRIVATE_KEY_PREFIX "why_no_", edge->column, NULL);
    const char *cause = vf_image_meta(image, cause_key);
    if (cause)
        return vf_fail(err, VF_EDATA, "the image '%s' has no metadata '%s': %s",
                       vf_node_name(edge->from), edge->column, cause);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (size_t i = 0; vf_image_meta_key(image, i); i++) {
        if (!g_str_has_prefix(vf_image_meta_key(image, i), VF_PRIVATE_KEY_PREFIX))
            g_ptr_array_add(keys, (char *)vf_image_meta_key(image, i));
    }
    g_ptr_array_add(keys, NULL);
    g_autofree char *hint = vf_suggest(edge->column, (const char *const *)keys->pdata);
    return vf_fail(err, VF_EDATA, "the image '%s' has no metadata '%s'%s", vf_node_name(edge->from),
                   edge->column, hint);
}

vf_status vf_reference_resolve(vf_node *node, const vf_edge *edge, GString *values, vf_error **err)
{
    const vf_value *value = &edge->from->outputs[edge->port];
    g_autofree char *text = NULL;
    VF_TRY(value->kind == VF_TABLE ? read_cell(edge, value->table, &text, err)
                                   : read_metadata(edge, value->image, &text, err));
    double number = 0;
    /* NaN would read as "not given", and so drop a bound without a word. */
    if (!vf_parse_number(text, &number) ? !strchr(text, ',') : isnan(number))
        return vf_fail(err, VF_EDATA, "%s: @%s.%s is not a number", edge->key,
                       vf_node_name(edge->from), edge->column);
    g_string_append_printf(values, "%s\n", text);
    return vf_args_set(node->args, edge->key, text, &node->plan.warnings, err) == VF_OK ? VF_OK
                                                                                        : VF_EDATA;
}
