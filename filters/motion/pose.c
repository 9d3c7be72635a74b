#include "filters/motion/pose.h"

#include "core/base/affine.h"

#define HEAD_RADIUS 50.0
#define DEGREE (G_PI / 180)

int vf_long_axes(const vf_grid *grid)
{
    return (grid->size[0] > 1) + (grid->size[1] > 1) + (grid->size[2] > 1);
}

static void unit_cross(const double a[3], const double b[3], double result[3])
{
    for (int i = 0; i < 3; i++)
        result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    double length = hypot(hypot(result[0], result[1]), result[2]);
    for (int i = 0; i < 3; i++)
        result[i] /= length;
}

vf_affine vf_body_to_world(const vf_grid *grid)
{
    int first = grid->size[0] > 1 ? 0 : 1, second = first == 0 && grid->size[1] > 1 ? 1 : 2;
    double axes[3][3], middle[3];
    for (int i = 0; i < 3; i++) {
        axes[0][i] = grid->direction[3 * i + first];
        axes[1][i] = grid->direction[3 * i + second];
        middle[i] = ((double)grid->size[i] - 1) / 2;
    }
    unit_cross(axes[0], axes[1], axes[2]);
    unit_cross(axes[2], axes[0], axes[1]);
    unit_cross(axes[1], axes[2], axes[0]);
    vf_affine to_world = vf_grid_index_to_world(grid);
    vf_affine_apply(&to_world, middle, middle);
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 3; axis++)
            to_world.m[i][axis] = axes[axis][i];
        to_world.m[i][3] = middle[i];
    }
    return to_world;
}

vf_affine vf_pose_matrix(const vf_pose *pose)
{
    double x = pose->turn[0], y = pose->turn[1], z = pose->turn[2], w = pose->turn[3];
    double s = 2 / (x * x + y * y + z * z + w * w);
    return (vf_affine){ {
        { 1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), pose->shift[0] },
        { s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), pose->shift[1] },
        { s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), pose->shift[2] },
    } };
}

/* The departure from the identity is what is turned, so that rest stays exactly that. */
vf_affine vf_pose_in_world(const vf_pose *pose, const vf_affine *body_to_world)
{
    vf_affine to_body = vf_affine_invert(body_to_world), axes = *body_to_world,
              motion = vf_pose_matrix(pose);
    for (int i = 0; i < 3; i++) {
        motion.m[i][i] -= 1;
        axes.m[i][3] = 0;
    }
    motion = vf_affine_then(&to_body, &motion);
    motion = vf_affine_then(&motion, &axes);
    for (int i = 0; i < 3; i++)
        motion.m[i][i] += 1;
    return motion;
}

void vf_pose_parameters(const vf_pose *pose, const vf_affine *body_to_world, double parameters[6])
{
    vf_affine motion = vf_pose_in_world(pose, body_to_world);
    double middle[3] = { body_to_world->m[0][3], body_to_world->m[1][3], body_to_world->m[2][3] };
    vf_affine_apply(&motion, middle, parameters);
    for (int i = 0; i < 3; i++)
        parameters[i] -= middle[i];
    parameters[3] = atan2(motion.m[2][1], motion.m[2][2]) / DEGREE;
    parameters[4] = atan2(-motion.m[2][0], hypot(motion.m[2][1], motion.m[2][2])) / DEGREE;
    parameters[5] = atan2(motion.m[1][0], motion.m[0][0]) / DEGREE;
    for (int i = 0; i < 6; i++)
        parameters[i] += 0.0; /* a table should not show -0 */
}

double vf_framewise_displacement(const double before[6], const double after[6])
{
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        sum += fabs(after[i] - before[i]) +
               fabs(remainder(after[3 + i] - before[3 + i], 360)) * DEGREE * HEAD_RADIUS;
    }
    return sum;
}
