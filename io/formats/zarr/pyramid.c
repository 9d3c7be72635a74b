#include "io/formats/zarr/pyramid.h"

#include <math.h>

enum { CHUNK_VOXELS = 64 * 64 * 64, SHALLOWEST_CHUNK = 8 };

/* A source that can only be read in order has to hold a layer of chunks. */
static const int64_t most_layer_voxels = 32 << 20;

static void choose_chunk(const int64_t size[3], int64_t chunk[3])
{
    int64_t deepest = MAX(most_layer_voxels / (size[0] * size[1]), SHALLOWEST_CHUNK);
    chunk[0] = chunk[1] = chunk[2] = 1;
    for (bool grew = true; grew;) {
        grew = false;
        for (int axis = 0; axis < 3; axis++) {
            if (chunk[axis] == size[axis] || 2 * zarr_volume(chunk) > CHUNK_VOXELS ||
                (axis == 2 && 2 * chunk[axis] > deepest))
                continue;
            chunk[axis] = MIN(2 * chunk[axis], size[axis]);
            grew = true;
        }
    }
}

/* Only the finer axes are halved, so that voxels come nearer to cubes. */
static void choose_halved(const vf_grid *grid, zarr_tier *tier)
{
    double spacing[3], finest = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        spacing[axis] = grid->spacing[axis] * (double)tier->factor[axis];
        if (tier->size[axis] > 1)
            finest = fmin(finest, spacing[axis]);
    }
    for (int axis = 0; axis < 3; axis++)
        tier->halved[axis] = tier->size[axis] > 1 && spacing[axis] <= G_SQRT2 * finest;
}

GArray *zarr_pyramid_plan(const vf_grid *grid)
{
    GArray *tiers = g_array_new(FALSE, FALSE, sizeof(zarr_tier));
    zarr_tier tier = { { grid->size[0], grid->size[1], grid->size[2] }, .factor = { 1, 1, 1 } };
    choose_chunk(tier.size, tier.chunk);
    while (zarr_volume(tier.size) > CHUNK_VOXELS) {
        choose_halved(grid, &tier);
        g_array_append_val(tiers, tier);
        for (int axis = 0; axis < 3; axis++) {
            tier.size[axis] = zarr_halved_size(&tier, axis, tier.size[axis]);
            tier.chunk[axis] = MIN(tier.chunk[axis], tier.size[axis]);
            tier.factor[axis] <<= tier.halved[axis];
        }
    }
    return g_array_append_val(tiers, tier);
}

/* Four rows give one. A row or value that has no partner stands in for it, which changes nothing.
 */
struct rows {
    const void *from[4];
    int64_t width;
    int halved;
};

typedef void halving(struct rows rows, void *restrict to);

/* The loop over whole pairs stands alone so that it is vectorised. */
#define DEFINE_HALVING(name, type, combine)                                                        \
    static inline type name##_at(const struct rows *rows, int64_t x, int64_t next)                 \
    {                                                                                              \
        const type *a = rows->from[0], *b = rows->from[1], *c = rows->from[2], *d = rows->from[3]; \
        const type v[8] = { a[x], a[next], b[x], b[next], c[x], c[next], d[x], d[next] };          \
        return (type)(combine);                                                                    \
    }                                                                                              \
    static void name(struct rows rows, void *restrict to)                                          \
    {                                                                                              \
        int64_t pairs = rows.halved ? rows.width / 2 : 0;                                          \
        for (int64_t i = 0; i < pairs; i++)                                                        \
            ((type *)to)[i] = name##_at(&rows, 2 * i, 2 * i + 1);                                  \
        for (int64_t x = 2 * pairs; x < rows.width; x++)                                           \
            ((type *)to)[x - pairs] = name##_at(&rows, x, x);                                      \
    }

#define SUM(wide) ((wide)v[0] + v[1] + v[2] + v[3] + v[4] + v[5] + v[6] + v[7])
#define ROUNDED_MEAN(wide) ((SUM(wide) + 3 + (SUM(wide) >> 3 & 1)) >> 3) /* half to even */
#define WIDENED ((uint64_t[]){ v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7] })

static inline uint64_t commonest(const uint64_t values[8])
{
    int best = 0, most = 0;
    for (int i = 0; i < 8 - most; i++) {
        int count = 0;
        for (int j = i; j < 8; j++)
            count += values[j] == values[i];
        if (count > most) {
            best = i;
            most = count;
        }
    }
    return values[best];
}

DEFINE_HALVING(mean_u8, uint8_t, ROUNDED_MEAN(int))
DEFINE_HALVING(mean_i8, int8_t, ROUNDED_MEAN(int))
DEFINE_HALVING(mean_u16, uint16_t, ROUNDED_MEAN(int))
DEFINE_HALVING(mean_i16, int16_t, ROUNDED_MEAN(int))
DEFINE_HALVING(mean_u32, uint32_t, ROUNDED_MEAN(int64_t))
DEFINE_HALVING(mean_i32, int32_t, ROUNDED_MEAN(int64_t))
DEFINE_HALVING(mean_u64, uint64_t, ROUNDED_MEAN(__int128))
DEFINE_HALVING(mean_i64, int64_t, ROUNDED_MEAN(__int128))
DEFINE_HALVING(mean_f32, float, SUM(double) / 8)
DEFINE_HALVING(mean_f64, double, SUM(long double) / 8)
DEFINE_HALVING(commonest_8, uint8_t, commonest(WIDENED))
DEFINE_HALVING(commonest_16, uint16_t, commonest(WIDENED))
DEFINE_HALVING(commonest_32, uint32_t, commonest(WIDENED))
DEFINE_HALVING(commonest_64, uint64_t, commonest(WIDENED))

void zarr_halve(const zarr_tier *tier, vf_type type, bool labels, const void *chunk,
                const int64_t size[3], void *block)
{
    static halving *const means[] = { mean_u8,  mean_i8,  mean_u16, mean_i16, mean_u32,
                                      mean_i32, mean_u64, mean_i64, mean_f32, mean_f64 };
    static halving *const votes[] = {
        [1] = commonest_8, [2] = commonest_16, [4] = commonest_32, [8] = commonest_64
    };
    int64_t bytes = (int64_t)vf_type_size(type);
    struct rows rows = { .width = size[0], .halved = tier->halved[0] };
    for (int64_t z = 0; z < size[2]; z += 1 + tier->halved[2]) {
        for (int64_t y = 0; y < size[1]; y += 1 + tier->halved[1]) {
            for (int i = 0; i < 4; i++) {
                int64_t row = MIN(z + (i / 2 & tier->halved[2]), size[2] - 1) * tier->chunk[1] +
                              MIN(y + (i & tier->halved[1]), size[1] - 1);
                rows.from[i] = (const char *)chunk + row * tier->chunk[0] * bytes;
            }
            (labels ? votes[bytes] : means[type])(rows, block);
            block = (char *)block + zarr_halved_size(tier, 0, size[0]) * bytes;
        }
    }
}
