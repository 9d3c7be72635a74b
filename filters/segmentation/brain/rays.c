#include "filters/segmentation/brain/rays.h"

#include <string.h>

enum { SQUARES = VF_RAY_SQUARES, SIDE = SQUARES + 1 };

/* The ray through a grid point on the cube, counting along x, then y, then z. */
static int ray_at(const int point[3])
{
    int x = point[0], y = point[1], z = point[2], ring = 4 * SQUARES;
    int before = z ? SIDE * SIDE + (z - 1) * ring : 0;
    if (z == 0 || z == SQUARES || y == 0)
        return before + y * SIDE + x;
    return before + SIDE + 2 * (y - 1) + (y == SQUARES ? x : x / SQUARES);
}

/* Equal angles, not equal lengths on the cube, space the rays evenly. */
static void aim(vf_rays *rays, const int point[3])
{
    double towards[3];
    for (int axis = 0; axis < 3; axis++)
        towards[axis] = tan((2.0 * point[axis] / SQUARES - 1) * G_PI_4);
    double length = hypot(hypot(towards[0], towards[1]), towards[2]);
    for (int axis = 0; axis < 3; axis++)
        rays->direction[ray_at(point)][axis] = (float)(towards[axis] / length);
}

int vf_ray_towards(const float direction[3])
{
    float longest = MAX(fabsf(direction[0]), fabsf(direction[1]));
    longest = MAX(longest, fabsf(direction[2]));
    int point[3];
    for (int axis = 0; axis < 3; axis++) {
        /* The arc tangent over 45 degrees, to within 0.005. */
        float slope = direction[axis] / longest, angle = slope * (1.347F - 0.347F * fabsf(slope));
        point[axis] = (int)((angle + 1) * SQUARES / 2 + 0.5F);
    }
    return ray_at(point);
}

static void add_neighbour(vf_rays *rays, int ray, int neighbour)
{
    int *slot = rays->neighbours[ray];
    while (*slot != ray)
        slot++;
    *slot = neighbour;
}

static void add_triangle(vf_rays *rays, int index, const int corners[3])
{
    const float *a = rays->direction[corners[0]], *b = rays->direction[corners[1]],
                *c = rays->direction[corners[2]];
    float determinant = 0;
    for (int i = 0; i < 3; i++)
        determinant += a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]);
    for (int i = 0; i < 3; i++) {
        rays->triangles[index][i] = corners[i];
        rays->solid_angle[corners[i]] += determinant / 6;
    }
}

/* Its corners go anticlockwise, so each edge of the cube's grid comes up once in each direction. */
static void add_square(vf_rays *rays, int square)
{
    int face = square / (SQUARES * SQUARES), axis = face / 2, is_far = face % 2, corners[4];
    for (int i = 0; i < 4; i++) {
        int point[3];
        point[axis] = is_far * SQUARES;
        point[(axis + 2 - is_far) % 3] = square % SQUARES + (i == 1 || i == 2);
        point[(axis + 1 + is_far) % 3] = square / SQUARES % SQUARES + (i >= 2);
        aim(rays, point);
        corners[i] = ray_at(point);
    }
    for (int i = 0; i < 4; i++)
        add_neighbour(rays, corners[i], corners[(i + 1) % 4]);
    add_triangle(rays, 2 * square, corners);
    add_triangle(rays, 2 * square + 1, (int[]){ corners[2], corners[3], corners[0] });
}

void vf_rays_init(vf_rays *rays)
{
    for (int ray = 0; ray < VF_RAYS; ray++)
        for (int i = 0; i < 4; i++)
            rays->neighbours[ray][i] = ray;
    for (int square = 0; square < VF_RAY_TRIANGLES / 2; square++)
        add_square(rays, square);
}

void vf_rays_smooth(const vf_rays *rays, float values[VF_RAYS], int times)
{
    for (; times > 0; times--) {
        float before[VF_RAYS];
        memcpy(before, values, sizeof before);
        for (int ray = 0; ray < VF_RAYS; ray++) {
            const int *next = rays->neighbours[ray];
            float sum = before[next[0]] + before[next[1]] + before[next[2]] + before[next[3]];
            values[ray] = before[ray] / 2 + sum / 8;
        }
    }
}

void vf_rays_close(const vf_rays *rays, float values[VF_RAYS], int reach)
{
    for (int round = 0; round < 2 * reach; round++) {
        float before[VF_RAYS];
        memcpy(before, values, sizeof before);
        for (int ray = 0; ray < VF_RAYS; ray++) {
            for (int side = 0; side < 4; side++) {
                float next = before[rays->neighbours[ray][side]];
                values[ray] = round < reach ? MAX(values[ray], next) : MIN(values[ray], next);
            }
        }
    }
}

vf_status vf_rays_mesh(const vf_rays *rays, const double centre[3], const float radii[VF_RAYS],
                       vf_mesh **out, vf_error **err)
{
    VF_AUTO(vf_mesh) mesh = NULL;
    float *vertices = NULL;
    uint32_t *triangles = NULL;
    VF_TRY(vf_mesh_new(VF_RAYS, VF_RAY_TRIANGLES, &mesh, err));
    VF_TRY(vf_mesh_write(mesh, &vertices, &triangles, err));
    for (int ray = 0; ray < VF_RAYS; ray++)
        for (int axis = 0; axis < 3; axis++)
            *vertices++ = (float)centre[axis] + radii[ray] * rays->direction[ray][axis];
    memcpy(triangles, rays->triangles, sizeof rays->triangles);
    *out = VF_MOVE(mesh);
    return VF_OK;
}
