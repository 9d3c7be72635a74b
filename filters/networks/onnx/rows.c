#include "filters/networks/onnx/rows.h"

#include "core/base/parallel.h"

/* Starting a thread costs about as much as this many floats of rows. */
enum { FLOATS_PER_TASK = 1 << 19 };

vf_view vf_view_of_tensor(const vf_tensor *tensor, const vf_layout *layout)
{
    vf_view view = { tensor->data, tensor->element, (int)vf_layout_size(layout, tensor, VF_CHANNEL),
                     (int64_t)vf_element_size(tensor->element) };
    for (int role = 0; role < VF_ROLES; role++) {
        view.step[role] = 1;
        for (int axis = vf_layout_axis(layout, role) + 1; axis < tensor->rank; axis++)
            view.step[role] *= tensor->size[axis];
    }
    return view;
}

vf_view vf_view_of_voxels(const void *voxels, const int64_t size[3], const vf_shape *shape)
{
    int64_t voxel = shape->components;
    return (vf_view){ (char *)voxels, shape->type, shape->components,
                      (int64_t)vf_type_size(shape->type),
                      .step = { voxel, voxel * size[0], voxel * size[0] * size[1], 1 } };
}

union bits {
    uint32_t word;
    float real;
};

static inline float from_half(uint16_t half)
{
    union bits value = { (half & 0x7fffU) << 13 };
    value.real *= 0x1p112F;
    value.word |= (value.real >= 0x1p16F ? 0x7f800000U : 0) | (half & 0x8000U) << 16;
    return value.real;
}

static inline uint16_t to_half(float real)
{
    uint32_t sign = signbit(real) ? 0x8000 : 0;
    real = fabsf(real);
    if (!(real < 65520))
        return (uint16_t)(sign | (isnan(real) ? 0x7e00 : 0x7c00));
    if (real < 0x1p-14F)
        return (uint16_t)(sign | (uint32_t)rintf(real * 0x1p24F));
    uint32_t word = (union bits){ .real = real * 0x1p-112F }.word;
    return (uint16_t)(sign | (word + 0xfff + (word >> 13 & 1)) >> 13);
}

static inline void load_channel(vf_view from, int64_t length, float *restrict row)
{
    int64_t step = from.step[0];
#define LOAD(element, type, convert)                                                               \
    case element:                                                                                  \
        for (int64_t x = 0; x < length; x++)                                                       \
            row[x] = convert(((const type *)from.data)[x * step]);                                 \
        break
    switch (from.element) {
        LOAD(VF_U8, uint8_t, (float));
        LOAD(VF_U16, uint16_t, (float));
        LOAD(VF_I16, int16_t, (float));
        LOAD(VF_I64, int64_t, (float));
        LOAD(VF_F16, uint16_t, from_half);
        LOAD(VF_F32, float, (float));
    default:
        for (int64_t x = 0; x < length; x++)
            row[x] = (float)vf_type_load(from.element, from.data, (size_t)(x * step));
    }
}

static inline uint8_t to_byte(float real)
{
    real = real > 0 ? real : 0;
    /* The sum has no bits left for a fraction, so it rounds half to even. */
    return (uint8_t)(union bits){ .real = (real < 255 ? real : 255) + 0x1p23F }.word;
}

static inline void store_channel(vf_view to, int64_t length, const float *restrict row)
{
    int64_t step = to.step[0];
#define STORE(element, type, convert)                                                              \
    case element:                                                                                  \
        for (int64_t x = 0; x < length; x++)                                                       \
            ((type *)to.data)[x * step] = convert(row[x]);                                         \
        break
    switch (to.element) {
        STORE(VF_U8, uint8_t, to_byte);
        STORE(VF_F16, uint16_t, to_half);
        STORE(VF_F32, float, (float));
    default:
        for (int64_t x = 0; x < length; x++)
            vf_type_store(to.element, to.data, (size_t)(x * step), row[x]);
    }
}

void vf_store_row(vf_view target, int64_t length, const float *row)
{
    for (int channel = 0; channel < target.channels; channel++)
        store_channel(vf_view_moved(target, VF_CHANNEL, channel), length, row + channel * length);
}

/* An index, and the share that the next one has. */
struct tap {
    int64_t index;
    float share;
};

