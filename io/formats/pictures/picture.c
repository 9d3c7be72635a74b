#include "io/formats/pictures/picture.h"

#include "io/common/geometry.h"
#include "io/common/notes.h"

struct reader {
    vf_input_file *file;
    vf_decode_fn *decode;
    bool labels;
    vf_shape shape;
};

static vf_status read_frame(void *user, int64_t frame, void *voxels, vf_error **err)
{
    (void)frame;
    struct reader *reader = user;
    return reader->decode(reader->file, reader->labels, &reader->shape, voxels, err);
}

static void close_reader(void *user)
{
    struct reader *reader = user;
    vf_input_file_free(reader->file);
    g_free(reader);
}

vf_status vf_picture_open(const vf_read_request *request, vf_decode_fn *decode, vf_source *source,
                          vf_error **err)
{
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(request->path, &file, err));
    VF_TRY(decode(file, request->labels, &source->shape, NULL, err));
    VF_TRY(vf_source_validate(request->path, source, err));
    vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    struct reader reader = { VF_MOVE(file), decode, request->labels, source->shape };
    source->reader = g_memdup2(&reader, sizeof reader);
    source->read_frame = read_frame;
    source->close = close_reader;
    return VF_OK;
}

vf_status vf_picture_found(const char *path, const vf_shape *found, vf_shape *shape,
                           const void *pixels, vf_error **err)
{
    if (pixels && vf_shape_bytes(found) != vf_shape_bytes(shape))
        return vf_fail(err, VF_EIO, "%s: the file changed while it was being read", path);
    *shape = *found;
    return VF_OK;
}

vf_status vf_picture_check_write(const vf_write_request *request, const char *format,
                                 vf_type widest, vf_error **err)
{
    const vf_shape *shape = &request->shape;
    if (shape->grid.size[2] > 1)
        return vf_fail(err, VF_EDATA,
                       "%s: %s holds one slice, and this is a volume of %" G_GINT64_FORMAT
                       "; write .nii.gz or .tif, or make a picture with 'snapshot' first",
                       request->path, format, shape->grid.size[2]);
    if (request->frames.count > 1)
        return vf_fail(err, VF_EDATA,
                       "%s: %s holds one picture, and these are %" G_GINT64_FORMAT
                       " frames; write .nii.gz or .tif, or pick one with 'frame index=0' first",
                       request->path, format, request->frames.count);
    if (shape->type != VF_U8 && shape->type != widest)
        return vf_fail(err, VF_EDATA,
                       "%s: %s cannot hold %s values; write .tif or .nii.gz, or add 'rescale "
                       "max=%.0f type=%s', or 'cast type=%s' if they lie within that range",
                       request->path, format, vf_type_names[shape->type], vf_type_max(widest),
                       vf_type_names[widest], vf_type_names[widest]);
    vf_warn_if_placed(&shape->grid, request->path, request->warnings);
    return VF_OK;
}

struct writer {
    vf_output *output;
    vf_output_file *file;
    vf_encode_fn *encode;
    vf_label_set *label_set;
};

static vf_status write_frame(void *user, vf_image *frame, vf_error **err)
{
    const struct writer *writer = user;
    const void *pixels = NULL;
    VF_TRY(vf_image_read(frame, &pixels, err));
    return writer->encode(vf_image_shape(frame), writer->label_set, pixels, writer->file, err);
}

static vf_status commit(void *user, vf_error **err)
{
    const struct writer *writer = user;
    return vf_output_commit(writer->output, err);
}

static void close_writer(void *user)
{
    struct writer *writer = user;
    vf_output_free(writer->output);
    vf_label_set_unref(writer->label_set);
    g_free(writer);
}

vf_status vf_picture_create(const vf_write_request *request, vf_encode_fn *encode, vf_sink *sink,
                            vf_error **err)
{
    VF_AUTO(vf_output) output = vf_output_new();
    vf_output_file *file = NULL;
    VF_TRY(vf_output_add(output, request->path, &file, err));
    struct writer writer = { VF_MOVE(output), file, encode, vf_label_set_ref(request->label_set) };
    *sink = (vf_sink){ write_frame, commit, close_writer, g_memdup2(&writer, sizeof writer) };
    return VF_OK;
}
