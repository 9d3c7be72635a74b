/*
 * After Sato's TEASAR: from the farthest voxel that no line passes near, follow the middle of the
 * tube back to the lines so far. Unlike thinning, this measures in millimetres.
 */
#include "filters/labels/centre/tracing.h"

#include <string.h>
#include <voxflow/call.h>

/* In depths. A line stands for all within the first, and a way from a tip takes the second. */
static const double covered_reach = 2, way_to_middle = 1.5;

struct tracer {
    vf_line_graph *graph;
    vf_ways ways;
    int32_t *targets, *path;
    bool *is_covered, *is_traced;
    int32_t root; /* the end of the first line that is nearer to the start of all ways */
};

static void cover_voxel(void *user, int32_t voxel)
{
    ((bool *)user)[voxel] = true;
}

static void cover_path(const struct tracer *t, int32_t length)
{
    const vf_tube *tube = t->graph->tube;
    for (int32_t i = 0, last = 0; i < length; i++) {
        double depth = vf_tube_depth(tube, t->path[i]);
        t->is_covered[t->path[i]] = true;
        if (i > 0 && i + 1 < length && vf_tube_gap(tube, t->path[i], t->path[last]) < depth / 3)
            continue;
        last = i;
        vf_tube_visit_ball(tube, t->path[i], covered_reach * depth + tube->coarsest, cover_voxel,
                           t->is_covered);
    }
}

/* The nearest voxel on a line that touches this one, or -1. */
static int32_t line_beside(const vf_line_graph *graph, int32_t voxel)
{
    int32_t others[26], nearest = -1;
    double gaps[26], least = INFINITY;
    for (int i = vf_tube_neighbours(graph->tube, voxel, others, gaps) - 1; i >= 0; i--) {
        if (gaps[i] < least && vf_line_degree(graph, others[i]) >= 0) {
            least = gaps[i];
            nearest = others[i];
        }
    }
    return nearest;
}

/* A tip is a corner of the tube's end. This counts the voxels that lead from it to the middle. */
static int32_t count_lead_in(const vf_tube *tube, const int32_t *tip, int32_t length, int step)
{
    int32_t count = 0;
    double mm = 0;
    for (int64_t i = 1; i < length; i++) {
        int32_t voxel = tip[i * step];
        double reach = way_to_middle * vf_tube_depth(tube, voxel) + tube->coarsest;
        mm += vf_tube_gap(tube, voxel, tip[(i - 1) * step]);
        if (mm <= 2 * reach && vf_tube_gap(tube, voxel, *tip) <= reach)
            count = (int32_t)i;
    }
    return count;
}

static int32_t deepest_of(const vf_tube *tube, const int32_t *path, int32_t length)
{
    int32_t deepest = 0;
    for (int32_t i = 1; i < length; i++)
        deepest = vf_tube_depth(tube, path[i]) > vf_tube_depth(tube, path[deepest]) ? i : deepest;
    return deepest;
}

static void trace(struct tracer *t, int32_t tip, bool is_first)
{
    const vf_tube *tube = t->graph->tube;
    int32_t length = 0, joint = -1;
    for (int32_t voxel = tip; voxel >= 0 && joint < 0; voxel = t->ways.back[voxel]) {
        t->path[length++] = voxel;
        joint = line_beside(t->graph, voxel);
    }
    cover_path(t, length);
    int32_t first = count_lead_in(tube, t->path, length, 1), last = length - 1;
    if (joint < 0)
        last -= count_lead_in(tube, t->path + last, length, -1);
    if (first >= last && !is_first)
        return;
    if (first > last)
        first = last = deepest_of(tube, t->path, length);
    /* A way that leads past the first line's end to the start has come from beside that end. */
    if (joint < 0 && !is_first)
        joint = t->root;
    for (int32_t i = last; i >= first; joint = t->path[i--])
        vf_line_add(t->graph, t->path[i], joint);
    if (is_first)
        t->root = t->path[last];
}

static vf_status trace_part(vf_job *job, struct tracer *t, int32_t seed)
{
    const vf_tube *tube = t->graph->tube;
    vf_find_ways(tube, seed, false, &t->ways);
    int32_t count = t->ways.reached, start = t->ways.order[count - 1];
    VF_TRY(vf_job_progress(job, 0));
    vf_find_ways(tube, start, false, &t->ways);
    memcpy(t->targets, t->ways.order, count * sizeof *t->targets);
    VF_TRY(vf_job_progress(job, 0));
    vf_find_ways(tube, start, true, &t->ways);
    /* The lines of another part may have passed near. */
    for (int32_t i = 0; i < count; i++) {
        t->is_covered[t->targets[i]] = false;
        t->is_traced[t->targets[i]] = true;
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        if (!t->is_covered[t->targets[i]])
            trace(t, t->targets[i], i == count - 1);
    }
    return VF_OK;
}

vf_status vf_trace_lines(vf_job *job, vf_line_graph *graph)
{
    const vf_tube *tube = graph->tube;
    struct tracer t = { graph };
    VF_TRY(vf_ways_new(job, tube, &t.ways));
    VF_TRY(VF_TUBE_ARRAY(job, tube, t.targets));
    VF_TRY(VF_TUBE_ARRAY(job, tube, t.path));
    VF_TRY(VF_TUBE_ARRAY(job, tube, t.is_covered));
    VF_TRY(VF_TUBE_ARRAY(job, tube, t.is_traced));
    for (int32_t voxel = 0; voxel < tube->count; voxel++) {
        if (!t.is_traced[voxel])
            VF_TRY(trace_part(job, &t, voxel));
    }
    return VF_OK;
}
