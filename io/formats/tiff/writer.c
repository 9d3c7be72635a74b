#include "io/formats/tiff/writer.h"
#include "io/common/geometry.h"
#include "io/files/bulk.h"
#include "io/files/output_file.h"
#include "io/formats/tiff/page.h"
#include "io/formats/tiff/pyramid.h"
#include "io/formats/tiff/stack.h"
#include "io/payload/values.h"

enum { STRIP_BYTES = 1 << 18, MOST_TAG_BYTES = 1024, FAST_COMPRESSION = 3 };

typedef struct writer {
    vf_output *output;
    tiff_handle *handle;
    char *description; /* NULL once the first page has it */
    bool compressed;
    int channels; /* pages for each slice */
} writer;

static void close_writer(void *user)
{
    writer *w = user;
    tiff_handle_free(w->handle);
    vf_output_free(w->output);
    g_free(w->description);
    g_free(w);
}
VF_DEFINE_AUTO(writer, close_writer)

static void set_tags(writer *w, const vf_shape *shape, uint32_t strip_rows)
{
    TIFF *tiff = w->handle->tiff;
    int samples = shape->components / w->channels;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, (uint32_t)shape->grid.size[0]);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, (uint32_t)shape->grid.size[1]);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, strip_rows);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8 * (int)vf_type_size(shape->type));
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, tiff_sample_format(shape->type));
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, samples);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, samples > 1 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    if (samples == 4)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){ EXTRASAMPLE_UNASSALPHA });
    TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_CENTIMETER);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 10 / shape->grid.spacing[0]);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 10 / shape->grid.spacing[1]);
    if (w->compressed) {
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
        TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, FAST_COMPRESSION);
    }
    if (w->description)
        TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, w->description);
    g_clear_pointer(&w->description, g_free);
}

static vf_status write_page(writer *w, const vf_shape *shape, const char *pixels, size_t bytes,
                            vf_error **err)
{
    size_t height = (size_t)shape->grid.size[1], row_bytes = bytes / height;
    size_t strip_rows = CLAMP(STRIP_BYTES / row_bytes, 1, height);
    set_tags(w, shape, (uint32_t)strip_rows);
    /* Tags go before their pixels, or tifffile takes a short stack's pages to lie end to end. */
    TIFF *tiff = w->handle->tiff;
    VF_TRY(
        tiff_handle_check(w->handle, TIFFSetupStrips(tiff) && TIFFCheckpointDirectory(tiff), err));
    for (size_t y = 0; y < height; y += strip_rows) {
        /* libtiff changes the bytes only to swap them or to predict, and we do neither. */
        tmsize_t written =
            TIFFWriteEncodedStrip(tiff, (uint32_t)(y / strip_rows), (char *)pixels + y * row_bytes,
                                  (tmsize_t)(MIN(strip_rows, height - y) * row_bytes));
        VF_TRY(tiff_handle_check(w->handle, written >= 0, err));
    }
    return tiff_handle_check(w->handle, TIFFWriteDirectory(tiff), err);
}

static vf_status write_frame(void *user, vf_image *frame, vf_error **err)
{
    writer *w = user;
    const void *voxels = NULL;
    VF_TRY(vf_image_read(frame, &voxels, err));
    const vf_shape *shape = vf_image_shape(frame);
    size_t depth = (size_t)shape->grid.size[2], channels = (size_t)w->channels;
    size_t page_bytes = vf_shape_bytes(shape) / depth / channels, bytes = vf_type_size(shape->type);
    VF_AUTO(vf_bulk) plane = NULL;
    if (channels > 1)
        VF_TRY(vf_bulk_new(page_bytes, &plane, err));
    for (size_t z = 0; z < depth; z++) {
        const char *slice = (const char *)voxels + z * channels * page_bytes;
        for (size_t c = 0; c < channels; c++) {
            if (plane)
                vf_values_copy(plane, 1, slice + c * bytes, channels, page_bytes / bytes, bytes);
            VF_TRY(write_page(w, shape, plane ? (const char *)plane : slice, page_bytes, err));
        }
    }
    return VF_OK;
}

