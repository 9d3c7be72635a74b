/**
 * Label sets: what the values of a label image stand for.
 *
 * Segments that overlap lie in layers, which are the components of one label image. A value means
 * one segment in the whole image, whichever layer holds it, and 0 is the background in each.
 */
#ifndef VF_LABELS_H
#define VF_LABELS_H

#include <voxflow/image.h>

VF_BEGIN_DECLS

/** A coded term, such as { "SCT", "10200004", "Liver" }. */
typedef struct vf_code {
    const char *scheme, *value, *meaning;
} vf_code;

/** The terms that DICOM and 3D Slicer describe a segment with. */
typedef enum vf_code_role {
    VF_CODE_CATEGORY = 0,
    VF_CODE_TYPE = 1,
    VF_CODE_TYPE_MODIFIER = 2,
    VF_CODE_REGION = 3,
    VF_CODE_REGION_MODIFIER = 4,
    VF_CODE_ROLES = 5,
} vf_code_role;

/** Text is UTF-8. Text that is unknown may be given as NULL, and is "" in a set. */
typedef struct vf_label {
    int64_t value;
    const char *name;
    bool has_colour;
    uint8_t colour[3]; /**< red, green and blue, in sRGB */
    int layer;         /**< the component that holds it */
    vf_code codes[VF_CODE_ROLES];
    const char *type_list;   /**< the name of the list that category and type were picked from */
    const char *region_list; /**< the same for the region */
    const char *id;          /**< what the program that drew the segment knows it by */
    uint64_t reserved_[6];
} vf_label;

enum {
    VF_MAX_LABELS = 1 << 20,
    VF_MAX_LABEL_TEXT = 1024, /**< bytes */
};

/** Counted, and never changed, so any threads may share one. */
typedef struct vf_label_set vf_label_set;

/**
 * Copies the labels and their text, in which control characters become spaces. One with the value
 * 0 is left out. Names may repeat. Fails with VF_EDATA if a value does, if text is not UTF-8, or
 * past the limits above. The caller owns *out.
 */
VF_API vf_status vf_label_set_new(const vf_label *labels, size_t count, vf_label_set **out,
                                  vf_error **err);

/** Returns the set. Both accept NULL. */
VF_API vf_label_set *vf_label_set_ref(vf_label_set *set);
VF_API void vf_label_set_unref(vf_label_set *set);
VF_DEFINE_AUTO(vf_label_set, vf_label_set_unref)

/* Those that follow take NULL as an empty set. */

VF_API size_t vf_label_set_count(const vf_label_set *set);

/** In order of value; NULL past the last. */
VF_API const vf_label *vf_label_set_at(const vf_label_set *set, size_t index);

/** NULL if the set lacks that value. */
VF_API const vf_label *vf_label_set_find(const vf_label_set *set, int64_t value);

/** Whether all values, text, colours and layers are the same. */
VF_API bool vf_label_set_equals(const vf_label_set *a, const vf_label_set *b);

/** NULL if it has none. The voxels may lack some of its values, and hold others. */
VF_API vf_label_set *vf_image_label_set(const vf_image *image);

/** Whether its components are layers: it has several, and a set. */
VF_API bool vf_image_has_layers(const vf_image *image);

/**
 * Takes a reference; NULL removes the image's. Fails with VF_EDATA if the shape
 * does not say `labels`, or has no component for a layer. This counts as writing to the image.
 */
VF_API vf_status vf_image_set_label_set(vf_image *image, vf_label_set *set, vf_error **err);

VF_END_DECLS
#endif
