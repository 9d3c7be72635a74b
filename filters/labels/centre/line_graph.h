/* Lines through a tube: voxels that are linked. A branch runs between voxels without two links. */
#ifndef VF_FILTERS_LINE_GRAPH_H
#define VF_FILTERS_LINE_GRAPH_H

#include "filters/labels/centre/tube.h"

typedef struct vf_line_graph {
    const vf_tube *tube;
    GHashTable *links; /* from each voxel on a line to a GArray of the int32_t that it links to */
    GArray *added;     /* of int32_t, in order; some may have been removed */
} vf_line_graph;

vf_line_graph vf_line_graph_new(const vf_tube *tube);
void vf_line_graph_clear(vf_line_graph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(vf_line_graph, vf_line_graph_clear)

/* -1 if the voxel lies on no line. */
int vf_line_degree(const vf_line_graph *graph, int32_t voxel);

/* Adds the voxel, and links it to `other` unless that is -1. */
void vf_line_add(vf_line_graph *graph, int32_t voxel, int32_t other);

/* Links each end to a line that lies just ahead of it in the tube. */
void vf_close_loops(vf_line_graph *graph);

/* Removes the branches with a free end that stay within their fork, or measure too little. */
typedef double vf_branch_length_fn(const vf_line_graph *graph, const GArray *voxels);
void vf_prune_twigs(vf_line_graph *graph, vf_branch_length_fn *measure, double least_mm);

/* Two forks that lie within a radius or so become one, as where two tubes cross. */
void vf_merge_forks(vf_line_graph *graph);

/* Each is a GArray of its voxels. A ring ends where it starts, and a lone voxel is a branch too. */
GPtrArray *vf_line_branches(const vf_line_graph *graph);

#endif
