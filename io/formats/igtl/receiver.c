/* IMAGE messages as a live source. It connects when the first frame is wanted. */
#include "io/formats/igtl/receiver.h"
#include "core/data/grid.h"
#include "io/files/bulk.h"
#include "io/formats/igtl/link.h"
#include "io/formats/igtl/message.h"
#include "io/payload/values.h"

#include <string.h>

typedef struct receiver {
    igtl_link link;
    GSocket *peer;
    char name[IGTL_NAME_BYTES + 1]; /* of the one device whose images are taken */
    bool has_name;
    int64_t received;

    vf_bulk *body;
    igtl_image image; /* the latest */
    vf_bulk *canvas;  /* the whole of it, while parts are being sent */
} receiver;

static void close_receiver(void *user)
{
    receiver *r = user;
    g_clear_object(&r->peer);
    igtl_link_clear(&r->link);
    free(r->body);
    free(r->canvas);
    g_free(r);
}
VF_DEFINE_AUTO(receiver, close_receiver)

static void interrupt(void *user)
{
    g_cancellable_cancel(((receiver *)user)->link.stop);
}

static vf_status receive_body(receiver *r, void *bytes, size_t count, vf_error **err)
{
    vf_status status = igtl_link_receive(&r->link, r->peer, bytes, count, err);
    return status == VF_EENDED ? vf_fail(err, VF_EIO, "the connection was lost within a message")
                               : status;
}

static vf_status skip_body(receiver *r, size_t count, vf_error **err)
{
    char unused[1 << 14];
    for (size_t done = 0; done < count; done += sizeof unused)
        VF_TRY(receive_body(r, unused, MIN(count - done, sizeof unused), err));
    return VF_OK;
}

/* Images of two devices would otherwise take turns in one stream. */
static bool is_wanted(receiver *r, const igtl_header *header, const vf_warnings *warnings)
{
    if (!header->is_image)
        return false;
    if (header->version > IGTL_NEWEST_VERSION) {
        vf_warn(warnings,
                "%s: images with a header of version %d are skipped; the newest known is %d",
                r->link.address, header->version, IGTL_NEWEST_VERSION);
        return false;
    }
    if (!r->has_name)
        g_strlcpy(r->name, header->name, sizeof r->name);
    r->has_name = true;
    if (g_str_equal(r->name, header->name))
        return true;
    if (!*r->link.name || r->received == 0) {
        g_autofree char *taken = g_strescape(r->name, NULL);
        vf_warn(warnings,
                "%s: only the images of the device '%s' are taken, and others are being sent; the "
                "address may end with /NAME",
                r->link.address, taken);
    }
    return false;
}

static bool is_whole(const igtl_image *image)
{
    return memcmp(image->size, image->shape.grid.size, sizeof image->size) == 0;
}

static void paste(const igtl_image *part, vf_bulk *whole)
{
    const int64_t *size = part->shape.grid.size, *start = part->start;
    size_t voxel_bytes = vf_type_size(part->shape.type) * (size_t)part->shape.components;
    size_t row_bytes = voxel_bytes * (size_t)part->size[0];
    const uint8_t *row = part->voxels;
    for (int64_t z = start[2]; z < start[2] + part->size[2]; z++) {
        for (int64_t y = start[1]; y < start[1] + part->size[1]; y++, row += row_bytes)
            memcpy(whole + (size_t)((z * size[1] + y) * size[0] + start[0]) * voxel_bytes, row,
                   row_bytes);
    }
}

/* A part updates the image before it, or else one of zeros. */
static vf_status update_canvas(receiver *r, const igtl_image *image, vf_error **err)
{
    bool continues = vf_shapes_share_layout(&image->shape, &r->image.shape);
    if (!continues || is_whole(image))
        g_clear_pointer(&r->canvas, free);
    if (is_whole(image))
        return VF_OK;
    if (!r->canvas) {
        size_t bytes = vf_shape_bytes(&image->shape);
        VF_TRY(vf_bulk_new(bytes, &r->canvas, err));
        if (continues && is_whole(&r->image))
            memcpy(r->canvas, r->image.voxels, bytes);
        else
            memset(r->canvas, 0, bytes);
    }
    paste(image, r->canvas);
    return VF_OK;
}

