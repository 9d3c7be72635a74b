/* How a built-in filter lets a check find a misspelt `@node.column`. */
#ifndef VF_CORE_COLUMNS_H
#define VF_CORE_COLUMNS_H

#include <voxflow/filter.h>

/* A table with the columns of the filter's one table output. The caller owns it. */
typedef vf_table *vf_columns_fn(const vf_plan *plan, const void *args);

/* For `check`. The function may use of the plan what `check` may. */
void vf_plan_columns(vf_plan *plan, vf_columns_fn *columns);

#endif
