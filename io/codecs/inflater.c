/*
 * Three ways, fastest first: chunks on all cores if the file is ours; libdeflate, which needs the
 * whole stream at once; and ISA-L, which streams. Only the last says what is wrong with a file.
 */
#include "io/codecs/inflater.h"

#include "core/base/file_limits.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "io/codecs/gzip_index.h"
#include "io/files/bulk.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <string.h>
#include <sys/mman.h>

enum {
    INPUT_BYTES = 128 << 10,
    GZIP_HEADER_ROOM = 96 << 10, /* ISA-L must see a header in one piece */
    DISCARD_BYTES = 64 << 10,
    MOST_BYTES_PER_CALL = 1 << 30,
    MOST_BOOKMARKS = 64,
};

/* Where reading left off, since planes of components and slices of tiles are read in turns. */
struct bookmark {
    struct inflate_state stream;
    uint64_t file_position, plain_position;
};

struct vf_inflater {
    const vf_input_file *file;
    uint64_t start, total;
    bool gzip, exact, verified;
    bool has_given; /* bytes that only the checksum at the end vouches for */
    bool has_checked_first_chunk;
    vf_gzip_index *index;

    struct inflate_state stream;
    uint64_t file_position;  /* of the first byte that is not in `input` yet */
    uint64_t plain_position; /* of the next byte that the stream gives */
    GQueue bookmarks;        /* oldest first */
    uint8_t input[INPUT_BYTES];
    uint8_t discard[DISCARD_BYTES];
};

bool vf_is_gzip(const vf_input_file *file, uint64_t start)
{
    return vf_input_file_has(file, start, "\x1f\x8b", 2);
}

static void begin_member(vf_inflater *inflater, uint64_t start)
{
    isal_inflate_init(&inflater->stream);
    inflater->stream.crc_flag = inflater->gzip ? ISAL_GZIP : ISAL_ZLIB;
    inflater->file_position = start;
}

static void rewind_stream(vf_inflater *inflater)
{
    begin_member(inflater, inflater->start);
    inflater->plain_position = 0;
}

/* Whether the last field of a gzip file states that size, of which it holds the low bits. */
static bool ends_with_size(const vf_input_file *file, uint64_t size)
{
    uint32_t stated = GUINT32_TO_LE((uint32_t)size);
    return vf_input_file_has(file, file->size - sizeof stated, (const char *)&stated,
                             sizeof stated);
}

vf_inflater *vf_inflater_new(const vf_input_file *file, uint64_t start, uint64_t total, bool exact)
{
    vf_inflater *inflater = g_new0(vf_inflater, 1);
    inflater->file = file;
    inflater->start = start;
    inflater->total = total;
    inflater->gzip = vf_is_gzip(file, start);
    inflater->exact = exact;
    if (inflater->gzip && total && (!exact || ends_with_size(file, total)))
        inflater->index = vf_gzip_index_load(file, start);
    rewind_stream(inflater);
    return inflater;
}

void vf_inflater_free(vf_inflater *inflater)
{
    if (!inflater)
        return;
    vf_gzip_index_free(inflater->index);
    g_queue_clear_full(&inflater->bookmarks, g_free);
    g_free(inflater);
}

bool vf_inflater_has_index(const vf_inflater *inflater)
{
    return inflater->index != NULL;
}

static void leave_bookmark(vf_inflater *inflater)
{
    struct bookmark *mark = g_new(struct bookmark, 1);
    mark->stream = inflater->stream;
    mark->stream.avail_in = 0;
    mark->file_position = inflater->file_position - inflater->stream.avail_in;
    mark->plain_position = inflater->plain_position;
    g_queue_push_tail(&inflater->bookmarks, mark);
}

/* Moves to the nearest known place that is not past `offset`. */
static void approach(vf_inflater *inflater, uint64_t offset)
{
    if (inflater->plain_position > 0)
        leave_bookmark(inflater);
    struct bookmark *nearest = NULL;
    for (const GList *link = inflater->bookmarks.head; link; link = link->next) {
        struct bookmark *mark = link->data;
        if (mark->plain_position <= offset &&
            (!nearest || mark->plain_position > nearest->plain_position))
            nearest = mark;
    }
    if (nearest) {
        inflater->stream = nearest->stream;
        inflater->file_position = nearest->file_position;
        inflater->plain_position = nearest->plain_position;
    } else {
        rewind_stream(inflater);
    }
    if (nearest && nearest->plain_position == offset) {
        g_queue_remove(&inflater->bookmarks, nearest);
        g_free(nearest);
    } else if (inflater->bookmarks.length > MOST_BOOKMARKS) {
        g_free(g_queue_pop_head(&inflater->bookmarks));
    }
}

