/* The table of kinds. A new kind is a row here, one in io/ and one in Python. */
#include "core/data/value.h"

#include "core/base/text.h"
#include "core/data/grid.h"

#include <inttypes.h>

static char *describe_image(vf_value value)
{
    return vf_shape_text(vf_image_shape(value.image));
}

static char *describe_table(vf_value value)
{
    size_t rows = vf_table_row_count(value.table), columns = vf_table_column_count(value.table);
    return vf_format("%zu row%s, %zu column%s", rows, rows == 1 ? "" : "s", columns,
                     columns == 1 ? "" : "s");
}

static char *describe_mesh(vf_value value)
{
    return vf_format("%" PRId64 " vertices, %" PRId64 " triangles",
                     vf_mesh_vertex_count(value.mesh), vf_mesh_triangle_count(value.mesh));
}

static char *describe_transform(vf_value value)
{
    return vf_transform_text(value.transform);
}

typedef void *ref_fn(void *object);

static const struct kind_row {
    vf_kind kind;
    const char *name;
    ref_fn *ref;
    vf_release_fn *unref;
    char *(*describe)(vf_value value);
} rows[] = {
    { VF_IMAGE, "image", (ref_fn *)vf_image_ref, (vf_release_fn *)vf_image_unref, describe_image },
    { VF_TABLE, "table", (ref_fn *)vf_table_ref, (vf_release_fn *)vf_table_unref, describe_table },
    { VF_MESH, "mesh", (ref_fn *)vf_mesh_ref, (vf_release_fn *)vf_mesh_unref, describe_mesh },
    { VF_TRANSFORM, "transform", (ref_fn *)vf_transform_ref, (vf_release_fn *)vf_transform_unref,
      describe_transform },
};

static const struct kind_row *row_of(vf_kind kind)
{
    for (const struct kind_row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        if (row->kind == kind)
            return row;
    }
    return NULL;
}

const char *vf_kind_name(vf_kind kind)
{
    return row_of(kind) ? row_of(kind)->name : NULL;
}

vf_kind vf_known_kinds(void)
{
    vf_kind kinds = 0;
    for (const struct kind_row *row = rows; row < rows + G_N_ELEMENTS(rows); row++)
        kinds |= row->kind;
    return kinds;
}

char *vf_kind_text(vf_kind kinds)
{
    GString *text = g_string_new("");
    for (const struct kind_row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        if (kinds & row->kind)
            g_string_append_printf(text, "%s%s", text->len ? " or " : "", row->name);
    }
    return g_string_free(text, FALSE);
}

void vf_value_set(vf_value *value, vf_value from)
{
    if (from.kind)
        row_of(from.kind)->ref(from.object);
    vf_value_clear(value);
    *value = from;
}

void vf_value_clear(vf_value *value)
{
    if (value->kind)
        row_of(value->kind)->unref(value->object);
    *value = (vf_value){ 0 };
}

char *vf_value_describe(vf_value value)
{
    return value.kind ? row_of(value.kind)->describe(value) : g_strdup("nothing");
}

vf_image *vf_value_image(const vf_value *value)
{
    return value->kind == VF_IMAGE ? value->image : NULL;
}
