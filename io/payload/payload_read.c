/* Turns the array of stored values into frames, or regions of them. */
#include "core/base/lock.h"
#include "core/base/parallel.h"
#include "io/codecs/gzip_index.h"
#include "io/files/bulk.h"
#include "io/payload/data_files.h"
#include "io/payload/values.h"

#include <string.h>

enum { C, X, Y, Z, T, AXES };
static const char axis_letters[] = "cxyzt";

enum layout {
    AS_IMAGES,
    PLANAR,  /* each component of each frame is a volume of its own */
    TANGLED, /* text, or any other order of axes: no part can be read without the rest */
};

typedef struct reader {
    vf_data_files *files;
    GMutex lock;
    vf_type stored_type;
    double slope, intercept;
    bool negates_xy;
    enum layout layout;
    size_t size[AXES], step[AXES]; /* steps in values, as stored */
    size_t value_bytes, frame_values, total_bytes;
    vf_bulk *all; /* every frame as stored, while whole frames are gathered from it */
} reader;

static void close_reader(void *user)
{
    reader *r = user;
    vf_data_files_free(r->files);
    g_mutex_clear(&r->lock);
    free(r->all);
    g_free(r);
}
VF_DEFINE_AUTO(reader, close_reader)

static void gather_frame(const reader *r, size_t frame, vf_bulk *values)
{
    const size_t *size = r->size, *step = r->step;
    for (size_t row = 0; row < size[Y] * size[Z]; row++) {
        for (size_t c = 0; c < size[C]; c++) {
            size_t to = row * size[X] * size[C] + c;
            size_t from =
                frame * step[T] + row / size[Y] * step[Z] + row % size[Y] * step[Y] + c * step[C];
            vf_values_copy(values + to * r->value_bytes, size[C], r->all + from * r->value_bytes,
                           step[X], size[X], r->value_bytes);
        }
    }
}

static vf_status read_stored_frame(reader *r, size_t frame, vf_bulk *values, vf_error **err)
{
    size_t frame_bytes = r->frame_values * r->value_bytes;
    if (r->layout == AS_IMAGES)
        return vf_data_files_read(r->files, frame * frame_bytes, values, frame_bytes, err);
    if (!r->all) {
        VF_AUTO(vf_bulk) all = NULL;
        VF_TRY(vf_bulk_new(r->total_bytes, &all, err));
        VF_TRY(vf_data_files_read(r->files, 0, all, r->total_bytes, err));
        r->all = VF_MOVE(all);
    }
    gather_frame(r, frame, values);
    if (frame + 1 == r->size[T])
        g_clear_pointer(&r->all, free);
    return VF_OK;
}

static vf_status read_frame(void *user, int64_t frame, void *voxels, vf_error **err)
{
    reader *r = user;
    if (r->slope == 0)
        return read_stored_frame(r, (size_t)frame, voxels, err);
    VF_AUTO(vf_bulk) stored = NULL;
    VF_TRY(vf_bulk_new(r->frame_values * r->value_bytes, &stored, err));
    VF_TRY(read_stored_frame(r, (size_t)frame, stored, err));
    vf_values_scale(r->stored_type, stored, r->frame_values, r->slope, r->intercept, voxels);
    return VF_OK;
}

/* Room for values that change on their way from the file to the image. */
struct staging {
    size_t values, image_value_bytes;
    vf_bulk *stored, *scaled;
};

/* Reads stored values that follow each other. Those of a plane are spread among the components. */
static vf_status read_run(reader *r, const struct staging *staging, size_t first, size_t count,
                          vf_bulk *to, vf_error **err)
{
    size_t bytes = r->value_bytes, spread = r->layout == PLANAR ? r->size[C] : 1;
    if (!staging->stored)
        return vf_data_files_read(r->files, first * bytes, to, count * bytes, err);
    for (size_t done = 0, taken; done < count; done += taken) {
        taken = MIN(count - done, staging->values);
        VF_TRY(vf_data_files_read(r->files, (first + done) * bytes, staging->stored, taken * bytes,
                                  err));
        vf_bulk *target = to + done * spread * staging->image_value_bytes;
        if (r->slope != 0)
            vf_values_scale(r->stored_type, staging->stored, taken, r->slope, r->intercept,
                            staging->scaled ? staging->scaled : target);
        if (r->layout == PLANAR)
            vf_values_copy(target, spread, staging->scaled ? staging->scaled : staging->stored, 1,
                           taken, staging->image_value_bytes);
    }
    return VF_OK;
}