static bool is_just_ahead(const vf_inflater *inflater, uint64_t offset)
{
    return offset >= inflater->plain_position && offset - inflater->plain_position <= DISCARD_BYTES;
}

static bool member_is_over(const vf_inflater *inflater)
{
    return inflater->stream.block_state == ISAL_BLOCK_FINISH;
}

/* Inflates at most `room` bytes of the current member. */
static vf_status advance(vf_inflater *inflater, uint8_t *bytes, size_t room, vf_error **err)
{
    struct inflate_state *stream = &inflater->stream;
    const vf_input_file *file = inflater->file;
    if (stream->avail_in == 0 && inflater->file_position < file->size) {
        size_t count = MIN(file->size - inflater->file_position, INPUT_BYTES);
        VF_TRY(vf_input_file_read(file, inflater->file_position, inflater->input, count, err));
        inflater->file_position += count;
        stream->next_in = inflater->input;
        stream->avail_in = (uint32_t)count;
    }
    bool starved = stream->avail_in == 0;
    stream->next_out = bytes;
    stream->avail_out = (uint32_t)MIN(room, MOST_BYTES_PER_CALL);
    if (isal_inflate(stream) != ISAL_DECOMP_OK)
        return vf_fail(err, VF_EFORMAT, "%s: the compressed data are damaged", file->path);
    inflater->plain_position += (uint64_t)(stream->next_out - bytes);
    if (starved && stream->next_out == bytes && !member_is_over(inflater))
        return vf_fail_truncated(file->path, err);
    return VF_OK;
}

/* Some tools, such as bgzip, write a gzip file as many members. */
static vf_status next_member(vf_inflater *inflater, vf_error **err)
{
    uint64_t end = inflater->file_position - inflater->stream.avail_in;
    if (!inflater->gzip || !vf_is_gzip(inflater->file, end))
        return vf_fail(err, VF_EFORMAT,
                       "%s: the header claims more than the %" G_GUINT64_FORMAT
                       " bytes that the compressed data hold",
                       inflater->file->path, inflater->plain_position);
    struct inflate_state *stream = &inflater->stream;
    uint8_t *input = stream->next_in;
    uint32_t count = stream->avail_in;
    begin_member(inflater, end);
    /* Else each tiny member would cost a whole buffer of input. */
    if (count >= GZIP_HEADER_ROOM || end + count == inflater->file->size) {
        stream->next_in = input;
        stream->avail_in = count;
        inflater->file_position += count;
    }
    return VF_OK;
}

/* Goes on to `end`, and keeps what comes from `offset` on. */
static vf_status stream_to(vf_inflater *inflater, uint64_t offset, uint64_t end, uint8_t *bytes,
                           vf_error **err)
{
    while (inflater->plain_position < end) {
        uint64_t at = inflater->plain_position;
        if (member_is_over(inflater))
            VF_TRY(next_member(inflater, err));
        else if (at < offset)
            VF_TRY(advance(inflater, inflater->discard, MIN(offset - at, DISCARD_BYTES), err));
        else
            VF_TRY(advance(inflater, bytes + (at - offset), end - at, err));
    }
    return VF_OK;
}

/* Runs to the checksum. A bookmark keeps the place that reading has reached. */
static vf_status verify(vf_inflater *inflater, vf_error **err)
{
    if (inflater->plain_position < inflater->total)
        leave_bookmark(inflater);
    VF_TRY(stream_to(inflater, inflater->total, inflater->total, NULL, err));
    while (!member_is_over(inflater)) {
        VF_TRY(advance(inflater, inflater->discard, DISCARD_BYTES, err));
        if (inflater->plain_position > inflater->total + VF_MOST_SPARE_BYTES)
            return vf_fail(err, VF_EFORMAT,
                           "%s: the compressed data hold more than the header claims, by over the "
                           "limit of %s",
                           inflater->file->path, vf_bytes_text(VF_MOST_SPARE_BYTES).text);
    }
    if (inflater->exact && inflater->plain_position > inflater->total)
        return vf_fail(err, VF_EDATA,
                       "%s: %" G_GUINT64_FORMAT " bytes follow the voxels in the compressed data; "
                       "check the sizes and the type; accept=values reads it all the same",
                       inflater->file->path, inflater->plain_position - inflater->total);
    inflater->verified = true;
    return VF_OK;
}

