#include "core/base/text.h"
#include "io/bulk.h"
#include "io/payload/inflater.h"
#include "io/payload/payload.h"
#include "io/payload/values.h"
#include "io/text_header.h"

#include <string.h>

enum { C, X, Y, Z, T, AXES };
static const char axis_letters[] = "cxyzt";

typedef struct reader {
    vf_payload payload;
    vf_type stored_type;
    size_t value_bytes;
    size_t size[AXES], step[AXES]; /* steps in values, as stored */
    size_t frame_values, total_bytes, share_bytes;

    /* The file in use. */
    guint part;
    vf_input_file *file;
    vf_inflater *inflater;
    uint64_t start, skip;

    /* Text, and axes in another order than ours, cannot be read a frame at a time. */
    bool needs_all;
    vf_bulk *all;
} reader;

static void close_part(reader *r)
{
    vf_inflater_free(VF_MOVE(r->inflater));
    vf_input_file_free(VF_MOVE(r->file));
}

static void close_reader(void *user)
{
    reader *r = user;
    close_part(r);
    g_ptr_array_unref(r->payload.paths);
    free(r->all);
    g_free(r);
}
VF_DEFINE_AUTO(reader, close_reader)

static vf_status check_room(const reader *r, const vf_input_file *file, vf_error **err)
{
    uint64_t room = file->size - MIN(r->start, file->size), needed = r->share_bytes;
    if (r->payload.encoding == VF_ENCODING_GZIP)
        needed = (needed + r->skip) / VF_MOST_DEFLATE_RATIO + 1;
    else if (r->payload.encoding == VF_ENCODING_TEXT)
        needed = r->skip + 2 * (needed / r->value_bytes) - 1;
    else
        needed += r->skip;
    if (needed <= room)
        return VF_OK;
    return vf_fail(err, VF_EFORMAT,
                   "%s: the header claims %zu bytes of voxels (%s), more than this file of "
                   "%" G_GUINT64_FORMAT " bytes holds; it is truncated, or the header is wrong",
                   file->path, r->share_bytes, vf_bytes_text((double)r->share_bytes).text,
                   file->size);
}

static vf_status use_part(reader *r, guint part, vf_error **err)
{
    if (r->file && r->part == part)
        return VF_OK;
    close_part(r);
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(r->payload.paths->pdata[part], &file, err));
    r->start = r->payload.start;
    VF_TRY(vf_skip_lines(file, r->payload.skip_lines, &r->start, err));
    r->skip = (uint64_t)MAX(r->payload.skip_bytes, 0);
    VF_TRY(check_room(r, file, err));
    if (r->payload.skip_bytes == VF_AT_THE_END)
        r->start = file->size - r->share_bytes;
    if (r->payload.encoding == VF_ENCODING_GZIP)
        r->inflater = vf_inflater_new(file, r->start);
    r->file = VF_MOVE(file);
    r->part = part;
    return VF_OK;
}

static vf_status parse_part(const reader *r, void *values, vf_error **err)
{
    size_t length = r->file->size - r->start - r->skip;
    VF_AUTO(vf_bulk) text = NULL;
    VF_TRY(vf_bulk_new(length + 1, &text, err));
    VF_TRY(vf_input_file_read(r->file, r->start + r->skip, text, length, err));
    text[length] = '\0';
    vf_status status = vf_values_parse((const char *)text, r->stored_type, values,
                                       r->share_bytes / r->value_bytes, err);
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", r->file->path);
    return status;
}

/* A range of all the files' values, in the host's byte order. */
static vf_status read_range(reader *r, size_t offset, vf_bulk *bytes, size_t count, vf_error **err)
{
    for (size_t done = 0, taken; done < count; done += taken) {
        size_t within = (offset + done) % r->share_bytes;
        taken = MIN(count - done, r->share_bytes - within);
        VF_TRY(use_part(r, (guint)((offset + done) / r->share_bytes), err));
        if (r->payload.encoding == VF_ENCODING_TEXT)
            VF_TRY(parse_part(r, bytes + done, err));
        else if (r->inflater)
            VF_TRY(vf_inflater_read(r->inflater, r->skip + within, bytes + done, taken,
                                    within + taken == r->share_bytes, err));
        else
            VF_TRY(
                vf_input_file_read(r->file, r->start + r->skip + within, bytes + done, taken, err));
    }
    if (r->payload.big_endian && r->payload.encoding != VF_ENCODING_TEXT)
        vf_values_swap_bytes(bytes, r->value_bytes, count / r->value_bytes);
    return VF_OK;
}

