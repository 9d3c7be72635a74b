/* Searches the cells of gamma_cells.cl around each voxel of the reference, the nearest first. */

/* Each cut quarters the part that is not linear, so this many outlast the digits of a float. */
#define DEEPEST 12

/* A cell is worth a look if its bound is below this. */
INLINE float worthwhile(float best, float slack)
{
    float gamma = sqrt(best) - slack;
    return gamma > 0 ? gamma * gamma : -INFINITY;
}

/* Depth first, and the most promising cell first. */
INLINE float search_block(cells *levels, int8 exists, float best, float slack)
{
    for (int depth = 0;; depth++) {
        float before, least;
        /* A much better gamma tightens the bounds, which is cheaper than cutting. */
        do {
            before = best;
            best = bound(&levels[depth], exists, best);
            least = worthwhile(best, slack);
        } while (best < before / 2 && ANY(levels[depth].least.all < least));
        int lane = -1;
        for (depth = LESSER(depth, DEEPEST - 1);; depth--) {
            if (depth < 0)
                return best;
            if (ANY(levels[depth].least.all < least))
                break;
        }
        UNROLL
        for (int i = 0; i < 8; i++) {
            lane = levels[depth].least.lane[i] < least ? i : lane;
            least = LESSER(least, levels[depth].least.lane[i]);
        }
        levels[depth].least.lane[lane] = INFINITY;
        exists = cut(&levels[depth], lane, &levels[depth + 1]);
    }
}

/* A block's offset in voxels, and the square of the least that it can be away. In rising order. */
typedef struct {
    int offset[3];
    float nearest;
} block;

/* `map` has three rows of four, from an index of the reference to one of `in`. */
kernel void gamma_index(global const IN *in, int4 in_size, global const REFERENCE *reference,
                        int4 reference_size, global float *out, global const float *map,
                        float4 spacing, global const block *blocks, int block_count,
                        REFERENCE least_dose, float fixed_criterion, float local_criterion,
                        float limit, float slack, global int *ticket)
{
    const int size[3] = { in_size.x, in_size.y, in_size.z };
    const float step[3] = { spacing.x, spacing.y, spacing.z };
    const long count = (long)reference_size.x * reference_size.y * reference_size.z;
    cells levels[DEEPEST + 1];
    FOR_EACH_TILE(tile, (count + TILE - 1) / TILE, ticket) {
        const long end = LESSER(count, (tile + 1L) * TILE);
        for (long voxel = (long)tile * TILE + get_local_id(0); voxel < end; voxel += GROUP_SIZE) {
            const float dose = (float)reference[voxel];
            const float criterion = fixed_criterion + local_criterion * dose;
            if (!(reference[voxel] >= least_dose && criterion > 0 && dose < INFINITY)) {
                out[voxel] = NAN;
                continue;
            }
            const long row = voxel / reference_size.x, slice = row / reference_size.y;
            float at[3];
            int home[3];
            UNROLL
            for (int axis = 0; axis < 3; axis++) {
                global const float *m = map + 4 * axis;
                at[axis] = m[0] * (float)(voxel - row * reference_size.x) +
                           m[1] * (float)(row - slice * reference_size.y) + m[2] * (float)slice +
                           m[3];
                /* From beyond the grid, every cell is still farther than from its border. */
                home[axis] = (int)(LESSER(GREATER(0.0f, at[axis]), (float)size[axis] - 1) + 0.5f);
            }
            float best =
                ((float)in[voxel_index(in_size, home[0], home[1], home[2])] - dose) / criterion;
            best *= best;
            UNROLL
            for (int axis = 0; axis < 3; axis++) {
                float way = ((float)home[axis] - at[axis]) * step[axis];
                best += way * way;
            }
            best = LESSER(limit * limit, best);
            for (int b = 0; b < block_count; b++) {
                const float worth = worthwhile(best, slack);
                if (blocks[b].nearest >= worth)
                    break;
                int middle[3];
                float squared = 0;
                UNROLL
                for (int axis = 0; axis < 3; axis++) {
                    middle[axis] = home[axis] + blocks[b].offset[axis];
                    float way = (float)middle[axis] - at[axis];
                    float gap = GREATER(GREATER(way, -way) - 1, 0.0f) * step[axis];
                    squared += gap * gap;
                }
                if (squared >= worth)
                    continue;
                int8 exists = load_block(in, size, middle, at, step, dose, 1 / criterion, levels);
                best = search_block(levels, exists, best, slack);
            }
            out[voxel] = best < limit * limit ? sqrt(best) : limit;
        }
    }
}
