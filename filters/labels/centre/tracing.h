#ifndef VF_FILTERS_TRACING_H
#define VF_FILTERS_TRACING_H

#include "filters/labels/centre/line_graph.h"

/* Adds a tree for each connected part of the graph's tube. Its ends stop short of the surface. */
vf_status vf_trace_lines(vf_job *job, vf_line_graph *graph);

#endif
