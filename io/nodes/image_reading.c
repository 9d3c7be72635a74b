#include "io/nodes/image_reading.h"

#include "core/base/lock.h"
#include "core/data/image.h"
#include "core/job/plan.h"
#include "core/tiling/levels.h"
#include "io/common/plan_warnings.h"
#include "io/nodes/identity.h"
#include "io/stream/numbered.h"
#include "io/stream/player.h"

#include <errno.h>
#include <unistd.h>

/* Counted, because an image that is not loaded yet may outlive its node. */
struct opened {
    vf_source source;
    GMutex lock;
    vf_player *player; /* NULL unless it gives the frames */
    char *identity;
};

struct pending_frame {
    struct opened *opened;
    int64_t index;
};

static void clear_opened(void *data)
{
    struct opened *opened = data;
    vf_player_free(opened->player);
    vf_source_clear(&opened->source);
    g_free(opened->identity);
    g_mutex_clear(&opened->lock);
}

static void release_opened(void *opened)
{
    g_atomic_rc_box_release_full(opened, clear_opened);
}

static vf_status load_frame(void *user, void *voxels, vf_error **err)
{
    const struct pending_frame *frame = user;
    const vf_source *source = &frame->opened->source;
    VF_HOLD(&frame->opened->lock);
    return source->read_frame(source->reader, frame->index, voxels, err);
}

static vf_status load_region(void *user, const vf_region *region, void *voxels, vf_error **err)
{
    const struct pending_frame *frame = user;
    const vf_source *source = &frame->opened->source;
    return source->read_region(source->reader, frame->index, region, voxels, err);
}

static void release_frame(void *user)
{
    struct pending_frame *frame = user;
    release_opened(frame->opened);
    g_free(frame);
}

static vf_status new_image(struct pending_frame *frame, vf_image **out, vf_error **err)
{
    const vf_source *source = &frame->opened->source;
    if (source->levels) {
        vf_status status = vf_image_placed(source->levels, &source->shape, out, err);
        release_frame(frame);
        return status;
    }
    if (!source->read_region)
        return vf_image_new_deferred(&source->shape, load_frame, release_frame, frame, out, err);
    vf_lazy_voxels voxels = {
        .size = sizeof voxels,
        .load = load_region,
        .release = release_frame,
        .user = frame,
        .chunk = { source->chunk[0], source->chunk[1], source->chunk[2] },
        .in_order = source->in_order,
    };
    return vf_image_new_lazy(&source->shape, &voxels, out, err);
}

static vf_status verify(vf_plan *plan)
{
    const struct opened *opened = vf_plan_state(plan);
    if (!opened || !opened->source.verify)
        return VF_OK;
    return opened->source.verify(opened->source.reader, vf_plan_error(plan));
}

static vf_status open_files(vf_plan *plan, const vf_read_args *args)
{
    struct opened *opened = g_atomic_rc_box_new0(struct opened);
    g_mutex_init(&opened->lock);
    vf_plan_set_state(plan, opened, release_opened);

    vf_warnings warnings = vf_plan_warnings(plan);
    const char *format = NULL;
    vf_read_args watched = *args;
    watched.plan = plan;
    VF_TRY(
        vf_open_files(&watched, false, &warnings, &opened->source, &format, vf_plan_error(plan)));
    vf_plan_set_files(plan, opened->source.files);
    opened->identity = vf_input_identity(args->path, format, opened->source.files);
    return VF_OK;
}

vf_status vf_plan_image_reading(vf_plan *plan, const vf_read_args *args)
{
    /* The layers that structures need depend on the scan's own slices, which its shape lacks. */
    if (vf_plan_input(plan, 0)) {
        if (!g_uri_peek_scheme(args->path) && access(args->path, R_OK) != 0)
            return vf_fail(vf_plan_error(plan), VF_EIO, "cannot read %s: %s", args->path,
                           g_strerror(errno));
        return VF_OK;
    }
    VF_TRY(open_files(plan, args));
    struct opened *opened = vf_plan_state(plan);
    plan->verify = opened->source.verify ? verify : NULL;
    vf_plan_emit_frames(plan, opened->source.frames);
    opened->player = vf_player_new(&opened->source, args);
    bool has_shape = opened->source.shape.components > 0;
    return has_shape ? vf_plan_output(plan, 0, &opened->source.shape) : VF_OK;
}

static vf_status open_on_scan(vf_job *job, const vf_read_args *args)
{
    vf_read_args on_scan = *args;
    on_scan.like = vf_job_input(job, 0);
    VF_TRY(open_files(vf_job_plan(job), &on_scan));
    if (((struct opened *)vf_plan_state(vf_job_plan(job)))->source.find_frame)
        return vf_fail(vf_job_error(job), VF_EUSAGE,
                       "%s: like= is for one image, and not for frames", args->path);
    return VF_OK;
}

static vf_status defer_frame(struct opened *opened, int64_t index, vf_image **out, vf_error **err)
{
    struct pending_frame *frame = g_new(struct pending_frame, 1);
    *frame = (struct pending_frame){ g_atomic_rc_box_acquire(opened), index };
    VF_TRY(new_image(frame, out, err));
    (*out)->contours = vf_contours_ref(opened->source.contours);
    vf_image_set_metadata(*out, opened->source.metadata);
    vf_image_set_metadata(*out, json_array_get(opened->source.frame_metadata, index));
    for (vf_image *level = *out; level; level = vf_image_coarser(level))
        VF_TRY(vf_image_set_label_set(level, opened->source.label_set, err));
    return VF_OK;
}

vf_status vf_read_image_frame(vf_job *job, const vf_read_args *args)
{
    if (vf_job_input(job, 0))
        VF_TRY(open_on_scan(job, args));
    struct opened *opened = vf_plan_state(vf_job_plan(job));
    VF_AUTO(vf_image) image = NULL;
    VF_TRY(opened->player ? vf_player_fetch(opened->player, job, &image)
                          : defer_frame(opened, vf_job_frame(job), &image, vf_job_error(job)));
    vf_image_set_meta(image, VF_SOURCE_KEY, opened->identity);
    vf_job_set_output(job, 0, image);
    return VF_OK;
}
