#include "io/formats/igtl/link.h"

#include "io/formats/igtl/message.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

enum { USUAL_PORT = 18944, RETRY_MS = 100, CONNECT_SECONDS = 10 };

static const double forever = 1e9;

vf_status igtl_link_init(igtl_link *link, const char *address, double reconnect, vf_error **err)
{
    const char *host = strstr(address, "://") + 3, *name = host + strcspn(host, "/");
    *link = (igtl_link){
        .address = g_strdup(address),
        .name = g_strdup(name + (*name == '/')),
        .is_server = g_ascii_strncasecmp(address, "igtl-server:", strlen("igtl-server:")) == 0,
        .stop = g_cancellable_new(),
    };
    link->reconnect = reconnect >= 0 ? reconnect : link->is_server ? forever : 0;
    g_autofree char *endpoint = g_strdup_printf(
        "%s%.*s", host == name || *host == ':' ? "127.0.0.1" : "", (int)(name - host), host);
    link->endpoint = g_network_address_parse(endpoint, USUAL_PORT, NULL);
    if (!link->endpoint || g_network_address_get_port(G_NETWORK_ADDRESS(link->endpoint)) == 0)
        return vf_fail(err, VF_EUSAGE,
                       "%s is no address such as igtl://localhost:18944 or igtl-server://:18944",
                       address);
    if (strlen(link->name) > IGTL_NAME_BYTES)
        return vf_fail(err, VF_EUSAGE, "%s: a device's name has at most %d bytes", address,
                       IGTL_NAME_BYTES);
    return VF_OK;
}

void igtl_link_clear(igtl_link *link)
{
    g_free(link->address);
    g_free(link->name);
    g_clear_object(&link->endpoint);
    g_clear_object(&link->listener);
    g_clear_object(&link->stop);
}

static bool listen_at(GSocket *socket, GSocketAddress *address, GError **failure)
{
    return g_socket_bind(socket, address, TRUE, failure) && g_socket_listen(socket, failure);
}

static bool connect_to(GSocket *socket, GSocketAddress *address, GCancellable *stop,
                       GError **failure)
{
    g_socket_set_timeout(socket, CONNECT_SECONDS);
    bool is_connected = g_socket_connect(socket, address, stop, failure);
    g_socket_set_timeout(socket, 0);
    return is_connected;
}

/* A socket that listens at, or is connected to, the first of the host's addresses that works. */
static GSocket *open_socket(const igtl_link *link, GError **failure)
{
    g_autoptr(GSocketAddressEnumerator) addresses = g_socket_connectable_enumerate(link->endpoint);
    for (;;) {
        g_autoptr(GSocketAddress) address =
            g_socket_address_enumerator_next(addresses, link->stop, *failure ? NULL : failure);
        if (!address)
            return NULL;
        g_clear_error(failure);
        g_autoptr(GSocket) socket =
            g_socket_new(g_socket_address_get_family(address), G_SOCKET_TYPE_STREAM,
                         G_SOCKET_PROTOCOL_TCP, failure);
        if (socket && (link->is_server ? listen_at(socket, address, failure)
                                       : connect_to(socket, address, link->stop, failure)))
            return g_steal_pointer(&socket);
    }
}

static vf_status accept_client(igtl_link *link, double seconds, GSocket **out, vf_error **err)
{
    g_autoptr(GError) failure = NULL;
    if (!link->listener && !(link->listener = open_socket(link, &failure)))
        return vf_fail(err, VF_EIO, "cannot listen: %s", failure->message);
    gint64 timeout = seconds < forever ? (gint64)(seconds * G_USEC_PER_SEC) : -1;
    if (!g_socket_condition_timed_wait(link->listener, G_IO_IN, timeout, link->stop, NULL))
        return vf_fail(err, VF_EENDED, "no client came");
    *out = g_socket_accept(link->listener, link->stop, &failure);
    return *out ? VF_OK : vf_fail(err, VF_EIO, "cannot take a client: %s", failure->message);
}

static vf_status connect_to_server(igtl_link *link, double seconds, GSocket **out, vf_error **err)
{
    gint64 until = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    for (;; g_usleep(RETRY_MS * G_TIME_SPAN_MILLISECOND)) {
        g_autoptr(GError) failure = NULL;
        *out = open_socket(link, &failure);
        if (*out)
            return VF_OK;
        if (g_get_monotonic_time() >= until || g_cancellable_is_cancelled(link->stop))
            return vf_fail(err, VF_EENDED, "cannot connect: %s", failure->message);
    }
}

/* Probes notice a peer whose cable was pulled, after about half a minute of silence. */
static void tune(GSocket *peer)
{
    g_socket_set_option(peer, IPPROTO_TCP, TCP_NODELAY, 1, NULL);
    g_socket_set_keepalive(peer, TRUE);
    g_socket_set_option(peer, IPPROTO_TCP, TCP_KEEPIDLE, 10, NULL);
    g_socket_set_option(peer, IPPROTO_TCP, TCP_KEEPINTVL, 2, NULL);
}

vf_status igtl_link_find_peer(igtl_link *link, double seconds, GSocket **out, vf_error **err)
{
    VF_TRY((link->is_server ? accept_client : connect_to_server)(link, seconds, out, err));
    tune(*out);
    return VF_OK;
}

vf_status igtl_link_find_first_peer(igtl_link *link, GSocket **out, vf_error **err)
{
    vf_status status =
        igtl_link_find_peer(link, link->is_server ? forever : link->reconnect, out, err);
    return status == VF_EENDED ? VF_EIO : status;
}

GSocket *igtl_link_replace_peer(igtl_link *link, double *seconds)
{
    gint64 start = g_get_monotonic_time();
    GSocket *peer = NULL;
    igtl_link_find_peer(link, *seconds, &peer, NULL);
    if (!link->is_server) {
        g_usleep(RETRY_MS * G_TIME_SPAN_MILLISECOND);
        *seconds -= (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    }
    return peer;
}

vf_status igtl_link_receive(igtl_link *link, GSocket *peer, void *bytes, size_t count,
                            vf_error **err)
{
    for (size_t done = 0; done < count;) {
        g_autoptr(GError) failure = NULL;
        gssize got =
            g_socket_receive(peer, (char *)bytes + done, count - done, link->stop, &failure);
        if (got < 0)
            return vf_fail(err, VF_EIO, "the connection was lost: %s", failure->message);
        if (got == 0)
            return done ? vf_fail(err, VF_EIO, "the connection was lost within a message")
                        : VF_EENDED;
        done += (size_t)got;
    }
    return VF_OK;
}

vf_status igtl_link_send(igtl_link *link, GSocket *peer, const void *bytes, size_t count,
                         vf_error **err)
{
    for (size_t done = 0; done < count;) {
        g_autoptr(GError) failure = NULL;
        gssize sent =
            g_socket_send(peer, (const char *)bytes + done, count - done, link->stop, &failure);
        if (sent < 0)
            return vf_fail(err, VF_EIO, "the connection was lost: %s", failure->message);
        done += (size_t)sent;
    }
    return VF_OK;
}
