#include "core/data/metadata.h"

#include "core/data/image.h"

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
}

void vf_image_take_space(vf_image *image, const vf_image *from)
{
    static const char *const keys[] = {
        VF_SPACE_KEY, VF_PRIVATE_KEY_PREFIX "dicom_00200052", /* Frame of Reference UID */
        VF_PRIVATE_KEY_PREFIX "dicom_00201040",               /* Position Reference Indicator */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        vf_image_set_meta(image, keys[i], vf_image_meta(from, keys[i]));
}
