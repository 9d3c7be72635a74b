/*
 * Writes all levels in one sweep. Each chunk is stored and halved into a block of a chunk of the
 * next level, and the thread that brings the last block does the same with that chunk.
 */
#include "io/formats/zarr/writer.h"
#include "core/base/parallel.h"
#include "io/common/geometry.h"
#include "io/common/notes.h"
#include "io/files/bulk.h"
#include "io/files/output_file.h"
#include "io/files/paths.h"
#include "io/formats/zarr/older.h"
#include "io/formats/zarr/spool.h"
#include "io/payload/values.h"

#include <stdatomic.h>
#include <string.h>

typedef struct writer {
    zarr_layout layout;
    size_t value_bytes, chunk_bytes;
    vf_output *output;
    zarr_spool *spool;
    int64_t voxels_written;
    bool force;
} writer;

static void close_writer(void *user)
{
    writer *w = user;
    zarr_spool_free(w->spool);
    vf_output_free(w->output);
    g_array_unref(w->layout.tiers);
    json_decref(w->layout.notes);
    vf_label_set_unref(w->layout.label_set);
    g_free(w->layout.path);
    g_free(w);
}
VF_DEFINE_AUTO(writer, close_writer)

/* A chunk on its way, and a thread's room for it. */
struct chunk {
    zarr_chunk_id id;
    const zarr_tier *tier;
    int64_t size[3]; /* less what lies outside the image */
    bool is_zero;    /* then it needs no file */
    vf_bulk *values, *spare;
};

static void find_size(const zarr_tier *tier, const int64_t place[3], int64_t size[3])
{
    for (int axis = 0; axis < 3; axis++)
        size[axis] =
            CLAMP(tier->size[axis] - place[axis] * tier->chunk[axis], 0, tier->chunk[axis]);
}

static void begin_chunk(const writer *w, zarr_chunk_id id, struct chunk *chunk)
{
    chunk->id = id;
    chunk->tier = zarr_tier_at(&w->layout, id.level);
    find_size(chunk->tier, id.place, chunk->size);
    if (zarr_volume(chunk->size) < zarr_volume(chunk->tier->chunk))
        memset(chunk->values, 0, zarr_volume(chunk->tier->chunk) * w->value_bytes);
}

/* Copies a box to `corner` of the chunk, from values that lie `step` apart along each axis. */
static void fill_box(const writer *w, struct chunk *chunk, const int64_t corner[3],
                     const int64_t size[3], const vf_bulk *from, const int64_t step[3])
{
    const int64_t *full = chunk->tier->chunk, bytes = (int64_t)w->value_bytes;
    for (int64_t z = 0; z < size[2]; z++) {
        for (int64_t y = 0; y < size[1]; y++) {
            int64_t to = ((corner[2] + z) * full[1] + corner[1] + y) * full[0] + corner[0];
            vf_values_copy(chunk->values + to * bytes, 1,
                           from + (z * step[2] + y * step[1]) * bytes, (size_t)step[0],
                           (size_t)size[0], w->value_bytes);
        }
    }
}

static vf_status store(const writer *w, struct chunk *chunk, vf_error **err)
{
    size_t bytes = zarr_volume(chunk->tier->chunk) * w->value_bytes;
    chunk->is_zero = !chunk->values[0] && memcmp(chunk->values, chunk->values + 1, bytes - 1) == 0;
    if (chunk->is_zero)
        return VF_OK;
    if (!w->layout.compressor)
        return zarr_write_chunk_file(&w->layout, &chunk->id, chunk->values, bytes, err);
    bytes = zarr_compress(w->layout.compressor, chunk->values, bytes, w->value_bytes, chunk->spare);
    if (bytes == 0)
        return vf_fail(err, VF_ENOMEM, "not enough memory to compress");
    return zarr_write_chunk_file(&w->layout, &chunk->id, chunk->spare, bytes, err);
}

