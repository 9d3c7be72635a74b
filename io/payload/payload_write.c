#include "io/codecs/deflater.h"
#include "io/files/bulk.h"
#include "io/files/input_file.h"
#include "io/payload/payload.h"
#include "io/payload/values.h"

enum { PIECE_BYTES = 4 << 20 };

typedef struct writer {
    vf_output *output;
    vf_output_file *header_file, *data_file;
    vf_deflater *deflater; /* NULL unless the data are compressed */
    bool as_text, big_endian;
    vf_type stored_type;
    void *footer;
    size_t footer_bytes;
    uint64_t data_start;
    size_t data_size_at;

    vf_shape shape;
    size_t frames, voxels_written;

    /* If components are the slowest axis, a stream can take them only once all frames are there. */
    bool planar;
    vf_output *scratch; /* never committed */
    vf_output_file *spool;
    char *path;
} writer;

static void close_writer(void *user)
{
    writer *w = user;
    vf_deflater_free(w->deflater);
    vf_output_free(w->scratch);
    vf_output_free(w->output);
    g_free(w->footer);
    g_free(w->path);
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

static vf_status write_planes(writer *w, const vf_bulk *voxels, size_t count, vf_error **err)
{
    size_t plane = (size_t)vf_grid_voxels(&w->shape.grid) * w->frames;
    size_t components = (size_t)w->shape.components, value_bytes = vf_type_size(w->shape.type);
    if (w->deflater && count < plane && !w->spool)
        VF_TRY(vf_output_add_scratch(w->scratch, w->path, &w->spool, err));
    VF_AUTO(vf_bulk) piece = NULL;
    VF_TRY(vf_bulk_new(MIN(count * value_bytes, PIECE_BYTES), &piece, err));
    for (size_t c = 0; c < components; c++) {
        for (size_t done = 0, taken; done < count; done += taken) {
            taken = MIN(count - done, PIECE_BYTES / value_bytes);
            vf_values_copy(piece, 1, voxels + (done * components + c) * value_bytes, components,
                           taken, value_bytes);
            size_t at = (c * plane + w->voxels_written + done) * value_bytes;
            size_t bytes = taken * value_bytes;
            if (w->spool)
                VF_TRY(vf_output_file_write_at(w->spool, at, piece, bytes, err));
            else if (w->deflater)
                VF_TRY(write_data(w, piece, bytes, err));
            else
                VF_TRY(
                    vf_output_file_write_at(w->data_file, w->data_start + at, piece, bytes, err));
        }
    }
    w->voxels_written += count;
    return VF_OK;
}

static vf_status write_converted(const writer *w, const vf_bulk *values, size_t count,
                                 vf_error **err)
{
    vf_type type = w->shape.type;
    size_t bytes = vf_type_size(w->stored_type);
    VF_AUTO(vf_bulk) piece = NULL;
    VF_TRY(vf_bulk_new(MIN(count * bytes, PIECE_BYTES), &piece, err));
    for (size_t done = 0, taken; done < count; done += taken) {
        taken = MIN(count - done, PIECE_BYTES / bytes);
        if (type == w->stored_type)
            vf_values_copy(piece, 1, values + done * bytes, 1, taken, bytes);
        for (size_t i = 0; type != w->stored_type && i < taken; i++)
            vf_type_store(w->stored_type, piece, i, vf_type_load(type, values, done + i));
        if (w->big_endian)
            vf_values_swap_bytes(piece, bytes, taken);
        VF_TRY(write_data(w, piece, taken * bytes, err));
    }
    return VF_OK;
}

static vf_status write_part(void *user, const vf_region *region G_GNUC_UNUSED, vf_image *part,
                            vf_error **err)
{
    writer *w = user;
    const vf_shape *shape = vf_image_shape(part);
    const void *voxels = NULL;
    VF_TRY(vf_image_read(part, &voxels, err));
    if (w->big_endian || w->stored_type != shape->type)
        return write_converted(w, voxels, vf_shape_bytes(shape) / vf_type_size(shape->type), err);
    return w->planar ? write_planes(w, voxels, (size_t)vf_grid_voxels(&shape->grid), err)
                     : write_data(w, voxels, vf_shape_bytes(shape), err);
}

static vf_status compress_spool(const writer *w, vf_error **err)
{
    vf_input_file spool = { w->path, vf_output_file_descriptor(w->spool),
                            vf_output_file_size(w->spool) };
    VF_AUTO(vf_bulk) piece = NULL;
    VF_TRY(vf_bulk_new(MIN(spool.size, PIECE_BYTES), &piece, err));
    for (uint64_t at = 0; at < spool.size; at += PIECE_BYTES) {
        size_t count = MIN(spool.size - at, PIECE_BYTES);
        VF_TRY(vf_input_file_read(&spool, at, piece, count, err));
        VF_TRY(write_data(w, piece, count, err));
    }
    return VF_OK;
}

static vf_status commit(void *user, vf_error **err)
{
    writer *w = user;
    if (w->spool)
        VF_TRY(compress_spool(w, err));
    if (w->footer)
        VF_TRY(write_data(w, w->footer, w->footer_bytes, err));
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
    VF_TRY(vf_deflater_new(file, true, target->header_bytes, &deflater, err));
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
    size_t values = vf_shape_bytes(&w->shape) / vf_type_size(w->shape.type) * w->frames;
    VF_TRY(vf_deflater_new(w->data_file, !target->zlib,
                           lead + values * vf_type_size(w->stored_type) + w->footer_bytes,
                           &w->deflater, err));
    return vf_deflater_write(w->deflater, target->header, lead, err);
}

vf_status vf_payload_create(const vf_write_request *request, const vf_payload_target *target,
                            vf_sink *sink, vf_error **err)
{
    VF_AUTO(writer) w = g_new(writer, 1);
    *w = (writer){
        .output = vf_output_new(),
        .as_text = target->encoding == VF_ENCODING_TEXT,
        .big_endian = target->big_endian,
        .stored_type = target->wider_type ? *target->wider_type : request->shape.type,
        .footer = g_memdup2(target->footer, target->footer_bytes),
        .footer_bytes = target->footer_bytes,
        .data_size_at = target->data_size_at,
        .shape = request->shape,
        .frames = (size_t)MAX(request->frames.count, 1),
        .planar = target->components_last && request->shape.components > 1,
        .scratch = vf_output_new(),
        .path = g_strdup(target->header_path),
    };
    VF_TRY(begin_files(w, target, err));
    *sink = (vf_sink){
        .write_part = write_part,
        .commit = commit,
        .close = close_writer,
        .writer = VF_MOVE(w),
    };
    return VF_OK;
}
