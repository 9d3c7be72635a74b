/* PNG through libpng, whose errors jump: functions below a setjmp own nothing. */
#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "io/formats/pictures/picture.h"
#include "io/labels/label_json.h"

#include <math.h>
#include <png.h>
#include <voxflow/filter.h>

enum { MOST_COMPONENTS = 4, FAST_COMPRESSION = 2, PIXELS_CHUNK = 0x49444154 /* IDAT */ };

/* More than any encoder adds to each row, and to them all. */
enum { ROW_OVERHEAD_BYTES = 16, SPARE_BYTES = 1 << 16 };

struct codec {
    const vf_input_file *input;
    uint64_t position;
    uint64_t room; /* for compressed pixels yet to come */
    vf_output_file *output;
    vf_status status;
    vf_error **err;
};

static void on_error(png_structp png, const char *message)
{
    struct codec *codec = png_get_error_ptr(png);
    if (codec->input)
        codec->status =
            vf_fail(codec->err, VF_EFORMAT, "%s: damaged PNG: %s", codec->input->path, message);
    else
        codec->status = vf_fail(codec->err, VF_EIO, "cannot encode PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    struct codec *codec = png_get_io_ptr(png);
    /* libpng inflates all that follows the last row, however much that is. */
    if ((png_get_io_state(png) & PNG_IO_CHUNK_DATA) && png_get_io_chunk_type(png) == PIXELS_CHUNK &&
        __builtin_sub_overflow(codec->room, count, &codec->room))
        png_error(png, "the compressed data hold far more than the header claims");
    codec->status = vf_input_file_read(codec->input, codec->position, bytes, count, codec->err);
    codec->position += count;
    if (codec->status != VF_OK)
        png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    struct codec *codec = png_get_io_ptr(png);
    codec->status = vf_output_file_append(codec->output, bytes, count, codec->err);
    if (codec->status != VF_OK)
        png_longjmp(png, 1);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

/* ITK keeps the spacing in sCAL, in millimetres whatever unit the chunk names. */
static void get_spacing(png_structp png, png_infop info, vf_grid *grid)
{
    int unit = 0;
    char *text[2] = { NULL, NULL };
    if (!png_get_sCAL_s(png, info, &unit, &text[0], &text[1]))
        return;
    for (int axis = 0; axis < 2; axis++) {
        double spacing = 0;
        if (vf_parse_number(text[axis], &spacing) && spacing > 0 && isfinite(spacing))
            grid->spacing[axis] = spacing;
    }
}

static bool says_labels(png_structp png, png_infop info)
{
    png_textp texts = NULL;
    for (int i = png_get_text(png, info, &texts, NULL) - 1; i >= 0; i--)
        if (g_str_equal(texts[i].key, VF_LABELS_KEY))
            return g_str_equal(texts[i].text, "true");
    return false;
}

static vf_status read_picture(png_structp png, png_infop info, struct codec *codec, bool labels,
                              vf_shape *shape, png_bytep pixels)
{
    png_set_read_fn(png, codec, read_bytes);
    png_set_user_limits(png, VF_MAX_AXIS_SIZE, VF_MAX_AXIS_SIZE);
    /* These are compressed, so a few could fill the memory. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "zTXt\0iTXt\0iCCP",
                                3);
    png_read_info(png, info);
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (png_get_rowbytes(png, info) * height / VF_MOST_DEFLATE_RATIO > codec->input->size)
        png_error(png, "the header claims more pixels than the file holds");
    codec->room = 2 * (png_get_rowbytes(png, info) + ROW_OVERHEAD_BYTES) * height + SPARE_BYTES;
    if (labels)
        png_set_packing(png);
    else
        png_set_expand(png);
    png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    vf_shape found = {
        .grid = vf_grid_make(2, width, height, 1),
        .type = png_get_bit_depth(png, info) == 16 ? VF_U16 : VF_U8,
        .components = png_get_channels(png, info),
        .labels = says_labels(png, info),
    };
    get_spacing(png, info, &found.grid);
    VF_TRY(vf_picture_found(codec->input->path, &found, shape, pixels, codec->err));
    if (!pixels)
        return VF_OK;
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, pixels + y * png_get_rowbytes(png, info), NULL);
    png_read_end(png, NULL);
    return VF_OK;
}

static vf_status decode(const vf_input_file *file, bool labels, vf_shape *shape, void *pixels,
                        vf_error **err)
{
    struct codec codec = { .input = file, .err = err };
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &codec, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        codec.status = vf_fail(err, VF_ENOMEM, "%s: not enough memory", file->path);
    else if (setjmp(png_jmpbuf(png)) == 0)
        codec.status = read_picture(png, info, &codec, labels, shape, pixels);
    png_destroy_read_struct(&png, &info, NULL);
    return codec.status;
}

static void write_picture(png_structp png, png_infop info, struct codec *codec,
                          const vf_shape *shape, char *names, png_const_bytep pixels)
{
    static const int colour_types[MOST_COMPONENTS] = { PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA,
                                                       PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA };
    const vf_grid *grid = &shape->grid;
    png_set_write_fn(png, codec, write_bytes, flush_nothing);
    png_set_user_limits(png, VF_MAX_AXIS_SIZE, VF_MAX_AXIS_SIZE);
    png_set_compression_level(png, FAST_COMPRESSION);
    /* Trying every filter on each row nearly doubles the time, and saves little. */
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    png_set_IHDR(png, info, (uint32_t)grid->size[0], (uint32_t)grid->size[1],
                 8 * (int)vf_type_size(shape->type), colour_types[shape->components - 1],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sCAL_s(png, info, PNG_SCALE_METER, vf_number_text(grid->spacing[0]).text,
                   vf_number_text(grid->spacing[1]).text);
    png_text texts[] = { { PNG_TEXT_COMPRESSION_NONE, VF_LABELS_KEY, "true" },
                         { PNG_TEXT_COMPRESSION_NONE, VF_NAMES_NOTE, names } };
    png_set_text(png, info, texts, names ? 2 : shape->labels);
    png_write_info(png, info);
    png_set_swap(png);
    for (size_t y = 0; y < (size_t)grid->size[1]; y++)
        png_write_row(png, pixels + y * png_get_rowbytes(png, info));
    png_write_end(png, NULL);
}

static vf_status encode(const vf_shape *shape, const vf_label_set *set, const void *pixels,
                        vf_output_file *file, vf_error **err)
{
    struct codec codec = { .output = file, .err = err };
    g_autofree char *names = vf_label_set_json(set);
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, &codec, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        codec.status = vf_fail(err, VF_ENOMEM, "not enough memory to encode PNG");
    else if (setjmp(png_jmpbuf(png)) == 0)
        write_picture(png, info, &codec, shape, names, pixels);
    png_destroy_write_struct(&png, &info);
    return codec.status;
}

/* What decoding the header does not give. Both come before the pixels. */
struct extras {
    uint32_t pictures; /* the count in the chunk acTL, which libpng passes over */
    char *names;
};

static struct extras find_extras(const vf_input_file *file)
{
    enum {
        SIGNATURE_BYTES = 8,
        CHUNK_HEAD_BYTES = 8,
        CHUNK_FRAME_BYTES = 12,
        MOST_CHUNKS = 1024,
        ANIMATION_CHUNK = 0x6163544c,
        TEXT_CHUNK = 0x74455874
    };
    struct extras found = { .pictures = 1 };
    uint32_t words[3]; /* the length, the name and the first field */
    uint64_t at = SIGNATURE_BYTES;
    for (int i = 0;
         i < MOST_CHUNKS && vf_input_file_read(file, at, words, sizeof words, NULL) == VF_OK; i++) {
        uint32_t length = GUINT32_FROM_BE(words[0]), name = GUINT32_FROM_BE(words[1]);
        if (name == PIXELS_CHUNK)
            break;
        if (name == ANIMATION_CHUNK)
            found.pictures = GUINT32_FROM_BE(words[2]);
        size_t key = sizeof VF_NAMES_NOTE;
        if (name == TEXT_CHUNK && !found.names && length > key &&
            length - key <= VF_MOST_NAMES_BYTES &&
            vf_input_file_has(file, at + CHUNK_HEAD_BYTES, VF_NAMES_NOTE, key)) {
            found.names = g_malloc0(length - key + 1);
            vf_input_file_read(file, at + CHUNK_HEAD_BYTES + key, found.names, length - key, NULL);
        }
        at += (uint64_t)length + CHUNK_FRAME_BYTES;
    }
    return found;
}

static vf_status open_png(const vf_read_request *request, vf_source *source, vf_error **err)
{
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(request->path, &file, err));
    struct extras extras = find_extras(file);
    g_autofree char *names = extras.names;
    if (extras.pictures > 1)
        VF_TRY(VF_DOUBT(request, GAPS, err,
                        "%s is an animation, of which only the first picture is read; save its "
                        "frames as numbered files",
                        request->path));
    VF_TRY(vf_picture_open(request, decode, source, err));
    vf_source_take_label_json(source, request, names);
    return VF_OK;
}

static vf_status check_write(const vf_write_request *request, vf_error **err)
{
    if (request->shape.components > MOST_COMPONENTS)
        return vf_fail(err, VF_EDATA, "%s: PNG holds at most %d components; write .nrrd or .nii.gz",
                       request->path, MOST_COMPONENTS);
    return vf_picture_check_write(request, "PNG", VF_U16, err);
}

static vf_status create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    return vf_picture_create(request, encode, sink, err);
}

const vf_format_entry vf_png_format = {
    .name = "PNG",
    .extensions = VF_WORDS(".png"),
    .holds_one_frame = true,
    .holds_names = true,
    .open = open_png,
    .check_write = check_write,
    .create = create,
};