static inline struct tap tap_at(const vf_sampler *sampler, int axis, int64_t index)
{
    const vf_resizing *resizing = &sampler->axes[axis];
    double centre = ((double)index + 0.5) * resizing->step;
    double at = CLAMP(sampler->nearest ? centre : centre - 0.5, 0, (double)resizing->last);
    return (struct tap){ (int64_t)at, sampler->nearest ? 0 : (float)(at - (double)(int64_t)at) };
}

/* One channel of the source, interpolated along `axis` and the axes before it, down to y. */
static void load_between(vf_view from, const struct tap taps[3], int axis, int64_t length,
                         float *restrict scratch, float *restrict row)
{
    if (axis == 0) {
        load_channel(from, length, row);
        return;
    }
    from = vf_view_moved(from, axis, taps[axis].index);
    load_between(from, taps, axis - 1, length, scratch, row);
    float share = taps[axis].share;
    if (share == 0)
        return;
    load_between(vf_view_moved(from, axis, 1), taps, axis - 1, length, scratch + length, scratch);
    for (int64_t x = 0; x < length; x++)
        row[x] += share * (scratch[x] - row[x]);
}

size_t vf_sampler_scratch(const vf_sampler *sampler)
{
    bool resizes =
        sampler->axes[0].step != 1 || sampler->axes[1].step != 1 || sampler->axes[2].step != 1;
    return resizes ? 3 * (size_t)(sampler->axes[0].last + 1) : 0;
}

void vf_sample_row(const vf_sampler *sampler, const int64_t start[3], int64_t length,
                   float *scratch, float *row)
{
    const vf_resizing *axes = sampler->axes;
    bool is_inside = start[1] < axes[1].filled && start[2] < axes[2].filled;
    int64_t filled = is_inside ? CLAMP(axes[0].filled - start[0], 0, length) : 0;
    struct tap taps[3] = { { 0 }, tap_at(sampler, 1, start[1]), tap_at(sampler, 2, start[2]) };
    for (int channel = 0; channel < sampler->source.channels; channel++, row += length) {
        vf_view from = vf_view_moved(sampler->source, VF_CHANNEL, channel);
        if (filled && axes[0].step == 1 && taps[1].share == 0 && taps[2].share == 0) {
            load_channel(vf_view_at(from, start[0], taps[1].index, taps[2].index), filled, row);
        } else if (filled && axes[0].step == 1) {
            load_between(vf_view_moved(from, 0, start[0]), taps, 2, filled, scratch, row);
        } else if (filled) {
            load_between(from, taps, 2, axes[0].last + 1, scratch + axes[0].last + 1, scratch);
            for (int64_t x = 0; x < filled; x++) {
                struct tap tap = tap_at(sampler, 0, start[0] + x);
                const float *pair = scratch + tap.index;
                row[x] = tap.share == 0 ? pair[0] : pair[0] + tap.share * (pair[1] - pair[0]);
            }
        }
        for (int64_t x = filled; x < length; x++)
            row[x] = sampler->outside;
    }
}

struct row_loop {
    const int64_t *size;
    size_t floats, rows_per_task;
    vf_row_fn *take;
    const void *user;
};

static vf_status take_rows(void *user, size_t task, vf_error **err)
{
    const struct row_loop *loop = user;
    g_autofree float *room = g_try_new(float, loop->floats);
    if (!room)
        return vf_fail(err, VF_ENOMEM, "no memory for a row of %zu values", loop->floats);
    int64_t first = (int64_t)(task * loop->rows_per_task), height = loop->size[1];
    int64_t end = MIN(first + (int64_t)loop->rows_per_task, height * loop->size[2]);
    for (int64_t row = first; row < end; row++)
        loop->take(loop->user, row % height, row / height, room);
    return VF_OK;
}

vf_status vf_for_each_row(const int64_t size[3], size_t floats, vf_row_fn *take, const void *user,
                          vf_error **err)
{
    struct row_loop loop = { size, floats, vf_parts(FLOATS_PER_TASK, floats), take, user };
    return vf_parallel_try(vf_parts((size_t)(size[1] * size[2]), loop.rows_per_task), take_rows,
                           &loop, err);
}
