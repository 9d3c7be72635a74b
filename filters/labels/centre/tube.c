#include "filters/labels/centre/tube.h"

#include "filters/skeletons/distance_map.h"

static vf_status number_voxels(vf_job *job, vf_tube *tube)
{
    int64_t all = tube->size[0] * tube->size[1] * tube->size[2], count = 0;
    for (int64_t at = 0; at < all; at++)
        count += tube->depths[at] > 0;
    if (count == all)
        return vf_fail(vf_job_error(job), VF_EDATA,
                       "the mask fills the image, so it has no centre line");
    if (count > INT32_MAX)
        return vf_fail(vf_job_error(job), VF_EDATA, "a label may have at most 2^31 voxels");
    tube->count = (int32_t)count;
    VF_TRY(VF_TUBE_ARRAY(job, tube, tube->voxels));
    VF_TRY(vf_job_write(job, vf_job_scratch(job, all * sizeof *tube->numbers),
                        (void **)&tube->numbers));
    int32_t next = 0;
    for (int64_t at = 0; at < all; at++) {
        tube->numbers[at] = tube->depths[at] > 0 ? next : -1;
        if (tube->depths[at] > 0)
            tube->voxels[next++] = at;
    }
    return VF_OK;
}

vf_status vf_tube_new(vf_job *job, vf_image *labels, const vf_label_box *box, vf_tube *out)
{
    *out = (vf_tube){ .finest = INFINITY };
    for (int axis = 0; axis < 3; axis++) {
        out->size[axis] = box->region.size[axis];
        out->spacing[axis] = vf_image_shape(labels)->grid.spacing[axis];
        if (out->size[axis] > 1) {
            out->finest = fmin(out->finest, out->spacing[axis]);
            out->coarsest = fmax(out->coarsest, out->spacing[axis]);
        }
    }
    vf_bits outside;
    vf_image *depths = NULL;
    VF_TRY(vf_box_bits(job, labels, box, true, &outside));
    VF_TRY(vf_box_image(job, labels, box, &depths));
    VF_TRY(vf_distance_map(job, &outside, out->spacing, INFINITY, depths));
    VF_TRY(vf_job_read(job, vf_image_buffer(depths), (const void **)&out->depths));
    return number_voxels(job, out);
}

static void index_of(const vf_tube *tube, int32_t voxel, int64_t index[3])
{
    int64_t row = tube->voxels[voxel] / tube->size[0];
    index[0] = tube->voxels[voxel] - row * tube->size[0];
    index[2] = row / tube->size[1];
    index[1] = row - index[2] * tube->size[1];
}

static int32_t number_at(const vf_tube *tube, int64_t x, int64_t y, int64_t z)
{
    return tube->numbers[(z * tube->size[1] + y) * tube->size[0] + x];
}

void vf_tube_place(const vf_tube *tube, int32_t voxel, double place[3])
{
    int64_t index[3];
    index_of(tube, voxel, index);
    for (int axis = 0; axis < 3; axis++)
        place[axis] = (double)index[axis] * tube->spacing[axis];
}

double vf_tube_gap(const vf_tube *tube, int32_t a, int32_t b)
{
    double first[3], second[3];
    vf_tube_place(tube, a, first);
    vf_tube_place(tube, b, second);
    return vf_gap_between(first, second);
}

double vf_tube_fill(const vf_tube *tube, const double place[3])
{
    int64_t low[3];
    double share[3];
    for (int axis = 0; axis < 3; axis++) {
        double index = place[axis] / tube->spacing[axis], last = (double)tube->size[axis] - 1;
        if (!(index >= -0.5 && index <= last + 0.5))
            return NAN;
        index = CLAMP(index, 0, last);
        low[axis] = (int64_t)index;
        share[axis] = index - (double)low[axis];
    }
    double fill = 0;
    for (int corner = 0; corner < 8; corner++) {
        int x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        double weight = (x ? share[0] : 1 - share[0]) * (y ? share[1] : 1 - share[1]) *
                        (z ? share[2] : 1 - share[2]);
        if (weight > 0 && number_at(tube, low[0] + x, low[1] + y, low[2] + z) >= 0)
            fill += weight;
    }
    return fill;
}

/* The offsets from a voxel that lie in the box, up to `reach` along each axis. */
struct around {
    int64_t index[3], low[3], high[3];
};

static struct around around(const vf_tube *tube, int32_t voxel, double mm)
{
    struct around a;
    index_of(tube, voxel, a.index);
    for (int axis = 0; axis < 3; axis++) {
        int64_t reach = mm > 0 ? (int64_t)(mm / tube->spacing[axis]) : 1;
        a.low[axis] = -MIN(reach, a.index[axis]);
        a.high[axis] = MIN(reach, tube->size[axis] - 1 - a.index[axis]);
    }
    return a;
}

