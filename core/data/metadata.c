#include "core/data/metadata.h"

#include "core/data/image.h"
#include "core/data/label_set.h"

static guint find_key(const vf_image *image, const char *key)
{
    guint at = 0;
    while (at < image->metadata->len && !g_str_equal(image->metadata->pdata[at], key))
        at += 2;
    return at;
}

const char *vf_image_meta(const vf_image *image, const char *key)
{
    guint at = find_key(image, key);
    return at < image->metadata->len ? image->metadata->pdata[at + 1] : NULL;
}

const char *vf_image_meta_key(const vf_image *image, size_t index)
{
    return index < image->metadata->len / 2 ? image->metadata->pdata[2 * index] : NULL;
}

void vf_image_set_meta(vf_image *image, const char *key, const char *value)
{
    guint at = find_key(image, key), before = image->metadata->len;
    if (value) {
        g_ptr_array_add(image->metadata, g_ref_string_new(key));
        g_ptr_array_add(image->metadata, g_ref_string_new(value));
    }
    if (at < before)
        g_ptr_array_remove_range(image->metadata, at, 2);
}

void vf_image_inherit_meta(vf_image *image, const vf_image *from)
{
    for (guint i = 0; i < from->metadata->len; i++)
        g_ptr_array_add(image->metadata, g_ref_string_acquire(from->metadata->pdata[i]));
    if (image->shape.labels && image->shape.components == from->shape.components)
        vf_image_set_label_set(image, from->label_set, NULL);
}

vf_label_set *vf_image_label_set(const vf_image *image)
{
    return image->label_set;
}

bool vf_image_has_layers(const vf_image *image)
{
    return image->label_set && image->shape.components > 1;
}

vf_status vf_image_set_label_set(vf_image *image, vf_label_set *set, vf_error **err)
{
    if (set && !vf_label_set_suits(set, &image->shape))
        return vf_fail(err, VF_EDATA,
                       image->shape.labels
                           ? "the labels lie in more layers than the image has components"
                           : "only an image of labels can have names for its values");
    vf_label_set *former = image->label_set;
    image->label_set = vf_label_set_ref(set);
    vf_label_set_unref(former);
    return VF_OK;
}
