/*
 * All levels are written in one sweep. Each tile is halved into its parent, which follows once its
 * four quarters are there, so only about a row of tiles waits on each level.
 *
 * The parts that the sweep gives vary with the free memory and the devices' speeds. Batches take no
 * notice of where those end, so that the tiles always lie in the same order in the file.
 */
#include "core/base/parallel.h"
#include "io/common/region_blocks.h"
#include "io/files/bulk.h"
#include "io/formats/tiff/pyramid.h"

#include <string.h>

enum { MOST_LEVELS = 32, BATCH_BYTES = 32 << 20 };

typedef struct tile {
    int level;
    int64_t place[2];
    vf_bulk *pixels; /* NULL on level 0, whose pixels are in the part at hand */
    int quarters_due;
    struct tile *parent;
    GBytes *colour; /* its one pixel value, if it has no other */
    GBytes *stored; /* NULL if a tile of that colour is in the file */
} tile;

typedef struct stretch {
    uint64_t offset, bytes;
} stretch;

typedef struct writer {
    vf_output *output;
    vf_output_file *file;
    tiff_coding coding;
    size_t pixel_bytes, tile_bytes;
    tiff_level levels[MOST_LEVELS];
    int level_count;
    GHashTable *waiting;     /* the tiles that lack quarters, by their entry in `offsets` */
    GHashTable *plain_tiles; /* where a tile of each colour lies, for others to share */

    GPtrArray *batch;
    guint encoded;    /* so many of its tiles are */
    vf_region region; /* of the part at hand, */
    const void *part; /* and its pixels */
} writer;

static void free_tile(void *data)
{
    tile *t = data;
    free(t->pixels);
    g_bytes_unref(t->colour);
    g_bytes_unref(t->stored);
    g_free(t);
}

static void close_writer(void *user)
{
    writer *w = user;
    for (int level = 0; level < w->level_count; level++) {
        g_free(w->levels[level].offsets);
        g_free(w->levels[level].byte_counts);
    }
    g_ptr_array_unref(w->batch);
    g_hash_table_unref(w->waiting);
    g_hash_table_unref(w->plain_tiles);
    vf_label_set_unref(w->coding.label_set);
    vf_output_free(w->output);
    g_free(w);
}
VF_DEFINE_AUTO(writer, close_writer)

static size_t number_of(const writer *w, const tile *t)
{
    return (size_t)(t->place[1] * w->levels[t->level].tiles[0] + t->place[0]);
}

static void *key_of(const writer *w, const tile *t)
{
    return &w->levels[t->level].offsets[number_of(w, t)];
}

static vf_status find_parent(writer *w, tile *t, vf_error **err)
{
    if (t->level + 1 == w->level_count)
        return VF_OK;
    tile parent = { t->level + 1, { t->place[0] / 2, t->place[1] / 2 }, .quarters_due = 1 };
    t->parent = g_hash_table_lookup(w->waiting, key_of(w, &parent));
    if (t->parent)
        return VF_OK;
    for (int axis = 0; axis < 2; axis++)
        parent.quarters_due *=
            (int)MIN(w->levels[t->level].tiles[axis] - 2 * parent.place[axis], 2);
    VF_TRY(vf_bulk_new(w->tile_bytes, &parent.pixels, err));
    t->parent = g_memdup2(&parent, sizeof parent);
    g_hash_table_insert(w->waiting, key_of(w, &parent), t->parent);
    return VF_OK;
}

/* Past the picture its border is repeated, which keeps JPEG and halving true there. */
static void repeat_border(const writer *w, const tile *t, vf_bulk *pixels)
{
    const int64_t *size = w->levels[t->level].size;
    size_t width = (size_t)MIN(size[0] - t->place[0] * TIFF_TILE, TIFF_TILE);
    size_t height = (size_t)MIN(size[1] - t->place[1] * TIFF_TILE, TIFF_TILE);
    size_t bytes = w->pixel_bytes, row = bytes * TIFF_TILE;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = width; x < TIFF_TILE; x++)
            memcpy(pixels + y * row + x * bytes, pixels + y * row + (width - 1) * bytes, bytes);
    }
    for (size_t y = height; y < TIFF_TILE; y++)
        memcpy(pixels + y * row, pixels + (height - 1) * row, row);
}

static vf_status encode(void *user, size_t index, vf_error **err)
{
    const writer *w = user;
    tile *t = w->batch->pdata[w->encoded + index];
    VF_AUTO(vf_bulk) pixels = VF_MOVE(t->pixels);
    if (!pixels) {
        VF_TRY(vf_bulk_new(w->tile_bytes, &pixels, err));
        vf_region own = { { t->place[0] * TIFF_TILE, t->place[1] * TIFF_TILE },
                          { TIFF_TILE, TIFF_TILE, 1 } };
        vf_region_copy(&w->region, w->part, &own, pixels, w->pixel_bytes);
    }
    repeat_border(w, t, pixels);
    if (w->coding.encoding != VF_ENCODING_RAW &&
        memcmp(pixels, pixels + w->pixel_bytes, w->tile_bytes - w->pixel_bytes) == 0)
        t->colour = g_bytes_new(pixels, w->pixel_bytes);
    if (t->parent) {
        size_t row = w->pixel_bytes * TIFF_TILE;
        vf_bulk *quarter = t->parent->pixels + (size_t)(t->place[1] % 2) * w->tile_bytes / 2 +
                           (size_t)(t->place[0] % 2) * row / 2;
        for (size_t y = 0; t->colour && y < TIFF_TILE / 2; y++)
            memcpy(quarter + y * row, pixels, row / 2);
        if (!t->colour)
            tiff_halve_tile(&w->coding, pixels, quarter);
    }
    if (t->colour && g_hash_table_contains(w->plain_tiles, t->colour))
        return VF_OK;
    return tiff_encode_tile(&w->coding, pixels, &t->stored, err);
}

