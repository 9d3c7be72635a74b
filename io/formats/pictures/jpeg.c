/* JPEG through libjpeg, whose errors jump: functions below a setjmp own nothing. */
#include "io/files/bulk.h"
#include "io/formats/pictures/picture.h"

#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <voxflow/filter.h>

/* These need <stdio.h> before them, and in this order. */
#include <jpeglib.h>

#include <jerror.h>

enum { QUALITY = 95, PER_INCH = 1, PER_CENTIMETRE = 2, BUFFER_BYTES = 1 << 16 };

/* A block of 8 x 8 pixels takes at least a bit, unless it is coded arithmetically. */
enum { MOST_PIXELS_PER_BYTE = 8 * 64 };

struct codec {
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    vf_status status;
    vf_error **err;
    const char *input_path;
    vf_output_file *output;
    JOCTET buffer[BUFFER_BYTES];
};

static void on_error(j_common_ptr jpeg)
{
    struct codec *codec = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (!codec->input_path)
        codec->status = vf_fail(codec->err, VF_EIO, "cannot encode JPEG: %s", message);
    else if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        codec->status = vf_fail_truncated(codec->input_path, codec->err);
    else
        codec->status = vf_fail(codec->err, VF_EFORMAT, "%s: damaged or unsupported JPEG: %s",
                                codec->input_path, message);
    longjmp(codec->escape, 1);
}

/* After most of its warnings libjpeg makes pixels up, so we take them as errors. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL)
        on_error(jpeg);
}

static struct jpeg_error_mgr *catch_errors(struct codec *codec)
{
    jpeg_std_error(&codec->errors);
    codec->errors.error_exit = on_error;
    codec->errors.emit_message = on_message;
    return &codec->errors;
}

static vf_status read_picture(j_decompress_ptr jpeg, const vf_bulk *bytes, size_t count,
                              vf_shape *shape, JSAMPLE *pixels)
{
    const struct codec *codec = jpeg->client_data;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, bytes, count);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->num_components != 1 && jpeg->num_components != 3)
        return vf_fail(codec->err, VF_EFORMAT, "%s: only grey and RGB JPEG are read; convert it",
                       codec->input_path);
    vf_shape found = {
        .grid = vf_grid_make(2, jpeg->image_width, jpeg->image_height, 1),
        .type = VF_U8,
        .components = jpeg->num_components,
    };
    if (!jpeg->arith_code && (size_t)vf_grid_voxels(&found.grid) / MOST_PIXELS_PER_BYTE > count)
        return vf_fail(codec->err, VF_EFORMAT,
                       "%s: the header claims more pixels than the file holds", codec->input_path);
    VF_TRY(vf_check_packing(codec->input_path, (double)vf_shape_bytes(&found), count, codec->err));
    if (jpeg->X_density && jpeg->Y_density &&
        (jpeg->density_unit == PER_INCH || jpeg->density_unit == PER_CENTIMETRE)) {
        double unit = jpeg->density_unit == PER_INCH ? 25.4 : 10;
        found.grid.spacing[0] = unit / jpeg->X_density;
        found.grid.spacing[1] = unit / jpeg->Y_density;
    }
    VF_TRY(vf_picture_found(codec->input_path, &found, shape, pixels, codec->err));
    if (!pixels)
        return VF_OK;

    jpeg_start_decompress(jpeg);
    size_t row_bytes = (size_t)jpeg->output_width * (size_t)jpeg->output_components;
    while (jpeg->output_scanline < jpeg->output_height)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){ pixels + jpeg->output_scanline * row_bytes }, 1);
    return VF_OK;
}

static vf_status decode_bytes(struct codec *codec, const vf_bulk *bytes, size_t count,
                              vf_shape *shape, void *pixels)
{
    struct jpeg_decompress_struct jpeg = { .err = catch_errors(codec), .client_data = codec };
    if (setjmp(codec->escape) == 0)
        codec->status = read_picture(&jpeg, bytes, count, shape, pixels);
    jpeg_destroy_decompress(&jpeg);
    return codec->status;
}

static vf_status decode(const vf_input_file *file, bool labels, vf_shape *shape, void *pixels,
                        vf_error **err)
{
    (void)labels;
    VF_AUTO(vf_bulk) bytes = NULL;
    VF_TRY(vf_bulk_new(file->size, &bytes, err));
    VF_TRY(vf_input_file_read(file, 0, bytes, file->size, err));
    struct codec codec = { .err = err, .input_path = file->path };
    return decode_bytes(&codec, bytes, file->size, shape, pixels);
}

static void reset_buffer(j_compress_ptr jpeg)
{
    struct codec *codec = jpeg->client_data;
    jpeg->dest->next_output_byte = codec->buffer;
    jpeg->dest->free_in_buffer = BUFFER_BYTES;
}

static void write_buffer(j_compress_ptr jpeg, size_t count)
{
    struct codec *codec = jpeg->client_data;
    codec->status = vf_output_file_append(codec->output, codec->buffer, count, codec->err);
    if (codec->status != VF_OK)
        longjmp(codec->escape, 1);
    reset_buffer(jpeg);
}

static boolean write_full_buffer(j_compress_ptr jpeg)
{
    write_buffer(jpeg, BUFFER_BYTES);
    return TRUE;
}

static void write_last_buffer(j_compress_ptr jpeg)
{
    write_buffer(jpeg, BUFFER_BYTES - jpeg->dest->free_in_buffer);
}

/* JPEG holds only whole pixels per unit. Other spacings are left out rather than rounded. */
static void set_density(j_compress_ptr jpeg, const vf_grid *grid)
{
    for (int unit = PER_INCH; unit <= PER_CENTIMETRE; unit++) {
        double length = unit == PER_INCH ? 25.4 : 10;
        double x = length / grid->spacing[0], y = length / grid->spacing[1];
        if (fabs(x - round(x)) + fabs(y - round(y)) < 1e-4 && fmin(x, y) > 0.5 &&
            fmax(x, y) <= UINT16_MAX) {
            jpeg->density_unit = (UINT8)unit;
            jpeg->X_density = (UINT16)lround(x);
            jpeg->Y_density = (UINT16)lround(y);
        }
    }
}