/* One of the eight blocks of a chunk. It is empty if no finer chunk is there to give it. */
struct octant {
    int64_t corner[3], size[3];
    size_t offset;
};

/* Returns the bytes of them all. */
static size_t find_octants(const writer *w, const zarr_tier *finer, const int64_t place[3],
                           struct octant octants[8])
{
    size_t offset = 0;
    for (int i = 0; i < 8; i++) {
        struct octant *octant = &octants[i];
        int64_t child[3];
        for (int axis = 0; axis < 3; axis++)
            child[axis] = (place[axis] << finer->halved[axis]) + (i >> axis & 1);
        find_size(finer, child, octant->size);
        for (int axis = 0; axis < 3; axis++) {
            int second = i >> axis & 1;
            octant->corner[axis] = second * finer->chunk[axis] / 2;
            octant->size[axis] = second > finer->halved[axis]
                                     ? 0
                                     : zarr_halved_size(finer, axis, octant->size[axis]);
        }
        octant->offset = offset;
        offset += zarr_volume(octant->size) * w->value_bytes;
    }
    return offset;
}

/* Hands the chunk to the next level. If that completes one there, `chunk` becomes it. */
static vf_status pass_on(const writer *w, struct chunk *chunk, bool *complete, vf_error **err)
{
    const zarr_tier *tier = chunk->tier;
    zarr_block block = { .chunk = chunk->id };
    block.chunk.level++;
    int64_t own = 0;
    for (int axis = 0; axis < 3; axis++) {
        own |= (chunk->id.place[axis] & tier->halved[axis]) << axis;
        block.chunk.place[axis] >>= tier->halved[axis];
    }
    struct octant octants[8];
    block.total_bytes = find_octants(w, tier, block.chunk.place, octants);
    block.offset = octants[own].offset;
    block.bytes = zarr_volume(octants[own].size) * w->value_bytes;
    const vf_shape *shape = &w->layout.shape;
    if (chunk->is_zero)
        memset(chunk->spare, 0, block.bytes);
    else
        zarr_halve(tier, shape->type, w->layout.votes, chunk->values, chunk->size, chunk->spare);
    VF_TRY(zarr_spool_add(w->spool, &block, chunk->spare, complete, err));
    if (!*complete)
        return VF_OK;
    begin_chunk(w, block.chunk, chunk);
    for (const struct octant *o = octants; o < octants + 8; o++)
        if (zarr_volume(o->size) > 0)
            fill_box(w, chunk, o->corner, o->size, chunk->spare + o->offset,
                     (int64_t[]){ 1, o->size[0], o->size[0] * o->size[1] });
    return VF_OK;
}

struct part {
    const writer *w;
    const vf_region *region;
    const vf_bulk *voxels;
    int64_t frame, chunks[3];
    size_t count;
    atomic_size_t next;
};

static vf_status write_chunk(const struct part *part, int64_t task, struct chunk *chunk,
                             vf_error **err)
{
    const writer *w = part->w;
    const int64_t *full = zarr_tier_at(&w->layout, 0)->chunk, *size = part->region->size;
    int64_t components = w->layout.shape.components, first = task % components;
    int64_t step[3] = { components, components * size[0], components * size[0] * size[1] };
    zarr_chunk_id id = { .frame = part->frame, .component = first };
    task /= components;
    for (int axis = 0; axis < 3; task /= part->chunks[axis++]) {
        id.place[axis] = part->region->start[axis] / full[axis] + task % part->chunks[axis];
        first += task % part->chunks[axis] * full[axis] * step[axis];
    }
    begin_chunk(w, id, chunk);
    fill_box(w, chunk, (int64_t[3]){ 0 }, chunk->size,
             part->voxels + (size_t)first * w->value_bytes, step);
    for (bool complete = true; complete;) {
        VF_TRY(store(w, chunk, err));
        complete = chunk->id.level + 1 < w->layout.tiers->len;
        if (complete)
            VF_TRY(pass_on(w, chunk, &complete, err));
    }
    return VF_OK;
}

