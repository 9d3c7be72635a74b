/* What flows along an edge of the graph. */
#ifndef VF_CORE_VALUE_H
#define VF_CORE_VALUE_H

#include <voxflow/filter.h>

/* Holds one reference, or none if `kind` is 0. */
typedef struct vf_value {
    vf_kind kind;
    union {
        vf_image *image;
        vf_table *table;
        vf_mesh *mesh;
    };
} vf_value;

/* Takes a reference to `from` and drops what `value` held. */
void vf_value_set(vf_value *value, vf_value from);
void vf_value_clear(vf_value *value);

/* NULL if it holds another kind. */
vf_image *vf_value_image(const vf_value *value);

/* "image", "table", ... or the kinds of a set joined by "or". Free it with g_free. */
char *vf_kind_text(vf_kind kinds);

#endif
