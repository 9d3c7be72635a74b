/* The fields start flat; the first passes of `evolve` give them their slope at the surface. */
kernel void start_level_set(global const IN *restrict in, global const uint *restrict initial,
                            int4 layout, REAL middle, REAL per_half_range,
                            global float *restrict speed, global float *restrict field,
                            global float *restrict other_field)
{
    FOR_EACH_PIECE(p, layout) {
        if (p.x >= layout.x)
            continue;
        VEC(REAL) values = CONVERT(REAL, LOAD_PART(IN, in + p.row_start + p.x, layout.x - p.x));
        VEC(float) off = CONVERT(float, (values - middle) * per_half_range);
        off = GREATER(off, -off);
        STORE_PIECE(float, speed + SLACK, p, layout, off < 2 ? 1 - off : SPLAT(float, -1));
        VEC(float) level = WHERE(float, LANES_SET(initial[p.word] >> p.x % 32), -3.0f, 3.0f);
        STORE_PIECE(float, field + SLACK, p, layout, level);
        STORE_PIECE(float, other_field + SLACK, p, layout, level);
    }
}
