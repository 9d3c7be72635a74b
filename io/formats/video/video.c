/* The video module: the first video track of a local file, decoded in order by FFmpeg. */
#include "io/common/notes.h"
#include "io/common/orientation.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <math.h>

/* Containers that hold their own data. Playlists and the like would open other files or hosts. */
static const char containers[] = "mov,matroska,avi,mpeg,mpegts,mpegvideo,asf,ogg";

enum { MOST_PIXELS = 1 << 28 };

/* Sound starts a little before its first sample, and the first picture may be held meanwhile. */
static const double MOST_LEAD_SECONDS = 0.25;

typedef struct video {
    char *path;
    unsigned accepted;
    bool has_direction; /* from the user */
    int orientation;
    AVFormatContext *container;
    AVStream *track;
    AVCodecContext *decoder;
    AVPacket *packet;
    AVFrame *picture, *converted;
    struct SwsContext *converter;
    int64_t decoded; /* pictures since the file was opened */
    int64_t packets, last_packet_stamp;
    double seconds_read;
    int64_t last_stamp; /* of the picture before */
} video;

static void close_file(video *v)
{
    avcodec_free_context(&v->decoder);
    avformat_close_input(&v->container);
    v->decoded = v->packets = 0;
    v->seconds_read = 0;
}

static void close_video(void *user)
{
    video *v = user;
    close_file(v);
    av_packet_free(&v->packet);
    av_frame_free(&v->picture);
    av_frame_free(&v->converted);
    sws_freeContext(v->converter);
    g_free(v->path);
    g_free(v);
}
VF_DEFINE_AUTO(video, close_video)

static vf_status check(const video *v, int code, const char *what, vf_error **err)
{
    if (code >= 0)
        return VF_OK;
    return vf_fail(err, code == AVERROR(ENOMEM) ? VF_ENOMEM : VF_EFORMAT, "%s: %s (%s)", v->path,
                   what, av_err2str(code));
}

static vf_status open_file(video *v, vf_error **err)
{
    close_file(v);
    g_autofree char *address = g_strconcat("file:", v->path, NULL);
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", "file", 0);
    av_dict_set(&options, "format_whitelist", containers, 0);
    int code = avformat_open_input(&v->container, address, NULL, &options);
    av_dict_free(&options);
    VF_TRY(check(v, code, "the video is damaged, or a playlist or another kind of file", err));
    VF_TRY(check(v, avformat_find_stream_info(v->container, NULL), "the video is damaged", err));

    const AVCodec *codec = NULL;
    int track = av_find_best_stream(v->container, AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0);
    VF_TRY(check(v, track, "there is no video track that can be decoded", err));
    v->track = v->container->streams[track];
    v->decoder = avcodec_alloc_context3(codec);
    code = v->decoder ? avcodec_parameters_to_context(v->decoder, v->track->codecpar)
                      : AVERROR(ENOMEM);
    VF_TRY(check(v, code, "cannot start the decoder", err));
    v->decoder->thread_count = 0;
    v->decoder->max_pixels = MOST_PIXELS;
    v->decoder->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE;
    return check(v, avcodec_open2(v->decoder, codec, NULL), "cannot start the decoder", err);
}

static int feed_decoder(video *v)
{
    AVPacket *packet = v->packet;
    av_packet_unref(packet);
    int code = av_read_frame(v->container, packet);
    if (code < 0)
        return code == AVERROR_EOF ? avcodec_send_packet(v->decoder, NULL) : code;
    double tick = av_q2d(v->container->streams[packet->stream_index]->time_base);
    v->seconds_read =
        fmax(v->seconds_read, ((double)packet->pts + (double)packet->duration) * tick);
    if (packet->stream_index != v->track->index)
        return 0;
    v->packets++;
    v->last_packet_stamp = packet->dts;
    return packet->flags & AV_PKT_FLAG_CORRUPT ? AVERROR_INVALIDDATA
                                               : avcodec_send_packet(v->decoder, packet);
}

static double time_step(const video *v)
{
    AVRational rate = av_guess_frame_rate(v->container, v->track, NULL);
    return rate.num > 0 ? av_q2d(av_inv_q(rate)) : 0;
}

static bool is_cut_short(const video *v)
{
    if (v->track->nb_frames <= 0) {
        double slack = 2 / fmax(av_q2d(v->track->avg_frame_rate), 1);
        return v->seconds_read > 0 &&
               v->seconds_read + slack < (double)v->container->duration / AV_TIME_BASE;
    }
    if (v->packets >= v->track->nb_frames)
        return false;
    if (!g_str_equal(v->container->iformat->name, "avi"))
        return true;
    /* AVI counts the ticks of its clock, also those without a picture. */
    double ticks_left = (double)v->track->nb_frames - (double)v->last_packet_stamp;
    return ticks_left * av_q2d(v->track->time_base) > 1.5 * time_step(v);
}

