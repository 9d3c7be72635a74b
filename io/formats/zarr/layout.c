#include "io/formats/zarr/layout.h"

#include "core/base/text.h"
#include "io/common/geometry.h"
#include "io/formats/zarr/axes.h"
#include "io/formats/zarr/image_label.h"

#include <string.h>

static const char ngff_version[] = "0.4";
static const int slowest_first[] = { ZARR_T, ZARR_C, ZARR_Z, ZARR_Y, ZARR_X };

static bool has_axis(const zarr_layout *layout, int role)
{
    if (role == ZARR_T)
        return layout->frames.count > 0;
    if (role == ZARR_C)
        return layout->shape.components > 1;
    return role != ZARR_Z || vf_grid_stored_dims(&layout->shape.grid) == 3;
}

vf_status zarr_write_chunk_file(const zarr_layout *layout, const zarr_chunk_id *id,
                                const void *bytes, size_t count, vf_error **err)
{
    const int64_t place[] = { id->component, id->place[0], id->place[1], id->place[2], id->frame };
    g_autoptr(GString) name = g_string_new(NULL);
    g_string_printf(name, "%" G_GINT64_FORMAT, id->level);
    for (int i = 0; i < ZARR_ROLES; i++)
        if (has_axis(layout, slowest_first[i]))
            g_string_append_printf(name, "/%" G_GINT64_FORMAT, place[slowest_first[i]]);
    return vf_output_folder_put(layout->folder, name->str, bytes, count, err);
}

/* Releases the value. */
static vf_status write_json(const zarr_layout *layout, const char *name, json_t *value,
                            vf_error **err)
{
    json_auto_t *owned = value;
    char *text = json_dumps(owned, JSON_INDENT(2));
    vf_status status = vf_output_folder_put(layout->folder, name, text, strlen(text), err);
    free(text);
    return status;
}

/* Takes a list with an entry for each role, and gives one with an entry for each dimension. */
static json_t *by_dimension(const zarr_layout *layout, json_t *by_role)
{
    json_t *list = json_array();
    for (int i = 0; i < ZARR_ROLES; i++)
        if (has_axis(layout, slowest_first[i]))
            json_array_append(list, json_array_get(by_role, slowest_first[i]));
    json_decref(by_role);
    return list;
}

static json_t *sizes(const zarr_layout *layout, json_int_t c, const int64_t space[3], json_int_t t)
{
    return by_dimension(layout, json_pack("[IIIII]", c, (json_int_t)space[0], (json_int_t)space[1],
                                          (json_int_t)space[2], t));
}

static json_t *array_json(const zarr_layout *layout, const zarr_tier *tier)
{
    const vf_shape *shape = &layout->shape;
    return json_pack("{si so so ss+ so si ss sn ss}", "zarr_format", 2, "shape",
                     sizes(layout, shape->components, tier->size, layout->frames.count), "chunks",
                     sizes(layout, 1, tier->chunk, 1), "dtype",
                     vf_type_size(shape->type) == 1 ? "|" : "<", zarr_type_code(shape->type),
                     "compressor", zarr_compressor_json(layout->compressor), "fill_value", 0,
                     "order", "C", "filters", "dimension_separator", "/");
}

static json_t *transformation(const zarr_layout *layout, const char *type, double c,
                              const double space[3], double t)
{
    json_t *by_role = json_pack("[fffff]", c, space[0], space[1], space[2], t);
    return json_pack("{ss so}", "type", type, type, by_dimension(layout, by_role));
}

static json_t *dataset_json(const zarr_layout *layout, guint level)
{
    const vf_grid *grid = &layout->shape.grid;
    double scale[3], shift[3], seconds = layout->frames.seconds;
    for (int axis = 0; axis < 3; axis++) {
        scale[axis] = grid->spacing[axis] * (double)zarr_tier_at(layout, level)->factor[axis];
        shift[axis] = grid->origin[axis] + (scale[axis] - grid->spacing[axis]) / 2;
    }
    return json_pack("{so s[oo]}", "path", json_sprintf("%u", level), "coordinateTransformations",
                     transformation(layout, "scale", 1, scale, seconds > 0 ? seconds : 1),
                     transformation(layout, "translation", 0, shift, 0));
}

static json_t *axes_json(const zarr_layout *layout)
{
    static const char *const types[] = { "channel", "space", "space", "space", "time" };
    const char *units[] = { NULL, "millimeter", "millimeter", "millimeter",
                            layout->frames.seconds > 0 ? "second" : NULL };
    json_t *by_role = json_array();
    for (int role = 0; role < ZARR_ROLES; role++)
        json_array_append_new(by_role, json_pack("{ss# ss ss*}", "name", &ZARR_ROLE_LETTERS[role],
                                                 1, "type", types[role], "unit", units[role]));
    return by_dimension(layout, by_role);
}

static json_t *attributes_json(const zarr_layout *layout)
{
    json_t *datasets = json_array();
    for (guint level = 0; level < layout->tiers->len; level++)
        json_array_append_new(datasets, dataset_json(layout, level));
    const vf_shape *shape = &layout->shape;
    const double *d = shape->grid.direction, *origin = shape->grid.origin;
    return json_pack("{s[{ss ss so so ss}] so* s{si s[fffffffff] s[fff]}}", "multiscales",
                     "version", ngff_version, "name", ZARR_IMAGE_NAME, "axes", axes_json(layout),
                     "datasets", datasets, "type", layout->votes ? "mode" : "mean", "image-label",
                     shape->labels ? json_pack("{ss}", "version", ngff_version) : NULL,
                     ZARR_OWN_ATTRIBUTE, "version", ZARR_OWN_VERSION, "direction", d[0], d[1], d[2],
                     d[3], d[4], d[5], d[6], d[7], d[8], "pivot", origin[0], origin[1], origin[2]);
}

vf_status zarr_write_metadata(const zarr_layout *layout, vf_error **err)
{
    for (guint level = 0; level < layout->tiers->len; level++) {
        g_autofree char *name = vf_format("%u/.zarray", level);
        VF_TRY(write_json(layout, name, array_json(layout, zarr_tier_at(layout, level)), err));
    }
    json_t *attributes = attributes_json(layout);
    if (json_object_size(layout->notes) > 0)
        json_object_set(json_object_get(attributes, ZARR_OWN_ATTRIBUTE), "notes", layout->notes);
    zarr_add_label_set(attributes, layout->label_set);
    VF_TRY(write_json(layout, ".zattrs", attributes, err));
    return write_json(layout, ".zgroup", json_pack("{si}", "zarr_format", 2), err);
}
