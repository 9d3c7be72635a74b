#include "filters/registration/linear/starts.h"

enum { SAMPLES = 512, MOST_SHIFTS = 1000, CLUSTERING_ROUNDS = 4 };

static vf_affine placed(vf_affine pose, const vf_affine *frame, const double point[3])
{
    double world[3];
    vf_affine_apply(frame, point, world);
    for (int row = 0; row < 3; row++)
        pose.m[row][3] = world[row];
    return pose;
}

vf_affine vf_centred_pose(const vf_subject *target, const vf_affine *given)
{
    return placed(*given, &target->frame, (double[3]){ 0 });
}

static void add_shifts(GArray *starts, const vf_subject *source, const vf_subject *target,
                       const vf_affine *given)
{
    double spacing = source->size / 5;
    int64_t reach[3];
    for (;; spacing *= 1.1) {
        for (int axis = 0; axis < 3; axis++)
            reach[axis] = llround(1.7 * target->spread[axis] / spacing);
        if (vf_box_voxels(reach) <= MOST_SHIFTS)
            break;
    }
    for (int64_t z = -reach[2]; z <= reach[2]; z++)
        for (int64_t y = -reach[1]; y <= reach[1]; y++)
            for (int64_t x = -reach[0]; x <= reach[0]; x++) {
                double point[3] = { (double)x * spacing, (double)y * spacing, (double)z * spacing };
                vf_candidate start = { placed(*given, &target->frame, point),
                                       .family = VF_UNTURNED_FAMILY };
                g_array_append_val(starts, start);
            }
}

static double squared_distance(const double a[3], const double b[3])
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) +
           (a[2] - b[2]) * (a[2] - b[2]);
}

/* The target's centre, and those of clusters of its structure, drawn in to leave the source room.
 */
static void find_places(const vf_subject *source, const vf_subject *target, int count,
                        double (*places)[3])
{
    static const double origin[3];
    double samples[SAMPLES][3];
    vf_scatter_points(target, SAMPLES, samples);
    vf_scatter_points(target, count, places);
    memset(places[0], 0, sizeof places[0]);
    for (int round = 0; round < CLUSTERING_ROUNDS; round++) {
        g_autofree double(*sums)[4] = g_malloc0_n((size_t)count, sizeof *sums);
        for (int i = 0; i < SAMPLES; i++) {
            int nearest = 0;
            for (int k = 1; k < count; k++)
                if (squared_distance(samples[i], places[k]) <
                    squared_distance(samples[i], places[nearest]))
                    nearest = k;
            for (int axis = 0; axis < 4; axis++)
                sums[nearest][axis] += axis < 3 ? samples[i][axis] : 1;
        }
        for (int k = 1; k < count; k++)
            for (int axis = 0; axis < 3 && sums[k][3] > 0; axis++)
                places[k][axis] = sums[k][axis] / sums[k][3];
    }
    double filled =
        squared_distance(source->spread, origin) / squared_distance(target->spread, origin);
    for (int k = 1; k < count; k++)
        for (int axis = 0; axis < 3; axis++)
            places[k][axis] *= sqrt(fmax(1 - filled, 0.15));
}

/* Evenly spread: round a circle, or along Alexa's super-Fibonacci spiral of quaternions. */
static vf_affine turn_number(int i, int count, int axes)
{
    double along = (i + 0.5) / count, angle = 2 * G_PI * (i + 0.5);
    if (axes == 2)
        return vf_quaternion_turn((double[]){ cos(G_PI * along), 0, 0, sin(G_PI * along) });
    double a = angle / G_SQRT2, b = angle / 1.533751168755204;
    return vf_quaternion_turn((double[]){ sqrt(along) * sin(a), sqrt(along) * cos(a),
                                          sqrt(1 - along) * sin(b), sqrt(1 - along) * cos(b) });
}

void vf_add_starts(GArray *starts, const vf_subject *source, const vf_subject *target,
                   const vf_affine *given, int turns, int places)
{
    add_shifts(starts, source, target, given);
    g_autofree double(*points)[3] = g_malloc_n((size_t)places, sizeof *points);
    find_places(source, target, places, points);
    for (int i = 0; i < turns; i++) {
        vf_affine turn = turn_number(i, turns, vf_subject_axes(source));
        vf_affine turned = vf_affine_then(&turn, given);
        for (int k = 0; k < places; k++) {
            vf_candidate start = { placed(turned, &target->frame, points[k]), .family = i + 1 };
            g_array_append_val(starts, start);
        }
    }
}

void vf_enlarge_pose(const vf_subject *source, vf_affine *pose, double factor)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < vf_subject_axes(source); column++)
            pose->m[row][column] *= factor;
}

void vf_add_hops(GArray *starts, const vf_subject *source, const vf_affine *pose, int count,
                 double reach)
{
    /* Multiples of its powers fill a cube of six dimensions evenly. */
    static const double stride = 0.8986537126286993;
    int axes = vf_subject_axes(source);
    for (int i = 1; i <= count; i++) {
        double v[6];
        for (int k = 0; k < 6; k++)
            v[k] = reach * (2 * fmod(0.5 + i * pow(stride, k + 1), 1) - 1);
        vf_affine hop =
            vf_quaternion_turn((double[]){ 1, v[3] * (axes - 2), v[4] * (axes - 2), v[5] });
        for (int axis = 0; axis < axes; axis++)
            hop.m[axis][3] = v[axis] * source->size;
        vf_candidate start = { vf_affine_then(&hop, pose), .family = 1 };
        g_array_append_val(starts, start);
    }
}
