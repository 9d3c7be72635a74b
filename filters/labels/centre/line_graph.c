#include "filters/labels/centre/line_graph.h"

#define VOXEL(array, index) g_array_index(array, int32_t, index)

static GArray *new_voxel_list(void)
{
    return g_array_new(FALSE, FALSE, sizeof(int32_t));
}

vf_line_graph vf_line_graph_new(const vf_tube *tube)
{
    return (vf_line_graph){ tube,
                            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                            new_voxel_list() };
}

void vf_line_graph_clear(vf_line_graph *graph)
{
    g_hash_table_unref(graph->links);
    g_array_unref(graph->added);
}

static GArray *links_of(const vf_line_graph *graph, int32_t voxel)
{
    return g_hash_table_lookup(graph->links, GINT_TO_POINTER(voxel));
}

int vf_line_degree(const vf_line_graph *graph, int32_t voxel)
{
    const GArray *links = links_of(graph, voxel);
    return links ? (int)links->len : -1;
}

static int find_link(const GArray *links, int32_t voxel)
{
    for (guint i = 0; i < links->len; i++) {
        if (VOXEL(links, i) == voxel)
            return (int)i;
    }
    return -1;
}

void vf_line_add(vf_line_graph *graph, int32_t voxel, int32_t other)
{
    if (!links_of(graph, voxel)) {
        g_hash_table_insert(graph->links, GINT_TO_POINTER(voxel), new_voxel_list());
        g_array_append_val(graph->added, voxel);
    }
    if (other < 0 || other == voxel || find_link(links_of(graph, voxel), other) >= 0)
        return;
    g_array_append_val(links_of(graph, voxel), other);
    g_array_append_val(links_of(graph, other), voxel);
}

static void remove_voxel(vf_line_graph *graph, int32_t voxel)
{
    const GArray *links = links_of(graph, voxel);
    for (guint i = 0; i < links->len; i++) {
        GArray *theirs = links_of(graph, VOXEL(links, i));
        g_array_remove_index(theirs, find_link(theirs, voxel));
    }
    g_hash_table_remove(graph->links, GINT_TO_POINTER(voxel));
}

/* From a voxel along one of its links to the branch's end, or until it is `most_mm` long. */
static GArray *walk(const vf_line_graph *graph, int32_t start, guint link, double most_mm,
                    double *mm)
{
    GArray *voxels = new_voxel_list();
    g_array_append_val(voxels, start);
    *mm = 0;
    for (int32_t before = start, voxel = VOXEL(links_of(graph, start), link);;) {
        g_array_append_val(voxels, voxel);
        *mm += vf_tube_gap(graph->tube, before, voxel);
        const GArray *links = links_of(graph, voxel);
        if (links->len != 2 || voxel == start || *mm >= most_mm)
            return voxels;
        int32_t next = VOXEL(links, VOXEL(links, 0) == before);
        before = voxel;
        voxel = next;
    }
}

/* What an end sees ahead of it. */
struct view {
    const vf_line_graph *graph;
    int32_t end, nearest;
    double place[3], ahead[3], gap;
};

static bool is_in_sight(const vf_tube *tube, const double from[3], const double to[3])
{
    int steps = (int)ceil(2 * vf_gap_between(from, to) / tube->finest);
    for (int step = 1; step < steps; step++) {
        double place[3];
        for (int axis = 0; axis < 3; axis++)
            place[axis] = from[axis] + (to[axis] - from[axis]) * step / steps;
        /* A line that is one voxel thick fills a quarter between two corners. */
        if (!(vf_tube_fill(tube, place) >= 0.24))
            return false;
    }
    return true;
}

static void consider(void *user, int32_t voxel)
{
    struct view *v = user;
    if (voxel == v->end || !links_of(v->graph, voxel))
        return;
    double place[3], along = 0;
    vf_tube_place(v->graph->tube, voxel, place);
    for (int axis = 0; axis < 3; axis++)
        along += (place[axis] - v->place[axis]) * v->ahead[axis];
    double gap = vf_gap_between(place, v->place);
    if (gap < v->gap && along > 0.3 * gap && is_in_sight(v->graph->tube, v->place, place)) {
        v->gap = gap;
        v->nearest = voxel;
    }
}

