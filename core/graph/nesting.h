/*
 * A node that uses a pipeline gets a copy of that pipeline's nodes, called NODE/NAME. The node
 * itself computes nothing: its outputs are forwarded to those copies.
 */
#ifndef VF_CORE_GRAPH_NESTING_H
#define VF_CORE_GRAPH_NESTING_H

#include "core/graph/graph.h"

/* Finds the filter of every node, adds the inner nodes that are missing, and fills in their keys.
 */
vf_status vf_graph_expand(vf_pipeline *pipeline, vf_error **err);

/* Sets the filter of the node's plan. */
vf_status vf_node_find_filter(vf_node *node, vf_error **err);

/* In a linked graph: refuses an inner `require` that no output of its pipeline passes through. */
vf_status vf_graph_check_guards(const vf_pipeline *pipeline, vf_error **err);

#endif
