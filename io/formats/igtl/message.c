#include "io/formats/igtl/message.h"

#include "core/base/text.h"
#include "io/common/geometry.h"

#include <isa-l/crc64.h>
#include <math.h>
#include <string.h>

enum { TYPE_BYTES = 12, EXTENDED_HEADER_BYTES = 12, METADATA_ENTRY_BYTES = 8 };
enum { ORDER_BIG = 1, ORDER_LITTLE = 2, SPACE_RAS = 1, SPACE_LPS = 2 };

/* 0 for a type that the protocol lacks. */
static const uint8_t type_codes[] = {
    [VF_I8] = 2,  [VF_U8] = 3,  [VF_I16] = 4,  [VF_U16] = 5,
    [VF_I32] = 6, [VF_U32] = 7, [VF_F32] = 10, [VF_F64] = 11,
};

static const char time_key[] = "timestamp";

/* ECMA-182 without the inversions that ISA-L makes before and after. */
static uint64_t checksum(uint64_t before, const void *bytes, size_t count)
{
    return ~crc64_ecma_norm(~before, bytes, count);
}

/* Numbers outside the voxels are big-endian. */
static uint64_t take(const uint8_t **at, int bytes)
{
    uint64_t value = 0;
    while (bytes-- > 0)
        value = value << 8 | *(*at)++;
    return value;
}

static void put(GByteArray *message, uint64_t value, guint bytes)
{
    uint64_t big = GUINT64_TO_BE(value);
    g_byte_array_append(message, (const uint8_t *)(&big + 1) - bytes, bytes);
}

union word {
    uint32_t bits;
    float real;
};

vf_status igtl_parse_header(const uint8_t bytes[IGTL_HEADER_BYTES], igtl_header *out,
                            vf_error **err)
{
    *out = (igtl_header){ (int)take(&bytes, 2) };
    if (out->version < 1 || out->version > UINT8_MAX || !g_ascii_isgraph(*bytes))
        return vf_fail(err, VF_EFORMAT, "this is no OpenIGTLink header");
    out->is_image = strncmp((const char *)bytes, "IMAGE", TYPE_BYTES) == 0;
    memcpy(out->name, bytes + TYPE_BYTES, IGTL_NAME_BYTES);
    bytes += TYPE_BYTES + IGTL_NAME_BYTES;
    out->seconds = ldexp((double)take(&bytes, 8), -32);
    out->body_bytes = take(&bytes, 8);
    out->checksum = take(&bytes, 8);
    out->is_image &= out->body_bytes > 0; /* which is how a device says that it has none */
    if (out->body_bytes > IGTL_MOST_BODY_BYTES)
        return vf_fail(err, VF_EFORMAT, "a message claims %s; the limit is %s",
                       vf_bytes_text((double)out->body_bytes).text,
                       vf_bytes_text(IGTL_MOST_BODY_BYTES).text);
    return VF_OK;
}

static void set_text(json_t *metadata, const char *key, const void *text, size_t bytes)
{
    g_autofree char *ended = g_strndup(text, bytes), *valid = g_utf8_make_valid(ended, -1);
    json_object_set_new(metadata, key, json_string(valid));
}

/* A peer's keys may hold anything, such as a patient's name, so they are kept private. */
static bool parse_metadata(const uint8_t *index, size_t index_bytes, size_t text_bytes,
                           json_t *metadata)
{
    enum { MOST_KEPT = 256 };
    const uint8_t *text = index + index_bytes;
    size_t count = index_bytes >= 2 ? take(&index, 2) : 0;
    if (count && 2 + count * METADATA_ENTRY_BYTES > index_bytes)
        return false;
    for (size_t entry = 0; entry < count; entry++) {
        size_t key_bytes = take(&index, 2);
        take(&index, 2); /* the character set */
        size_t value_bytes = take(&index, 4);
        if (key_bytes + value_bytes > text_bytes)
            return false;
        g_autofree char *key =
            g_strdup_printf(VF_PRIVATE_KEY_PREFIX "igtl:%.*s", (int)key_bytes, (const char *)text);
        if (entry < MOST_KEPT)
            set_text(metadata, key, text + key_bytes, value_bytes);
        text += key_bytes + value_bytes;
        text_bytes -= key_bytes + value_bytes;
    }
    return true;
}

