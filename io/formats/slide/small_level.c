#include "io/formats/slide/small_level.h"

#include <glib.h>
#include <tiffio.h>

VF_DEFINE_AUTO(TIFF, TIFFClose)

static int64_t length_of(TIFF *tiff, uint32_t tag)
{
    uint32_t length = 0;
    TIFFGetField(tiff, tag, &length);
    return length;
}

/* OpenSlide decodes colour JPEG itself, and JPEG 2000, which libtiff cannot. */
static bool is_left_to_libtiff(TIFF *tiff)
{
    uint16_t compression = COMPRESSION_NONE, samples = 1;
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &compression);
    TIFFGetField(tiff, TIFFTAG_SAMPLESPERPIXEL, &samples);
    return TIFFIsCODECConfigured(compression) && !(compression == COMPRESSION_JPEG && samples == 3);
}

static bool is_small_level(TIFF *tiff, const int64_t size[2])
{
    return length_of(tiff, TIFFTAG_IMAGEWIDTH) == size[0] &&
           length_of(tiff, TIFFTAG_IMAGELENGTH) == size[1] &&
           (size[0] < length_of(tiff, TIFFTAG_TILEWIDTH) ||
            size[1] < length_of(tiff, TIFFTAG_TILELENGTH)) &&
           is_left_to_libtiff(tiff);
}

vf_status slide_read_small_level(const char *path, const int64_t size[2], vf_bulk **out,
                                 vf_error **err)
{
    VF_AUTO(TIFF) tiff = TIFFOpen(path, "rm");
    bool has_page = tiff;
    while (has_page && !is_small_level(tiff, size))
        has_page = TIFFReadDirectory(tiff);
    if (!has_page)
        return VF_OK;
    size_t count = (size_t)(size[0] * size[1]);
    VF_AUTO(vf_bulk) bytes = NULL;
    VF_TRY(vf_bulk_new(count * sizeof(uint32_t), &bytes, err));
    uint32_t *pixels = (uint32_t *)bytes;
    if (!TIFFReadRGBAImageOriented(tiff, (uint32_t)size[0], (uint32_t)size[1], pixels,
                                   ORIENTATION_TOPLEFT, true))
        return vf_fail(err, VF_EFORMAT, "%s: damaged or unsupported slide: a tile cannot be read",
                       path);
    for (uint32_t *p = pixels; p < pixels + count; p++)
        *p = TIFFGetA(*p) << 24 | TIFFGetR(*p) << 16 | TIFFGetG(*p) << 8 | TIFFGetB(*p);
    *out = VF_MOVE(bytes);
    return VF_OK;
}
