#include "io/formats/names/name_columns.h"

#include "core/base/text.h"
#include "io/formats/table/table_read.h"
#include "io/labels/label_list.h"

#include <math.h>
#include <string.h>

#define NO_COLUMN SIZE_MAX

/* In JSON, a cell may be a number. */
static char *cell_at(const vf_table *table, size_t row, size_t column)
{
    const char *text = vf_table_text(table, row, column);
    double number = vf_table_number(table, row, column);
    return g_strstrip(g_strdup(text ? text : isnan(number) ? "" : vf_number_text(number).text));
}

/* "label" is the heading of the numbers in some tables, and of the names in others. */
static size_t find_column(const vf_table *table, const char *const *headings, bool of_numbers,
                          size_t taken)
{
    for (; *headings; headings++) {
        for (size_t column = 0; column < vf_table_column_count(table); column++) {
            g_autofree char *plain = vf_plain_heading(vf_table_column_name(table, column));
            g_autofree char *first = cell_at(table, 0, column);
            if (column != taken && g_str_equal(plain, *headings) &&
                (!of_numbers || vf_parse_label_value(first, &(int64_t){ 0 }, NULL) == VF_OK))
                return column;
        }
    }
    return NO_COLUMN;
}

static vf_status add_row(const vf_table *table, size_t row, size_t values, size_t names,
                         vf_label_list *list, vf_error **err)
{
    g_autofree char *name = cell_at(table, row, names), *value = cell_at(table, row, values);
    vf_label label = { .name = vf_label_list_keep(list, g_str_equal(name, "n/a") ? "" : name) };
    VF_TRY(vf_parse_label_value(value, &label.value, err));
    for (size_t column = 0; column < vf_table_column_count(table); column++) {
        g_autofree char *cell = cell_at(table, row, column);
        VF_TRY(vf_label_set_field(list, &label, vf_table_column_name(table, column), cell, err));
    }
    return vf_label_list_add(list, &label, err);
}

static vf_status take_rows(const vf_table *table, vf_label_list *list, vf_error **err)
{
    if (vf_table_row_count(table) == 0)
        return VF_OK;
    size_t values = find_column(
        table, VF_WORDS("labelvalue", "label", "value", "index", "labelid", "id"), true, NO_COLUMN);
    size_t names = find_column(table, VF_WORDS("name", "labelname", "label"), false, values);
    if (values == NO_COLUMN || names == NO_COLUMN)
        return vf_fail(err, VF_EFORMAT,
                       "a table of names needs a column 'label' or 'index' of whole numbers, and a "
                       "column 'name'");
    for (size_t row = 0; row < vf_table_row_count(table); row++) {
        if (add_row(table, row, values, names, list, err) != VF_OK) {
            vf_error_prefix(err, "row %zu: ", row + 1);
            return VF_EFORMAT;
        }
    }
    return VF_OK;
}

/* {"1": "liver"} or {"liver": 1}, which nnU-Net's dataset.json has under "labels". */
static vf_status take_pairs(const char *text, vf_label_list *list, vf_error **err)
{
    json_error_t fault;
    json_auto_t *object = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (!object)
        return vf_fail(err, VF_EFORMAT, "line %d is not JSON: %s", fault.line, fault.text);
    json_t *inner = json_object_get(object, "labels"), *value;
    const char *key;
    json_object_foreach(json_is_object(inner) ? inner : object, key, value) {
        vf_label label = { .value = json_integer_value(value) };
        if (json_is_string(value))
            VF_TRY(vf_parse_label_value(key, &label.value, err));
        else if (!json_is_integer(value))
            return vf_fail(err, VF_EFORMAT, "'%.40s' has neither one name nor one number", key);
        label.name =
            vf_label_list_keep(list, json_is_string(value) ? json_string_value(value) : key);
        VF_TRY(vf_label_list_add(list, &label, err));
    }
    return VF_OK;
}

vf_status vf_read_name_columns(const char *path, const char *text, vf_label_set **out,
                               vf_error **err)
{
    VF_AUTO(vf_table) table = NULL;
    if (text[strspn(text, " \t\r\n")] != '{')
        VF_TRY(vf_read_table(&(vf_table_request){ path, .as_text = true }, &table, err));
    g_auto(vf_label_list) list = { 0 };
    if ((table ? take_rows(table, &list, err) : take_pairs(text, &list, err)) == VF_OK &&
        vf_label_list_finish(&list, out, err) == VF_OK)
        return VF_OK;
    vf_error_prefix(err, "%s: ", path);
    return VF_EFORMAT;
}
