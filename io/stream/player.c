#include "io/stream/player.h"

#include "io/common/plan_warnings.h"
#include "io/stream/relay.h"

/* A queue of larger frames would cost more memory than the overlap is worth. */
enum { LARGEST_READ_AHEAD = 16 << 20 };

struct vf_player {
    const vf_source *source;
    bool keeps_newest;
    gint64 period_us;
    vf_relay *relay;
    int64_t next;         /* the frame that follows the one given last */
    int64_t next_to_read; /* the thread's, while there is one */
};

static bool repays_reading_ahead(const vf_source *source)
{
    return vf_shape_bytes(&source->shape) <= LARGEST_READ_AHEAD;
}

vf_player *vf_player_new(const vf_source *source, const vf_read_args *args)
{
    if (!source->find_frame && (source->frames.count < 2 || !repays_reading_ahead(source)))
        return NULL;
    vf_player *player = g_new(vf_player, 1);
    *player = (vf_player){ source, args->keep == VF_KEEP_NEWEST,
                           args->rate > 0 ? (gint64)(G_USEC_PER_SEC / args->rate) : 0, .next = -1 };
    return player;
}

void vf_player_free(vf_player *player)
{
    if (!player)
        return;
    if (player->source->interrupt)
        player->source->interrupt(player->source->reader);
    vf_relay_free(player->relay);
    g_free(player);
}

static vf_status read_image(const vf_source *source, int64_t frame, const vf_warnings *warnings,
                            vf_image **out, vf_error **err)
{
    g_auto(vf_frame_header) header = { 0 };
    VF_TRY(vf_source_find_frame(source, frame, warnings, &header, err));
    VF_AUTO(vf_image) image = NULL;
    void *voxels = NULL;
    VF_TRY(vf_image_new(&header.shape, &image, err));
    VF_TRY(vf_image_write(image, &voxels, err));
    VF_TRY(vf_source_read_frame(source, frame, voxels, err));
    vf_image_set_metadata(image, header.metadata);
    VF_TRY(vf_image_set_label_set(image, header.label_set, err));
    *out = VF_MOVE(image);
    return VF_OK;
}

static vf_status read_ahead(vf_relay *relay, void *user, vf_error **err)
{
    vf_player *player = user;
    for (gint64 due = 0;; player->next_to_read++) {
        VF_AUTO(vf_image) image = NULL;
        VF_TRY(read_image(player->source, player->next_to_read, vf_relay_warnings(relay), &image,
                          err));
        due = MAX(due + player->period_us, g_get_monotonic_time());
        if ((player->period_us && !vf_relay_sleep_until(relay, due)) || !vf_relay_put(relay, image))
            return VF_OK;
    }
}

/* After a failure the next call starts a new thread, which for a connection means a new one. */
static vf_status receive(vf_player *player, vf_plan *plan, vf_image **out)
{
    if (!player->relay)
        VF_TRY(vf_relay_start(read_ahead, player, player->keeps_newest, &player->relay,
                              vf_plan_error(plan)));
    vf_status status = vf_relay_receive(player->relay, plan, out);
    if (status != VF_OK && status != VF_EENDED && status != VF_ECANCELLED)
        g_clear_pointer(&player->relay, vf_relay_free);
    return status;
}

static vf_status fetch(vf_player *player, vf_plan *plan, int64_t frame, vf_image **out)
{
    if (player->source->frames.live)
        return receive(player, plan, out);
    if (frame == player->next && repays_reading_ahead(player->source)) {
        if (!player->relay)
            player->next_to_read = frame;
        return receive(player, plan, out);
    }
    g_clear_pointer(&player->relay, vf_relay_free);
    player->next = -1;
    vf_warnings warnings = vf_plan_warnings(plan);
    return read_image(player->source, frame, &warnings, out, vf_plan_error(plan));
}

vf_status vf_player_fetch(vf_player *player, vf_job *job, vf_image **out)
{
    VF_TRY(fetch(player, vf_job_plan(job), vf_job_frame(job), out));
    player->next = vf_job_frame(job) + 1;
    return VF_OK;
}
