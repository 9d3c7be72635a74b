#include "io/labels/relabel.h"

#include "io/files/bulk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct relabelled {
    vf_source stored;
    vf_shape shape;
    vf_label_move *moves; /* by layer, then by value */
    size_t count;
} relabelled;

static int by_origin(const void *first, const void *second)
{
    const vf_label_move *a = first, *b = second;
    if (a->from_layer != b->from_layer)
        return a->from_layer - b->from_layer;
    return (a->from > b->from) - (a->from < b->from);
}

static const vf_label_move *find_move(const relabelled *r, int layer, double value)
{
    if (value == 0 || value != floor(value) || fabs(value) >= 0x1p63)
        return NULL;
    vf_label_move key = { layer, .from = (int64_t)value };
    const vf_label_move *move = bsearch(&key, r->moves, r->count, sizeof key, by_origin);
    key.from = 0;
    return move ? move : bsearch(&key, r->moves, r->count, sizeof key, by_origin);
}

/* Most segmentations are bytes, for which a table is many times faster than a search. */
static void move_bytes(const relabelled *r, int layer, const uint8_t *from, size_t count,
                       uint8_t *to)
{
    uint8_t values[UINT8_MAX + 1];
    size_t from_step = (size_t)r->stored.shape.components, to_step = (size_t)r->shape.components;
    uint8_t *targets[UINT8_MAX + 1];
    for (int value = 0; value <= UINT8_MAX; value++) {
        const vf_label_move *move = find_move(r, layer, value);
        values[value] = move ? (uint8_t)move->to : 0;
        targets[value] = move ? to + move->to_layer : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t value = from[i * from_step + (size_t)layer];
        if (targets[value])
            targets[value][i * to_step] = values[value];
    }
}

static void move_any(const relabelled *r, int layer, const void *from, size_t count, void *to)
{
    size_t from_step = (size_t)r->stored.shape.components, to_step = (size_t)r->shape.components;
    const vf_label_move *move = NULL;
    double last = 0;
    for (size_t i = 0; i < count; i++) {
        double value = vf_type_load(r->stored.shape.type, from, i * from_step + (size_t)layer);
        if (value != last)
            move = find_move(r, layer, last = value);
        if (move)
            vf_type_store(r->shape.type, to, i * to_step + (size_t)move->to_layer,
                          (double)move->to);
    }
}

static void move_all(const relabelled *r, const void *from, size_t count, void *to)
{
    memset(to, 0, count * vf_type_size(r->shape.type) * (size_t)r->shape.components);
    for (size_t i = 0; i < r->count; i++) {
        int layer = r->moves[i].from_layer;
        if (i > 0 && layer == r->moves[i - 1].from_layer)
            continue;
        if (r->shape.type == VF_U8)
            move_bytes(r, layer, from, count, to);
        else
            move_any(r, layer, from, count, to);
    }
}

static vf_status read_frame(void *user, int64_t frame, void *voxels, vf_error **err)
{
    const relabelled *r = user;
    VF_AUTO(vf_bulk) stored = NULL;
    VF_TRY(vf_bulk_new(vf_shape_bytes(&r->stored.shape), &stored, err));
    VF_TRY(vf_source_read_frame(&r->stored, frame, stored, err));
    move_all(r, stored, (size_t)vf_grid_voxels(&r->shape.grid), voxels);
    return VF_OK;
}

static vf_status read_region(void *user, int64_t frame, const vf_region *region, void *voxels,
                             vf_error **err)
{
    const relabelled *r = user;
    vf_shape part = vf_region_shape(region, &r->stored.shape);
    VF_AUTO(vf_image) image = NULL;
    const void *stored = NULL;
    if (r->stored.read_region) {
        void *room = NULL;
        VF_TRY(vf_image_new(&part, &image, err));
        VF_TRY(vf_image_write(image, &room, err));
        VF_TRY(r->stored.read_region(r->stored.reader, frame, region, room, err));
    } else {
        VF_TRY(vf_image_region(r->stored.levels, region, &image, err));
    }
    VF_TRY(vf_image_read(image, &stored, err));
    move_all(r, stored, (size_t)vf_grid_voxels(&part.grid), voxels);
    return VF_OK;
}

static vf_status verify(void *user, vf_error **err)
{
    const relabelled *r = user;
    return r->stored.verify(r->stored.reader, err);
}

static void close_relabelled(void *user)
{
    relabelled *r = user;
    vf_source_clear(&r->stored);
    g_free(r->moves);
    g_free(r);
}

static vf_type type_for(const vf_label_move *moves, size_t count, vf_type type)
{
    for (size_t i = 0; i < count; i++)
        while (type != VF_I64 &&
               ((double)moves[i].to > vf_type_max(type) || (double)moves[i].to < vf_type_min(type)))
            type = type == VF_U8 ? VF_U16 : vf_type_size(type) < sizeof(int32_t) ? VF_I32 : VF_I64;
    return type;
}

void vf_source_relabel(vf_source *source, const vf_label_move *moves, size_t count, int layers)
{
    relabelled *r = g_new(relabelled, 1);
    *r = (relabelled){ *source, source->shape, g_memdup2(moves, count * sizeof *moves), count };
    qsort(r->moves, count, sizeof *moves, by_origin);
    r->shape.type = type_for(moves, count, source->shape.type);
    r->shape.components = layers;
    r->shape.labels = true;

    vf_source *stored = &r->stored;
    *source = (vf_source){
        .shape = r->shape,
        .frames = stored->frames,
        .has_levels = stored->has_levels,
        .metadata = g_steal_pointer(&stored->metadata),
        .frame_metadata = g_steal_pointer(&stored->frame_metadata),
        .details = g_steal_pointer(&stored->details),
        .files = g_steal_pointer(&stored->files),
        .label_set = g_steal_pointer(&stored->label_set),
        .contours = g_steal_pointer(&stored->contours),
        .read_frame = read_frame,
        .read_region = stored->read_region || stored->levels ? read_region : NULL,
        .chunk = { stored->chunk[0], stored->chunk[1], stored->chunk[2] },
        .in_order = stored->in_order,
        .verify = stored->verify ? verify : NULL,
        .close = close_relabelled,
        .reader = r,
    };
}
