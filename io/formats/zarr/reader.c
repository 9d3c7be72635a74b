/* Fills a region from the chunks that it touches, on all cores. */
#include "io/formats/zarr/reader.h"
#include "core/base/parallel.h"
#include "io/formats/zarr/chunk_loader.h"
#include "io/formats/zarr/multiscale.h"
#include "io/payload/values.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>

/* Fewer cores work on chunks so large that they would together take more. */
enum { MOST_BYTES_AT_ONCE = 64 << 20 };

/* Counted, since the source and the image of its first level share one. */
typedef struct reader {
    zarr_level level;
    struct stat opened; /* of the array's metadata */
} reader;

static reader *new_reader(zarr_level *level)
{
    reader *r = g_atomic_rc_box_new0(reader);
    r->level = *level;
    *level = (zarr_level){ 0 };
    stat(r->level.node.array_file, &r->opened);
    return r;
}

static void clear_reader(void *user)
{
    zarr_level_clear(&((reader *)user)->level);
}

static void release_reader(void *user)
{
    g_atomic_rc_box_release_full(user, clear_reader);
}
VF_DEFINE_AUTO(reader, release_reader)

/* All by role. */
struct request {
    const zarr_level *level;
    int64_t start[ZARR_ROLES], size[ZARR_ROLES], chunk[ZARR_ROLES];
    int64_t first_chunk[ZARR_ROLES], chunks[ZARR_ROLES];
    char *voxels;
    size_t count;
    atomic_size_t next;
};

/* Without values, it spreads the fill value. */
static void copy_chunk(const struct request *request, const int64_t *place, const char *values)
{
    const zarr_array *array = &request->level->array;
    size_t bytes = vf_type_size(array->type), to_step[ZARR_ROLES], from_step[ZARR_ROLES];
    size_t count[ZARR_ROLES], step = 1;
    const char *from = values ? values : (const char *)&array->fill;
    char *to = request->voxels;
    for (int role = 0; role < ZARR_ROLES; step *= (size_t)request->size[role++]) {
        int64_t corner = place[role] * request->chunk[role], start = request->start[role];
        int64_t low = MAX(corner, start);
        int dim = request->level->axes.dim[role];
        count[role] =
            (size_t)(MIN(corner + request->chunk[role], start + request->size[role]) - low);
        to_step[role] = step;
        from_step[role] = values && dim >= 0 ? array->step[dim] : 0;
        to += (size_t)(low - start) * step * bytes;
        from += (size_t)(low - corner) * from_step[role] * bytes;
    }
    for (size_t z = 0; z < count[ZARR_Z]; z++) {
        for (size_t y = 0; y < count[ZARR_Y]; y++) {
            for (size_t c = 0; c < count[ZARR_C]; c++) {
                size_t target = z * to_step[ZARR_Z] + y * to_step[ZARR_Y] + c;
                size_t source =
                    z * from_step[ZARR_Z] + y * from_step[ZARR_Y] + c * from_step[ZARR_C];
                if (!values && array->fill == 0 && to_step[ZARR_X] == 1)
                    memset(to + target * bytes, 0, count[ZARR_X] * bytes);
                else
                    vf_values_copy(to + target * bytes, to_step[ZARR_X], from + source * bytes,
                                   from_step[ZARR_X], count[ZARR_X], bytes);
            }
        }
    }
}

static vf_status read_chunks(void *user, size_t worker G_GNUC_UNUSED, vf_error **err)
{
    struct request *request = user;
    const zarr_level *level = request->level;
    VF_AUTO(zarr_loader) loader = zarr_loader_new(&level->node, &level->array);
    for (size_t task = request->next++; task < request->count; task = request->next++) {
        int64_t by_role[ZARR_ROLES], by_dim[ZARR_MOST_DIMS], rest = (int64_t)task;
        for (int role = 0; role < ZARR_ROLES; rest /= request->chunks[role++]) {
            by_role[role] = request->first_chunk[role] + rest % request->chunks[role];
            if (level->axes.dim[role] >= 0)
                by_dim[level->axes.dim[role]] = by_role[role];
        }
        const void *values = NULL;
        vf_status status = zarr_load_chunk(loader, by_dim, &values, err);
        if (status != VF_OK) {
            request->next = request->count;
            return status;
        }
        copy_chunk(request, by_role, values);
    }
    return VF_OK;
}

