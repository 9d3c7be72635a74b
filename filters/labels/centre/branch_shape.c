#include "filters/labels/centre/branch_shape.h"

#include <string.h>

enum { RAYS = 24, ROUNDS = 2 };

struct curve {
    const vf_tube *tube;
    vf_line_point *points;
    int count;
    double step;          /* between points, at first */
    double fork_reach[2]; /* how far the fork at each end widens the tube; 0 if there is none */
    bool is_ring;         /* then the last point is the first again */
};

static GArray *resample(const vf_tube *tube, const GArray *voxels, double *step)
{
    const int32_t *voxel = (void *)voxels->data;
    double length = 0;
    for (guint i = 1; i < voxels->len; i++)
        length += vf_tube_gap(tube, voxel[i - 1], voxel[i]);
    int steps = (int)ceil(length / tube->finest);
    *step = steps ? length / steps : tube->finest;
    GArray *points = g_array_new(FALSE, FALSE, sizeof(vf_line_point));
    guint from = 0;
    double passed = 0;
    for (int i = 0; i <= steps; i++) {
        guint to = MIN(from + 1, voxels->len - 1);
        double gap = vf_tube_gap(tube, voxel[from], voxel[to]), a[3], b[3];
        for (; to + 1 < voxels->len && passed + gap < i * *step; from = to++) {
            passed += gap;
            gap = vf_tube_gap(tube, voxel[to], voxel[to + 1]);
        }
        double t = i == steps ? 1 : (i * *step - passed) / gap;
        vf_tube_place(tube, voxel[from], a);
        vf_tube_place(tube, voxel[to], b);
        vf_line_point point = { .depth = (1 - t) * vf_tube_depth(tube, voxel[from]) +
                                         t * vf_tube_depth(tube, voxel[to]) };
        for (int axis = 0; axis < 3; axis++)
            point.place[axis] = (1 - t) * a[axis] + t * b[axis];
        g_array_append_val(points, point);
    }
    return points;
}

static int neighbour(const struct curve *c, int index)
{
    int period = c->count - 1;
    return c->is_ring ? (index % period + period) % period : CLAMP(index, 0, period);
}

/* Averages over so many depths and coarsest voxels to each side, or as far as the nearer end. */
static void smooth(const struct curve *c, double depths, double voxels)
{
    g_autofree vf_line_point *old = g_memdup2(c->points, c->count * sizeof *old);
    for (int i = 0; i < c->count; i++) {
        int reach = (int)(fmax(depths * old[i].depth, voxels * c->tube->coarsest) / c->step + 0.5);
        reach = MIN(reach, c->is_ring ? c->count / 8 : MIN(i, c->count - 1 - i));
        for (int axis = 0; axis < 3; axis++) {
            double sum = 0;
            for (int k = -reach; k <= reach; k++)
                sum += (reach + 1 - abs(k)) * old[neighbour(c, i + k)].place[axis];
            c->points[i].place[axis] = sum / ((reach + 1) * (reach + 1));
        }
    }
}

static bool normalise(double vector[3])
{
    double length = vf_gap_between(vector, (double[3]){ 0 });
    for (int axis = 0; length > 0 && axis < 3; axis++)
        vector[axis] /= length;
    return length > 0;
}

static bool tangent_at(const struct curve *c, const vf_line_point *points, int i, double out[3])
{
    int reach = (int)((points[i].depth + 2 * c->tube->coarsest) / c->step);
    reach = c->is_ring ? MIN(reach, MAX(c->count / 8, 1)) : reach;
    for (int axis = 0; axis < 3; axis++)
        out[axis] = points[neighbour(c, i + reach)].place[axis] -
                    points[neighbour(c, i - reach)].place[axis];
    return normalise(out);
}

/* The mm to the surface. If it is not within `most_mm` or the image, minus the mm that were gone.
 */
static double cast_ray(const vf_tube *tube, const double from[3], const double way[3],
                       double most_mm)
{
    double step = tube->finest / 2, before = vf_tube_fill(tube, from);
    int steps = 0;
    while (before > 0.5 && steps * step < most_mm) {
        double place[3];
        for (int axis = 0; axis < 3; axis++)
            place[axis] = from[axis] + (steps + 1) * step * way[axis];
        double fill = vf_tube_fill(tube, place);
        if (isnan(fill))
            break;
        if (fill <= 0.5)
            return (steps + (before - 0.5) / (before - fill)) * step;
        before = fill;
        steps++;
    }
    return -steps * step;
}

static void cross(const double a[3], const double b[3], double out[3])
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
}

