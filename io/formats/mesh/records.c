/* Writing the long lists of a mesh file. */
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "io/files/bulk.h"
#include "io/formats/mesh/mesh_format.h"

#include <string.h>

enum {
    RECORDS_PER_PART = 4096,
    PART_BYTES = RECORDS_PER_PART * VF_MOST_RECORD_BYTES,
    MOST_PARTS = 16,
};

vf_status vf_mesh_print(const vf_mesh_writer *writer, const char *format, ...)
{
    g_autofree char *text = VF_FORMAT_VARARGS(format);
    return vf_output_file_append(writer->file, text, strlen(text), writer->err);
}

struct batch {
    const vf_mesh_writer *writer;
    vf_record_fn *record;
    int64_t first, end;
    char *bytes;
    size_t lengths[MOST_PARTS];
};

static void make_part(void *user, size_t part)
{
    struct batch *batch = user;
    char *start = batch->bytes + part * PART_BYTES, *to = start;
    int64_t first = batch->first + (int64_t)part * RECORDS_PER_PART;
    for (int64_t index = first; index < MIN(first + RECORDS_PER_PART, batch->end); index++)
        to = batch->record(batch->writer, index, to);
    batch->lengths[part] = (size_t)(to - start);
}

vf_status vf_mesh_write_records(const vf_mesh_writer *writer, int64_t count, vf_record_fn *record)
{
    VF_AUTO(vf_bulk) bytes = NULL;
    VF_TRY(vf_bulk_new(MIN(vf_parts(count, RECORDS_PER_PART), MOST_PARTS) * PART_BYTES, &bytes,
                       writer->err));
    struct batch batch = { writer, record, .bytes = (char *)bytes };
    for (; batch.first < count; batch.first = batch.end) {
        batch.end = MIN(batch.first + (int64_t)MOST_PARTS * RECORDS_PER_PART, count);
        size_t parts = vf_parts(batch.end - batch.first, RECORDS_PER_PART);
        vf_parallel_for(parts, make_part, &batch);
        for (size_t part = 0; part < parts; part++)
            VF_TRY(vf_output_file_append(writer->file, bytes + part * PART_BYTES,
                                         batch.lengths[part], writer->err));
    }
    return VF_OK;
}

char *vf_put_point(char *to, const char *prefix, const float point[3])
{
    to = g_stpcpy(to, prefix);
    for (int axis = 0; axis < 3; axis++) {
        to += strlen(g_ascii_formatd(to, sizeof "-1.23456789e-38", "%.9g", point[axis]));
        *to++ = axis < 2 ? ' ' : '\n';
    }
    return to;
}

char *vf_put_corners(char *to, const char *prefix, const uint32_t corners[3], uint32_t first_index)
{
    return to + g_snprintf(to, VF_MOST_RECORD_BYTES, "%s%u %u %u\n", prefix,
                           corners[0] + first_index, corners[1] + first_index,
                           corners[2] + first_index);
}