static vf_status write_chunks(void *user, size_t worker G_GNUC_UNUSED, vf_error **err)
{
    struct part *part = user;
    VF_AUTO(vf_bulk) values = NULL;
    VF_AUTO(vf_bulk) spare = NULL;
    VF_TRY(vf_bulk_new(part->w->chunk_bytes, &values, err));
    VF_TRY(vf_bulk_new(zarr_packed_room(part->w->chunk_bytes), &spare, err));
    struct chunk chunk = { .values = values, .spare = spare };
    for (size_t task = part->next++; task < part->count; task = part->next++)
        VF_TRY(write_chunk(part, (int64_t)task, &chunk, err));
    return VF_OK;
}

static vf_status write_part(void *user, const vf_region *region, vf_image *image, vf_error **err)
{
    writer *w = user;
    const void *voxels = NULL;
    VF_TRY(vf_image_read(image, &voxels, err));
    const zarr_tier *finest = zarr_tier_at(&w->layout, 0);
    struct part part = { w, region, voxels,
                         w->voxels_written / (int64_t)zarr_volume(finest->size) };
    for (int axis = 0; axis < 3; axis++)
        part.chunks[axis] = (region->size[axis] - 1) / finest->chunk[axis] + 1;
    part.count = zarr_volume(part.chunks) * (size_t)w->layout.shape.components;
    w->voxels_written += (int64_t)zarr_volume(region->size);
    return vf_parallel_try(MIN(part.count, (size_t)vf_core_count()), write_chunks, &part, err);
}

static vf_status commit(void *user, vf_error **err)
{
    writer *w = user;
    VF_TRY(zarr_write_metadata(&w->layout, err));
    VF_TRY(zarr_check_replaceable(w->layout.path, w->force, err));
    return vf_output_commit(w->output, err);
}

vf_status zarr_check_write(const vf_write_request *request, vf_error **err)
{
    g_autofree char *path = vf_path_without_slashes(request->path);
    VF_TRY(zarr_check_replaceable(path, request->force, err));
    if (vf_grid_is_turned(&request->shape.grid))
        vf_warn(request->warnings,
                "%s: OME-Zarr has no direction; voxflow keeps it in an attribute of its own, but "
                "other programs will show this image turned or mirrored",
                request->path);
    return VF_OK;
}

vf_status zarr_create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    static const zarr_compressor compressors[] = {
        [VF_ENCODING_AUTO] = ZARR_BLOSC,
        [VF_ENCODING_RAW] = ZARR_UNCOMPRESSED,
        [VF_ENCODING_GZIP] = ZARR_GZIP,
    };
    VF_AUTO(writer) w = g_new0(writer, 1);
    w->layout = (zarr_layout){
        .path = vf_path_without_slashes(request->path),
        .shape = request->shape,
        .votes = request->shape.labels || request->looks_like_labels,
        .frames = request->frames,
        .compressor = compressors[request->encoding],
        .tiers = zarr_pyramid_plan(&request->shape.grid),
        .notes = vf_notes_of(request),
        .label_set = vf_label_set_ref(request->label_set),
    };
    const int64_t *chunk = zarr_tier_at(&w->layout, 0)->chunk;
    w->value_bytes = vf_type_size(request->shape.type);
    w->chunk_bytes = zarr_volume(chunk) * w->value_bytes;
    w->force = request->force;
    w->output = vf_output_new();
    VF_TRY(vf_output_add_folder(w->output, w->layout.path, &w->layout.folder, err));
    VF_TRY(zarr_spool_new(w->layout.path, w->chunk_bytes, &w->spool, err));
    *sink = (vf_sink){
        .write_part = write_part,
        .block = { chunk[0], chunk[1], chunk[2] },
        .commit = commit,
        .close = close_writer,
        .writer = VF_MOVE(w),
    };
    return VF_OK;
}
