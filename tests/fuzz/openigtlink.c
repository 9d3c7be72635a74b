/* What a peer sends, through a socket pair. Each frame is then packed for sending. */
#include "io/formats/igtl/link.h"
#include "io/formats/igtl/message.h"
#include "io/formats/igtl/receiver.h"
#include "tests/fuzz/support/fuzz.h"

#include <isa-l/crc64.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LENGTH_AT = 42, CHECKSUM_AT = 50, MOST_INPUT_BYTES = 1 << 16, MOST_FRAME_BYTES = 1 << 22 };

static GSocket *peer;

/* The linker puts this in the place of connecting. */
vf_status __wrap_igtl_link_find_first_peer( // NOLINT(bugprone-reserved-identifier)
    igtl_link *link G_GNUC_UNUSED, GSocket **out, vf_error **err G_GNUC_UNUSED)
{
    *out = g_steal_pointer(&peer);
    return VF_OK;
}

static void store(uint8_t *at, uint64_t value)
{
    memcpy(at, &(uint64_t){ GUINT64_TO_BE(value) }, sizeof value);
}

/* A few bytes may rightly ask for an image of a gibibyte, which would only cost time. */
static bool is_large_image(const igtl_header *header, uint8_t *body)
{
    json_auto_t *metadata = json_object();
    igtl_image image;
    return header->is_image && igtl_parse_image(header, body, &image, metadata, NULL) == VF_OK &&
           image.voxels && vf_shape_bytes(&image.shape) > MOST_FRAME_BYTES;
}

/* An odd checksum asks for a true one, and for a length that fits. Returns the bytes to send. */
static size_t mend_messages(uint8_t *bytes, size_t size)
{
    igtl_header header;
    for (size_t at = 0; at + IGTL_HEADER_BYTES <= size;
         at += IGTL_HEADER_BYTES + header.body_bytes) {
        uint8_t *message = bytes + at, *body = message + IGTL_HEADER_BYTES;
        size_t left = size - at - IGTL_HEADER_BYTES;
        if (igtl_parse_header(message, &header, NULL) != VF_OK)
            break;
        if (header.checksum % 2) {
            header.body_bytes = MIN(header.body_bytes, left);
            header.checksum = ~crc64_ecma_norm(~0ULL, body, header.body_bytes);
            store(message + LENGTH_AT, header.body_bytes);
            store(message + CHECKSUM_AT, header.checksum);
        }
        if (header.body_bytes > MOST_FRAME_BYTES ||
            (header.body_bytes <= left && is_large_image(&header, body)))
            return at;
    }
    return size;
}

static void send_as_peer(const uint8_t *data, size_t size)
{
    g_autofree uint8_t *bytes = g_memdup2(data, size);
    size = mend_messages(bytes, size);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 ||
        write(ends[1], bytes, size) != (ssize_t)size)
        g_error("cannot fill a socket pair");
    close(ends[1]);
    peer = g_socket_new_from_fd(ends[0], NULL);
}

static bool relay_frame(const vf_source *source, int64_t frame)
{
    vf_error *err = NULL;
    g_auto(vf_frame_header) header = { 0 };
    vf_status status = source->find_frame(source->reader, frame, NULL, &header, &err);
    if (status == VF_EENDED || !fuzz_succeeded(status, &err))
        return false;
    VF_AUTO(vf_image) image = NULL;
    void *voxels = NULL;
    if (vf_image_new(&header.shape, &image, &err) != VF_OK ||
        vf_image_write(image, &voxels, &err) != VF_OK ||
        source->read_frame(source->reader, frame, voxels, &err) != VF_OK)
        g_error("%s", vf_error_message(err));
    vf_image_set_metadata(image, header.metadata);
    g_byte_array_unref(igtl_image_lead("fuzz", image, voxels));
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(vf_source) source = { 0 };
    if (igtl_open(&(vf_read_request){ .path = "igtl://peer" }, &source, NULL) != VF_OK)
        g_error("the address was refused");
    send_as_peer(data, MIN(size, MOST_INPUT_BYTES));
    for (int64_t frame = 0; relay_frame(&source, frame);)
        frame++;
    return 0;
}
