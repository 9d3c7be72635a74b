/* The field: three planes of displacements, in voxels of its level. Its nodes are 2 apart. */
#define DAMPING 1.2f
#define MOMENTUM 0.6f
#define SMOOTHING 0.3f
#define CALM_STRAIN 0.1f
#define TIGHT 0.2f /* below this Jacobian, smoothing takes over from the forces */

kernel void blur(global const float *in, int4 cells, int channels, global float *out)
{
    FOR_EACH_VECTOR(p, cells) {
        FOR_EACH_IN_TURN(c, channels) {
            int plane = c * plane_of(cells);
            STORE(float, out + plane + p.at, box_mean(in + plane, cells, p, 1.0f / 3));
        }
    }
}

/* A node's shift, and where the field takes a step from it along each axis, back and forth. */
typedef struct {
    floats shift[3], edge[3][2][3];
    floats bulge[3]; /* the way to the mean of its neighbours */
    floats strain;   /* the sum of the squared derivatives */
} node;

INLINE node node_at(global const float *field, int4 cells, place p)
{
    node n;
    n.strain = 0;
    FOR_EACH(c, 3) {
        global const float *plane = field + c * plane_of(cells);
        n.shift[c] = LOAD(float, plane + p.at);
        n.bulge[c] = 0;
        FOR_EACH(i, 6) {
            int axis = i / 2, way = i % 2 ? 1 : -1;
            floats rise = neighbour(plane, cells, p, axis, way) - n.shift[c];
            n.bulge[c] += rise * (1.0f / 6);
            n.strain += rise * rise * 0.125f;
            n.edge[axis][i % 2][c] = (float)(c == axis) + 0.5f * way * rise;
        }
    }
    return n;
}

/* The least Jacobian at a node, of those of the eight boxes that meet there. */
INLINE floats least_corner(const node *n)
{
    floats least = INFINITY;
    FOR_EACH(i, 4) {
        const floats *a = n->edge[0][i % 2], *b = n->edge[1][i / 2];
        floats normal[3] = { a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                             a[0] * b[1] - a[1] * b[0] };
        FOR_EACH(way, 2) {
            const floats *c = n->edge[2][way];
            floats volume = normal[0] * c[0] + normal[1] * c[1] + normal[2] * c[2];
            least = LESSER(least, volume);
        }
    }
    return least;
}

/*
 * A damped Gauss-Newton step with momentum, of less than a voxel, which is composed with the field.
 * The field is smoothed in the same pass, and shrinks to the share `keep`. Where it is calm, that
 * is hardly strained, it is stiffer: noise then moves little, while a real change still gets its
 * way.
 */
kernel void advance(global const float *force, global const float *field, int4 cells, float gain,
                    float keep, global float *velocity, global float *out)
{
    int plane = plane_of(cells);
    FOR_EACH_VECTOR(p, cells) {
        floats pull[4], step[3], squared = 0;
        FOR_EACH_IN_TURN(c, 4)
            pull[c] = box_mean(force + c * plane, cells, p, 0.25f);
        node n = node_at(field, cells, p);
        floats calm = CALM_STRAIN / (CALM_STRAIN + n.strain);
        floats ease = gain * (1 - 0.85f * calm) / (pull[3] + DAMPING);
        FOR_EACH(axis, 3) {
            step[axis] = MOMENTUM * LOAD(float, velocity + axis * plane + p.at) + ease * pull[axis];
            squared += step[axis] * step[axis];
        }
        floats tightness = CLAMPED(1 - least_corner(&n) / TIGHT, 0, 1);
        floats brake = (1 - tightness) / sqrt(1 + squared);
        floats share = SMOOTHING + 0.5f * calm;
        share += (0.85f - share) * tightness;
        FOR_EACH(c, 3) {
            floats moved = 0;
            FOR_EACH(axis, 3)
                moved += step[axis] * (n.edge[axis][0][c] + n.edge[axis][1][c]);
            STORE(float, velocity + c * plane + p.at, step[c] * brake);
            STORE(float, out + c * plane + p.at,
                  keep * n.shift[c] + share * n.bulge[c] + 0.5f * brake * moved);
        }
    }
}

/*
 * Opens folds. A node with a Jacobian below `least` is reported, and gets a heat of 1, of which
 * each pass hands on the share `spread` to its neighbours. Heat smooths, so the rest stays as it
 * is.
 */
