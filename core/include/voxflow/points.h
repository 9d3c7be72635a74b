/**
 * Points: a table with a row for each. Its columns x, y, z or l, p, s are LPS millimetres, and
 * r, a, s are RAS. Letter case and a trailing "mm" do not matter. Without these, centroid_x,
 * centroid_y and centroid_z serve. Other columns are left alone.
 */
#ifndef VF_POINTS_H
#define VF_POINTS_H

#include <voxflow/table.h>

VF_BEGIN_DECLS

/** Fails with VF_EDATA unless the table has one such set of columns. `columns` may be NULL. */
VF_API vf_status vf_point_columns(const vf_table *table, size_t columns[3], vf_error **err);

/**
 * x, y and z of each row, in LPS. A point that lacks a coordinate, or has 0 in a column `defined`,
 * is all NaN. Free *points with vf_free.
 */
VF_API vf_status vf_table_points(const vf_table *table, double **points, vf_error **err);

/**
 * A copy with other points, which are given in LPS and stored as its columns demand. Unless `frame`
 * is negative, it goes into a new column `frame`, if there is none. The caller owns *out.
 */
VF_API vf_status vf_table_with_points(const vf_table *table, const double *points, int64_t frame,
                                      vf_table **out, vf_error **err);

VF_END_DECLS
#endif
