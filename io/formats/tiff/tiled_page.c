#include "io/formats/tiff/tiled_page.h"

#include "core/base/lock.h"
#include "core/base/parallel.h"
#include "core/data/image.h"
#include "io/common/region_blocks.h"
#include "io/files/bulk.h"
#include "io/files/input_file.h"
#include "io/formats/tiff/block.h"
#include "io/formats/tiff/page.h"
#include "io/payload/values.h"

#include <glib.h>
#include <string.h>

/* Regions seldom end where tiles do, so the last few rows of tiles are kept. */
enum { KEPT_ROWS = 3, MOST_KEPT_BYTES = 96 << 20, LARGEST_TILE_BYTES = 256 << 20 };

/* Holds one of the tiles whose numbers leave the same remainder. */
typedef struct slot {
    GMutex lock;
    vf_bulk *pixels;
    uint64_t number; /* from 1; 0 if it holds none */
} slot;

typedef struct channel {
    uint64_t directory;
    GAsyncQueue *idle_handles;
} channel;

typedef struct tiled_page {
    vf_input_file *file;
    channel *channels;
    size_t channel_count, planes;
    int64_t tile[2], across, down;
    size_t value_bytes, pixel_bytes, tile_bytes;
    int absent_byte; /* what a tile that was never written is filled with */
    slot *slots;
    size_t slot_count;
} tiled_page;

static void release(void *user)
{
    tiled_page *p = user;
    for (size_t i = 0; i < p->slot_count; i++) {
        g_mutex_clear(&p->slots[i].lock);
        free(p->slots[i].pixels);
    }
    g_free(p->slots);
    for (size_t i = 0; i < p->channel_count; i++)
        g_async_queue_unref(p->channels[i].idle_handles);
    g_free(p->channels);
    vf_input_file_free(p->file);
    g_free(p);
}
VF_DEFINE_AUTO(tiled_page, release)

static vf_status take_handle(const tiled_page *p, const channel *c, tiff_handle **out,
                             vf_error **err)
{
    *out = g_async_queue_try_pop(c->idle_handles);
    if (*out)
        return VF_OK;
    VF_TRY(tiff_handle_open(p->file->path, p->file->descriptor, "rm", out, err));
    VF_TRY(tiff_handle_check(*out, TIFFSetSubDirectory((*out)->tiff, c->directory), err));
    /* That also makes JPEG tiles come as RGB. */
    tiff_page page;
    return tiff_page_describe(*out, p->file->size, true, &page, err);
}

/* A part is the samples of a tile that are stored together. */
static vf_status decode_part(const tiled_page *p, size_t part, uint32_t number, void *values,
                             size_t bytes, vf_error **err)
{
    const channel *c = &p->channels[part / p->planes];
    number += (uint32_t)(part % p->planes * (size_t)(p->across * p->down));
    VF_AUTO(tiff_handle) handle = NULL;
    VF_TRY(take_handle(p, c, &handle, err));
    if (TIFFGetStrileByteCount(handle->tiff, number) == 0)
        memset(values, p->absent_byte, bytes);
    else
        VF_TRY(tiff_block_read(handle, number, values, bytes, err));
    VF_TRY(tiff_handle_check(handle, true, err));
    g_async_queue_push(c->idle_handles, VF_MOVE(handle));
    return VF_OK;
}

static vf_status interleave_parts(const tiled_page *p, size_t parts, uint32_t number,
                                  vf_bulk *pixels, vf_error **err)
{
    size_t bytes = p->value_bytes, components = p->pixel_bytes / bytes,
           samples = components / parts;
    VF_AUTO(vf_bulk) values = NULL;
    VF_TRY(vf_bulk_new(p->tile_bytes / parts, &values, err));
    for (size_t part = 0; part < parts; part++) {
        VF_TRY(decode_part(p, part, number, values, p->tile_bytes / parts, err));
        for (size_t s = 0; s < samples; s++)
            vf_values_copy(pixels + (part * samples + s) * bytes, components, values + s * bytes,
                           samples, p->tile_bytes / p->pixel_bytes, bytes);
    }
    return VF_OK;
}

static vf_status decode(const tiled_page *p, uint32_t number, slot *into, vf_error **err)
{
    into->number = 0;
    if (!into->pixels)
        VF_TRY(vf_bulk_new(p->tile_bytes, &into->pixels, err));
    size_t parts = p->channel_count * p->planes;
    VF_TRY(parts == 1 ? decode_part(p, 0, number, into->pixels, p->tile_bytes, err)
                      : interleave_parts(p, parts, number, into->pixels, err));
    into->number = number + UINT64_C(1);
    return VF_OK;
}

struct request {
    const tiled_page *page;
    const vf_region *region;
    char *pixels;
    int64_t first[2], count[2]; /* in tiles */
};