/* Goes through the file forwards, in runs as long as the region allows. */
static vf_status read_runs(reader *r, const struct staging *staging, size_t frame,
                           const vf_region *region, vf_bulk *voxels, vf_error **err)
{
    size_t width = (size_t)region->size[0], height = (size_t)region->size[1];
    size_t rows = height * (size_t)region->size[2], rows_per_run = 1;
    if (width == r->size[X])
        rows_per_run = height == r->size[Y] ? rows : height;
    size_t planes = r->layout == PLANAR ? r->size[C] : 1, first = frame * r->step[T];
    for (int axis = 0; axis < 3; axis++)
        first += (size_t)region->start[axis] * r->step[X + axis];
    for (size_t plane = 0; plane < planes; plane++) {
        for (size_t row = 0; row < rows; row += rows_per_run) {
            size_t from =
                first + plane * r->step[C] + row / height * r->step[Z] + row % height * r->step[Y];
            size_t to = (row * width * r->size[C] + plane) * staging->image_value_bytes;
            VF_TRY(read_run(r, staging, from, rows_per_run * width * r->size[C] / planes,
                            voxels + to, err));
        }
    }
    return VF_OK;
}

static vf_status read_values(reader *r, int64_t frame, const vf_region *region, void *voxels,
                             vf_error **err)
{
    VF_HOLD(&r->lock);
    size_t values = (size_t)(region->size[0] * region->size[1] * region->size[2]) * r->size[C];
    if (values == r->frame_values && (r->layout == AS_IMAGES || r->size[T] == 1))
        return read_frame(r, frame, voxels, err);

    bool scales = r->slope != 0;
    size_t work_for_all_cores = (size_t)MAX(2 * vf_core_count(), 8) * VF_CHUNK_BYTES;
    struct staging staging = {
        .values = MIN(values, work_for_all_cores / r->value_bytes),
        .image_value_bytes =
            scales ? vf_type_size(vf_values_scaled_type(r->stored_type)) : r->value_bytes,
    };
    VF_AUTO(vf_bulk) stored = NULL;
    VF_AUTO(vf_bulk) scaled = NULL;
    if (scales || r->layout == PLANAR)
        VF_TRY(vf_bulk_new(staging.values * r->value_bytes, &stored, err));
    if (scales && r->layout == PLANAR)
        VF_TRY(vf_bulk_new(staging.values * staging.image_value_bytes, &scaled, err));
    staging.stored = stored;
    staging.scaled = scaled;
    return read_runs(r, &staging, (size_t)frame, region, voxels, err);
}

static vf_status read_region(void *user, int64_t frame, const vf_region *region, void *voxels,
                             vf_error **err)
{
    reader *r = user;
    VF_TRY(read_values(r, frame, region, voxels, err));
    vf_type type = r->slope != 0 ? vf_values_scaled_type(r->stored_type) : r->stored_type;
    size_t values = (size_t)(region->size[0] * region->size[1] * region->size[2]) * r->size[C];
    for (size_t first = 0; r->negates_xy && first < values; first += r->size[C])
        for (size_t i = first; i < first + 2; i++)
            vf_type_store(type, voxels, i, -vf_type_load(type, voxels, i));
    return VF_OK;
}

static vf_status verify(void *user, vf_error **err)
{
    reader *r = user;
    VF_HOLD(&r->lock);
    return vf_data_files_verify(r->files, err);
}