static vf_status read_streaming(vf_inflater *inflater, uint64_t offset, uint8_t *bytes,
                                size_t count, vf_error **err)
{
    if (!is_just_ahead(inflater, offset))
        approach(inflater, offset);
    VF_TRY(stream_to(inflater, offset, offset + count, bytes, err));
    inflater->has_given = true;
    /* A file with an index gets here only if a chunk has failed its own checksum. */
    bool is_due = inflater->index || offset + count + VF_MOST_SPARE_BYTES >= inflater->total;
    return is_due && inflater->total && !inflater->verified ? verify(inflater, err) : VF_OK;
}

/* Whether the stream inflates to exactly `count` bytes, which are then in `plain`. */
static bool inflate_whole(const vf_inflater *inflater, vf_bulk *plain, size_t count)
{
    const vf_input_file *file = inflater->file;
    size_t packed_bytes = file->size - inflater->start;
    if (inflater->gzip && !ends_with_size(file, count))
        return false;

    VF_AUTO(vf_bulk) packed = NULL;
    if (vf_bulk_new(packed_bytes, &packed, NULL) != VF_OK ||
        vf_input_file_read(file, inflater->start, packed, packed_bytes, NULL) != VF_OK)
        return false;
    struct libdeflate_decompressor *whole = libdeflate_alloc_decompressor();
    bool inflated =
        whole && (inflater->gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
                     whole, packed, packed_bytes, plain, count, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(whole);
    return inflated;
}

struct move {
    vf_bulk *plain, *target;
    size_t offset, end;
};

/* Each page is given back once it is copied, so that the voxels are never held twice. */
static void move_page(void *user, size_t page)
{
    const struct move *move = user;
    size_t start = page * VF_HUGE_PAGE;
    size_t from = MAX(start, move->offset), to = MIN(start + VF_HUGE_PAGE, move->end);
    if (from < to)
        memcpy(move->target + (from - move->offset), move->plain + from, to - from);
    if (to - start == VF_HUGE_PAGE)
        madvise(move->plain + start, VF_HUGE_PAGE, MADV_DONTNEED);
}

static bool read_whole(const vf_inflater *inflater, size_t offset, void *bytes, size_t count)
{
    if (offset == 0)
        return inflate_whole(inflater, bytes, count);
    VF_AUTO(vf_bulk) plain = NULL;
    if (offset > VF_MOST_SPARE_BYTES || vf_bulk_new(offset + count, &plain, NULL) != VF_OK ||
        !inflate_whole(inflater, plain, offset + count))
        return false;
    struct move move = { plain, bytes, offset, offset + count };
    vf_parallel_for(vf_parts(move.end, VF_HUGE_PAGE), move_page, &move);
    return true;
}

/* The first chunk may hold the header, which was read unchecked. */
static bool read_listed(vf_inflater *inflater, uint64_t offset, void *bytes, size_t count)
{
    if (offset >= VF_CHUNK_BYTES && !inflater->has_checked_first_chunk &&
        !vf_gzip_index_read(inflater->index, 0, &(char){ 0 }, 1))
        return false;
    if (!vf_gzip_index_read(inflater->index, offset, bytes, count))
        return false;
    inflater->has_checked_first_chunk = true;
    return true;
}

vf_status vf_inflater_verify(vf_inflater *inflater, vf_error **err)
{
    vf_status status = inflater->has_given && !inflater->verified ? verify(inflater, err) : VF_OK;
    if (status != VF_OK)
        rewind_stream(inflater);
    return status;
}

vf_status vf_inflater_read(vf_inflater *inflater, uint64_t offset, void *bytes, size_t count,
                           vf_error **err)
{
    if (inflater->index && read_listed(inflater, offset, bytes, count))
        return VF_OK;
    if (offset + count == inflater->total && inflater->plain_position == 0 &&
        read_whole(inflater, offset, bytes, count))
        return VF_OK;
    vf_status status = read_streaming(inflater, offset, bytes, count, err);
    if (status != VF_OK)
        rewind_stream(inflater);
    return status;
}