/* Moves the point to its section's centroid, and takes the radius of a circle of that area. */
static bool measure_section(const vf_tube *tube, const double tangent[3], vf_line_point *point)
{
    int least = 0;
    for (int axis = 1; axis < 3; axis++)
        least = fabs(tangent[axis]) < fabs(tangent[least]) ? axis : least;
    for (int axis = 0; axis < 3; axis++)
        least = tube->size[axis] == 1 ? axis : least;
    /* In a 2D image a section is a line. */
    int rays = tube->size[least] == 1 ? 2 : RAYS;
    double other[3] = { least == 0, least == 1, least == 2 }, u[3], v[3];
    cross(tangent, other, u);
    if (!normalise(u))
        return false;
    cross(tangent, u, v);

    double size = 0, moment[3] = { 0 };
    for (int ray = 0; ray < rays; ray++) {
        double angle = 2 * G_PI * ray / rays, way[3];
        for (int axis = 0; axis < 3; axis++)
            way[axis] = cos(angle) * u[axis] + sin(angle) * v[axis];
        double mm = cast_ray(tube, point->place, way, 2.5 * point->depth + tube->coarsest);
        if (mm <= 0)
            return false;
        double share = rays == 2 ? mm : mm * mm;
        size += share;
        for (int axis = 0; axis < 3; axis++)
            moment[axis] += share * mm * (rays == 2 ? 0.5 : 2.0 / 3) * way[axis];
    }
    for (int axis = 0; axis < 3; axis++)
        point->place[axis] += moment[axis] / size;
    point->radius = rays == 2 ? size / 2 : sqrt(size / rays);
    return true;
}

static void centre(const struct curve *c)
{
    g_autofree vf_line_point *old = g_memdup2(c->points, c->count * sizeof *old);
    for (int i = 0; i < c->count; i++) {
        vf_line_point *point = &c->points[i];
        double tangent[3];
        point->radius = point->depth - c->tube->finest / 2;
        point->is_measured =
            i * c->step >= c->fork_reach[0] && (c->count - 1 - i) * c->step >= c->fork_reach[1] &&
            tangent_at(c, old, i, tangent) && measure_section(c->tube, tangent, point);
    }
}

/* Appends the points from the last to the surface. */
static void draw_out(const vf_tube *tube, GArray *points, const double way[3])
{
    vf_line_point last = g_array_index(points, vf_line_point, points->len - 1);
    double mm = fabs(cast_ray(tube, last.place, way, 3 * (last.depth + tube->coarsest)));
    int steps = (int)ceil(mm / tube->finest);
    for (int step = 1; step <= steps; step++) {
        vf_line_point point = last;
        point.is_measured = false;
        for (int axis = 0; axis < 3; axis++)
            point.place[axis] += way[axis] * mm * step / steps;
        g_array_append_val(points, point);
    }
}

static void reverse(GArray *points)
{
    vf_line_point *first = (void *)points->data, *last = first + points->len - 1;
    for (; first < last; first++, last--) {
        vf_line_point swapped = *first;
        *first = *last;
        *last = swapped;
    }
}

GArray *vf_shape_branch(const vf_line_graph *graph, const GArray *voxels)
{
    struct curve c = { graph->tube };
    GArray *points = resample(c.tube, voxels, &c.step);
    c.points = (void *)points->data;
    c.count = (int)points->len;
    int degrees[2];
    for (int end = 0; end < 2; end++) {
        int32_t voxel = g_array_index(voxels, int32_t, end ? voxels->len - 1 : 0);
        degrees[end] = vf_line_degree(graph, voxel);
        if (degrees[end] > 2)
            c.fork_reach[end] = vf_tube_depth(c.tube, voxel) + c.tube->coarsest;
    }
    c.is_ring = degrees[0] == 2;
    for (int round = 0; round < ROUNDS; round++) {
        smooth(&c, 1.5, 3);
        centre(&c);
    }
    smooth(&c, 1, 3);

    double ways[2][3];
    bool is_free[2];
    for (int end = 0; end < 2; end++)
        is_free[end] =
            degrees[end] == 1 && tangent_at(&c, c.points, end * (c.count - 1), ways[end]);
    for (int end = 1; end >= 0; end--) {
        for (int axis = 0; is_free[end] && axis < 3; axis++)
            ways[end][axis] *= end ? 1 : -1;
        if (is_free[end])
            draw_out(c.tube, points, ways[end]);
        reverse(points);
    }
    return points;
}

double vf_branch_length(const vf_line_graph *graph, const GArray *voxels)
{
    g_autoptr(GArray) points = vf_shape_branch(graph, voxels);
    const vf_line_point *point = (void *)points->data;
    double mm = 0;
    for (guint i = 1; i < points->len; i++)
        mm += vf_gap_between(point[i - 1].place, point[i].place);
    return mm;
}
