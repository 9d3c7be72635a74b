#include "io/formats/slide/level.h"

#include "core/base/lock.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "io/common/region_blocks.h"
#include "io/formats/slide/small_level.h"

#include <math.h>

enum { USUAL_TILE = 256, BLOCK = 512, LARGEST_SINGLE_READ = 4096 };

/*
 * OpenSlide takes a corner in whole pixels of level 0. Where the downsample is no whole number,
 * that lies between two pixels of the level, and it interpolates. So that a pixel is the same in
 * every region, such a level is read in blocks from fixed corners; a small one is read once from
 * (0, 0), which is exact.
 */
struct level {
    slide *slide;
    int index;
    double downsample;
    int64_t size[2], block[2];
    bool kept_whole, is_under_a_tile;
    GMutex lock;
    vf_bulk *whole;
};

static vf_status check(const slide *s, vf_error **err)
{
    const char *fault = openslide_get_error(s->handle);
    return fault ? vf_fail(err, VF_EFORMAT, "%s: damaged or unsupported slide: %s", s->path, fault)
                 : VF_OK;
}

vf_status slide_open(const char *path, slide **out, vf_error **err)
{
    openslide_t *handle = openslide_open(path);
    if (!handle)
        return vf_fail(err, VF_EFORMAT,
                       "%s: it is no slide that OpenSlide %s knows, or it is truncated", path,
                       openslide_get_version());
    VF_AUTO(slide) s = g_atomic_rc_box_new(slide);
    const char *colour =
        openslide_get_property_value(handle, OPENSLIDE_PROPERTY_NAME_BACKGROUND_COLOR);
    *s = (slide){ handle, g_strdup(path),
                  (uint32_t)g_ascii_strtoull(colour ? colour : "FFFFFF", NULL, 16) };
    VF_TRY(check(s, err));
    *out = VF_MOVE(s);
    return VF_OK;
}

static void clear_slide(void *data)
{
    slide *s = data;
    openslide_close(s->handle);
    g_free(s->path);
}

void slide_unref(slide *s)
{
    g_atomic_rc_box_release_full(s, clear_slide);
}

double slide_number(const slide *s, const char *key)
{
    const char *text = openslide_get_property_value(s->handle, key);
    double value = 0;
    return text && vf_parse_number(text, &value) && isfinite(value) ? value : 0;
}

/* The colours come multiplied by alpha, so the background only has to be added. */
static void put_over_background(const uint32_t *argb, int64_t count, uint32_t background,
                                uint8_t *rgb)
{
    for (int64_t x = 0; x < count; x++, rgb += 3) {
        uint32_t pixel = argb[x], clear = 255 - (pixel >> 24);
        rgb[0] = (uint8_t)(pixel >> 16);
        rgb[1] = (uint8_t)(pixel >> 8);
        rgb[2] = (uint8_t)pixel;
        for (int c = 0; clear && c < 3; c++) {
            uint32_t behind = ((background >> (16 - 8 * c) & 0xff) * clear + 127) / 255;
            rgb[c] = (uint8_t)MIN(rgb[c] + behind, 255);
        }
    }
}

static vf_status read_argb(const struct level *l, const int64_t start[2], const int64_t end[2],
                           vf_bulk **out, vf_error **err)
{
    int64_t width = end[0] - start[0], height = end[1] - start[1];
    VF_AUTO(vf_bulk) pixels = NULL;
    VF_TRY(vf_bulk_new((size_t)(width * height) * sizeof(uint32_t), &pixels, err));
    openslide_read_region(l->slide->handle, (uint32_t *)pixels,
                          llround((double)start[0] * l->downsample),
                          llround((double)start[1] * l->downsample), l->index, width, height);
    VF_TRY(check(l->slide, err));
    *out = VF_MOVE(pixels);
    return VF_OK;
}

struct request {
    struct level *level;
    const vf_region *region;
    uint8_t *rgb;
    int64_t first[2], count[2]; /* in blocks */
};

static vf_status read_block(void *user, size_t task, vf_error **err)
{
    const struct request *r = user;
    const struct level *l = r->level;
    const vf_region *region = r->region;
    int64_t place[2] = { (int64_t)task % r->count[0], (int64_t)task / r->count[0] };
    int64_t corner[2], start[2], end[2];
    for (int axis = 0; axis < 2; axis++) {
        int64_t edge = (r->first[axis] + place[axis]) * l->block[axis];
        start[axis] = MAX(edge, region->start[axis]);
        end[axis] = MIN(edge + l->block[axis], region->start[axis] + region->size[axis]);
        corner[axis] = l->whole ? 0 : l->downsample == floor(l->downsample) ? start[axis] : edge;
    }
    VF_AUTO(vf_bulk) own = NULL;
    if (!l->whole)
        VF_TRY(read_argb(l, corner, end, &own, err));
    const uint32_t *argb = (const uint32_t *)(own ? own : l->whole);
    int64_t width = own ? end[0] - corner[0] : l->size[0];
    for (int64_t y = start[1]; y < end[1]; y++) {
        int64_t to = (y - region->start[1]) * region->size[0] + start[0] - region->start[0];
        put_over_background(argb + (y - corner[1]) * width + start[0] - corner[0],
                            end[0] - start[0], l->slide->background, r->rgb + 3 * to);
    }
    return VF_OK;
}

static vf_status keep_whole(struct level *l, vf_error **err)
{
    VF_HOLD(&l->lock);
    if (!l->whole && l->is_under_a_tile)
        VF_TRY(slide_read_small_level(l->slide->path, l->size, &l->whole, err));
    return l->whole ? VF_OK : read_argb(l, (int64_t[]){ 0, 0 }, l->size, &l->whole, err);
}

static vf_status load(void *user, const vf_region *region, void *voxels, vf_error **err)
{
    struct request r = { user, region, voxels };
    if (r.level->kept_whole)
        VF_TRY(keep_whole(r.level, err));
    size_t blocks = vf_region_blocks(region, r.level->block, r.first, r.count);
    return vf_parallel_try(blocks, read_block, &r, err);
}

static void release(void *user)
{
    struct level *l = user;
    slide_unref(l->slide);
    g_mutex_clear(&l->lock);
    free(l->whole);
    g_free(l);
}

vf_status slide_level_open(slide *s, int index, const vf_shape *shape, vf_image **out,
                           vf_error **err)
{
    struct level *l = g_new(struct level, 1);
    *l = (struct level){ g_atomic_rc_box_acquire(s),
                         index,
                         openslide_get_level_downsample(s->handle, index),
                         { shape->grid.size[0], shape->grid.size[1] } };
    g_mutex_init(&l->lock);
    vf_lazy_voxels voxels = { sizeof voxels, load, release, l };
    for (int axis = 0; axis < 2; axis++) {
        g_autofree char *key =
            g_strdup_printf("openslide.level[%d].tile-%s", index, axis ? "height" : "width");
        double stated = slide_number(s, key);
        int64_t tile = stated >= 1 && stated <= LARGEST_SINGLE_READ ? (int64_t)stated : USUAL_TILE;
        voxels.chunk[axis] = tile;
        l->block[axis] = tile * MAX(BLOCK / tile, 1);
        l->is_under_a_tile |= (double)l->size[axis] < fmax(stated, (double)tile);
    }
    l->kept_whole = l->is_under_a_tile || (l->downsample != floor(l->downsample) &&
                                           MAX(l->size[0], l->size[1]) <= LARGEST_SINGLE_READ);
    return vf_image_new_lazy(shape, &voxels, out, err);
}
