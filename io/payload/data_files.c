#include "io/payload/data_files.h"

#include "core/base/byte_order_mark.h"
#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "io/codecs/inflater.h"
#include "io/files/bulk.h"
#include "io/payload/values.h"

#include <string.h>

struct vf_data_files {
    vf_payload payload;
    vf_type type;
    size_t value_bytes, share_bytes;
    bool exact;            /* compressed data may hold no bytes to spare */
    bool verifies_at_once; /* and not in vf_data_files_verify */
    bool *verified;        /* for each file */

    /* The file in use. */
    guint part;
    vf_input_file *file;
    vf_inflater *inflater;
    uint64_t start, skip;
};

static void close_part(vf_data_files *files)
{
    vf_inflater_free(VF_MOVE(files->inflater));
    vf_input_file_free(VF_MOVE(files->file));
}

void vf_data_files_free(vf_data_files *files)
{
    if (!files)
        return;
    close_part(files);
    g_ptr_array_unref(files->payload.paths);
    g_free(files->verified);
    g_free(files);
}

/* Moves *position past that many lines. */
static vf_status skip_lines(const vf_input_file *file, int64_t count, uint64_t *position,
                            vf_error **err)
{
    while (count > 0) {
        if (*position >= file->size)
            return vf_fail_truncated(file->path, err);
        char block[4096];
        size_t length = MIN(sizeof block, file->size - *position), used = 0;
        VF_TRY(vf_input_file_read(file, *position, block, length, err));
        while (used < length && count > 0)
            count -= block[used++] == '\n';
        *position += used;
    }
    return VF_OK;
}

static vf_status check_room(const vf_data_files *files, const vf_input_file *file, vf_error **err)
{
    uint64_t room = file->size - MIN(files->start, file->size), needed = files->share_bytes;
    if (files->payload.encoding == VF_ENCODING_GZIP)
        needed = (needed + files->skip) / VF_MOST_DEFLATE_RATIO + 1;
    else if (files->payload.encoding == VF_ENCODING_TEXT)
        needed = files->skip + 2 * (needed / files->value_bytes) - 1;
    else
        needed += files->skip;
    if (needed <= room)
        return VF_OK;
    return vf_fail(err, VF_EFORMAT,
                   "%s: the header claims %zu bytes of voxels (%s), more than this file of "
                   "%" G_GUINT64_FORMAT " bytes holds; it is truncated, or the header is wrong",
                   file->path, files->share_bytes, vf_bytes_text((double)files->share_bytes).text,
                   file->size);
}

static vf_status use_part(vf_data_files *files, guint part, vf_error **err)
{
    if (files->file && files->part == part)
        return VF_OK;
    close_part(files);
    VF_AUTO(vf_input_file) file = NULL;
    VF_TRY(vf_input_file_open(files->payload.paths->pdata[part], &file, err));
    files->start = files->payload.start;
    VF_TRY(skip_lines(file, files->payload.skip_lines, &files->start, err));
    files->skip = (uint64_t)MAX(files->payload.skip_bytes, 0);
    VF_TRY(check_room(files, file, err));
    if (files->payload.skip_bytes == VF_AT_THE_END)
        files->start = file->size - files->share_bytes;
    if (files->payload.encoding == VF_ENCODING_GZIP)
        files->inflater =
            vf_inflater_new(file, files->start, files->skip + files->share_bytes, files->exact);
    files->file = VF_MOVE(file);
    files->part = part;
    return VF_OK;
}

static vf_status parse_part(const vf_data_files *files, void *values, vf_error **err)
{
    size_t length = files->file->size - files->start - files->skip;
    VF_AUTO(vf_bulk) text = NULL;
    VF_TRY(vf_bulk_new(length + 1, &text, err));
    VF_TRY(vf_input_file_read(files->file, files->start + files->skip, text, length, err));
    text[length] = '\0';
    vf_status status = vf_values_parse(vf_after_byte_order_mark((const char *)text), files->type,
                                       values, files->share_bytes / files->value_bytes, err);
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", files->file->path);
    return status;
}

static vf_status inflate_part(vf_data_files *files, size_t offset, void *bytes, size_t count,
                              vf_error **err)
{
    VF_TRY(vf_inflater_read(files->inflater, files->skip + offset, bytes, count, err));
    if (!files->verifies_at_once || files->verified[files->part])
        return VF_OK;
    VF_TRY(vf_inflater_verify(files->inflater, err));
    files->verified[files->part] = true;
    return VF_OK;
}

