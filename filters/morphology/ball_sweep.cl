/*
 * `map` holds the distance to the mask within each layer, in radii. From there the ball reaches a
 * number of layers to both sides, so two sweeps that count this reach down finish a dilation.
 * The first leaves its count in the map: it covers nothing that its source does not.
 */
kernel void sweep_layers(global float *map, global uchar *out, long width, int layers, float radius,
                         int invert, global int *ticket)
{
    FOR_EACH_TILE(tile, (width + TILE_WIDTH - 1) / TILE_WIDTH, ticket) {
        long first = (long)tile * TILE_WIDTH + get_local_id(0) * LANES;
        int span = LESSER(width - first, (long)TILE_WIDTH / GROUP_SIZE);
        VEC(float) reaches[TILE_WIDTH / GROUP_SIZE / LANES];
        for (int i = 0; i * LANES < span; i++)
            reaches[i] = -1;
        for (int step = 0; step < 2 * layers; step++) {
            bool is_back = step >= layers;
            long at = first + (is_back ? 2 * layers - 1 - step : step) * width;
            for (int i = 0, x = 0; x < span; i++, x += LANES) {
                PREFETCH(map + at + x + (is_back ? -2 : 2) * width);
                VEC(float) own = LOAD_PART(float, map + at + x, span - x);
                if (!is_back) {
                    VEC(float) left = 1 - own * own;
                    own = left >= 0 ? radius * sqrt(GREATER(left, SPLAT(float, 0))) : -1.0f;
                }
                reaches[i] = GREATER(reaches[i] - 1, own);
                if (is_back)
                    STORE_PART(uchar, out + at + x, WHERE(uchar, reaches[i] >= 0, !invert, invert),
                               span - x);
                else
                    STORE_PART(float, map + at + x, reaches[i], span - x);
            }
        }
    }
}