static vf_status check_length(const video *v, const vf_warnings *warnings, vf_error **err)
{
    if (is_cut_short(v))
        return vf_raise_doubt(VF_DOUBT_GAPS, v->accepted, warnings, err,
                              "%s has fewer frames than its header says; it may be cut short",
                              v->path);
    return VF_OK;
}

static vf_status check_timing(video *v, const vf_warnings *warnings, vf_error **err)
{
    int64_t stamp = v->picture->best_effort_timestamp, before = v->last_stamp;
    v->last_stamp = stamp;
    if (v->decoded == 0 || stamp == AV_NOPTS_VALUE || before == AV_NOPTS_VALUE)
        return VF_OK;
    double tick = av_q2d(v->track->time_base), step = time_step(v);
    double excess = ((double)stamp - (double)before) * tick - step;
    if (v->decoded == 1 && v->container->nb_streams > 1 && excess > 0 && excess < MOST_LEAD_SECONDS)
        return VF_OK;
    /* Rounding to ticks moves an interval by less than one. A whole one may be a lost frame. */
    if (step > 0 && fabs(excess) > fmax(step / 2, 0.999 * tick))
        return vf_raise_doubt(
            VF_DOUBT_GAPS, v->accepted, warnings, err,
            "%s has frames at uneven times, so some may be missing, and the time step is not true",
            v->path);
    return VF_OK;
}

static vf_status decode_next(video *v, const vf_warnings *warnings, vf_error **err)
{
    int code = 0;
    while (code >= 0 && (code = avcodec_receive_frame(v->decoder, v->picture)) == AVERROR(EAGAIN))
        code = feed_decoder(v);
    if (code >= 0 && (v->picture->decode_error_flags || v->picture->flags & AV_FRAME_FLAG_CORRUPT))
        code = AVERROR_INVALIDDATA;
    vf_status status;
    if (code >= 0)
        status = check_timing(v, warnings, err);
    else if (code == AVERROR_EOF)
        status = check_length(v, warnings, err);
    else
        status = check(v, code, "the video is damaged or cut short", err);
    if (code >= 0 && status == VF_OK) {
        v->decoded++;
        return VF_OK;
    }
    close_file(v);
    return status == VF_OK ? VF_EENDED : status;
}

static vf_shape picture_shape(const video *v)
{
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(v->picture->format);
    bool is_grey = format->nb_components < 3 && !(format->flags & AV_PIX_FMT_FLAG_PAL);
    int size[] = { v->picture->width, v->picture->height },
        row = vf_orientation_transposes(v->orientation);
    vf_shape shape = { vf_grid_make(2, size[row], size[!row], 1),
                       format->comp[0].depth > 8 ? VF_U16 : VF_U8, is_grey ? 1 : 3 };
    AVRational aspect = av_guess_sample_aspect_ratio(v->container, v->track, v->picture);
    if (aspect.num > 0)
        shape.grid.spacing[row] = av_q2d(aspect);
    return shape;
}

/* Seeking lands on the wrong frame in many files, so an earlier one is found from the start. */
static vf_status find_frame(void *user, int64_t frame, const vf_warnings *warnings,
                            vf_frame_header *header, vf_error **err)
{
    video *v = user;
    if (!v->decoder || frame < v->decoded - 1)
        VF_TRY(open_file(v, err));
    while (v->decoded <= frame)
        VF_TRY(decode_next(v, warnings, err));
    header->shape = picture_shape(v);
    if (!v->has_direction)
        header->metadata = json_pack("{ss}", VF_SPACE_KEY, VF_ASSUMED_SPACE);
    return VF_OK;
}

static int convert(video *v, enum AVPixelFormat format)
{
    const AVFrame *from = v->picture;
    AVFrame *to = v->converted;
    if (to->format != format || to->width != from->width || to->height != from->height) {
        av_frame_unref(to);
        to->format = format;
        to->width = from->width;
        to->height = from->height;
    }
    v->converter = sws_getCachedContext(
        v->converter, from->width, from->height, from->format, to->width, to->height, format,
        SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_BITEXACT, NULL, NULL, NULL);
    if (!v->converter || (!to->data[0] && av_frame_get_buffer(to, 0) < 0))
        return AVERROR(EINVAL);
    const int *matrix = sws_getCoefficients(from->colorspace);
    bool is_grey = av_pix_fmt_desc_get(format)->nb_components == 1;
    sws_setColorspaceDetails(v->converter, matrix, is_grey || from->color_range == AVCOL_RANGE_JPEG,
                             matrix, 1, 0, 1 << 16, 1 << 16);
    return sws_scale(v->converter, (const uint8_t *const *)from->data, from->linesize, 0,
                     from->height, to->data, to->linesize);
}