static void write_picture(j_compress_ptr jpeg, const vf_shape *shape, const JSAMPLE *pixels)
{
    struct jpeg_destination_mgr destination = { .init_destination = reset_buffer,
                                                .empty_output_buffer = write_full_buffer,
                                                .term_destination = write_last_buffer };
    jpeg_create_compress(jpeg);
    jpeg->dest = &destination;
    jpeg->image_width = (JDIMENSION)shape->grid.size[0];
    jpeg->image_height = (JDIMENSION)shape->grid.size[1];
    jpeg->input_components = shape->components;
    jpeg->in_color_space = shape->components == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, QUALITY, TRUE);
    /* Colour at full resolution keeps thin outlines sharp. */
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    set_density(jpeg, &shape->grid);
    jpeg_start_compress(jpeg, TRUE);
    size_t row_bytes = (size_t)jpeg->image_width * (size_t)shape->components;
    while (jpeg->next_scanline < jpeg->image_height)
        jpeg_write_scanlines(jpeg,
                             &(JSAMPROW){ (JSAMPROW)pixels + jpeg->next_scanline * row_bytes }, 1);
    jpeg_finish_compress(jpeg);
    jpeg->dest = NULL;
}

static vf_status encode(const vf_shape *shape, const vf_label_set *set G_GNUC_UNUSED,
                        const void *pixels, vf_output_file *file, vf_error **err)
{
    struct codec codec = { .err = err, .output = file };
    struct jpeg_compress_struct jpeg = { .err = catch_errors(&codec), .client_data = &codec };
    if (setjmp(codec.escape) == 0)
        write_picture(&jpeg, shape, pixels);
    jpeg_destroy_compress(&jpeg);
    return codec.status;
}

static vf_status open_jpeg(const vf_read_request *request, vf_source *source, vf_error **err)
{
    return vf_picture_open(request, decode, source, err);
}

static vf_status check_write(const vf_write_request *request, vf_error **err)
{
    const vf_shape *shape = &request->shape;
    VF_TRY(vf_picture_check_write(request, "JPEG", VF_U8, err));
    if (shape->labels)
        return vf_fail(err, VF_EDATA, "%s: JPEG is lossy and would blend the labels; write .png",
                       request->path);
    if (shape->components != 1 && shape->components != 3)
        return vf_fail(err, VF_EDATA,
                       "%s: JPEG holds 1 or 3 components, not %d; write .png or .tif",
                       request->path, shape->components);
    if (MAX(shape->grid.size[0], shape->grid.size[1]) > JPEG_MAX_DIMENSION)
        return vf_fail(err, VF_EDATA, "%s: JPEG holds at most %ld pixels a side; write .png",
                       request->path, JPEG_MAX_DIMENSION);
    return VF_OK;
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    return vf_picture_create(request, encode, sink, err);
}

const vf_format_entry vf_jpeg_format = {
    .name = "JPEG",
    .extensions = VF_WORDS(".jpg", ".jpeg"),
    .holds_one_frame = true,
    .open = open_jpeg,
    .check_write = check_write,
    .create = create,
};
