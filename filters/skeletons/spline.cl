/* Tells whether any point of a lattice is not finite. Its last points lie on the far faces. */
kernel void find_gap(global const REAL *restrict in, int4 size, int components, int4 points,
                     int radius, global int *restrict found)
{
    FOR_EACH_SPAN(i, (long)points.x * points.y * points.z) {
        int step = 2 * radius + 1;
        int x = LESSER((int)(i % points.x) * step + radius, size.x - 1),
            y = LESSER((int)(i / points.x % points.y) * step + radius, size.y - 1),
            z = LESSER((int)(i / points.x / points.y) * step + radius, size.z - 1);
        for (int c = 0; c < components; c++) {
            if (in[voxel_index(size, x, y, z) * components + c] * 0 != 0)
                atomic_or(found, 1);
        }
    }
}