/* Version 2 has a further header before the content, and metadata after it. */
static bool find_content(uint8_t **body, size_t *bytes, json_t *metadata)
{
    if (*bytes < EXTENDED_HEADER_BYTES)
        return false;
    const uint8_t *at = *body;
    size_t lead = take(&at, 2), index_bytes = take(&at, 2), text_bytes = take(&at, 4);
    if (lead < EXTENDED_HEADER_BYTES || lead + index_bytes + text_bytes > *bytes)
        return false;
    *body += lead;
    *bytes -= lead + index_bytes + text_bytes;
    return parse_metadata(*body + *bytes, index_bytes, text_bytes, metadata);
}

/* The protocol states where the centre of the image is. `sign` is 1 to go there, -1 to go back. */
static void move_to_centre(vf_affine *placement, const int64_t size[3], double sign)
{
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            placement->m[row][3] += sign * placement->m[row][axis] * (double)(size[axis] - 1) / 2;
    }
}

static void take_grid(const uint8_t **at, bool is_ras, vf_grid *grid)
{
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = (int64_t)take(at, 2);
    vf_affine placement;
    for (int i = 0; i < 12; i++)
        placement.m[i % 3][i / 3] = (union word){ (uint32_t)take(at, 4) }.real;
    move_to_centre(&placement, size, -1);
    for (int world_axis = 0; is_ras && world_axis < 2; world_axis++)
        vf_affine_mirror(&placement, world_axis);
    *grid = vf_grid_make(size[2] == 1 ? 2 : 3, size[0], size[1], size[2]);
    vf_grid_place_stated(grid, &placement);
}

static vf_status take_shape(const uint8_t **at, igtl_image *image, vf_error **err)
{
    int version = (int)take(at, 2);
    image->shape.components = (int)take(at, 1);
    int code = (int)take(at, 1), order = (int)take(at, 1), space = (int)take(at, 1);
    const uint8_t *type = code ? memchr(type_codes, code, sizeof type_codes) : NULL;
    if (version != 1 || !type || (order != ORDER_BIG && order != ORDER_LITTLE) ||
        (space != SPACE_RAS && space != SPACE_LPS))
        return vf_fail(err, VF_EFORMAT,
                       "an image has version %d, scalar type %d, byte order %d and coordinate "
                       "system %d, and not all of these exist",
                       version, code, order, space);
    image->shape.type = (vf_type)(type - type_codes);
    image->big_endian = order == ORDER_BIG;
    take_grid(at, space == SPACE_RAS, &image->shape.grid);
    if (vf_shape_validate(&image->shape, err) != VF_OK ||
        igtl_check_shape(&image->shape, err) != VF_OK)
        return VF_EFORMAT;
    return VF_OK;
}

vf_status igtl_parse_image(const igtl_header *header, uint8_t *body, igtl_image *out,
                           json_t *metadata, vf_error **err)
{
    size_t bytes = header->body_bytes;
    /* Senders that save the time of a checksum send 0. */
    if (header->checksum && checksum(0, body, bytes) != header->checksum)
        return vf_fail(err, VF_EFORMAT, "an image is damaged: its checksum is wrong");
    *out = (igtl_image){ 0 };
    if ((header->version == 2 && !find_content(&body, &bytes, metadata)) ||
        (bytes > 0 && bytes < IGTL_IMAGE_HEADER_BYTES))
        return vf_fail(err, VF_EFORMAT, "an image's message is too short for its headers");
    if (bytes == 0)
        return VF_OK;

    const uint8_t *at = body;
    out->voxels = body + IGTL_IMAGE_HEADER_BYTES;
    VF_TRY(take_shape(&at, out, err));
    for (int axis = 0; axis < 3; axis++)
        out->start[axis] = (int64_t)take(&at, 2);
    size_t needed = vf_type_size(out->shape.type) * (size_t)out->shape.components;
    for (int axis = 0; axis < 3; axis++) {
        out->size[axis] = (int64_t)take(&at, 2);
        needed *= (size_t)out->size[axis];
        if (out->size[axis] < 1 || out->start[axis] + out->size[axis] > out->shape.grid.size[axis])
            return vf_fail(err, VF_EFORMAT, "a sub-volume is empty or lies outside its image");
    }
    if (bytes - IGTL_IMAGE_HEADER_BYTES != needed)
        return vf_fail(err, VF_EFORMAT, "an image has %zu bytes of voxels, but its size needs %zu",
                       bytes - IGTL_IMAGE_HEADER_BYTES, needed);
    set_text(metadata, "device_name", header->name, IGTL_NAME_BYTES);
    if (header->seconds > 0) /* 0 stands for none */
        json_object_set_new(metadata, time_key, json_string(vf_number_text(header->seconds).text));
    return VF_OK;
}