/* The chunks of a store that is gone would pass for empty ones. */
static vf_status check_unchanged(const reader *r, vf_error **err)
{
    /* An archive stays open. */
    if (r->level.node.archive)
        return VF_OK;
    struct stat now;
    if (stat(r->level.node.array_file, &now) == 0 && now.st_ino == r->opened.st_ino &&
        now.st_mtim.tv_sec == r->opened.st_mtim.tv_sec &&
        now.st_mtim.tv_nsec == r->opened.st_mtim.tv_nsec)
        return VF_OK;
    return vf_fail(err, VF_EIO, "%s was replaced or removed while it was being read",
                   r->level.node.folder);
}

static vf_status read_region(void *user, int64_t frame, const vf_region *region, void *voxels,
                             vf_error **err)
{
    const reader *r = user;
    const zarr_level *level = &r->level;
    const int64_t *start = region->start, *size = region->size;
    struct request request = {
        .level = level,
        .start = { 0, start[0], start[1], start[2], frame },
        .size = { zarr_along(&level->axes, level->array.shape, ZARR_C), size[0], size[1], size[2],
                  1 },
        .voxels = voxels,
        .count = 1,
    };
    for (int role = 0; role < ZARR_ROLES; role++) {
        int64_t chunk = request.chunk[role] = zarr_along(&level->axes, level->array.chunk, role);
        request.first_chunk[role] = request.start[role] / chunk;
        request.chunks[role] =
            (request.start[role] + request.size[role] - 1) / chunk - request.first_chunk[role] + 1;
        request.count *= (size_t)request.chunks[role];
    }
    size_t workers = MIN(request.count, (size_t)vf_core_count());
    workers = CLAMP(MOST_BYTES_AT_ONCE / level->array.chunk_bytes, 1, workers);
    VF_TRY(vf_parallel_try(workers, read_chunks, &request, err));
    return check_unchanged(r, err);
}

static vf_status load_region(void *user, const vf_region *region, void *voxels, vf_error **err)
{
    return read_region(user, 0, region, voxels, err);
}

static void find_chunk(const zarr_level *level, int64_t chunk[3])
{
    for (int axis = 0; axis < 3; axis++)
        chunk[axis] = MIN(zarr_along(&level->axes, level->array.chunk, ZARR_X + axis),
                          level->shape.grid.size[axis]);
}

/* Puts the reader's level on top of the pyramid, which may be NULL. */
static vf_status add_finer(reader *r, vf_image **pyramid, vf_error **err)
{
    vf_lazy_voxels voxels = { .size = sizeof voxels,
                              .load = load_region,
                              .release = release_reader,
                              .user = g_atomic_rc_box_acquire(r) };
    find_chunk(&r->level, voxels.chunk);
    VF_AUTO(vf_image) coarser = VF_MOVE(*pyramid);
    VF_TRY(vf_image_new_lazy(&r->level.shape, &voxels, pyramid, err));
    vf_image_set_coarser(*pyramid, coarser);
    return VF_OK;
}

vf_status zarr_open(const vf_read_request *request, vf_source *source, vf_error **err)
{
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(zarr_level));
    g_array_set_clear_func(levels, (GDestroyNotify)zarr_level_clear);
    VF_TRY(zarr_find_levels(request, levels, source, err));
    VF_AUTO(vf_image) pyramid = NULL;
    for (guint index = levels->len - 1; index > 0; index--) {
        VF_AUTO(reader) coarser = new_reader(&g_array_index(levels, zarr_level, index));
        VF_TRY(add_finer(coarser, &pyramid, err));
    }
    VF_AUTO(reader) r = new_reader(&g_array_index(levels, zarr_level, 0));
    if (pyramid)
        VF_TRY(add_finer(r, &pyramid, err));
    find_chunk(&r->level, source->chunk);
    source->levels = VF_MOVE(pyramid);
    source->has_levels = true;
    source->read_region = read_region;
    source->close = release_reader;
    source->reader = VF_MOVE(r);
    return VF_OK;
}
