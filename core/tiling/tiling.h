/* What all the work in tiles of one run shares. It is counted, since lazy images outlive runs. */
#ifndef VF_CORE_TILING_H
#define VF_CORE_TILING_H

#include "core/base/error.h"
#include "core/device/device.h"

/* What a node's tiles have cost since the run last asked. */
typedef struct vf_tile_cost {
    int tiles;
    uint64_t devices; /* a bit for each index */
    double ms, compile_ms;
    uint64_t uploaded, downloaded;
    GPtrArray *warnings; /* NULL if there are none */
} vf_tile_cost;

typedef struct vf_tiling_setup {
    vf_device *const *devices; /* those that share the tiles, then NULL; may be NULL */
    double device_bytes;       /* the least that any device of the run has for it */
    double host_bytes;         /* no image beyond this is ever loaded */
    bool waits;                /* for each tile, so that its time is true */
    int nodes;

    /* Called between parts, on the run's own thread. False cancels. */
    bool (*goes_on)(void *user, double done);
    void *user;
} vf_tiling_setup;

typedef struct vf_tiling vf_tiling;

vf_tiling *vf_tiling_new(const vf_tiling_setup *setup);
vf_tiling *vf_tiling_ref(vf_tiling *tiling);
void vf_tiling_unref(vf_tiling *tiling); /* accepts NULL */

/* The run is over, so `goes_on` is called no more. Drops the run's reference. */
void vf_tiling_leave(vf_tiling *tiling);

const vf_tiling_setup *vf_tiling_setup_of(const vf_tiling *tiling);

/* From now on, tiles and whole images together keep to so much of the host's memory. */
void vf_tiling_stream_within(vf_tiling *tiling, double host_bytes);

/* That amount; infinite while the host has room for whole images. */
double vf_tiling_stream_bytes(vf_tiling *tiling);

/* Whether a host that streams within `stream_bytes` should not hold an image of this size. */
static inline bool vf_is_large(double bytes, double stream_bytes)
{
    return bytes > stream_bytes / 16;
}

/* How many parts may be in the making at once, and what each may take. */
int vf_tiling_lanes(const vf_tiling *tiling);
double vf_tiling_tile_bytes(vf_tiling *tiling);

/* An allocation failed for a tile of this size, so later ones are smaller. */
void vf_tiling_shrink(vf_tiling *tiling, double failed_bytes);

/* From 0, for a device that would only hold the others up, to 1 for the fastest. */
double vf_tiling_share(vf_tiling *tiling, const vf_device *device);

/* The device on which the calling thread computes tiles; NULL if it is no sweep's worker. */
vf_device *vf_tiling_thread_device(void);
void vf_tiling_set_thread_device(vf_device *device);

/* These are for any thread. The run collects what they note, and owns `warnings` then. */
void vf_tiling_add_cost(vf_tiling *tiling, int node, const vf_device *device, double voxels,
                        vf_tile_cost cost);
void vf_tiling_add_warning(vf_tiling *tiling, int node, const char *message);
vf_tile_cost vf_tiling_collect(vf_tiling *tiling, int node);

vf_status vf_tiling_report(vf_tiling *tiling, double done, vf_error **err);

#endif
