#include "io/formats/table/markups.h"

#include "io/formats/table/landmarks.h"

#include <math.h>
#include <stdlib.h>
#include <voxflow/points.h>

/* Slicer compares this with what it knows; it is never fetched. */
#define SCHEMA                                                                                     \
    "https://raw.githubusercontent.com/slicer/slicer/master/Modules/Loadable/Markups/Resources/"   \
    "Schema/markups-schema-v1.0.3.json#"

/* Planes and boxes are more than their control points. */
static bool is_made_of_points(const char *type)
{
    return g_strv_contains(VF_WORDS("Fiducial", "Line", "Angle", "Curve", "ClosedCurve"), type);
}

static const char *text_in(const json_t *object, const char *key, const char *otherwise)
{
    const json_t *value = json_object_get(object, key);
    if (!value)
        return otherwise;
    /* A unit may be a code: ["mm", "UCUM", "millimeter"]. */
    const char *text = json_string_value(json_is_array(value) ? json_array_get(value, 0) : value);
    return text ? text : "";
}

bool vf_are_markups(const json_t *json)
{
    return json_is_array(json_object_get(json, "markups"));
}

static vf_status read_unit(const json_t *markup, double *millimetres, vf_error **err)
{
    const char *unit = text_in(markup, "coordinateUnits", "mm");
    if (!g_strv_contains(VF_WORDS("mm", "um"), unit))
        return vf_fail(err, VF_EFORMAT, "coordinateUnits is '%.20s', not mm or um", unit);
    *millimetres = g_str_equal(unit, "um") ? 1e-3 : 1;
    return VF_OK;
}

static vf_status read_position(json_t *point, double unit, double position[3], vf_error **err)
{
    json_t *given = json_object_get(point, "position");
    const char *status = text_in(point, "positionStatus", given ? "defined" : "undefined");
    bool is_placed = g_str_equal(status, "defined");
    if (!json_is_object(point) ||
        (is_placed && json_unpack(given, "[FFF!]", &position[0], &position[1], &position[2]) != 0))
        return vf_fail(err, VF_EFORMAT, "a control point lacks a position of three numbers");
    for (int axis = 0; axis < 3; axis++)
        position[axis] = is_placed ? position[axis] * unit : NAN;
    return VF_OK;
}

static vf_status read_markup(json_t *markup, size_t number, vf_table *table, vf_error **err)
{
    const char *type = text_in(markup, "type", "");
    const char *system = text_in(markup, "coordinateSystem", "LPS");
    json_t *points = json_object_get(markup, "controlPoints"), *point;
    if (!is_made_of_points(type) || (points && !json_is_array(points)))
        return vf_fail(err, VF_EFORMAT,
                       "a markup of type '%.20s' is not read; point lists, lines, angles and "
                       "curves are",
                       type);
    if (!g_strv_contains(VF_WORDS("LPS", "RAS"), system))
        return vf_fail(err, VF_EFORMAT, "coordinateSystem is '%.20s', not LPS or RAS", system);
    double unit = 1;
    VF_TRY(read_unit(markup, &unit, err));
    size_t index;
    json_array_foreach(points, index, point) {
        vf_landmark landmark = { text_in(point, "label", NULL), text_in(point, "description", NULL),
                                 .is_ras = g_str_equal(system, "RAS"), .markup = (double)number };
        VF_TRY(read_position(point, unit, landmark.position, err));
        size_t row = vf_landmark_add(table, &landmark);
        if (vf_table_column_count(table) > VF_LANDMARK_COLUMN_COUNT)
            vf_table_set_text(table, row, VF_LANDMARK_COLUMN_COUNT + 1, type);
    }
    return VF_OK;
}

vf_status vf_markups_read(json_t *json, vf_table **out, vf_error **err)
{
    if (!vf_are_markups(json))
        return vf_fail(err, VF_EFORMAT, "it has no list of \"markups\", as Slicer writes");
    json_t *markups = json_object_get(json, "markups"), *markup;
    bool is_one_list =
        json_array_size(markups) <= 1 &&
        g_str_equal(text_in(json_array_get(markups, 0), "type", "Fiducial"), "Fiducial");
    VF_AUTO(vf_table) table =
        vf_table_new(VF_WORDS(VF_LANDMARK_COLUMNS, is_one_list ? NULL : "markup", "markup_type"));
    size_t index;
    json_array_foreach(markups, index, markup)
        VF_TRY(read_markup(markup, index + 1, table, err));
    *out = VF_MOVE(table);
    return VF_OK;
}

static json_t *new_control_point(const vf_table *table, size_t row, const double position[3])
{
    g_autofree char *id = g_strdup_printf("%zu", row + 1), *label = vf_landmark_label(table, row);
    g_autofree char *description = vf_landmark_text(table, row, "description");
    bool is_placed = !isnan(position[0]);
    json_t *point = json_pack("{ss ss ss ss}", "id", id, "label", label, "description", description,
                              "positionStatus", is_placed ? "defined" : "undefined");
    if (is_placed)
        json_object_set_new(point, "position",
                            json_pack("[fff]", position[0], position[1], position[2]));
    return point;
}

/* Returns its list of control points. */
static json_t *add_markup(json_t *markups, const char *type)
{
    json_t *points = json_array();
    json_array_append_new(markups,
                          json_pack("{ss ss ss so}", "type", type, "coordinateSystem", "LPS",
                                    "coordinateUnits", "mm", "controlPoints", points));
    return points;
}

vf_status vf_markups_write(const vf_table *table, GString *text, vf_error **err)
{
    g_autofree double *positions = NULL;
    VF_TRY(vf_table_points(table, &positions, err));
    json_t *markups = json_array();
    json_auto_t *json = json_pack("{ss so}", "@schema", SCHEMA, "markups", markups);
    json_auto_t *lists = json_object(); /* the control points, by the column `markup` */
    for (size_t row = 0; row < vf_table_row_count(table); row++) {
        g_autofree char *markup = vf_landmark_text(table, row, "markup");
        g_autofree char *type = vf_landmark_text(table, row, "markup_type");
        if (*type && !is_made_of_points(type))
            return vf_fail(
                err, VF_EDATA,
                "markup_type is '%.20s', not Fiducial, Line, Angle, Curve or ClosedCurve", type);
        if (!json_object_get(lists, markup))
            json_object_set(lists, markup, add_markup(markups, *type ? type : "Fiducial"));
        json_array_append_new(json_object_get(lists, markup),
                              new_control_point(table, row, &positions[3 * row]));
    }
    if (!json_array_size(markups))
        add_markup(markups, "Fiducial");
    char *dumped = json_dumps(json, JSON_INDENT(2));
    if (!dumped)
        return vf_fail(err, VF_ENOMEM, "there is no memory for the markups");
    g_string_append(text, dumped);
    g_string_append_c(text, '\n');
    free(dumped);
    return VF_OK;
}
