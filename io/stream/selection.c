#include "io/stream/selection.h"

#include <inttypes.h>

typedef struct selection {
    vf_source all;
    vf_read_args args;
    int64_t start, step;
    int64_t round; /* the chosen frames before they repeat; VF_OPEN_ENDED until that is known */
} selection;

static int64_t index_of(const selection *s, int64_t frame)
{
    return s->start +
           MIN(s->args.loop ? frame % s->round : frame, VF_OPEN_ENDED / 2 / s->step) * s->step;
}

/* Only frames in order can show where a source of unknown length starts again. */
static vf_status find_frame(void *user, int64_t frame, const vf_warnings *warnings,
                            vf_frame_header *header, vf_error **err)
{
    selection *s = user;
    if (s->args.count > 0 && frame >= s->args.count)
        return VF_EENDED;
    vf_status status = vf_source_find_frame(&s->all, index_of(s, frame), warnings, header, err);
    if (status == VF_EENDED && s->args.loop && s->round == VF_OPEN_ENDED && frame > 0) {
        s->round = frame;
        status = vf_source_find_frame(&s->all, s->start, warnings, header, err);
    }
    VF_TRY(status);
    header->shape.labels |= s->args.labels || s->args.names;
    if (s->args.names && !header->label_set)
        header->label_set = vf_label_set_ref(s->all.label_set);
    return vf_read_args_place(&s->args, &header->shape.grid, err);
}

static vf_status read_frame(void *user, int64_t frame, void *voxels, vf_error **err)
{
    const selection *s = user;
    return vf_source_read_frame(&s->all, index_of(s, frame), voxels, err);
}

static vf_status verify(void *user, vf_error **err)
{
    const selection *s = user;
    return s->all.verify(s->all.reader, err);
}

static void interrupt(void *user)
{
    const selection *s = user;
    if (s->all.interrupt)
        s->all.interrupt(s->all.reader);
}

static void close_selection(void *user)
{
    selection *s = user;
    vf_source_clear(&s->all);
    g_free(s);
}

static vf_frames chosen_frames(const selection *s)
{
    const vf_read_args *args = &s->args;
    vf_frames frames = { s->round, s->all.frames.seconds * (double)s->step, s->all.frames.live };
    if (args->rate > 0)
        frames.seconds = 1 / args->rate;
    frames.live |= args->rate > 0 || (args->loop && (args->count < 0 || s->round == VF_OPEN_ENDED));
    if (frames.live)
        frames.count = VF_OPEN_ENDED;
    else if (args->count > 0 && s->round != VF_OPEN_ENDED)
        frames.count = args->loop ? args->count : MIN(args->count, s->round);
    return frames;
}

static vf_status check_keys(const vf_read_args *args, const vf_source *source, vf_error **err)
{
    if (source->frames.live && (args->loop || args->rate > 0))
        return vf_fail(err, VF_EUSAGE,
                       "%s is live, so it takes neither loop= nor rate=", args->path);
    if (!source->frames.live && args->reconnect >= 0)
        return vf_fail(err, VF_EUSAGE, "reconnect= is only for OpenIGTLink");
    if (args->start >= MAX(source->frames.count, 1))
        return vf_fail(err, VF_EDATA, "%s has frames 0 to %" PRId64 ", so none is start=%" PRId64,
                       args->path, MAX(source->frames.count, 1) - 1, args->start);
    return VF_OK;
}

vf_status vf_select_frames(const vf_read_args *args, vf_source *source, vf_error **err)
{
    VF_TRY(check_keys(args, source, err));
    if (source->find_frame || args->start >= 0 || args->step > 0 || args->count > 0 || args->loop ||
        args->rate > 0) {
        selection *s = g_new(selection, 1);
        *s = (selection){ *source, *args, MAX(args->start, 0), MAX(args->step, 1), VF_OPEN_ENDED };
        if (source->frames.count != VF_OPEN_ENDED)
            s->round = (MAX(source->frames.count, 1) - s->start + s->step - 1) / s->step;
        *source = (vf_source){
            .shape = s->all.shape,
            .frames = chosen_frames(s),
            .metadata = json_incref(s->all.metadata),
            .details = json_incref(s->all.details),
            .files = g_steal_pointer(&s->all.files),
            .label_set = vf_label_set_ref(s->all.label_set),
            .find_frame = find_frame,
            .read_frame = read_frame,
            .verify = s->all.verify ? verify : NULL,
            .interrupt = interrupt,
            .close = close_selection,
            .reader = s,
        };
    }
    /* The checksum cannot wait for a live stream, and saves nothing if frames are left out. */
    if (source->verify && (source->frames.live || args->count > 0))
        VF_TRY(source->verify(source->reader, err));
    if (args->keep == VF_KEEP_NEWEST && !source->frames.live)
        return vf_fail(err, VF_EUSAGE, "keep=newest needs a live stream; for a file, add rate=");
    return VF_OK;
}
