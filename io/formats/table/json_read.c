/* Each shape is first turned into an array of objects, one for each row. */
#include "io/formats/table/json_read.h"

#include "core/base/file_limits.h"
#include "io/formats/table/cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

vf_status vf_table_json_parse(const char *path, const char *text, json_t **out, vf_error **err)
{
    g_autoptr(GString) strict = g_string_new("");
    size_t values = 0;
    bool in_string = false;
    for (const char *at = text; *at; at++) {
        /* Python writes NaN, which JSON lacks. */
        if (!in_string && strncmp(at, "NaN", 3) == 0) {
            g_string_append(strict, "null");
            at += 2;
            continue;
        }
        if (in_string && *at == '\\' && at[1])
            g_string_append_c(strict, *at++);
        else if (*at == '"')
            in_string = !in_string;
        else if (!in_string && strchr(",[{", *at) && ++values > VF_MOST_TABLE_JSON_VALUES)
            return vf_fail(err, VF_EFORMAT,
                           "%s: a table in JSON may have at most %d values; CSV takes more", path,
                           VF_MOST_TABLE_JSON_VALUES);
        g_string_append_c(strict, *at);
    }
    json_error_t why;
    *out = json_loads(strict->str, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &why);
    if (*out)
        return VF_OK;
    g_autofree char *cause = g_utf8_make_valid(why.text, -1);
    return vf_fail(err, VF_EFORMAT, "%s:%d: cannot be read as JSON: %s", path, why.line, cause);
}

/* Whether a non-empty array or object has only members of that type. */
static bool holds_only(json_t *json, json_type type)
{
    size_t index, count = 0;
    const char *key;
    json_t *member;
    json_array_foreach(json, index, member)
        count += json_typeof(member) == type;
    json_object_foreach(json, key, member)
        count += json_typeof(member) == type;
    return count > 0 && count == json_array_size(json) + json_object_size(json);
}

static bool has_numbered_keys(json_t *object)
{
    const char *key;
    json_t *member;
    json_object_foreach(object, key, member) {
        if (!*key || key[strspn(key, "0123456789")])
            return false;
    }
    return true;
}

static json_t *first_member(json_t *object)
{
    return json_object_iter_value(json_object_iter(object));
}

/* Every row gets the names of its cells, so a long name must not be repeated without end. */
static vf_status check_names(size_t bytes, size_t rows, vf_error **err)
{
    if (bytes * rows > VF_MOST_TABLE_BYTES)
        return vf_fail(err, VF_EFORMAT,
                       "the names of the columns may take at most %d MiB over all rows; CSV takes "
                       "more",
                       VF_MOST_TABLE_BYTES >> 20);
    return VF_OK;
}

/* Of an object's keys, or an array's strings. */
static size_t name_bytes(json_t *names)
{
    size_t index, bytes = 0;
    const char *key;
    json_t *member;
    json_array_foreach(names, index, member)
        bytes += json_string_length(member);
    json_object_foreach(names, key, member)
        bytes += strlen(key);
    return bytes;
}

/* [["x", "y"], [1, 2]], or pandas' {"columns": ["x", "y"], "data": [[1, 2]]}. */
static vf_status add_listed_rows(json_t *names, json_t *lists, size_t first, json_t *rows,
                                 vf_error **err)
{
    if (!holds_only(names, JSON_STRING))
        return vf_fail(err, VF_EFORMAT,
                       "the columns have no names; start with a row such as [\"x\", \"y\", \"z\"] "
                       "for points in LPS mm, or [\"r\", \"a\", \"s\"] in RAS");
    VF_TRY(check_names(name_bytes(names), json_array_size(lists), err));
    for (size_t i = first; i < json_array_size(lists); i++) {
        json_t *list = json_array_get(lists, i), *row = json_object(), *name;
        size_t column;
        json_array_append_new(rows, row);
        if (json_array_size(list) != json_array_size(names))
            return vf_fail(err, VF_EFORMAT, "row %zu has %zu cells, but there are %zu columns",
                           i + 1, json_array_size(list), json_array_size(names));
        json_array_foreach(names, column, name)
            json_object_set(row, json_string_value(name), json_array_get(list, column));
        if (json_object_size(row) < json_array_size(names))
            return vf_fail(err, VF_EFORMAT, "two columns have the same name; rename one");
    }
    return VF_OK;
}

/* {"x": [1, 3], "y": [2, 4]} */
static vf_status add_listed_columns(json_t *columns, json_t *rows, vf_error **err)
{
    size_t count = json_array_size(first_member(columns)), index;
    VF_TRY(check_names(name_bytes(columns), count, err));
    while (json_array_size(rows) < count)
        json_array_append_new(rows, json_object());
    const char *name;
    json_t *column, *cell;
    json_object_foreach(columns, name, column) {
        if (json_array_size(column) != count)
            return vf_fail(err, VF_EFORMAT, "the column '%.40s' has %zu cells, but the first %zu",
                           name, json_array_size(column), count);
        json_array_foreach(column, index, cell)
            json_object_set(json_array_get(rows, index), name, cell);
    }
    return VF_OK;
}

