/** Values: what flows from filter to filter, whatever its kind. */
#ifndef VF_VALUE_H
#define VF_VALUE_H

#include <voxflow/image.h>
#include <voxflow/mesh.h>
#include <voxflow/table.h>
#include <voxflow/transform.h>

VF_BEGIN_DECLS

/** Each is a bit, so that a port can take several. */
typedef enum vf_kind {
    VF_IMAGE = 1,
    VF_TABLE = 2,
    VF_MESH = 4,
    VF_TRANSFORM = 8,
    VF_ANY_KIND = 0xff,
} vf_kind;

/** "image", "table", ...; NULL unless `kind` is exactly one. */
VF_API const char *vf_kind_name(vf_kind kind);

/**
 * A handle, passed by value: `(vf_value){ VF_MESH, .mesh = mesh }`. It is empty if `kind` is 0.
 * A copy of it is no new reference.
 */
typedef struct vf_value {
    vf_kind kind;
    union {
        void *object;
        vf_image *image;
        vf_table *table;
        vf_mesh *mesh;
        vf_transform *transform;
    };
} vf_value;

/** Takes a reference to `from`, which may be empty, and drops the one that *value held. */
VF_API void vf_value_set(vf_value *value, vf_value from);

/** Drops its reference, if it holds one, and leaves it empty. */
VF_API void vf_value_clear(vf_value *value);

/** Declares a value that is cleared at the end of its scope: `VF_AUTO_VALUE a = { 0 };` */
#define VF_AUTO_VALUE __attribute__((cleanup(vf_value_clear))) vf_value

/** A few words on its size, such as "12 rows, 3 columns". Free them with vf_free. */
VF_API char *vf_value_describe(vf_value value);

VF_END_DECLS
#endif