static vf_status store(writer *w, const tile *t, vf_error **err)
{
    const stretch *shared = t->colour ? g_hash_table_lookup(w->plain_tiles, t->colour) : NULL;
    stretch place =
        shared ? *shared : (stretch){ vf_output_file_size(w->file), g_bytes_get_size(t->stored) };
    w->levels[t->level].offsets[number_of(w, t)] = place.offset;
    w->levels[t->level].byte_counts[number_of(w, t)] = place.bytes;
    if (shared)
        return VF_OK;
    if (t->colour)
        g_hash_table_insert(w->plain_tiles, g_bytes_ref(t->colour),
                            g_memdup2(&place, sizeof place));
    return vf_output_file_append(w->file, g_bytes_get_data(t->stored, NULL), place.bytes, err);
}

static vf_status encode_batch(writer *w, vf_error **err)
{
    for (guint i = w->encoded; i < w->batch->len; i++)
        VF_TRY(find_parent(w, w->batch->pdata[i], err));
    VF_TRY(vf_parallel_try(w->batch->len - w->encoded, encode, w, err));
    w->encoded = w->batch->len;
    return VF_OK;
}

/* Writes the batch. The parents that it completes are the start of the next. */
static vf_status write_batch(writer *w, vf_error **err)
{
    VF_TRY(encode_batch(w, err));
    guint count = w->batch->len;
    for (guint i = 0; i < count; i++) {
        const tile *t = w->batch->pdata[i];
        VF_TRY(store(w, t, err));
        if (t->parent && --t->parent->quarters_due == 0) {
            g_hash_table_steal(w->waiting, key_of(w, t->parent));
            g_ptr_array_add(w->batch, t->parent);
        }
    }
    g_ptr_array_remove_range(w->batch, 0, count);
    w->encoded = 0;
    return VF_OK;
}

static vf_status write_part(void *user, const vf_region *region, vf_image *part, vf_error **err)
{
    writer *w = user;
    w->region = *region;
    VF_TRY(vf_image_read(part, &w->part, err));
    int64_t first[2], count[2];
    size_t tiles = vf_region_blocks(region, (int64_t[]){ TIFF_TILE, TIFF_TILE }, first, count);
    for (int64_t i = 0; i < (int64_t)tiles; i++) {
        tile next = { 0, { first[0] + i % count[0], first[1] + i / count[0] } };
        g_ptr_array_add(w->batch, g_memdup2(&next, sizeof next));
        if (w->batch->len * w->tile_bytes >= BATCH_BYTES)
            VF_TRY(write_batch(w, err));
    }
    return encode_batch(w, err);
}

static vf_status commit(void *user, vf_error **err)
{
    writer *w = user;
    while (w->batch->len > 0)
        VF_TRY(write_batch(w, err));
    VF_TRY(tiff_write_directories(w->file, &w->coding, w->levels, w->level_count, err));
    return vf_output_commit(w->output, err);
}

/* None is smaller than a tile, which OpenSlide misreads with some versions of libtiff. */
static vf_status plan_levels(writer *w, const char *path, vf_error **err)
{
    int64_t size[2] = { w->coding.shape.grid.size[0], w->coding.shape.grid.size[1] };
    while (w->level_count == 0 || MIN(size[0], size[1]) >= TIFF_TILE) {
        tiff_level *level = &w->levels[w->level_count++];
        for (int axis = 0; axis < 2; axis++) {
            level->size[axis] = size[axis];
            level->tiles[axis] = (int64_t)vf_parts((size_t)size[axis], TIFF_TILE);
            size[axis] = (size[axis] + 1) / 2;
        }
        size_t tiles = (size_t)(level->tiles[0] * level->tiles[1]);
        level->offsets = g_try_new0(uint64_t, tiles);
        level->byte_counts = g_try_new0(uint64_t, tiles);
        if (!level->offsets || !level->byte_counts)
            return vf_fail(err, VF_ENOMEM, "%s: not enough memory to list the tiles", path);
    }
    return VF_OK;
}

vf_status tiff_pyramid_create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    VF_AUTO(writer) w = g_new(writer, 1);
    *w = (writer){
        .output = vf_output_new(),
        .coding = { request->shape,
                    request->encoding == VF_ENCODING_AUTO ? VF_ENCODING_GZIP : request->encoding,
                    request->quality, request->shape.labels || request->looks_like_labels,
                    vf_label_set_ref(request->label_set) },
        .pixel_bytes = vf_voxel_bytes(&request->shape),
        .tile_bytes = vf_voxel_bytes(&request->shape) * TIFF_TILE * TIFF_TILE,
        .waiting = g_hash_table_new_full(NULL, NULL, NULL, free_tile),
        .plain_tiles = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                             (GDestroyNotify)g_bytes_unref, g_free),
        .batch = g_ptr_array_new_with_free_func(free_tile),
    };
    VF_TRY(plan_levels(w, request->path, err));
    VF_TRY(vf_output_add(w->output, request->path, &w->file, err));
    VF_TRY(vf_output_file_append(w->file, (char[TIFF_HEADER_BYTES]){ 0 }, TIFF_HEADER_BYTES, err));
    *sink = (vf_sink){ .commit = commit,
                       .close = close_writer,
                       .writer = VF_MOVE(w),
                       .write_part = write_part,
                       .block = { TIFF_TILE, TIFF_TILE, 1 } };
    return VF_OK;
}