static void gather_frame(const reader *r, size_t frame, vf_bulk *values)
{
    const size_t *size = r->size, *step = r->step;
    for (size_t row = 0; row < size[Y] * size[Z]; row++) {
        for (size_t c = 0; c < size[C]; c++) {
            size_t to = row * size[X] * size[C] + c;
            size_t from =
                frame * step[T] + row / size[Y] * step[Z] + row % size[Y] * step[Y] + c * step[C];
            vf_values_copy(values + to * r->value_bytes, size[C], r->all + from * r->value_bytes,
                           step[X], size[X], r->value_bytes);
        }
    }
}

static vf_status read_stored_frame(reader *r, size_t frame, vf_bulk *values, vf_error **err)
{
    size_t frame_bytes = r->frame_values * r->value_bytes;
    if (!r->needs_all)
        return read_range(r, frame * frame_bytes, values, frame_bytes, err);
    if (!r->all) {
        VF_AUTO(vf_bulk) all = NULL;
        VF_TRY(vf_bulk_new(r->total_bytes, &all, err));
        VF_TRY(read_range(r, 0, all, r->total_bytes, err));
        r->all = VF_MOVE(all);
    }
    gather_frame(r, frame, values);
    if (frame + 1 == r->size[T])
        g_clear_pointer(&r->all, free);
    return VF_OK;
}

static vf_status read_frame(void *user, int64_t frame, void *voxels, vf_error **err)
{
    reader *r = user;
    if (r->payload.slope == 0)
        return read_stored_frame(r, (size_t)frame, voxels, err);
    VF_AUTO(vf_bulk) stored = NULL;
    VF_TRY(vf_bulk_new(r->frame_values * r->value_bytes, &stored, err));
    VF_TRY(read_stored_frame(r, (size_t)frame, stored, err));
    vf_values_scale(r->stored_type, stored, r->frame_values, r->payload.slope, r->payload.intercept,
                    voxels);
    return VF_OK;
}

/* Returns whether the values lie as images hold them. */
static bool find_steps(reader *r)
{
    size_t step = 1;
    for (const char *letter = *r->payload.order ? r->payload.order : axis_letters; *letter;
         letter++) {
        ptrdiff_t axis = strchr(axis_letters, *letter) - axis_letters;
        r->step[axis] = step;
        step *= r->size[axis];
    }
    step = 1;
    for (int axis = 0; axis < AXES; step *= r->size[axis++])
        if (r->size[axis] > 1 && r->step[axis] != step)
            return false;
    return true;
}

vf_status vf_payload_open(const char *header_path, const vf_payload *payload, vf_source *source,
                          vf_error **err)
{
    VF_TRY(vf_source_validate(header_path, source, err));
    if (payload->skip_bytes == VF_AT_THE_END && payload->encoding != VF_ENCODING_RAW)
        return vf_fail(err, VF_EFORMAT, "%s: a skip of -1 bytes needs raw data", header_path);

    const vf_shape *shape = &source->shape;
    const int64_t *size = shape->grid.size;
    VF_AUTO(reader) r = g_new(reader, 1);
    *r = (reader){
        .payload = *payload,
        .stored_type = shape->type,
        .value_bytes = vf_type_size(shape->type),
        .size = { (size_t)shape->components, (size_t)size[0], (size_t)size[1], (size_t)size[2],
                  (size_t)MAX(source->frames.count, 1) },
        .frame_values = vf_shape_bytes(shape) / vf_type_size(shape->type),
    };
    guint parts = g_ptr_array_ref(payload->paths)->len;
    r->total_bytes = vf_shape_bytes(shape) * r->size[T];
    if (parts == 0 || r->total_bytes / r->value_bytes % parts != 0)
        return vf_fail(err, VF_EFORMAT, "%s: %u data files cannot hold equal shares of the voxels",
                       header_path, parts);
    r->share_bytes = r->total_bytes / parts;
    r->needs_all = !find_steps(r) || payload->encoding == VF_ENCODING_TEXT;
    for (guint part = 0; part < parts; part++) {
        vf_status status = use_part(r, part, err);
        if (status == VF_EIO)
            vf_error_prefix(err, "%s has its voxels in another file: ", header_path);
        VF_TRY(status);
    }

    if (payload->slope != 0)
        source->shape.type = vf_values_scaled_type(shape->type);
    source->read_frame = read_frame;
    source->close = close_reader;
    source->reader = VF_MOVE(r);
    return VF_OK;
}
