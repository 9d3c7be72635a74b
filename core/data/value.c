#include "core/data/value.h"

#include <glib.h>

void vf_value_set(vf_value *value, vf_value from)
{
    if (from.kind == VF_IMAGE)
        vf_image_ref(from.image);
    else if (from.kind == VF_TABLE)
        vf_table_ref(from.table);
    else if (from.kind == VF_MESH)
        vf_mesh_ref(from.mesh);
    vf_value_clear(value);
    *value = from;
}

void vf_value_clear(vf_value *value)
{
    if (value->kind == VF_IMAGE)
        vf_image_unref(value->image);
    else if (value->kind == VF_TABLE)
        vf_table_unref(value->table);
    else if (value->kind == VF_MESH)
        vf_mesh_unref(value->mesh);
    *value = (vf_value){ 0 };
}

vf_image *vf_value_image(const vf_value *value)
{
    return value->kind == VF_IMAGE ? value->image : NULL;
}

char *vf_kind_text(vf_kind kinds)
{
    static const char *const names[] = { "image", "table", "mesh" };
    GString *text = g_string_new("");
    for (size_t bit = 0; bit < G_N_ELEMENTS(names); bit++) {
        if (kinds >> bit & 1)
            g_string_append_printf(text, "%s%s", text->len ? " or " : "", names[bit]);
    }
    return g_string_free(text, FALSE);
}
