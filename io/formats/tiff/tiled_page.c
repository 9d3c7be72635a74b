#include "io/formats/tiff/tiled_page.h"

#include "core/base/lock.h"
#include "core/base/parallel.h"
#include "core/data/image.h"
#include "io/common/region_blocks.h"
#include "io/files/bulk.h"
#include "io/files/input_file.h"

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

typedef struct tiled_page {
    vf_input_file *file;
    uint64_t directory;
    int64_t tile[2], across;
    size_t pixel_bytes, tile_bytes;
    int absent_byte; /* what a tile that was never written is filled with */
    GAsyncQueue *idle_handles;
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
    g_async_queue_unref(p->idle_handles);
    vf_input_file_free(p->file);
    g_free(p);
}
VF_DEFINE_AUTO(tiled_page, release)

static vf_status take_handle(const tiled_page *p, tiff_handle **out, vf_error **err)
{
    *out = g_async_queue_try_pop(p->idle_handles);
    if (*out)
        return VF_OK;
    VF_TRY(tiff_handle_open(p->file->path, p->file->descriptor, "rm", out, err));
    VF_TRY(tiff_handle_check(*out, TIFFSetSubDirectory((*out)->tiff, p->directory), err));
    /* That also makes JPEG tiles come as RGB. */
    tiff_page page;
    return tiff_page_describe(*out, p->file->size, true, &page, err);
}

static vf_status decode(const tiled_page *p, uint32_t number, slot *into, vf_error **err)
{
    into->number = 0;
    if (!into->pixels)
        VF_TRY(vf_bulk_new(p->tile_bytes, &into->pixels, err));
    VF_AUTO(tiff_handle) handle = NULL;
    VF_TRY(take_handle(p, &handle, err));
    tmsize_t wanted = (tmsize_t)p->tile_bytes, got = wanted;
    if (TIFFGetStrileByteCount(handle->tiff, number) == 0)
        memset(into->pixels, p->absent_byte, p->tile_bytes);
    else
        got = TIFFReadEncodedTile(handle->tiff, number, into->pixels, wanted);
    VF_TRY(tiff_handle_check(handle, got == wanted, err));
    g_async_queue_push(p->idle_handles, VF_MOVE(handle));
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

bool tiff_has_plain_tiles(tiff_handle *handle, const tiff_page *page)
{
    return TIFFIsTiled(handle->tiff) && (!page->planar || page->samples == 1) &&
           !page->palette[0] && page->bits == 8 * vf_type_size(page->type) &&
           page->orientation == ORIENTATION_TOPLEFT && TIFFTileSize64(handle->tiff) > 0 &&
           TIFFTileSize64(handle->tiff) <= LARGEST_TILE_BYTES;
}

vf_status tiff_tiled_page_open(tiff_handle *handle, const vf_shape *shape, vf_image **out,
                               vf_error **err)
{
    uint32_t width = 1, height = 1;
    TIFFGetField(handle->tiff, TIFFTAG_TILEWIDTH, &width);
    TIFFGetField(handle->tiff, TIFFTAG_TILELENGTH, &height);
    VF_AUTO(tiled_page) p = g_new(tiled_page, 1);
    *p = (tiled_page){
        .directory = TIFFCurrentDirOffset(handle->tiff),
        .tile = { width, height },
        .across = (int64_t)vf_parts((size_t)shape->grid.size[0], width),
        .pixel_bytes = vf_voxel_bytes(shape),
        .tile_bytes = vf_voxel_bytes(shape) * width * height,
        .absent_byte = shape->type == VF_U8 && shape->components == 3 ? UINT8_MAX : 0,
        .idle_handles = g_async_queue_new_full((GDestroyNotify)tiff_handle_free),
    };
    VF_TRY(vf_input_file_open(handle->path, &p->file, err));
    size_t wanted = KEPT_ROWS * (size_t)MAX(p->across, vf_core_count());
    p->slot_count = CLAMP(MOST_KEPT_BYTES / p->tile_bytes, 1, wanted);
    p->slots = g_new0(slot, p->slot_count);
    for (size_t i = 0; i < p->slot_count; i++)
        g_mutex_init(&p->slots[i].lock);
    vf_lazy_voxels voxels = { sizeof voxels, load, release, VF_MOVE(p), { width, height } };
    return vf_image_new_lazy(shape, &voxels, out, err);
}
