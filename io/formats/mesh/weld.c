#include "io/formats/mesh/weld.h"

#include "io/files/bulk.h"

#include <glib.h>
#include <string.h>

/* A hash table of vertex numbers plus 1. The vertices gather at the start of the points. */
struct welder {
    float *points;
    uint32_t *slots, vertex_count;
    int slot_bits;
};

static uint32_t vertex_at(struct welder *welder, const float *given)
{
    /* Adding 0 turns -0 into 0. */
    float point[3] = { given[0] + 0.0F, given[1] + 0.0F, given[2] + 0.0F };
    uint32_t bits[3];
    memcpy(bits, point, sizeof bits);
    uint64_t hash = 0, last_slot = (UINT64_C(1) << welder->slot_bits) - 1;
    for (int axis = 0; axis < 3; axis++)
        hash = (hash ^ hash >> 29 ^ bits[axis]) * UINT64_C(0x9e3779b97f4a7c15);

    uint64_t slot = hash >> (64 - welder->slot_bits);
    for (; welder->slots[slot]; slot = (slot + 1) & last_slot) {
        uint32_t known = welder->slots[slot] - 1;
        if (memcmp((const char *)welder->points + known * sizeof bits, bits, sizeof bits) == 0)
            return known;
    }
    memcpy(welder->points + 3 * (size_t)welder->vertex_count, point, sizeof point);
    welder->slots[slot] = ++welder->vertex_count;
    return welder->vertex_count - 1;
}

vf_status vf_mesh_weld(float *points, int64_t triangle_count, vf_mesh **out, vf_error **err)
{
    if (triangle_count > INT32_MAX / 3)
        return vf_fail(err, VF_EFORMAT, "it has more than %d triangles", INT32_MAX / 3);
    int slot_bits = (int)g_bit_storage(4 * triangle_count);
    VF_AUTO(vf_bulk) slots = NULL;
    VF_AUTO(vf_bulk) kept = NULL;
    VF_TRY(vf_bulk_new(sizeof(uint32_t) << slot_bits, &slots, err));
    VF_TRY(vf_bulk_new(triangle_count * sizeof(uint32_t[3]), &kept, err));
    struct welder welder = { points, memset(slots, 0, sizeof(uint32_t) << slot_bits), 0,
                             slot_bits };

    int64_t kept_count = 0;
    for (int64_t triangle = 0; triangle < triangle_count; triangle++) {
        uint32_t *corners = (uint32_t *)kept + 3 * kept_count;
        for (int64_t corner = 0; corner < 3; corner++)
            corners[corner] = vertex_at(&welder, points + 9 * triangle + 3 * corner);
        kept_count +=
            corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0];
    }

    float *vertices = NULL;
    uint32_t *triangles = NULL;
    VF_TRY(vf_mesh_new(welder.vertex_count, kept_count, out, err));
    VF_TRY(vf_mesh_write(*out, &vertices, &triangles, err));
    memcpy(vertices, points, welder.vertex_count * sizeof(float[3]));
    memcpy(triangles, kept, kept_count * sizeof(uint32_t[3]));
    return VF_OK;
}
