/* One label's voxels on the host, and the ways between them. Places are in mm from its box's start.
 */
#ifndef VF_FILTERS_TUBE_H
#define VF_FILTERS_TUBE_H

#include "filters/measure/label_boxes.h"

/* Voxels are numbered in the order of the box. The job owns the arrays. */
typedef struct vf_tube {
    int64_t size[3];
    double spacing[3];
    double finest, coarsest; /* spacings, of the axes that are longer than a voxel */
    const float *depths;     /* of the box: mm to the nearest voxel outside */
    int32_t *numbers;        /* of the box: -1 outside */
    int64_t *voxels;         /* by number: the index in the box */
    int32_t count;
} vf_tube;

/* The box needs a margin of a voxel. */
vf_status vf_tube_new(vf_job *job, vf_image *labels, const vf_label_box *box, vf_tube *out);

void vf_tube_place(const vf_tube *tube, int32_t voxel, double place[3]);

static inline double vf_tube_depth(const vf_tube *tube, int32_t voxel)
{
    return tube->depths[tube->voxels[voxel]];
}

static inline double vf_gap_between(const double a[3], const double b[3])
{
    double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
    return sqrt(x * x + y * y + z * z);
}

double vf_tube_gap(const vf_tube *tube, int32_t a, int32_t b);

/* The mask, interpolated linearly, so that its surface is at a half. NaN beyond the box. */
double vf_tube_fill(const vf_tube *tube, const double place[3]);

/* Those that touch the voxel, also at a corner, and the mm to each. Returns their count. */
int vf_tube_neighbours(const vf_tube *tube, int32_t voxel, int32_t out[26], double gaps[26]);

/* Calls `visit` for each voxel within `radius` mm. */
typedef void vf_voxel_visit_fn(void *user, int32_t voxel);
void vf_tube_visit_ball(const vf_tube *tube, int32_t centre, double radius,
                        vf_voxel_visit_fn *visit, void *user);

/* Dijkstra's search. Each array has an entry for each voxel. */
typedef struct vf_ways {
    int32_t *back;  /* the next voxel on the cheapest way to the start, where it is -1 */
    int32_t *order; /* the voxels that were reached, the cheapest first */
    int32_t reached;
    double *costs;
    int32_t *heap, *slots;
} vf_ways;

vf_status vf_ways_new(vf_job *job, const vf_tube *tube, vf_ways *out);

/* With `keeps_to_middle` a step costs less where it is deep, and otherwise its length. */
void vf_find_ways(const vf_tube *tube, int32_t start, bool keeps_to_middle, vf_ways *ways);

/* Room of the job for a value for each voxel: VF_TUBE_ARRAY(job, tube, pointer) */
#define VF_TUBE_ARRAY(job, tube, array)                                                            \
    vf_job_write(job, vf_job_zeros(job, (tube)->count * sizeof *(array)), (void **)&(array))

#endif
