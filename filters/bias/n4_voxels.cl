/* The two passes over the whole image. */

/* A sample outside the mask is NaN, as is the padding of its rows. */
kernel void take_samples(global const IN *restrict in, global const MASK_TYPE *restrict mask,
                         int has_mask, int4 size, int4 first, int4 step, int4 counts,
                         global float *restrict samples, global int *ticket)
{
    int pitch = padded(counts.x);
    FOR_EACH_TILE(z, counts.z, ticket) {
        FOR_EACH_IN_ROWS(start, y, pitch, counts.y)
        {
            for (int x = start; x < start + LANES; x++) {
                int4 place = first + step * (int4)(x, y, z, 0);
                long at = voxel_index(size, place.x, place.y, place.z);
                bool is_used = x < counts.x && (!has_mask || IS_IN_MASK(MASK_TYPE, mask[at]));
                samples[((long)z * counts.y + y) * pitch + x] = is_used ? (float)in[at] : NAN;
            }
        }
    }
}

kernel void divide_by_field(global const IN *restrict in, int4 size, global const float *lattice,
                            int4 controls, global const float *along_x, global const float *along_y,
                            global const float *along_z, global float *work,
                            global float *restrict out, global float *restrict field,
                            global int *ticket)
{
    global float *rows = own_rows(work, get_group_id(0), size, controls);
    FOR_EACH_TILE(z, size.z, ticket) {
        prepare_slice(lattice, controls, size, z, along_x, along_z, rows);
        FOR_EACH_IN_ROWS(x, y, size.x, size.y)
        {
            long at = voxel_index(size, x, y, z);
            VEC(float) gain = exp(spline_at(rows, along_y, controls, size, x, y));
            VEC(float) value = CONVERT(float, LOAD_PART(IN, in + at, size.x - x));
            STORE_PART(float, field + at, gain, size.x - x);
            STORE_PART(float, out + at, value / gain, size.x - x);
        }
        SYNC();
    }
}
