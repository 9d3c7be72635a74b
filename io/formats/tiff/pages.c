#include "io/formats/tiff/pages.h"

#include "io/files/input_file.h"

#include <math.h>

static vf_status list_directories(tiff_handle *handle, bool with_thumbnails, GArray *directories,
                                  vf_error **err)
{
    for (;;) {
        uint32_t kind = 0;
        TIFFGetField(handle->tiff, TIFFTAG_SUBFILETYPE, &kind);
        uint64_t place = TIFFCurrentDirOffset(handle->tiff);
        if (with_thumbnails || directories->len == 0 ||
            !(kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            g_array_append_val(directories, place);
        if (TIFFLastDirectory(handle->tiff))
            return VF_OK;
        VF_TRY(tiff_handle_check(handle, TIFFReadDirectory(handle->tiff), err));
    }
}

static double count_planes(TIFF *tiff, guint pages, tiff_stack *stack)
{
    double *size = stack->size;
    if (size[TIFF_SLICE] == 0) {
        size[TIFF_CHANNEL] = size[TIFF_FRAME] = 1;
        size[TIFF_SLICE] = pages;
    }
    uint16_t samples = 1;
    TIFFGetField(tiff, TIFFTAG_SAMPLESPERPIXEL, &samples);
    if (stack->is_ome)
        size[TIFF_CHANNEL] = ceil(size[TIFF_CHANNEL] / MAX(samples, 1));
    double planes = 1;
    for (int axis = 0; axis < TIFF_AXES; axis++)
        planes *= size[axis] = floor(size[axis]);
    return planes;
}

/* False unless the runs give each plane one page of its own. */
static bool follow_runs(const tiff_stack *stack, const GArray *all, guint planes, GArray *out)
{
    g_autofree bool *taken = g_new0(bool, all->len);
    g_array_set_size(out, planes);
    guint placed = 0;
    for (guint i = 0; i < stack->runs->len; i++) {
        const tiff_run *run = &g_array_index(stack->runs, tiff_run, i);
        double first = tiff_stack_plane(stack, run->place);
        double count = fmin(run->count, planes - first);
        if (!(first + count <= planes && run->page + count <= all->len))
            return false;
        for (guint step = 0; step < count; step++, placed++) {
            guint page = (guint)run->page + step;
            uint64_t *directory = &g_array_index(out, uint64_t, (guint)first + step);
            if (taken[page] || *directory)
                return false;
            taken[page] = true;
            *directory = g_array_index(all, uint64_t, page);
        }
    }
    return placed == planes;
}

/* The size of the page's pixels; 0 unless they are one plain run of bytes. */
static uint64_t plain_bytes(TIFF *tiff)
{
    uint16_t compression = COMPRESSION_NONE;
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &compression);
    if (compression != COMPRESSION_NONE || TIFFIsTiled(tiff))
        return 0;
    uint64_t bytes = 0;
    for (uint32_t strip = 0; strip < TIFFNumberOfStrips(tiff); strip++) {
        if (TIFFGetStrileOffset(tiff, strip) != TIFFGetStrileOffset(tiff, 0) + bytes ||
            TIFFGetStrileByteCount(tiff, strip) == 0)
            return 0;
        bytes += TIFFGetStrileByteCount(tiff, strip);
    }
    uint16_t samples = 1, layout = PLANARCONFIG_CONTIG;
    uint32_t rows = 0;
    TIFFGetField(tiff, TIFFTAG_SAMPLESPERPIXEL, &samples);
    TIFFGetField(tiff, TIFFTAG_PLANARCONFIG, &layout);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &rows);
    uint64_t needed = TIFFScanlineSize64(tiff) * rows;
    return bytes == needed * (layout == PLANARCONFIG_CONTIG ? 1 : samples) ? bytes : 0;
}

vf_status tiff_pages_find(tiff_handle *handle, uint64_t file_size, tiff_stack *stack,
                          tiff_pages *pages, vf_error **err)
{
    TIFF *tiff = handle->tiff;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    VF_TRY(list_directories(handle, stack->runs != NULL, all, err));
    double some = stack->runs ? g_array_index(stack->runs, tiff_run, 0).page : 0;
    uint64_t directory = g_array_index(all, uint64_t, (guint)fmin(some, all->len - 1));
    VF_TRY(tiff_handle_check(handle, TIFFSetSubDirectory(tiff, directory), err));
    double planes = count_planes(tiff, all->len, stack);

    if (stack->runs && planes >= 1 && planes <= all->len) {
        pages->directories = g_array_new(FALSE, TRUE, sizeof(uint64_t));
        if (follow_runs(stack, all, (guint)planes, pages->directories))
            return VF_OK;
        return vf_fail(err, VF_EFORMAT,
                       "%s: its OME description does not give each plane a page of this file; "
                       "Bio-Formats' bfconvert makes one file of several",
                       handle->path);
    }
    pages->directories = g_array_ref(all);
    if (stack->may_lack_pages && all->len == 1 && planes > 1)
        pages->plane_bytes = plain_bytes(tiff);
    if (pages->plane_bytes) {
        double end = (double)TIFFGetStrileOffset(tiff, 0) + planes * (double)pages->plane_bytes;
        return end <= (double)file_size ? VF_OK : vf_fail_truncated(handle->path, err);
    }
    if (planes == all->len)
        return VF_OK;
    return vf_fail(err, VF_EFORMAT,
                   "%s: the description counts %.0f pages, but the file has %u; save the one "
                   "stack in one file, as BigTIFF if it is over 4 GB",
                   handle->path, planes, all->len);
}

void tiff_pages_clear(tiff_pages *pages)
{
    g_clear_pointer(&pages->directories, g_array_unref);
}

vf_status tiff_pages_go(const tiff_pages *pages, size_t plane, tiff_handle *handle, vf_error **err)
{
    handle->shift = 0;
    uint64_t place = g_array_index(pages->directories, uint64_t, pages->plane_bytes ? 0 : plane);
    VF_TRY(tiff_handle_check(handle, TIFFSetSubDirectory(handle->tiff, place), err));
    handle->shift = plane * pages->plane_bytes;
    return VF_OK;
}