static vf_status read_tile(void *user, size_t task, vf_error **err)
{
    const struct request *r = user;
    const tiled_page *p = r->page;
    int64_t x = r->first[0] + (int64_t)task % r->count[0];
    int64_t y = r->first[1] + (int64_t)task / r->count[0];
    uint64_t number = (uint64_t)(y * p->across + x);
    slot *kept = &p->slots[number % p->slot_count];
    VF_HOLD(&kept->lock);
    if (kept->number != number + 1)
        VF_TRY(decode(p, (uint32_t)number, kept, err));
    vf_region tile = { { x * p->tile[0], y * p->tile[1] }, { p->tile[0], p->tile[1], 1 } };
    vf_region_copy(&tile, kept->pixels, r->region, r->pixels, p->pixel_bytes);
    return VF_OK;
}

static vf_status load(void *user, const vf_region *region, void *voxels, vf_error **err)
{
    struct request r = { user, region, voxels };
    size_t tiles = vf_region_blocks(region, r.page->tile, r.first, r.count);
    return vf_parallel_try(tiles, read_tile, &r, err);
}

static vf_status describe_tiles(tiff_handle *handle, const tiff_picture *picture,
                                const vf_shape *shape, tiff_tiling *tiling, vf_error **err)
{
    *tiling = (tiff_tiling){ 0 };
    if (!TIFFIsTiled(handle->tiff))
        return VF_OK;
    tiff_page page;
    VF_TRY(tiff_page_describe(handle, picture->file_size, picture->indices, &page, err));
    tiff_tiling found = { page.width, page.height, .planes = page.planar ? page.samples : 1 };
    TIFFGetField(handle->tiff, TIFFTAG_TILEWIDTH, &found.tile[0]);
    TIFFGetField(handle->tiff, TIFFTAG_TILELENGTH, &found.tile[1]);
    double bytes = (double)vf_voxel_bytes(shape) * found.tile[0] * found.tile[1];
    if (!page.palette[0] && page.type == shape->type && page.bits == 8 * vf_type_size(page.type) &&
        (size_t)page.components * picture->directories->len == (size_t)shape->components &&
        page.orientation == ORIENTATION_TOPLEFT && bytes > 0 && bytes <= LARGEST_TILE_BYTES)
        *tiling = found;
    return VF_OK;
}

vf_status tiff_find_tiling(tiff_handle *handle, const tiff_picture *picture, const vf_shape *shape,
                           tiff_tiling *tiling, vf_error **err)
{
    for (guint i = 0; i < picture->directories->len && (i == 0 || tiling->width); i++) {
        uint64_t place = g_array_index(picture->directories, uint64_t, i);
        VF_TRY(tiff_handle_check(handle, TIFFSetSubDirectory(handle->tiff, place), err));
        tiff_tiling found;
        VF_TRY(describe_tiles(handle, picture, shape, &found, err));
        *tiling = i == 0 || memcmp(&found, tiling, sizeof found) == 0 ? found : (tiff_tiling){ 0 };
    }
    return VF_OK;
}

vf_status tiff_tiled_page_open(const char *path, const tiff_picture *picture,
                               const tiff_tiling *tiling, const vf_shape *shape, vf_image **out,
                               vf_error **err)
{
    uint32_t width = tiling->tile[0], height = tiling->tile[1];
    guint channels = picture->directories->len;
    VF_AUTO(tiled_page) p = g_new(tiled_page, 1);
    *p = (tiled_page){
        .channels = g_new(channel, channels),
        .channel_count = channels,
        .planes = tiling->planes,
        .tile = { width, height },
        .across = (int64_t)vf_parts(tiling->width, width),
        .down = (int64_t)vf_parts(tiling->height, height),
        .value_bytes = vf_type_size(shape->type),
        .pixel_bytes = vf_voxel_bytes(shape),
        .tile_bytes = vf_voxel_bytes(shape) * width * height,
        .absent_byte =
            shape->type == VF_U8 && shape->components == 3 && channels == 1 ? UINT8_MAX : 0,
    };
    for (guint i = 0; i < channels; i++)
        p->channels[i] = (channel){ g_array_index(picture->directories, uint64_t, i),
                                    g_async_queue_new_full((GDestroyNotify)tiff_handle_free) };
    VF_TRY(vf_input_file_open(path, &p->file, err));
    size_t wanted = KEPT_ROWS * (size_t)MAX(p->across, vf_core_count());
    p->slot_count = CLAMP(MOST_KEPT_BYTES / p->tile_bytes, 1, wanted);
    p->slots = g_new0(slot, p->slot_count);
    for (size_t i = 0; i < p->slot_count; i++)
        g_mutex_init(&p->slots[i].lock);
    vf_lazy_voxels voxels = { sizeof voxels, load, release, VF_MOVE(p), { width, height } };
    return vf_image_new_lazy(shape, &voxels, out, err);
}