/* Whether the axes from `first` to `last` are the fastest, in that order. */
static bool lead_in_order(const reader *r, int first, int last)
{
    size_t step = 1;
    for (int axis = first; axis <= last; step *= r->size[axis++])
        if (r->size[axis] > 1 && r->step[axis] != step)
            return false;
    return true;
}

static void find_layout(reader *r, const vf_payload *payload)
{
    size_t step = 1;
    for (const char *letter = *payload->order ? payload->order : axis_letters; *letter; letter++) {
        ptrdiff_t axis = strchr(axis_letters, *letter) - axis_letters;
        r->step[axis] = step;
        step *= r->size[axis];
    }
    if (payload->encoding == VF_ENCODING_TEXT)
        r->layout = TANGLED;
    else if (lead_in_order(r, C, T))
        r->layout = AS_IMAGES;
    else
        r->layout = lead_in_order(r, X, Z) ? PLANAR : TANGLED;
}

/* Each holds one row, slice or the like, or else equally many steps along the slowest axis. */
static bool fits_files(const reader *r, size_t files)
{
    size_t values = r->total_bytes / r->value_bytes;
    if (files == 0 || values % files != 0)
        return false;
    for (int axis = 0; axis < AXES; axis++) {
        bool slowest = r->step[axis] * r->size[axis] == values;
        if (slowest ? r->size[axis] % files == 0 : r->step[axis] == values / files)
            return true;
    }
    return false;
}

vf_status vf_payload_open(const char *header_path, const vf_payload *payload, vf_source *source,
                          vf_error **err)
{
    VF_TRY(vf_source_validate(header_path, source, err));
    const vf_shape *shape = &source->shape;
    const int64_t *size = shape->grid.size;
    VF_AUTO(reader) r = g_new(reader, 1);
    *r = (reader){
        .stored_type = shape->type,
        .slope = payload->slope,
        .intercept = payload->intercept,
        .negates_xy = payload->negates_xy,
        .value_bytes = vf_type_size(shape->type),
        .size = { (size_t)shape->components, (size_t)size[0], (size_t)size[1], (size_t)size[2],
                  (size_t)MAX(source->frames.count, 1) },
        .frame_values = vf_shape_bytes(shape) / vf_type_size(shape->type),
    };
    g_mutex_init(&r->lock);
    r->total_bytes = vf_shape_bytes(shape) * r->size[T];
    find_layout(r, payload);
    if (!fits_files(r, payload->paths->len))
        return vf_fail(err, VF_EFORMAT,
                       "%s: the header names %u data files, which does not fit its sizes",
                       header_path, payload->paths->len);
    VF_TRY(vf_data_files_open(header_path, payload, shape->type, r->total_bytes, &r->files, err));
    vf_source_add_file(source, header_path);
    for (guint i = 0; i < payload->paths->len; i++)
        vf_source_add_file(source, payload->paths->pdata[i]);

    if (r->layout == TANGLED)
        source->read_frame = read_frame;
    else
        source->read_region = read_region;
    if (r->layout != TANGLED && vf_data_files_defer_checksum(r->files))
        source->verify = verify;
    size_t row_bytes = r->size[C] * r->size[X] * r->value_bytes;
    size_t rows = payload->encoding == VF_ENCODING_GZIP ? VF_CHUNK_BYTES / row_bytes : 1;
    source->chunk[1] = CLAMP((int64_t)rows, 1, size[1]);
    source->chunk[2] = 1;
    source->in_order = vf_data_files_in_order(r->files);
    if (payload->slope != 0)
        source->shape.type = vf_values_scaled_type(shape->type);
    source->close = close_reader;
    source->reader = VF_MOVE(r);
    return VF_OK;
}

vf_status vf_payload_open_attached(const char *path, const vf_payload *payload, vf_source *source,
                                   vf_error **err)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(path));
    vf_payload attached = *payload;
    attached.paths = paths;
    return vf_payload_open(path, &attached, source, err);
}
