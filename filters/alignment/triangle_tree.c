/* Triangles are sorted along Morton's curve, and a branch is a stretch of them. */
#include "filters/alignment/triangle_tree.h"

enum { LEAF_TRIANGLES = 8, AXIS_BITS = 10, CELLS = 1 << AXIS_BITS };

struct box {
    float low[3], high[3];
};

/* A leaf has `count` triangles from `place` on. Otherwise its halves are the next node and `place`.
 */
struct node {
    struct box box;
    uint32_t place, count;
};

struct entry {
    uint32_t code, triangle;
};

struct vf_triangle_tree {
    const vf_surface *surface;
    struct entry *entries;
    struct node *nodes;
    size_t node_count;
};

void vf_triangle_tree_free(vf_triangle_tree *tree)
{
    if (!tree)
        return;
    g_free(tree->entries);
    g_free(tree->nodes);
    g_free(tree);
}

static const struct box empty = { { INFINITY, INFINITY, INFINITY },
                                  { -INFINITY, -INFINITY, -INFINITY } };

static void widen(struct box *box, const float low[3], const float high[3])
{
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = MIN(box->low[axis], low[axis]);
        box->high[axis] = MAX(box->high[axis], high[axis]);
    }
}

static const float *corner_of(const vf_surface *s, size_t triangle, int corner)
{
    return s->vertices + 3 * (size_t)s->triangles[3 * triangle + corner];
}

/* By their first corners. */
static void encode(const vf_surface *s, struct entry *entries)
{
    uint32_t spread_bits[CELLS] = { 0 };
    for (uint32_t cell = 1; cell < CELLS; cell++)
        spread_bits[cell] = spread_bits[cell / 2] << 3 | cell % 2;
    struct box all = empty;
    for (size_t i = 0; i < s->triangle_count; i++)
        widen(&all, corner_of(s, i, 0), corner_of(s, i, 0));
    double extent = FLT_MIN;
    for (int axis = 0; axis < 3; axis++)
        extent = fmax(extent, (double)all.high[axis] - all.low[axis]);
    double per_mm = (CELLS - 1) / extent;
    for (size_t i = 0; i < s->triangle_count; i++) {
        entries[i] = (struct entry){ 0, (uint32_t)i };
        for (int axis = 0; axis < 3; axis++) {
            double offset = (double)corner_of(s, i, 0)[axis] - all.low[axis];
            entries[i].code |= spread_bits[(int)(offset * per_mm)] << axis;
        }
    }
}

/* One pass of a radix sort. */
static void sort_by_digit(const struct entry *from, struct entry *to, size_t count, int shift)
{
    size_t starts[CELLS + 1] = { 0 };
    for (size_t i = 0; i < count; i++)
        starts[(from[i].code >> shift) % CELLS + 1]++;
    for (int digit = 0; digit < CELLS; digit++)
        starts[digit + 1] += starts[digit];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].code >> shift) % CELLS]++] = from[i];
}

