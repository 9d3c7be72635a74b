/* What is made of the shifts of a box, which have COMPONENTS, or are all zero if that is 0. */

INLINE float4 shift_at(global const float *shifts, int4 size, int x, int y, int z)
{
    return COMPONENTS ? load_vector(shifts + voxel_index(size, x, y, z) * COMPONENTS, COMPONENTS)
                      : (float4)(0);
}

/* The least and the greatest finite position, rounded down, as x, y, z and x, y, z. */
kernel void find_bounds(global const float *shifts, int4 start, int4 size, int4 extent,
                        float16 from_index, float16 from_shift, global int *bounds,
                        global int *ticket)
{
    const float4 far = 0x1p29f;
    float4 low = far, high = -far;
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            float4 at = at_voxel(from_index, start.x + x, start.y + y, start.z + z) +
                        turn(from_shift, shift_at(shifts, size, x, y, z));
            if (all_of((at > -far) & (at < far))) {
                low = LESSER(low, at);
                high = GREATER(high, at);
            }
        }
    }
    int4 least = TO_INT4(floor(low)), most = TO_INT4(floor(high));
    int found[6] = { least.x, least.y, least.z, most.x, most.y, most.z };
    for (int axis = 0; axis < 3; axis++) {
        atomic_min(bounds + axis, found[axis]);
        atomic_max(bounds + 3 + axis, found[3 + axis]);
    }
}

/* With `dims` components a voxel: `from_index` of its index plus `from_shift` of its shift. */
kernel void to_field(global const float *shifts, int4 start, int4 size, int4 extent,
                     float16 from_index, float16 from_shift, int dims, global float *out,
                     global int *ticket)
{
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            float4 v = at_voxel(from_index, start.x + x, start.y + y, start.z + z) +
                       turn(from_shift, shift_at(shifts, size, x, y, z));
            global float *to = out + voxel_index(size, x, y, z) * dims;
            to[0] = v.x;
            to[1] = v.y;
            if (dims == 3)
                to[2] = v.z;
        }
    }
}

/* Per voxel along `axis`: central, or one-sided at the border. */
INLINE float4 difference(global const float *shifts, int4 size, int4 at, int4 axis)
{
    int4 low = GREATER(at - axis, (int4)(0)), high = LESSER(at + axis, size - 1), gap = high - low;
    float4 change = shift_at(shifts, size, high.x, high.y, high.z) -
                    shift_at(shifts, size, low.x, low.y, low.z);
    return gap.x + gap.y + gap.z == 2 ? change / 2 : change;
}

/* The output is the box that begins at `start` among the `held` shifts. */
kernel void jacobian(global const float *shifts, int4 held, int4 start, int4 size, int4 extent,
                     float16 from_index, float16 from_shift, int takes_log, global float *out,
                     global int *ticket)
{
    FOR_EACH_TILE(tile, tile_count(size, extent), ticket) {
        box b = tile_box(tile, size, extent);
        FOR_EACH_IN_BOX(x, y, z, b, 1) {
            int4 at = start + (int4)(x, y, z, 0);
            float16 m = from_index;
            m.s0123 += turn(from_shift, difference(shifts, held, at, (int4)(1, 0, 0, 0)));
            m.s4567 += turn(from_shift, difference(shifts, held, at, (int4)(0, 1, 0, 0)));
            m.s89ab += turn(from_shift, difference(shifts, held, at, (int4)(0, 0, 1, 0)));
            float volume = determinant(m);
            out[voxel_index(size, x, y, z)] = !takes_log ? volume : volume > 0 ? log(volume) : NAN;
        }
    }
}
