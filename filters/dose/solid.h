/* The solid that a stack of contours stands for, as a column through each point of its lattice. */
#ifndef VF_FILTERS_DOSE_SOLID_H
#define VF_FILTERS_DOSE_SOLID_H

#include "filters/dose/stack.h"

/* The solid holds the lattice's point x, y between two heights. */
typedef void vf_column_fn(void *user, int64_t x, int64_t y, double bottom, double top);

void vf_visit_columns(const vf_contour_stack *stack, vf_column_fn *visit, void *user);

#endif