/* The converter stretches values to 16 bits, but they may be measurements. */
static void restore_depth(const video *v, const vf_shape *shape, uint16_t *values)
{
    int spare_bits = 16 - av_pix_fmt_desc_get(v->picture->format)->comp[0].depth;
    if (shape->type != VF_U16 || spare_bits <= 0)
        return;
    for (int64_t i = 0, count = vf_grid_voxels(&shape->grid) * shape->components; i < count; i++)
        values[i] >>= spare_bits;
}

/* The converter writes past the ends of rows, so it gets a padded picture of its own. */
static vf_status read_frame(void *user, int64_t frame G_GNUC_UNUSED, void *voxels, vf_error **err)
{
    static const enum AVPixelFormat formats[2][2] = { { AV_PIX_FMT_GRAY8, AV_PIX_FMT_GRAY16 },
                                                      { AV_PIX_FMT_RGB24, AV_PIX_FMT_RGB48 } };
    video *v = user;
    vf_shape shape = picture_shape(v);
    VF_TRY(check(v, convert(v, formats[shape.components == 3][shape.type == VF_U16]),
                 "cannot convert the video's colours", err));
    const AVFrame *from = v->converted;
    size_t pixel_bytes = vf_type_size(shape.type) * (size_t)shape.components;
    int row_bytes = (int)pixel_bytes * from->width;
    vf_stored_picture stored = { from->data[0], (size_t)from->width,       (size_t)from->height,
                                 pixel_bytes,   (size_t)from->linesize[0], v->orientation };
    if (v->orientation == VF_UPRIGHT)
        av_image_copy_plane(voxels, row_bytes, from->data[0], from->linesize[0], row_bytes,
                            from->height);
    else
        vf_copy_upright(&stored, voxels, pixel_bytes);
    restore_depth(v, &shape, voxels);
    return VF_OK;
}

/* Players show the stored point (p, q) at (m[0] p + m[3] q, m[1] p + m[4] q). */
static vf_status find_orientation(video *v, const vf_read_request *request, vf_error **err)
{
    const int32_t *m =
        (const void *)av_stream_get_side_data(v->track, AV_PKT_DATA_DISPLAYMATRIX, NULL);
    if (!m)
        return VF_OK;
    if (!m[1] && !m[3])
        v->orientation = vf_orientation_of(false, m[0] < 0, m[4] < 0);
    else if (!m[0] && !m[4])
        v->orientation = vf_orientation_of(true, m[3] < 0, m[1] < 0);
    else if (!request->given_direction)
        return VF_DOUBT(
            request, GEOMETRY, err,
            "%s asks players to turn it by other than right angles; give direction=", v->path);
    return VF_OK;
}

static vf_status open_video(const vf_read_request *request, vf_source *source, vf_error **err)
{
    if (!g_file_test(request->path, G_FILE_TEST_IS_REGULAR))
        return vf_fail(err, VF_EIO, "cannot read %s: a video must be a plain file", request->path);
    av_log_set_level(AV_LOG_QUIET);
    VF_AUTO(video) v = g_new(video, 1);
    *v = (video){ g_strdup(request->path),      request->accepted,
                  request->given_direction,     VF_UPRIGHT,
                  .packet = av_packet_alloc(),  .picture = av_frame_alloc(),
                  .converted = av_frame_alloc() };
    g_auto(vf_frame_header) first = { 0 };
    vf_status status = find_frame(v, 0, request->warnings, &first, err);
    if (status == VF_EENDED)
        return vf_fail(err, VF_EFORMAT, "%s: the video has no frame", v->path);
    VF_TRY(status);
    VF_TRY(find_orientation(v, request, err));
    *source = (vf_source){
        .shape = picture_shape(v),
        .frames = { VF_OPEN_ENDED, time_step(v) },
        .find_frame = find_frame,
        .read_frame = read_frame,
        .close = close_video,
    };
    source->reader = VF_MOVE(v);
    return VF_OK;
}

const vf_format_entry vf_module_format = { .open = open_video };