vf_status vf_data_files_read(vf_data_files *files, size_t offset, void *values, size_t count,
                             vf_error **err)
{
    vf_bulk *bytes = values;
    for (size_t done = 0, taken; done < count; done += taken) {
        size_t within = (offset + done) % files->share_bytes;
        taken = MIN(count - done, files->share_bytes - within);
        VF_TRY(use_part(files, (guint)((offset + done) / files->share_bytes), err));
        if (files->payload.encoding == VF_ENCODING_TEXT)
            VF_TRY(parse_part(files, bytes + done, err));
        else if (files->inflater)
            VF_TRY(inflate_part(files, within, bytes + done, taken, err));
        else
            VF_TRY(vf_input_file_read(files->file, files->start + files->skip + within,
                                      bytes + done, taken, err));
    }
    if (files->payload.big_endian && files->payload.encoding != VF_ENCODING_TEXT)
        vf_values_swap_bytes(bytes, files->value_bytes, count / files->value_bytes);
    return VF_OK;
}

bool vf_data_files_in_order(const vf_data_files *files)
{
    return files->inflater && !vf_inflater_has_index(files->inflater);
}

bool vf_data_files_defer_checksum(const vf_data_files *files)
{
    return vf_data_files_in_order(files) && !files->verifies_at_once &&
           files->share_bytes > VF_MOST_SPARE_BYTES;
}

vf_status vf_data_files_verify(vf_data_files *files, vf_error **err)
{
    files->verifies_at_once = true;
    return files->inflater ? vf_inflater_verify(files->inflater, err) : VF_OK;
}

/* The formats allow bytes to spare, but a mistyped size or type leaves them too. */
static vf_status check_spare_bytes(const vf_data_files *files, const vf_read_request *request,
                                   vf_error **err)
{
    const vf_input_file *file = files->file;
    uint64_t used = files->start + files->skip + files->share_bytes;
    if (!request || files->payload.encoding != VF_ENCODING_RAW || file->size <= used)
        return VF_OK;
    g_autofree char *cause =
        g_strdup_printf("%s: %" G_GUINT64_FORMAT " bytes follow the voxels; check the header's "
                        "sizes and type, and where it ends",
                        file->path, file->size - used);
    /* Some writers end the file as they end a line. */
    const char *line_end = file->size - used == 1 ? "\n" : "\r\n";
    if (file->size - used > 2 || !vf_input_file_has(file, used, line_end, strlen(line_end)))
        return VF_DOUBT(request, VALUES, err, "%s", cause);
    vf_warn(request->warnings, "%s", cause);
    return VF_OK;
}

vf_status vf_data_files_open(const char *header_path, const vf_payload *payload, vf_type type,
                             size_t total_bytes, vf_data_files **out, vf_error **err)
{
    if (payload->skip_bytes == VF_AT_THE_END && payload->encoding != VF_ENCODING_RAW)
        return vf_fail(err, VF_EFORMAT,
                       "%s: a skip of -1 bytes needs raw data; state the number of bytes, or if "
                       "the data file has a header of its own, read that file",
                       header_path);
    if (payload->encoding == VF_ENCODING_GZIP && payload->skip_bytes > VF_MOST_PACKED_HEADER_BYTES)
        return vf_fail(err, VF_EFORMAT,
                       "%s: the voxels start %s into the compressed data, past the limit of %s",
                       header_path, vf_bytes_text((double)payload->skip_bytes).text,
                       vf_bytes_text(VF_MOST_PACKED_HEADER_BYTES).text);
    guint parts = payload->paths->len;
    VF_AUTO(vf_data_files) files = g_new(vf_data_files, 1);
    *files = (vf_data_files){ *payload, type, vf_type_size(type), total_bytes / parts };
    g_ptr_array_ref(payload->paths);
    const vf_read_request *request = payload->wants_exact_size;
    files->exact = request && !(request->accepted & 1U << VF_DOUBT_VALUES);
    /* Only one file is open at a time, so with several no checksum can wait. */
    files->verifies_at_once = parts > 1;
    files->verified = g_new0(bool, parts);
    for (guint part = 0; part < parts; part++) {
        vf_status status = use_part(files, part, err);
        if (status == VF_EIO)
            vf_error_prefix(err, "%s has its voxels in another file: ", header_path);
        VF_TRY(status);
    }
    VF_TRY(check_spare_bytes(files, request, err));
    *out = VF_MOVE(files);
    return VF_OK;
}
