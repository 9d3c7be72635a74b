#include "io/formats/dicom/structures/painting.h"

#include "core/base/file_limits.h"

#include <string.h>

enum { WORD_BITS = 64, FIRST_ROOM = 64 };

void dicom_patch_add(dicom_patch *patch, int64_t start, int64_t length, int32_t value)
{
    if (length <= 0 || patch->lacks_memory)
        return;
    if (patch->count == patch->room) {
        const size_t room = MAX(2 * patch->room, FIRST_ROOM);
        dicom_run *runs = g_try_renew(dicom_run, patch->runs, room);
        patch->lacks_memory = !runs;
        if (!runs)
            return;
        patch->runs = runs;
        patch->room = room;
    }
    patch->runs[patch->count++] = (dicom_run){ start, (int32_t)length, value };
}

dicom_painting *dicom_painting_new(const vf_grid *grid, size_t patches)
{
    dicom_painting *painting = g_new(dicom_painting, 1);
    *painting =
        (dicom_painting){ { *grid, VF_U8, 1, true }, g_new0(dicom_patch, patches + 1), patches };
    return painting;
}

void dicom_painting_free(dicom_painting *painting)
{
    if (!painting)
        return;
    for (size_t i = 0; i < painting->count; i++)
        g_free(painting->patches[i].runs);
    g_free(painting->patches);
    g_free(painting);
}

/* The bits of that word which the run covers. */
static uint64_t bits_of(const dicom_run *run, int64_t word)
{
    const int64_t first = run->start - word * WORD_BITS, end = first + run->length;
    const uint64_t all = UINT64_MAX;
    return (first > 0 ? all << first : all) & (end < WORD_BITS ? ~(all << end) : all);
}

#define FOR_EACH_WORD(word, run, first, end)                                                       \
    for (const dicom_patch *patch = (first); patch < (end); patch++)                               \
        for (const dicom_run *run = patch->runs; run && run < patch->runs + patch->count; run++)   \
            for (int64_t word = run->start / WORD_BITS;                                            \
                 word * WORD_BITS < run->start + run->length; word++)

static bool overlaps(const dicom_patch *first, const dicom_patch *end, const uint64_t *taken)
{
    FOR_EACH_WORD(word, run, first, end) {
        if (taken[word] & bits_of(run, word))
            return true;
    }
    return false;
}

static void take(const dicom_patch *first, const dicom_patch *end, uint64_t *taken)
{
    FOR_EACH_WORD(word, run, first, end) {
        taken[word] |= bits_of(run, word);
    }
}

vf_status dicom_painting_stack(dicom_painting *painting, vf_error **err)
{
    const size_t words = (size_t)vf_grid_voxels(&painting->shape.grid) / WORD_BITS + 1;
    g_autoptr(GPtrArray) layers = g_ptr_array_new_with_free_func(g_free);
    dicom_patch *const last = painting->patches + painting->count;
    for (dicom_patch *first = painting->patches, *end = first; first < last; first = end) {
        while (end < last && end->label == first->label)
            end++;
        guint layer = 0;
        while (layer < layers->len && overlaps(first, end, layers->pdata[layer]))
            layer++;
        if (layer == VF_MOST_STRUCTURE_LAYERS)
            return vf_fail(err, VF_EDATA,
                           "its segments overlap in more than the limit of %d layers; read one at "
                           "a time with segment=",
                           VF_MOST_STRUCTURE_LAYERS);
        painting->shape.components = MAX(painting->shape.components, (int)layer + 1);
        for (dicom_patch *patch = first; patch < end; patch++)
            patch->layer = (int)layer;
        if (end == last)
            break;
        if (layer == layers->len)
            g_ptr_array_add(layers, g_try_new0(uint64_t, words));
        if (!layers->pdata[layer])
            return vf_fail(err, VF_ENOMEM, "out of memory for its layers");
        take(first, end, layers->pdata[layer]);
    }
    return VF_OK;
}

#define PAINT(voxel)                                                                               \
    for (int64_t i = 0; i < run.length; i++)                                                       \
    ((voxel *)voxels)[(run.start + i) * layers + layer] = (voxel)run.value

static void paint_run(dicom_run run, vf_type type, int64_t layers, int layer, void *voxels)
{
    if (type == VF_U8 && layers == 1)
        memset((uint8_t *)voxels + run.start, run.value, (size_t)run.length);
    else if (type == VF_U8)
        PAINT(uint8_t);
    else if (type == VF_U16)
        PAINT(uint16_t);
    else
        PAINT(int32_t);
}

void dicom_paint(const dicom_painting *painting, void *voxels)
{
    const vf_shape *shape = &painting->shape;
    memset(voxels, 0, vf_shape_bytes(shape));
    for (size_t i = 0; i < painting->count; i++) {
        const dicom_patch *patch = &painting->patches[i];
        for (size_t k = 0; k < patch->count; k++)
            paint_run(patch->runs[k], shape->type, shape->components, patch->layer, voxels);
    }
}
