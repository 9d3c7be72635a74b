#include "filters/labels/centre/branch_shape.h"
#include "filters/labels/centre/tracing.h"
#include "filters/measure/label_names.h"
#include "filters/skeletons/distance_map.h"
#include "filters/skeletons/labelwise.h"
#include "filters/skeletons/shear.h"

#include <voxflow/call.h>

struct centre_lines {
    double min_length;
    vf_label_choice labels;
};

static const vf_param params[] = {
    { VF_PARAM(REAL, struct centre_lines, min_length), .def = "0", .min = 0, .max = 1e6,
      .slider_max = 50, .help = "Drop branches with a free end that are shorter, in mm" },
    VF_LABELS_PARAM(struct centre_lines),
    { 0 },
};

struct tables {
    vf_table *branches, *points;
    double frame;
    guint nodes; /* numbered so far */
};

static vf_status plan(vf_plan *plan, const void *args)
{
    VF_TRY(vf_check_right_angles(plan));
    vf_plan_new_state(plan, sizeof(vf_labelwise));
    vf_plan_labelwise_input(plan, ((const struct centre_lines *)args)->labels);
    vf_plan_scratch(plan, VF_DISTANCE_MAP_SCRATCH + 2 * sizeof(float) + 1.5);
    return VF_OK;
}

static double node_number(struct tables *t, GHashTable *numbers, int32_t voxel)
{
    if (!g_hash_table_contains(numbers, GINT_TO_POINTER(voxel)))
        g_hash_table_insert(numbers, GINT_TO_POINTER(voxel), GUINT_TO_POINTER(++t->nodes));
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GINT_TO_POINTER(voxel)));
}

struct radii {
    double mean, least, greatest;
};

static struct radii radii_of(const vf_line_point *points, guint count)
{
    guint measured = 0;
    for (guint i = 0; i < count; i++)
        measured += points[i].is_measured;
    struct radii radii = { .least = INFINITY };
    for (guint i = 0; i < count; i++) {
        if (measured && !points[i].is_measured)
            continue;
        radii.mean += points[i].radius / (measured ? measured : count);
        radii.least = fmin(radii.least, points[i].radius);
        radii.greatest = fmax(radii.greatest, points[i].radius);
    }
    return radii;
}

/* Returns the branch's length. */
static double add_points(struct tables *t, const vf_grid *grid, double label, const GArray *points)
{
    const vf_line_point *point = (void *)points->data;
    vf_affine to_world = vf_grid_index_to_world(grid);
    double branch = (double)vf_table_row_count(t->branches) + 1, mm = 0;
    for (guint i = 0; i < points->len; i++) {
        double index[3], world[3];
        for (int axis = 0; axis < 3; axis++)
            index[axis] = point[i].place[axis] / grid->spacing[axis];
        vf_affine_apply(&to_world, index, world);
        mm += i ? vf_gap_between(point[i - 1].place, point[i].place) : 0;
        vf_table_add_row(t->points, (double[]){ label, branch, world[0], world[1], world[2],
                                                point[i].radius, mm, t->frame });
    }
    return mm;
}

static vf_status add_label(vf_job *step, double least_mm, vf_image *labels, const vf_label_box *box,
                           struct tables *t)
{
    vf_tube tube;
    VF_TRY(vf_tube_new(step, labels, box, &tube));
    g_auto(vf_line_graph) graph = vf_line_graph_new(&tube);
    VF_TRY(vf_trace_lines(step, &graph));
    vf_close_loops(&graph);
    vf_prune_twigs(&graph, vf_branch_length, least_mm);
    vf_merge_forks(&graph);

    g_autoptr(GPtrArray) branches = vf_line_branches(&graph);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    vf_grid grid = vf_box_grid(labels, box);
    for (guint i = 0; i < branches->len; i++) {
        VF_TRY(vf_job_progress(step, (double)i / branches->len));
        const GArray *voxels = branches->pdata[i];
        int32_t first = g_array_index(voxels, int32_t, 0);
        int32_t last = g_array_index(voxels, int32_t, voxels->len - 1);
        g_autoptr(GArray) points = vf_shape_branch(&graph, voxels);
        double mm = add_points(t, &grid, box->value, points);
        struct radii radii = radii_of((void *)points->data, points->len);
        double from = node_number(t, numbers, first), to = node_number(t, numbers, last);
        int free_ends = (vf_line_degree(&graph, first) < 2) + (vf_line_degree(&graph, last) < 2);
        vf_table_add_row(t->branches,
                         (double[]){ box->value, (double)vf_table_row_count(t->branches) + 1, from,
                                     to, free_ends, mm, radii.mean, radii.least, radii.greatest,
                                     t->frame });
    }
    return VF_OK;
}

static vf_status find_lines(vf_job *job, const void *args, const vf_subject *subject)
{
    const char *frame = vf_plan_frames(vf_job_plan(job)).count ? "frame" : NULL;
    VF_AUTO(vf_table) branches =
        vf_table_new(VF_WORDS("label", "branch", "from_node", "to_node", "free_ends", "length_mm",
                              "radius_mm", "min_radius_mm", "max_radius_mm", frame));
    VF_AUTO(vf_table) points =
        vf_table_new(VF_WORDS("label", "branch", "x", "y", "z", "radius_mm", "along_mm", frame));
    struct tables tables = { branches, points, (double)vf_job_frame(job) };
    vf_image *labels = NULL;
    vf_label_boxes boxes;
    VF_TRY(vf_subject_as_labels(job, subject, &labels));
    VF_TRY(vf_find_label_boxes(job, labels, (int64_t[]){ 1, 1, 1 }, &boxes));
    VF_FOR_EACH_ITERATION(step, job, boxes.count)
        VF_TRY(add_label(step, ((const struct centre_lines *)args)->min_length, labels,
                         &boxes.of[vf_job_iteration(step)], &tables));
    vf_job_set_table_of_labels(job, branches,
                               subject->labels ? vf_image_label_set(vf_job_input(job, 0)) : NULL);
    vf_job_set_output_table(job, 1, points);
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    return vf_run_labelwise(job, args, false, find_lines);
}

const vf_filter vf_filter_centre_lines = {
    VF_FILTER_ABI,
    .name = "centre-lines",
    .summary = "Find the branches of a tubular mask or label, with their lengths and radii",
    .details =
        "A branch runs between two numbered nodes, which are forks or free ends, and loops are "
        "kept. Free ends reach the surface. The radius is that of a circle with the area of the "
        "cross-section. Within a fork, and where a section is not compact, a point has the depth "
        "below the surface instead, which the branch's figures leave out. A bump that ends within "
        "two radii of a line makes no branch. Cavities make loops, so use `fill-holes` first.",
    .reference = "the axes and radii of analytic tubes",
    .example = "centre-lines mask min-length=5",
    .inputs = VF_PORTS({ "in", VF_IMAGE, "A mask or labels", .scalar = true }),
    .outputs = VF_PORTS(
        { "out", VF_TABLE,
          "A row for each branch: label, branch, from_node, to_node, free_ends, length_mm, "
          "radius_mm, min_radius_mm and max_radius_mm" },
        { "points", VF_TABLE,
          "Points along the branches: label, branch, x, y, z, radius_mm and along_mm" }),
    .params = params,
    .args_size = sizeof(struct centre_lines),
    .plan = plan,
    .run = run,
};
