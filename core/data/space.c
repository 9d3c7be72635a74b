/* An image keeps its space in its metadata, where readers, writers and users find it. */
#include "core/data/metadata.h"

#include <glib.h>
#include <voxflow/space.h>

#define FIELD(field) offsetof(vf_space, field), sizeof(((vf_space *)NULL)->field)

static const struct field {
    const char *key;
    size_t offset, size;
} fields[] = {
    { VF_SPACE_KEY, FIELD(name) },
    { VF_PRIVATE_KEY_PREFIX "dicom_00200052", FIELD(frame_of_reference) },
    { VF_PRIVATE_KEY_PREFIX "dicom_00201040", FIELD(position_reference) },
};

vf_space vf_image_space(const vf_image *image)
{
    vf_space space = { 0 };
    for (const struct field *f = fields; f < fields + G_N_ELEMENTS(fields); f++) {
        const char *text = vf_image_meta(image, f->key);
        g_strlcpy((char *)&space + f->offset, text ? text : "", f->size);
    }
    return space;
}

void vf_image_set_space(vf_image *image, const vf_space *space)
{
    for (const struct field *f = fields; f < fields + G_N_ELEMENTS(fields); f++) {
        const char *text = (const char *)space + f->offset;
        vf_image_set_meta(image, f->key, *text ? text : NULL);
    }
}
