/* One end of an OpenIGTLink connection, as a client or as a server. */
#ifndef VF_IO_IGTL_LINK_H
#define VF_IO_IGTL_LINK_H

#include "io/common/format.h"

#include <gio/gio.h>

typedef struct igtl_link {
    char *address; /* as the user wrote it, for messages */
    char *name;    /* of the device; empty if none was given */
    bool is_server;
    double reconnect; /* seconds for which a peer is awaited after one is lost */
    GSocketConnectable *endpoint;
    GSocket *listener;
    GCancellable *stop; /* ends every wait, from any thread */
} igtl_link;

/* Only reads the address. The caller clears *link, also after a failure. */
vf_status igtl_link_init(igtl_link *link, const char *address, double reconnect, vf_error **err);
void igtl_link_clear(igtl_link *link);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(igtl_link, igtl_link_clear)

/* Connects, or takes a client, trying for so many seconds. VF_EENDED, with an error, if none came.
 */
vf_status igtl_link_find_peer(igtl_link *link, double seconds, GSocket **out, vf_error **err);

/* As that, for the first peer: a server waits without end. */
vf_status igtl_link_find_first_peer(igtl_link *link, GSocket **out, vf_error **err);

/*
 * As that, in place of a lost peer; NULL if none came. A client takes the time off *seconds, since
 * a tunnel with nothing behind it accepts and drops connections without end.
 */
GSocket *igtl_link_replace_peer(igtl_link *link, double *seconds);

/* VF_EENDED if the peer closed the connection before the first of the bytes. */
vf_status igtl_link_receive(igtl_link *link, GSocket *peer, void *bytes, size_t count,
                            vf_error **err);
vf_status igtl_link_send(igtl_link *link, GSocket *peer, const void *bytes, size_t count,
                         vf_error **err);

#endif