#define FOR_EACH_OFFSET(x, y, z, a)                                                                \
    for (int64_t z = (a).low[2]; (z) <= (a).high[2]; (z)++)                                        \
        for (int64_t y = (a).low[1]; (y) <= (a).high[1]; (y)++)                                    \
            for (int64_t x = (a).low[0]; (x) <= (a).high[0]; (x)++)

static double squared_length(const vf_tube *tube, int64_t x, int64_t y, int64_t z)
{
    double mm[3] = { (double)x * tube->spacing[0], (double)y * tube->spacing[1],
                     (double)z * tube->spacing[2] };
    return mm[0] * mm[0] + mm[1] * mm[1] + mm[2] * mm[2];
}

int vf_tube_neighbours(const vf_tube *tube, int32_t voxel, int32_t out[26], double gaps[26])
{
    struct around a = around(tube, voxel, 0);
    int count = 0;
    FOR_EACH_OFFSET(x, y, z, a)
    {
        int32_t other = number_at(tube, a.index[0] + x, a.index[1] + y, a.index[2] + z);
        if (other >= 0 && other != voxel) {
            gaps[count] = sqrt(squared_length(tube, x, y, z));
            out[count++] = other;
        }
    }
    return count;
}

void vf_tube_visit_ball(const vf_tube *tube, int32_t centre, double radius,
                        vf_voxel_visit_fn *visit, void *user)
{
    struct around a = around(tube, centre, radius);
    FOR_EACH_OFFSET(x, y, z, a)
    {
        int32_t other = number_at(tube, a.index[0] + x, a.index[1] + y, a.index[2] + z);
        if (other >= 0 && squared_length(tube, x, y, z) <= radius * radius)
            visit(user, other);
    }
}

vf_status vf_ways_new(vf_job *job, const vf_tube *tube, vf_ways *out)
{
    *out = (vf_ways){ 0 };
    VF_TRY(VF_TUBE_ARRAY(job, tube, out->back));
    VF_TRY(VF_TUBE_ARRAY(job, tube, out->order));
    VF_TRY(VF_TUBE_ARRAY(job, tube, out->costs));
    VF_TRY(VF_TUBE_ARRAY(job, tube, out->heap));
    return VF_TUBE_ARRAY(job, tube, out->slots);
}

/* A voxel's slot is its place in the heap plus 1, or one of these. */
enum { UNSEEN = 0, DONE = -1 };

static void put(vf_ways *w, int64_t at, int32_t voxel)
{
    w->heap[at] = voxel;
    w->slots[voxel] = (int32_t)at + 1;
}

static void rise(vf_ways *w, int64_t at, int32_t voxel)
{
    for (; at > 0 && w->costs[voxel] < w->costs[w->heap[(at - 1) / 2]]; at = (at - 1) / 2)
        put(w, at, w->heap[(at - 1) / 2]);
    put(w, at, voxel);
}

/* `waiting` is the heap's size without the one that is taken. */
static int32_t take_cheapest(vf_ways *w, int64_t waiting)
{
    int32_t cheapest = w->heap[0], last = w->heap[waiting];
    int64_t at = 0;
    for (int64_t child = 1; child < waiting; at = child, child = 2 * at + 1) {
        child += child + 1 < waiting && w->costs[w->heap[child + 1]] < w->costs[w->heap[child]];
        put(w, at, w->heap[child]);
    }
    rise(w, at, last);
    w->slots[cheapest] = DONE;
    return cheapest;
}

void vf_find_ways(const vf_tube *tube, int32_t start, bool keeps_to_middle, vf_ways *ways)
{
    ways->costs[start] = 0;
    ways->back[start] = -1;
    ways->reached = 0;
    put(ways, 0, start);
    for (int64_t waiting = 1; waiting > 0;) {
        int32_t voxel = take_cheapest(ways, --waiting), others[26];
        ways->order[ways->reached++] = voxel;
        double gaps[26];
        for (int i = vf_tube_neighbours(tube, voxel, others, gaps) - 1; i >= 0; i--) {
            int32_t other = others[i], slot = ways->slots[other];
            if (slot == DONE)
                continue;
            double cost = gaps[i];
            if (keeps_to_middle) {
                double depths = vf_tube_depth(tube, voxel) * vf_tube_depth(tube, other);
                cost /= depths * depths;
            }
            cost += ways->costs[voxel];
            if (slot != UNSEEN && cost >= ways->costs[other])
                continue;
            ways->costs[other] = cost;
            ways->back[other] = voxel;
            rise(ways, slot == UNSEEN ? waiting++ : slot - 1, other);
        }
    }
    for (int32_t i = 0; i < ways->reached; i++)
        ways->slots[ways->order[i]] = UNSEEN;
}
