/* Frames as IMAGE messages, sent on a thread of their own: to a server, or to every client. */
#include "io/formats/igtl/sender.h"
#include "io/formats/igtl/link.h"
#include "io/formats/igtl/message.h"
#include "io/stream/relay.h"

#include <linux/sockios.h>
#include <sys/ioctl.h>

enum { MOST_CLIENTS = 16, FAREWELL_US = 300000, NEWEST_LAST_WAIT_US = 1000000 };

typedef struct sender {
    igtl_link link;
    vf_plan *plan;
    bool keeps_newest;
    vf_relay *relay;
    GPtrArray *peers; /* the thread's */
} sender;

static void close_sender(void *user)
{
    sender *s = user;
    g_cancellable_cancel(s->link.stop);
    vf_relay_free(s->relay);
    g_ptr_array_unref(s->peers);
    igtl_link_clear(&s->link);
    g_free(s);
}
VF_DEFINE_AUTO(sender, close_sender)

/* Peers send requests, and a socket that is closed with any unread drops what it has yet to send.
 */
static vf_status discard_input(sender *s, GSocket *peer, gint64 wait_us, vf_error **err)
{
    char unused[1 << 14];
    gint64 until = g_get_monotonic_time() + FAREWELL_US;
    while (g_get_monotonic_time() < until &&
           g_socket_condition_timed_wait(peer, G_IO_IN, wait_us, s->link.stop, NULL)) {
        if (g_socket_receive(peer, unused, sizeof unused, s->link.stop, NULL) <= 0)
            return vf_fail(err, VF_EIO, "the peer closed the connection");
    }
    return VF_OK;
}

static vf_status send_to(sender *s, GSocket *peer, const GByteArray *lead, const void *voxels,
                         size_t bytes, vf_error **err)
{
    VF_TRY(discard_input(s, peer, 0, err));
    VF_TRY(igtl_link_send(&s->link, peer, lead->data, lead->len, err));
    return igtl_link_send(&s->link, peer, voxels, bytes, err);
}

static void admit_clients(sender *s)
{
    GSocket *peer = NULL;
    while (s->link.is_server && s->peers->len < MOST_CLIENTS &&
           igtl_link_find_peer(&s->link, 0, &peer, NULL) == VF_OK)
        g_ptr_array_add(s->peers, peer);
}

/* The last peer is lost, for this reason. */
static vf_status reconnect(sender *s, double *patience, const vf_error *why,
                           const vf_warnings *warnings, vf_error **err)
{
    GSocket *peer = NULL;
    if (*patience > 0) {
        vf_warn(warnings, "%s: %s; waiting for a new connection", s->link.address,
                vf_error_message(why));
        peer = igtl_link_replace_peer(&s->link, patience);
    }
    if (!peer)
        return vf_fail(err, VF_EIO, "%s", vf_error_message(why));
    g_ptr_array_add(s->peers, peer);
    return VF_OK;
}

static vf_status send_frame(sender *s, vf_image *frame, const vf_warnings *warnings, vf_error **err)
{
    const void *voxels = NULL;
    VF_TRY(vf_image_read(frame, &voxels, err));
    g_autoptr(GByteArray) lead =
        igtl_image_lead(*s->link.name ? s->link.name : "voxflow", frame, voxels);
    admit_clients(s);
    double patience = s->link.reconnect;
    for (guint i = 0; i < s->peers->len;) {
        VF_AUTO(vf_error) why = NULL;
        if (send_to(s, s->peers->pdata[i], lead, voxels, vf_shape_bytes(vf_image_shape(frame)),
                    &why) == VF_OK) {
            i++;
            continue;
        }
        g_ptr_array_remove_index(s->peers, i);
        if (s->peers->len == 0)
            VF_TRY(reconnect(s, &patience, why, warnings, err));
    }
    return VF_OK;
}

static bool has_undelivered(GSocket *peer)
{
    int bytes = 0;
    return ioctl(g_socket_get_fd(peer), SIOCOUTQ, &bytes) == 0 && bytes > 0;
}

/* A slow peer that answers after we have closed would lose the frames that wait on our side. */
static void take_leave(sender *s, GSocket *peer)
{
    g_socket_shutdown(peer, FALSE, TRUE, NULL);
    while (discard_input(s, peer, FAREWELL_US, NULL) == VF_OK && has_undelivered(peer) &&
           !g_cancellable_is_cancelled(s->link.stop))
        continue;
}

static vf_status send_frames(sender *s, vf_relay *relay, vf_error **err)
{
    GSocket *first = NULL;
    VF_TRY(igtl_link_find_first_peer(&s->link, &first, err));
    g_ptr_array_add(s->peers, first);
    for (;;) {
        VF_AUTO(vf_image) frame = vf_relay_take(relay);
        if (!frame)
            break;
        VF_TRY(send_frame(s, frame, vf_relay_warnings(relay), err));
    }
    for (guint i = 0; i < s->peers->len; i++)
        take_leave(s, s->peers->pdata[i]);
    return VF_OK;
}

static vf_status work(vf_relay *relay, void *user, vf_error **err)
{
    sender *s = user;
    vf_status status = send_frames(s, relay, err);
    vf_error_prefix(err, "%s: ", s->link.address);
    return status;
}

static vf_status write_frame(void *user, vf_image *frame, vf_error **err)
{
    const sender *s = user;
    VF_TRY(igtl_check_shape(vf_image_shape(frame), err));
    return vf_relay_send(s->relay, s->plan, frame);
}

static vf_status commit(void *user, vf_error **err G_GNUC_UNUSED)
{
    const sender *s = user;
    gint64 until = s->keeps_newest ? g_get_monotonic_time() + NEWEST_LAST_WAIT_US : G_MAXINT64;
    vf_status status = vf_relay_finish(s->relay, s->plan, until);
    return status == VF_EENDED ? VF_OK : status;
}

vf_status igtl_check_write(const vf_write_request *request, vf_error **err)
{
    g_auto(igtl_link) link = { 0 };
    VF_TRY(igtl_link_init(&link, request->path, request->reconnect, err));
    return igtl_check_shape(&request->shape, err);
}

vf_status igtl_create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    VF_AUTO(sender) s = g_new(sender, 1);
    *s = (sender){ .plan = request->plan,
                   .keeps_newest = request->keep == VF_KEEP_NEWEST,
                   .peers = g_ptr_array_new_with_free_func(g_object_unref) };
    VF_TRY(igtl_link_init(&s->link, request->path, request->reconnect, err));
    VF_TRY(vf_relay_start(work, s, s->keeps_newest, &s->relay, err));
    *sink = (vf_sink){ write_frame, commit, close_sender, VF_MOVE(s), .takes_any_shape = true };
    return VF_OK;
}