kernel void unfold(global const float *field, global const float *heat, int4 cells, float least,
                   float spread, global int *nearly_folds, global float *out,
                   global float *new_heat)
{
    FOR_EACH_VECTOR(p, cells) {
        node n = node_at(field, cells, p);
        floats near = LOAD(float, heat + p.at);
        FOR_EACH(i, 6) {
            floats beside = neighbour(heat, cells, p, i / 2, i % 2 ? 1 : -1);
            near = GREATER(near, beside);
        }
        MASK(float) is_tight = (p.x + LANE_INDEX < cells.x) & (least_corner(&n) < least);
        if (ANY(is_tight))
            atomic_or(nearly_folds, 1);
        floats own = is_tight ? SPLAT(float, 1) : spread * near;
        STORE(float, new_heat + p.at, own);
        FOR_EACH(c, 3)
            STORE(float, out + c * plane_of(cells) + p.at, n.shift[c] + 0.85f * own * n.bulge[c]);
    }
}

/* The displacement at a position among the nodes. Beyond them it stays as it is. */
INLINE float4 field_at(global const float *field, int4 cells, float4 at)
{
    at = LESSER(GREATER(at, (float4)(0)), TO_FLOAT4(cells - 1));
    int4 low = TO_INT4(at);
    float4 t = at - TO_FLOAT4(low);
    int x = low.x < cells.x - 1, y = low.y < cells.y - 1 ? cells.w : 0;
    int z = low.z < cells.z - 1 ? cells.w * cells.y : 0;
    float shift[3];
    FOR_EACH(c, 3) {
        global const float *q = field + c * plane_of(cells) + index_of(cells, low.x, low.y, low.z);
        float4 left = (float4)(q[0], q[y], q[z], q[y + z]);
        float4 row = left + t.x * ((float4)(q[x], q[x + y], q[x + z], q[x + y + z]) - left);
        float2 slice = row.even + t.y * (row.odd - row.even);
        shift[c] = slice.x + t.z * (slice.y - slice.x);
    }
    return (float4)(shift[0], shift[1], shift[2], 0);
}

/* The field of the next finer level. */
kernel void refine(global const float *coarse, int4 coarse_cells, int4 cells, global float *out)
{
    FOR_EACH_VOXEL(p, cells) {
        float4 shift = 2 * field_at(coarse, coarse_cells, (float4)(p.x, p.y, p.z, 0) / 2 - 0.25f);
        out[p.at] = shift.x;
        out[p.at + plane_of(cells)] = shift.y;
        out[p.at + 2 * plane_of(cells)] = shift.z;
    }
}

/* The field as an image of `dims` components in mm, which has no guards. */
kernel void deliver(global const float *field, int4 cells, float16 to_nodes, float16 to_mm,
                    int4 size, int dims, global float *out)
{
    FOR_EACH_VOXEL(p, size) {
        float4 shift = turn(to_mm, field_at(field, cells, at_voxel(to_nodes, p.x, p.y, p.z)));
        global float *to = out + (long)(p.at - GUARD) * dims;
        to[0] = shift.x;
        to[1] = shift.y;
        if (dims == 3)
            to[2] = shift.z;
    }
}

/* Central, or one-sided at the border. `at` counts along the axis, which has `count` voxels. */
INLINE float4 derivative(global const float *vector, int dims, long stride, int at, int count)
{
    float4 rise = load_vector(vector + (at < count - 1 ? stride : 0), dims) -
                  load_vector(vector - (at > 0 ? stride : 0), dims);
    return at > 0 && at < count - 1 ? rise * 0.5f : rise;
}

/* For each work-item, the least Jacobian of such an image, as `jacobian` measures it. */
kernel void least_jacobian(global const float *vectors, int4 size, int dims, float16 axes,
                           global float *out)
{
    float least = INFINITY, per_volume = 1 / determinant(axes);
    long row = (long)size.x * dims, slice = row * size.y;
    FOR_EACH_VOXEL(p, size) {
        global const float *own = vectors + (long)(p.at - GUARD) * dims;
        float16 m = axes;
        m.s0123 += derivative(own, dims, dims, p.x, size.x);
        m.s4567 += derivative(own, dims, row, p.y, size.y);
        m.s89ab += derivative(own, dims, slice, p.z, size.z);
        float volume = determinant(m) * per_volume;
        least = volume == volume ? LESSER(least, volume) : -INFINITY;
    }
    out[get_global_id(0)] = least;
}