/* Tracing gives trees, so a loop has two ends that face each other, a few radii apart. */
void vf_close_loops(vf_line_graph *graph)
{
    const vf_tube *tube = graph->tube;
    for (guint i = 0; i < graph->added->len; i++) {
        struct view v = { graph, VOXEL(graph->added, i), -1, .gap = INFINITY };
        if (vf_line_degree(graph, v.end) != 1)
            continue;
        double radius = vf_tube_depth(tube, v.end) + tube->coarsest, mm = 0, behind[3];
        g_autoptr(GArray) tail = walk(graph, v.end, 0, 1.5 * radius, &mm);
        vf_tube_place(tube, v.end, v.place);
        vf_tube_place(tube, VOXEL(tail, tail->len - 1), behind);
        double length = vf_gap_between(v.place, behind);
        /* A shorter tail says little of its direction. */
        if (length < radius)
            continue;
        for (int axis = 0; axis < 3; axis++)
            v.ahead[axis] = (v.place[axis] - behind[axis]) / length;
        vf_tube_visit_ball(tube, v.end, 6 * radius, consider, &v);
        vf_line_add(graph, v.end, v.nearest);
    }
}

/* Later twigs are the shorter ones. They go first, which may join what they forked from. */
void vf_prune_twigs(vf_line_graph *graph, vf_branch_length_fn *measure, double least_mm)
{
    for (guint i = graph->added->len; i-- > 0;) {
        int32_t tip = VOXEL(graph->added, i);
        int degree = vf_line_degree(graph, tip);
        if (degree == 0 && least_mm > 0)
            remove_voxel(graph, tip);
        if (degree != 1)
            continue;
        double mm = 0;
        g_autoptr(GArray) twig = walk(graph, tip, 0, INFINITY, &mm);
        int32_t root = VOXEL(twig, twig->len - 1);
        bool forks = vf_line_degree(graph, root) > 2;
        bool is_stub = forks && mm < vf_tube_depth(graph->tube, root);
        if (!is_stub && (least_mm == 0 || measure(graph, twig) >= least_mm))
            continue;
        for (guint k = 0; k < twig->len - forks; k++)
            remove_voxel(graph, VOXEL(twig, k));
    }
}

static void contract(vf_line_graph *graph, const GArray *voxels, int32_t kept)
{
    for (guint i = 0; i < voxels->len; i++) {
        if (VOXEL(voxels, i) == kept)
            continue;
        const GArray *links = links_of(graph, VOXEL(voxels, i));
        for (guint k = 0; k < links->len; k++)
            vf_line_add(graph, kept, VOXEL(links, k));
        remove_voxel(graph, VOXEL(voxels, i));
    }
}

void vf_merge_forks(vf_line_graph *graph)
{
    for (guint i = 0; i < graph->added->len; i++) {
        int32_t fork = VOXEL(graph->added, i);
        for (int link = 0; vf_line_degree(graph, fork) > MAX(link, 2); link++) {
            double mm = 0, most_mm = 1.5 * vf_tube_depth(graph->tube, fork);
            g_autoptr(GArray) bridge = walk(graph, fork, link, most_mm, &mm);
            int32_t other = VOXEL(bridge, bridge->len - 1);
            if (mm >= most_mm || other == fork || vf_line_degree(graph, other) < 3)
                continue;
            fork = VOXEL(bridge, bridge->len / 2);
            contract(graph, bridge, fork);
            link = -1;
        }
    }
}

static void add_branches(const vf_line_graph *graph, int32_t start, GHashTable *used,
                         GPtrArray *branches)
{
    const GArray *links = links_of(graph, start);
    if (links->len == 0)
        g_ptr_array_add(branches, g_array_append_val(new_voxel_list(), start));
    for (guint link = 0; link < links->len; link++) {
        if (g_hash_table_contains(used, GINT_TO_POINTER(VOXEL(links, link))))
            continue;
        double mm = 0;
        GArray *branch = walk(graph, start, link, INFINITY, &mm);
        for (guint i = 1; i + 1 < branch->len; i++)
            g_hash_table_add(used, GINT_TO_POINTER(VOXEL(branch, i)));
        g_ptr_array_add(branches, branch);
    }
    g_hash_table_add(used, GINT_TO_POINTER(start));
}

GPtrArray *vf_line_branches(const vf_line_graph *graph)
{
    GPtrArray *branches = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    for (int takes_rings = 0; takes_rings < 2; takes_rings++) {
        for (guint i = 0; i < graph->added->len; i++) {
            int32_t voxel = VOXEL(graph->added, i);
            int degree = vf_line_degree(graph, voxel);
            if (degree >= 0 && (degree == 2) == takes_rings &&
                !g_hash_table_contains(used, GINT_TO_POINTER(voxel)))
                add_branches(graph, voxel, used, branches);
        }
    }
    return branches;
}