/* What pandas writes by default: {"x": {"0": 1, "1": 3}, "y": {"0": 2, "1": 4}} */
static vf_status add_indexed_columns(json_t *columns, json_t *rows, vf_error **err)
{
    json_auto_t *by_index = json_object();
    size_t bytes = name_bytes(columns);
    const char *name, *index;
    json_t *column, *cell;
    json_object_foreach(columns, name, column) {
        VF_TRY(check_names(bytes, json_object_size(column), err));
        json_object_foreach(column, index, cell) {
            if (!json_object_get(by_index, index)) {
                json_object_set_new(by_index, index, json_object());
                json_array_append(rows, json_object_get(by_index, index));
            }
            json_object_set(json_object_get(by_index, index), name, cell);
        }
    }
    return VF_OK;
}

/* {"tip": {"x": 1, "y": 2}}. The keys go into a column `row`. */
static void add_named_rows(json_t *named, json_t *rows)
{
    const char *name;
    json_t *cells;
    json_object_foreach(named, name, cells) {
        json_t *row = json_pack("{ss}", "row", name);
        json_object_update(row, cells);
        json_array_append_new(rows, row);
    }
}

/* `names` gets those of the columns, for the shapes that tell them even without a row. */
static vf_status find_rows(json_t *json, json_t *rows, json_t *names, vf_error **err)
{
    json_t *data = json_object_get(json, "data"), *header = json_object_get(json, "columns");
    json_t *only = json_object_size(json) == 1 ? first_member(json) : NULL;
    if (json_is_array(data) && json_is_array(header)) {
        json_array_extend(names, header);
        return add_listed_rows(header, data, 0, rows, err);
    }
    if (json_is_array(data) && holds_only(data, JSON_OBJECT))
        json = data;
    else if (json_is_array(only) && (holds_only(only, JSON_OBJECT) || holds_only(only, JSON_ARRAY)))
        json = only;

    if (json_is_array(json)) {
        if (!json_array_size(json) || holds_only(json, JSON_OBJECT)) {
            json_array_extend(rows, json);
            return VF_OK;
        }
        if (!holds_only(json, JSON_ARRAY))
            return vf_fail(err, VF_EFORMAT, "it is no table: each row must be an object");
        json_array_extend(names, json_array_get(json, 0));
        return add_listed_rows(json_array_get(json, 0), json, 1, rows, err);
    }
    if (holds_only(json, JSON_ARRAY)) {
        for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
            json_array_append_new(names, json_string(json_object_iter_key(at)));
        return add_listed_columns(json, rows, err);
    }
    bool is_one_row = !holds_only(json, JSON_OBJECT);
    if (!is_one_row && has_numbered_keys(first_member(json)))
        return add_indexed_columns(json, rows, err);
    if (is_one_row)
        json_array_append(rows, json);
    else
        add_named_rows(json, rows);
    return VF_OK;
}

/* A list of numbers becomes "1,2,3", which a key can take. Anything else nested stays JSON. */
static char *nested_text(json_t *cell)
{
    if (!json_is_array(cell) || !holds_only(cell, JSON_REAL)) {
        char *dumped = json_dumps(cell, JSON_COMPACT), *text = g_strdup(dumped ? dumped : "");
        free(dumped);
        return text;
    }
    GString *text = g_string_new("");
    for (size_t i = 0; i < json_array_size(cell); i++) {
        g_string_append(text, i ? "," : "");
        vf_cell_append_number(text, json_real_value(json_array_get(cell, i)));
    }
    return g_string_free(text, FALSE);
}

static void add_row(vf_table *table, json_t *cells, double *numbers)
{
    size_t columns = vf_table_column_count(table);
    for (size_t column = 0; column < columns; column++) {
        json_t *cell = json_object_get(cells, vf_table_column_name(table, column));
        numbers[column] = json_is_real(cell)      ? json_real_value(cell)
                          : json_is_boolean(cell) ? (double)json_is_true(cell)
                                                  : NAN;
    }
    size_t row = vf_table_add_row(table, numbers);
    for (size_t column = 0; column < columns; column++) {
        json_t *cell = json_object_get(cells, vf_table_column_name(table, column));
        g_autofree char *nested =
            json_is_array(cell) || json_is_object(cell) ? nested_text(cell) : NULL;
        if (nested || json_is_string(cell))
            vf_table_set_text(table, row, column, nested ? nested : json_string_value(cell));
    }
}

vf_status vf_json_table_read(json_t *json, vf_table **out, vf_error **err)
{
    json_auto_t *rows = json_array(), *names = json_array(), *columns = json_object();
    VF_TRY(find_rows(json, rows, names, err));
    size_t index;
    json_t *item;
    json_array_foreach(names, index, item)
        json_object_set(columns, json_string_value(item), item);
    json_array_foreach(rows, index, item)
        json_object_update_missing(columns, item);
    size_t count = json_object_size(columns);
    if (count * json_array_size(rows) > VF_MOST_TABLE_CELLS)
        return vf_fail(err, VF_EFORMAT, "a table may have at most %d cells", VF_MOST_TABLE_CELLS);
    VF_TRY(check_names(name_bytes(columns), json_array_size(rows), err));

    g_autoptr(GPtrArray) list = g_ptr_array_new();
    const char *name;
    json_object_foreach(columns, name, item)
        g_ptr_array_add(list, (char *)name);
    g_ptr_array_add(list, NULL);
    *out = vf_table_new((const char *const *)list->pdata);
    g_autofree double *numbers = g_new(double, count + 1);
    json_array_foreach(rows, index, item)
        add_row(*out, item, numbers);
    return VF_OK;
}
