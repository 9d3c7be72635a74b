#include "cli.h"

#include <jansson.h>
#include <math.h>

/* Control characters from a file must not reach the terminal. */
static void append_value(GString *text, json_t *value, const char *separator)
{
    size_t index;
    json_t *item;
    json_array_foreach(value, index, item) {
        g_string_append(text, index ? separator : "");
        append_value(text, item, ",");
    }
    /* The rounding hides traces such as 3e-19 that rotations leave. */
    if (json_is_number(value))
        g_string_append_printf(text, "%.*g", json_is_integer(value) ? 15 : 6,
                               round(json_number_value(value) * 1e9) / 1e9 + 0.0);
    else if (json_is_boolean(value))
        g_string_append(text, json_is_true(value) ? "yes" : "no");
    for (const char *c = json_is_string(value) ? json_string_value(value) : ""; *c; c++)
        g_string_append_c(text, g_ascii_iscntrl(*c) ? ' ' : *c);
}

static char *value_text(const char *key, json_t *value, const char *between_sizes)
{
    GString *text = g_string_new(NULL);
    const char *separator = json_is_string(json_array_get(value, 0)) ? ", " : " ";
    append_value(text, value, g_str_equal(key, "size") ? between_sizes : separator);
    return g_string_free(text, FALSE);
}

/* The side of the patient that each axis runs towards, such as "RAS". */
static void print_axes(json_t *direction)
{
    char letters[4] = { 0 };
    for (size_t axis = 0; axis < 3; axis++) {
        double largest = 0;
        for (size_t row = 0; row < 3; row++) {
            double part = json_number_value(json_array_get(direction, 3 * row + axis));
            if (fabs(part) > largest)
                letters[axis] = (part > 0 ? "LPS" : "RAI")[row];
            largest = fmax(largest, fabs(part));
        }
    }
    printf(" (towards %s)", letters);
}

static void print_fields(json_t *object)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        /* What does not fit a line gets a table below, or is left to --json. */
        json_t *first = json_array_get(value, 0);
        if (json_is_object(value) || json_is_object(first) || json_is_array(first))
            continue;
        g_autofree char *text = value_text(key, value, " x ");
        printf("%-11s %s", key, text);
        if (g_str_equal(key, "direction"))
            print_axes(value);
        else if (g_str_equal(key, "spacing") || g_str_equal(key, "origin"))
            fputs(" mm", stdout);
        else if (g_str_equal(key, "time_step"))
            fputs(" s", stdout);
        putchar('\n');
    }
}

/* A table with those fields of each object. */
static void print_objects(json_t *objects, const char *const *columns)
{
    VF_AUTO(vf_table) table = vf_table_new(columns);
    size_t index;
    json_t *object;
    json_array_foreach(objects, index, object) {
        size_t row = vf_table_add_row(table, NULL);
        for (size_t column = 0; columns[column]; column++) {
            const char *key = columns[column];
            g_autofree char *text = value_text(key, json_object_get(object, key), "x");
            vf_table_set_text(table, row, column, text);
        }
    }
    if (vf_table_row_count(table) > 0) {
        putchar('\n');
        print_table(stdout, table);
    }
}

/* The images or segments of the DICOM series that list some. */
static void print_parts(json_t *all_series, const char *key, const char *const *columns)
{
    json_auto_t *rows = json_array();
    size_t index, number;
    json_t *series, *image;
    json_array_foreach(all_series, index, series) {
        json_array_foreach(json_object_get(series, key), number, image) {
            json_object_set(image, "series", json_object_get(series, "number"));
            json_array_append(rows, image);
        }
    }
    print_objects(rows, columns);
}

static void print_matrix(json_t *rows)
{
    size_t index;
    json_t *row;
    json_array_foreach(rows, index, row) {
        g_autofree char *text = value_text("matrix", row, NULL);
        printf("%-11s %s%s\n", index ? "" : "matrix", text,
               index ? "" : " (fixed points to moving ones, in LPS)");
    }
}

static void print_description(const char *json)
{
    json_auto_t *description = json_loads(json, 0, NULL);
    print_fields(description);
    print_matrix(json_object_get(description, "matrix"));
    print_objects(json_object_get(description, "grids"),
                  VF_WORDS("image", "size", "spacing", "origin"));

    json_auto_t *metadata = json_array();
    const char *key;
    json_t *value;
    json_object_foreach(json_object_get(description, "metadata"), key, value)
        json_array_append_new(metadata, json_pack("{ss sO}", "metadata", key, "value", value));
    print_objects(metadata, VF_WORDS("metadata", "value"));
    json_t *series = json_object_get(description, "series");
    print_objects(series, json_object_get(json_array_get(series, 0), "url")
                              ? VF_WORDS("patient_id", "study_date", "number", "description",
                                         "modality", "files", "url")
                              : VF_WORDS("number", "description", "modality", "size", "uid"));
    print_parts(series, "images", VF_WORDS("series", "image", "name", "size"));
    if (!json_object_get(description, "label_set") || json_array_size(series) > 1)
        print_parts(series, "segments", VF_WORDS("series", "label", "name"));
    print_objects(json_object_get(description, "images"), VF_WORDS("image", "size"));
    bool has_layers = json_integer_value(json_object_get(description, "components")) > 1;
    print_objects(json_object_get(description, "label_set"),
                  VF_WORDS("label", "name", "colour", has_layers ? "layer" : NULL));
    print_objects(json_object_get(description, "points"), VF_WORDS("label", "name", "point"));
    json_t *levels = json_object_get(description, "levels");
    const char *magnification =
        json_object_get(description, "magnification") ? "magnification" : NULL;
    print_objects(levels, VF_WORDS("level", "size", "spacing", magnification));
}

vf_status command_info(int argc, char **argv, vf_error **err)
{
    gboolean as_json = FALSE, quiet = FALSE;
    const GOptionEntry flags[] = {
        { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON", NULL },
        { "quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "Print no warnings", NULL },
        { 0 },
    };
    VF_TRY(parse_flags(&argc, &argv, flags, NULL, err));
    if (argc < 2)
        return vf_fail(err, VF_EUSAGE, "the input is missing: voxflow info INPUT [--json]");
    g_autofree char *json = NULL;
    VF_TRY(vf_file_describe(argv[1], (const char *const *)argv + 2, quiet ? NULL : print_warning,
                            NULL, &json, err));
    if (as_json)
        puts(json);
    else
        print_description(json);
    return VF_OK;
}