/* It counts as received unless the message turns out to hold none. */
static vf_status receive_image(receiver *r, const vf_warnings *warnings, json_t *metadata,
                               vf_error **err)
{
    igtl_header header = { 0 };
    do {
        uint8_t bytes[IGTL_HEADER_BYTES];
        VF_TRY(skip_body(r, header.body_bytes, err));
        VF_TRY(igtl_link_receive(&r->link, r->peer, bytes, sizeof bytes, err));
        VF_TRY(igtl_parse_header(bytes, &header, err));
    } while (!is_wanted(r, &header, warnings));

    VF_AUTO(vf_bulk) body = NULL;
    igtl_image image;
    VF_TRY(vf_bulk_new(header.body_bytes + 1, &body, err));
    VF_TRY(receive_body(r, body, header.body_bytes, err));
    VF_TRY(igtl_parse_image(&header, body, &image, metadata, err));
    if (!image.voxels)
        return VF_OK;
    if (image.big_endian) {
        size_t value_bytes = vf_type_size(image.shape.type);
        size_t values =
            (size_t)(image.size[0] * image.size[1] * image.size[2] * image.shape.components);
        /* After an extended header they may lie at any address. */
        if ((uintptr_t)image.voxels % value_bytes)
            image.voxels = memmove(body, image.voxels, values * value_bytes);
        vf_values_swap_bytes(image.voxels, value_bytes, values);
    }
    VF_TRY(update_canvas(r, &image, err));
    free(r->body);
    r->body = VF_MOVE(body);
    r->image = image;
    r->received++;
    return VF_OK;
}

/* Gives the failure that ended the last connection, or VF_EENDED, if there is no new one. */
static vf_status reconnect(receiver *r, double *patience, vf_status cause, const vf_error *why,
                           const vf_warnings *warnings, vf_error **err)
{
    g_clear_object(&r->peer);
    if (*patience > 0 && !g_cancellable_is_cancelled(r->link.stop)) {
        vf_warn(warnings, "%s: %s; waiting for a new connection", r->link.address,
                why ? vf_error_message(why) : "the peer closed the connection");
        r->peer = igtl_link_replace_peer(&r->link, patience);
        if (r->peer)
            return VF_OK;
    } else if (!why) {
        vf_warn(warnings, "%s: the peer closed the connection, which ends the stream",
                r->link.address);
    }
    return why ? vf_fail(err, cause, "%s", vf_error_message(why)) : VF_EENDED;
}

static vf_status receive_until(receiver *r, int64_t frame, const vf_warnings *warnings,
                               json_t *metadata, vf_error **err)
{
    if (!r->peer)
        VF_TRY(igtl_link_find_first_peer(&r->link, &r->peer, err));
    double patience = r->link.reconnect;
    while (r->received <= frame) {
        VF_AUTO(vf_error) why = NULL;
        json_object_clear(metadata);
        vf_status status = receive_image(r, warnings, metadata, &why);
        if (status != VF_OK)
            VF_TRY(reconnect(r, &patience, status, why, warnings, err));
    }
    return VF_OK;
}

static vf_status find_frame(void *user, int64_t frame, const vf_warnings *warnings,
                            vf_frame_header *header, vf_error **err)
{
    receiver *r = user;
    header->metadata = json_object();
    vf_status status = receive_until(r, frame, warnings, header->metadata, err);
    if (status != VF_OK)
        vf_error_prefix(err, "%s: ", r->link.address);
    header->shape = r->image.shape;
    return status;
}

static vf_status read_frame(void *user, int64_t frame G_GNUC_UNUSED, void *voxels,
                            vf_error **err G_GNUC_UNUSED)
{
    const receiver *r = user;
    memcpy(voxels, r->canvas ? r->canvas : r->image.voxels, vf_shape_bytes(&r->image.shape));
    return VF_OK;
}

vf_status igtl_open(const vf_read_request *request, vf_source *source, vf_error **err)
{
    VF_AUTO(receiver) r = g_new0(receiver, 1);
    VF_TRY(igtl_link_init(&r->link, request->path, request->reconnect, err));
    r->has_name = g_strlcpy(r->name, r->link.name, sizeof r->name) > 0;
    *source = (vf_source){
        .frames = { VF_OPEN_ENDED, .live = true },
        .find_frame = find_frame,
        .read_frame = read_frame,
        .interrupt = interrupt,
        .close = close_receiver,
        .reader = VF_MOVE(r),
    };
    return VF_OK;
}
