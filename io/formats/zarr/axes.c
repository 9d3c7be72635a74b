#include "io/formats/zarr/axes.h"

#include "io/common/units.h"

#include <string.h>

enum { SOME_SPACE = ZARR_ROLES };

/* The role that a name of one letter stands for, or -1. */
static int lettered_role(const char *name)
{
    static const char letters[] = ZARR_ROLE_LETTERS;
    const char *found =
        name && strlen(name) == 1 ? strchr(letters, g_ascii_tolower(name[0])) : NULL;
    return found ? (int)(found - letters) : -1;
}

bool zarr_axes_are_letters(const json_t *names)
{
    size_t index;
    json_t *name;
    json_array_foreach(names, index, name)
        if (lettered_role(json_string_value(name)) < 0)
            return false;
    return json_array_size(names) > 0;
}

static int named_role(const json_t *axis)
{
    return lettered_role(zarr_text(axis, "name", json_string_value(axis)));
}

/* An axis of any other type takes the place of channels. */
static int kind_of(const json_t *axis)
{
    const char *type = zarr_text(axis, "type", NULL);
    int named = named_role(axis);
    if (type ? g_str_equal(type, "time") : named == ZARR_T)
        return ZARR_T;
    bool spatial = type ? g_str_equal(type, "space") : named >= ZARR_X;
    return spatial ? SOME_SPACE : ZARR_C;
}

/* Space goes by name if the names are x, y and perhaps z, and else has x last. */
static bool assign_roles(const json_t *list, zarr_axes *axes)
{
    int spatial[ZARR_MOST_DIMS], count = 0;
    unsigned named = 0;
    for (int dim = axes->rank - 1; dim >= 0; dim--) {
        const json_t *axis = json_array_get(list, dim);
        int kind = kind_of(axis);
        if (kind == SOME_SPACE) {
            spatial[count++] = dim;
            named |= 1U << MAX(named_role(axis), 0);
        } else if (axes->dim[kind] < 0) {
            axes->dim[kind] = dim;
        } else {
            return false;
        }
    }
    if (count < 1 || count > 3)
        return false;
    bool by_name = named == ((1U << count) - 1) << ZARR_X;
    for (int i = 0; i < count; i++)
        axes->dim[by_name ? named_role(json_array_get(list, spatial[i])) : ZARR_X + i] = spatial[i];
    return true;
}

/* By the anatomical orientation that NGFF's RFC 4 adds to an axis. False without a known one. */
static bool orient(const json_t *axis, int column, const vf_read_request *request,
                   double *direction)
{
    static const char *const senses[3][2] = {
        { "right-to-left", "left-to-right" },
        { "anterior-to-posterior", "posterior-to-anterior" },
        { "inferior-to-superior", "superior-to-inferior" },
    };
    const char *stated = zarr_text(json_object_get(axis, "orientation"), "value", NULL);
    for (int i = 0; i < 6; i++) {
        if (g_strcmp0(stated, senses[i / 2][i % 2]) == 0) {
            direction[3 * (i / 2) + column] = i % 2 ? -1 : 1;
            return true;
        }
    }
    if (stated)
        vf_warn(request->warnings,
                "%s: the orientation '%.40s' has no fixed meaning in LPS, and is ignored; the "
                "image may be mirrored unless you give direction=",
                request->path, stated);
    return false;
}

/* Axes without an orientation get the world's axes that are left, their own if possible. */
static void complete_direction(double *direction)
{
    for (size_t shift = 0; shift < 3; shift++) {
        for (size_t axis = 0; axis < 3; axis++) {
            double *row = direction + 3 * ((axis + shift) % 3), *column = direction + axis;
            if (!row[0] && !row[1] && !row[2] && !column[0] && !column[3] && !column[6])
                row[axis] = 1;
        }
    }
}

vf_status zarr_axes_parse(const json_t *list, int rank, const vf_read_request *request,
                          zarr_axes *axes, vf_error **err)
{
    static const char *const usual[] = { "", "x", "yx", "zyx", "tzyx", "tczyx" };
    json_auto_t *letters = json_array();
    for (int dim = 0; dim < rank; dim++)
        json_array_append_new(letters, json_stringn(usual[rank] + dim, 1));
    list = list ? list : letters;

    *axes = (zarr_axes){
        .rank = rank,
        .dim = { -1, -1, -1, -1, -1 },
        .unit = { 1, 1, 1, 1, 0 },
        .oriented = true,
    };
    if (json_array_size(list) != (size_t)rank || !assign_roles(list, axes))
        return vf_fail(err, VF_EFORMAT,
                       "%s: the axes must name the array's %d dimensions: up to three of space, "
                       "and at most one each of time and channels",
                       request->path, rank);
    for (int role = ZARR_X; role <= ZARR_T; role++) {
        const json_t *axis = json_array_get(list, (size_t)axes->dim[role]);
        const char *unit = zarr_text(axis, "unit", NULL);
        if (role != ZARR_T)
            VF_TRY(vf_length_unit(unit, request, &axes->unit[role], err));
        else if (unit)
            axes->unit[role] = vf_time_unit(unit, request);
        if (axis && role != ZARR_T && !orient(axis, role - ZARR_X, request, axes->direction))
            axes->oriented = false;
    }
    complete_direction(axes->direction);
    return VF_OK;
}

int64_t zarr_along(const zarr_axes *axes, const int64_t *sizes, int role)
{
    return axes->dim[role] < 0 ? 1 : sizes[axes->dim[role]];
}