vf_status igtl_check_shape(const vf_shape *shape, vf_error **err)
{
    const int64_t *size = shape->grid.size;
    if (!type_codes[shape->type])
        return vf_fail(err, VF_EDATA,
                       "OpenIGTLink has no type %s; add 'cast type=int32' if the values fit that, "
                       "or else 'cast type=float64'",
                       vf_type_names[shape->type]);
    if (MAX(size[0], MAX(size[1], size[2])) > UINT16_MAX || shape->components > UINT8_MAX ||
        vf_shape_bytes(shape) > IGTL_MOST_BODY_BYTES - IGTL_IMAGE_HEADER_BYTES)
        return vf_fail(err, VF_EDATA,
                       "an image may have at most 65535 voxels along an axis, 255 components, and "
                       "less than %s",
                       vf_bytes_text(IGTL_MOST_BODY_BYTES).text);
    return VF_OK;
}

/* In RAS, the protocol's usual system, since peers may ignore the field that names another. */
static void put_image_header(GByteArray *message, const vf_shape *shape)
{
    const int64_t *size = shape->grid.size;
    put(message, 1, 2);
    put(message, (uint64_t)shape->components, 1);
    put(message, type_codes[shape->type], 1);
    put(message, ORDER_LITTLE, 1);
    put(message, SPACE_RAS, 1);
    for (int axis = 0; axis < 3; axis++)
        put(message, (uint64_t)size[axis], 2);
    vf_affine placement = vf_grid_index_to_world(&shape->grid);
    move_to_centre(&placement, size, 1);
    vf_affine_mirror(&placement, 0);
    vf_affine_mirror(&placement, 1);
    for (int i = 0; i < 12; i++)
        put(message, (union word){ .real = (float)placement.m[i % 3][i / 3] }.bits, 4);
    put(message, 0, 6);
    for (int axis = 0; axis < 3; axis++)
        put(message, (uint64_t)size[axis], 2);
}

/* A frame that was received keeps its time, so that a peer can match it with a tracker's. */
static uint64_t fixed_point_time(const vf_image *image)
{
    const char *text = vf_image_meta(image, time_key);
    double seconds = 0;
    if (!text || !vf_parse_number(text, &seconds) || !(seconds >= 0 && seconds < 0x1p32))
        seconds = (double)g_get_real_time() / G_USEC_PER_SEC;
    return (uint64_t)ldexp(seconds, 32);
}

GByteArray *igtl_image_lead(const char *name, vf_image *image, const void *voxels)
{
    const vf_shape *shape = vf_image_shape(image);
    g_autoptr(GByteArray) described = g_byte_array_new();
    put_image_header(described, shape);
    char names[TYPE_BYTES + IGTL_NAME_BYTES + 1] = "IMAGE";
    g_strlcpy(names + TYPE_BYTES, name, IGTL_NAME_BYTES + 1);

    GByteArray *lead = g_byte_array_new();
    put(lead, 1, 2);
    g_byte_array_append(lead, (const uint8_t *)names, TYPE_BYTES + IGTL_NAME_BYTES);
    put(lead, fixed_point_time(image), 8);
    put(lead, described->len + vf_shape_bytes(shape), 8);
    put(lead, checksum(checksum(0, described->data, described->len), voxels, vf_shape_bytes(shape)),
        8);
    return g_byte_array_append(lead, described->data, described->len);
}
