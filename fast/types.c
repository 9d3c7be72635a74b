/* Finding a type among the families in types/. */
#include "core/base/text.h"
#include "fast/object.h"

static const fpl_type *const families[] = {
    fpl_file_types,         fpl_geometry_types, fpl_intensity_types, fpl_network_types,
    fpl_segmentation_types, fpl_slide_types,    fpl_stream_types,    fpl_unsupported_types,
};

vf_status fpl_find_type(const fpl_block *block, const fpl_type **out, vf_error **err)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        for (const fpl_type *type = families[i]; type->name; type++) {
            g_ptr_array_add(names, (char *)type->name);
            if (!g_str_equal(type->name, block->type))
                continue;
            *out = type;
            return type->translate ? VF_OK
                                   : FPL_FAIL_AT(err, &block->type_place, "%s is not supported: %s",
                                                 type->name, type->note);
        }
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *hint = vf_suggest(block->type, (const char *const *)names->pdata);
    return FPL_FAIL_AT(err, &block->type_place, "unknown type '%s'%s", block->type, hint);
}
