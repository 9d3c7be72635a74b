#include "io/bulk.h"
#include "io/payload/deflater.h"
#include "io/payload/payload.h"
#include "io/payload/values.h"

typedef struct writer {
    vf_output *output;
    vf_output_file *header_file, *data_file;
    vf_deflater *deflater; /* NULL unless the data are compressed */
    bool as_text;
    uint64_t data_start;
    size_t data_size_at;

    vf_shape shape;
    size_t frames, frames_written;
    vf_bulk *by_component; /* every frame, if components are the slowest axis */
} writer;

static void close_writer(void *user)
{
    writer *w = user;
    vf_deflater_free(w->deflater);
    vf_output_free(w->output);
    free(w->by_component);
    g_free(w);
}
VF_DEFINE_AUTO(writer, close_writer)

static vf_status write_text(const writer *w, const vf_bulk *values, size_t count, vf_error **err)
{
    enum { VALUES_PER_LINE = 16, BYTES_PER_WRITE = 1 << 16 };
    size_t value_bytes = vf_type_size(w->shape.type), total = count / value_bytes;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < total; i += VALUES_PER_LINE) {
        vf_values_print(text, w->shape.type, values + i * value_bytes,
                        MIN(total - i, VALUES_PER_LINE));
        if (text->len >= BYTES_PER_WRITE || i + VALUES_PER_LINE >= total) {
            VF_TRY(vf_output_file_append(w->data_file, text->str, text->len, err));
            g_string_truncate(text, 0);
        }
    }
    return VF_OK;
}

static vf_status write_data(const writer *w, const void *bytes, size_t count, vf_error **err)
{
    if (w->as_text)
        return write_text(w, bytes, count, err);
    if (w->deflater)
        return vf_deflater_write(w->deflater, bytes, count, err);
    return vf_output_file_append(w->data_file, bytes, count, err);
}

static vf_status write_frame(void *user, vf_image *frame, vf_error **err)
{
    writer *w = user;
    const void *voxels = NULL;
    VF_TRY(vf_image_read(frame, &voxels, err));
    size_t index = w->frames_written++;
    if (!w->by_component)
        return write_data(w, voxels, vf_shape_bytes(&w->shape), err);

    size_t count = (size_t)vf_grid_voxels(&w->shape.grid), components = (size_t)w->shape.components;
    size_t value_bytes = vf_type_size(w->shape.type);
    for (size_t c = 0; c < components; c++)
        vf_values_copy(w->by_component + (c * w->frames + index) * count * value_bytes, 1,
                       (const char *)voxels + c * value_bytes, components, count, value_bytes);
    return VF_OK;
}

static vf_status commit(void *user, vf_error **err)
{
    writer *w = user;
    if (w->by_component)
        VF_TRY(write_data(w, w->by_component, vf_shape_bytes(&w->shape) * w->frames, err));
    if (w->deflater)
        VF_TRY(vf_deflater_finish(w->deflater, err));
    if (w->data_size_at) {
        char digits[VF_SIZE_DIGITS + 1];
        int length = g_snprintf(digits, sizeof digits, "%" G_GUINT64_FORMAT,
                                vf_output_file_size(w->data_file) - w->data_start);
        VF_TRY(
            vf_output_file_write_at(w->header_file, w->data_size_at, digits, (size_t)length, err));
    }
    return vf_output_commit(w->output, err);
}

static vf_status write_compressed_header(vf_output_file *file, const vf_payload_target *target,
                                         vf_error **err)
{
    VF_AUTO(vf_deflater) deflater = NULL;
    VF_TRY(vf_deflater_new(file, true, target->header_bytes, 1, &deflater, err));
    VF_TRY(vf_deflater_write(deflater, target->header, target->header_bytes, err));
    return vf_deflater_finish(deflater, err);
}

static vf_status begin_files(writer *w, const vf_payload_target *target, vf_error **err)
{
    /* The header gets its name last, so whoever sees it finds the data. */
    if (target->data_path)
        VF_TRY(vf_output_add(w->output, target->data_path, &w->data_file, err));
    VF_TRY(vf_output_add(w->output, target->header_path, &w->header_file, err));
    if (!target->data_path)
        w->data_file = w->header_file;

    if (!target->compress_header)
        VF_TRY(vf_output_file_append(w->header_file, target->header, target->header_bytes, err));
    else if (target->data_path)
        VF_TRY(write_compressed_header(w->header_file, target, err));
    w->data_start = vf_output_file_size(w->data_file);
    if (target->encoding != VF_ENCODING_GZIP)
        return VF_OK;

    size_t lead = target->compress_header && !target->data_path ? target->header_bytes : 0;
    VF_TRY(vf_deflater_new(w->data_file, !target->zlib,
                           lead + vf_shape_bytes(&w->shape) * w->frames,
                           vf_type_size(w->shape.type), &w->deflater, err));
    return vf_deflater_write(w->deflater, target->header, lead, err);
}

vf_status vf_payload_create(const vf_write_request *request, const vf_payload_target *target,
                            vf_sink *sink, vf_error **err)
{
    VF_AUTO(writer) w = g_new(writer, 1);
    *w = (writer){
        .output = vf_output_new(),
        .as_text = target->encoding == VF_ENCODING_TEXT,
        .data_size_at = target->data_size_at,
        .shape = request->shape,
        .frames = (size_t)MAX(request->frames.count, 1),
    };
    if (target->components_last && w->shape.components > 1)
        VF_TRY(vf_bulk_new(vf_shape_bytes(&w->shape) * w->frames, &w->by_component, err));
    VF_TRY(begin_files(w, target, err));
    *sink = (vf_sink){ write_frame, commit, close_writer, VF_MOVE(w) };
    return VF_OK;
}