static vf_status commit(void *user, vf_error **err)
{
    writer *w = user;
    TIFFClose(VF_MOVE(w->handle->tiff));
    VF_TRY(tiff_handle_check(w->handle, true, err));
    return vf_output_commit(w->output, err);
}

static bool may_be_pyramid(const vf_write_request *request)
{
    return request->shape.grid.size[2] == 1 && request->frames.count <= 1 &&
           request->pyramid != VF_PYRAMID_NEVER;
}

static bool must_be_pyramid(const vf_write_request *request)
{
    return request->pyramid == VF_PYRAMID_ALWAYS || request->encoding == VF_ENCODING_JPEG;
}

static bool is_pyramid(const vf_write_request *request)
{
    const int64_t *size = request->shape.grid.size;
    return may_be_pyramid(request) &&
           (must_be_pyramid(request) || MAX(size[0], size[1]) >= VF_LEAST_PYRAMID_SIZE ||
            vf_image_meta(request->first_frame, VF_SLIDE_KEY));
}

vf_status tiff_check_write(const vf_write_request *request, vf_error **err)
{
    if (request->shape.components > UINT16_MAX)
        return vf_fail(err, VF_EDATA, "%s: TIFF holds at most %d components; write .nrrd",
                       request->path, UINT16_MAX);
    if (must_be_pyramid(request) && !may_be_pyramid(request))
        return vf_fail(err, VF_EDATA,
                       "%s: pyramid=true and encoding=jpeg both make a pyramid, of one 2D picture",
                       request->path);
    const vf_shape *shape = &request->shape;
    if (request->encoding == VF_ENCODING_JPEG &&
        (shape->labels || shape->type != VF_U8 ||
         (shape->components != 1 && shape->components != 3)))
        return vf_fail(err, VF_EDATA,
                       "%s: JPEG is only for grey or RGB uint8, and never for labels",
                       request->path);
    if (!may_be_pyramid(request))
        vf_warn_if_placed(&shape->grid, request->path, request->warnings);
    return VF_OK;
}

/* ImageJ takes few kinds of colour as the samples of a page, and all else as a page a channel. */
static bool is_colour(const vf_write_request *request)
{
    const vf_shape *shape = &request->shape;
    bool one_picture = shape->grid.size[2] == 1 && request->frames.count <= 1;
    if (shape->components == 3)
        return shape->type == VF_U8 || (shape->type == VF_U16 && one_picture);
    return shape->components == 4 && (shape->type == VF_U8 || shape->type == VF_U16) && one_picture;
}

vf_status tiff_create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    if (is_pyramid(request))
        return tiff_pyramid_create(request, sink, err);
    if (may_be_pyramid(request))
        vf_warn_if_placed(&request->shape.grid, request->path, request->warnings);
    VF_AUTO(writer) w = g_new0(writer, 1);
    w->output = vf_output_new();
    w->channels = is_colour(request) ? 1 : request->shape.components;
    w->description = tiff_stack_text(request, w->channels);
    w->compressed = request->encoding == VF_ENCODING_GZIP;
    vf_output_file *file = NULL;
    VF_TRY(vf_output_add(w->output, request->path, &file, err));

    /* Not every program reads BigTIFF, so it is only for what may not fit 32-bit offsets. */
    double frame_bytes = 1.01 * (double)vf_shape_bytes(&request->shape) +
                         (double)request->shape.grid.size[2] * w->channels * MOST_TAG_BYTES;
    bool big = frame_bytes * (double)MAX(request->frames.count, 1) > UINT32_MAX;
    VF_TRY(tiff_handle_open(request->path, vf_output_file_descriptor(file), big ? "w8" : "w",
                            &w->handle, err));
    *sink = (vf_sink){ write_frame, commit, close_writer, VF_MOVE(w) };
    return VF_OK;
}
