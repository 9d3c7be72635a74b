#include "io/formats/dicom/series/copies.h"

#include "io/formats/dicom/pixels/samples.h"
#include "io/formats/dicom/series/keys.h"

#include <string.h>

bool dicom_same_pixels(const dicom_slice *a, const dicom_slice *b)
{
    const size_t count = dicom_sample_count(&a->instance->layout);
    dicom_samples left = { 0 }, right = { 0 };
    const bool same = a->slope == b->slope && a->intercept == b->intercept &&
                      count == dicom_sample_count(&b->instance->layout) &&
                      dicom_samples_read(a->instance, a->frame, 1, &left, NULL) == VF_OK &&
                      dicom_samples_read(b->instance, b->frame, 1, &right, NULL) == VF_OK &&
                      left.cell_bytes == right.cell_bytes &&
                      memcmp(left.bytes, right.bytes, count * left.cell_bytes) == 0;
    g_free(left.bytes);
    g_free(right.bytes);
    return same;
}

/* A second export may get new UIDs, and some anonymizers give every file the same one. */
static char *identity_of(const dicom_instance *instance)
{
    const dicom_slice *first = &g_array_index(instance->slices, dicom_slice, 0);
    double values[DICOM_KEYS + 6] = { instance->number,  instance->part,    first->position.x,
                                      first->position.y, first->position.z, first->segment };
    dicom_keys_of(first, values + 6);
    g_autofree char *text = g_base64_encode((const guchar *)values, sizeof values);
    return g_strconcat(text, first->coordinates.map, " ", first->coordinates.coil, NULL);
}

static bool has_same_voxels(const dicom_instance *a, const dicom_instance *b)
{
    bool same = a->slices->len == b->slices->len;
    for (guint i = 0; i < a->slices->len && same; i++) {
        const dicom_slice *slice = &g_array_index(a->slices, dicom_slice, i);
        if (slice->left == 0 && slice->top == 0) /* one tile stands for its whole frame */
            same = dicom_same_pixels(slice, &g_array_index(b->slices, dicom_slice, i));
    }
    return same;
}

bool dicom_is_copy(const dicom_instance *instance, GHashTable *seen)
{
    g_autofree char *identity = identity_of(instance);
    const dicom_instance *original = g_hash_table_lookup(seen, identity);
    if (!original)
        g_hash_table_insert(seen, g_steal_pointer(&identity), (void *)instance);
    return original && has_same_voxels(original, instance);
}