/* Where the highest bit that differs changes, but leaving no half under half a leaf. */
static size_t first_half(const struct entry *entries, size_t count)
{
    uint32_t differing = entries[0].code ^ entries[count - 1].code;
    if (!differing)
        return count / 2;
    uint32_t bit = 1u << (g_bit_storage(differing) - 1);
    size_t low = LEAF_TRIANGLES / 2, high = count - LEAF_TRIANGLES / 2;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (entries[middle].code & bit)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static const struct node *add_branch(vf_triangle_tree *tree, size_t first, size_t count)
{
    struct node *node = &tree->nodes[tree->node_count++];
    if (count <= LEAF_TRIANGLES) {
        struct box box = empty;
        for (size_t i = first; i < first + count; i++) {
            for (int corner = 0; corner < 3; corner++) {
                const float *vertex = corner_of(tree->surface, tree->entries[i].triangle, corner);
                widen(&box, vertex, vertex);
            }
        }
        *node = (struct node){ box, (uint32_t)first, (uint32_t)count };
        return node;
    }
    size_t half = first_half(tree->entries + first, count);
    *node = (struct node){ add_branch(tree, first, half)->box };
    node->place = (uint32_t)tree->node_count;
    const struct node *second = add_branch(tree, first + half, count - half);
    widen(&node->box, second->box.low, second->box.high);
    return node;
}

vf_status vf_triangle_tree_new(const vf_surface *surface, vf_triangle_tree **out, vf_error **err)
{
    size_t count = surface->triangle_count;
    VF_AUTO(vf_triangle_tree) tree = g_new0(vf_triangle_tree, 1);
    g_autofree struct entry *spare = g_try_new0(struct entry, count);
    tree->surface = surface;
    tree->entries = g_try_new0(struct entry, count);
    tree->nodes = g_try_new(struct node, 2 * (count / (LEAF_TRIANGLES / 2)) + 1);
    if (!spare || !tree->entries || !tree->nodes)
        return vf_fail(err, VF_ENOMEM, "there is not enough memory to search the mesh");
    encode(surface, spare);
    sort_by_digit(spare, tree->entries, count, 0);
    sort_by_digit(tree->entries, spare, count, AXIS_BITS);
    sort_by_digit(spare, tree->entries, count, 2 * AXIS_BITS);
    add_branch(tree, 0, count);
    *out = VF_MOVE(tree);
    return VF_OK;
}

struct search {
    const vf_triangle_tree *tree;
    vf_xyz point;
    double squared_slack, least; /* the latter is squared too */
    vf_xyz offset, normal;       /* to the point from the nearest so far, and of its triangle */
    size_t triangle;
};

static void offer(struct search *s, size_t triangle, vf_xyz offset, vf_xyz normal)
{
    double squared = vf_xyz_dot(offset, offset);
    if (squared >= s->least)
        return;
    s->least = squared;
    s->offset = offset;
    s->normal = normal;
    s->triangle = triangle;
}

/* The nearest point is on an edge that has the point outside it, or else straight below. */
static void consider(struct search *s, size_t triangle)
{
    vf_xyz corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = vf_surface_corner(s->tree->surface, triangle, i);
    vf_xyz normal =
        vf_xyz_cross(vf_xyz_minus(corners[1], corners[0]), vf_xyz_minus(corners[2], corners[0]));
    double squared = vf_xyz_dot(normal, normal);
    double height = vf_xyz_dot(normal, vf_xyz_minus(s->point, corners[0]));
    if (squared == 0 || height * height >= s->least * squared)
        return;
    bool is_above = true;
    for (int i = 0; i < 3; i++) {
        vf_xyz edge = vf_xyz_minus(corners[(i + 1) % 3], corners[i]);
        vf_xyz offset = vf_xyz_minus(s->point, corners[i]);
        if (vf_xyz_dot(vf_xyz_cross(edge, offset), normal) >= 0)
            continue;
        is_above = false;
        double along = vf_xyz_dot(offset, edge) / vf_xyz_dot(edge, edge);
        offer(s, triangle, vf_xyz_plus(offset, -CLAMP(along, 0, 1), edge), normal);
    }
    if (is_above)
        offer(s, triangle, vf_xyz_times(normal, height / squared), normal);
}

static double squared_gap(const struct search *s, const struct node *node)
{
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double at = s->point.v[axis], low = node->box.low[axis], high = node->box.high[axis];
        double inside = MAX(at, low);
        inside = MIN(inside, high);
        sum += (at - inside) * (at - inside);
    }
    return sum * s->squared_slack;
}

static void visit(struct search *s, const struct node *node)
{
    for (uint32_t i = 0; i < node->count; i++)
        consider(s, s->tree->entries[node->place + i].triangle);
    if (node->count)
        return;
    const struct node *halves[2] = { node + 1, s->tree->nodes + node->place };
    double gaps[2] = { squared_gap(s, halves[0]), squared_gap(s, halves[1]) };
    int near = gaps[1] < gaps[0];
    if (gaps[near] < s->least)
        visit(s, halves[near]);
    if (gaps[!near] < s->least)
        visit(s, halves[!near]);
}

vf_nearest vf_nearest_on_surface(const vf_triangle_tree *tree, vf_xyz point, double slack,
                                 size_t guess)
{
    struct search s = { tree, point, slack * slack, INFINITY };
    consider(&s, guess);
    visit(&s, tree->nodes);
    double distance = sqrt(s.least);
    /* On the surface itself, the offset's direction is only rounding. */
    if (distance > 1e-6 * tree->surface->spread.radius)
        return (vf_nearest){ distance, vf_xyz_times(s.offset, 1 / distance), s.triangle };
    double length = copysign(vf_xyz_length(s.normal), vf_xyz_dot(s.normal, s.offset));
    return (vf_nearest){ distance, vf_xyz_times(s.normal, 1 / length), s.triangle };
}
