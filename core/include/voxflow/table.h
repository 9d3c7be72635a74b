/**
 * Tables: named columns, and rows whose cells hold a number or text. A cell outside the table reads
 * as NaN and takes no text, and a filter that uses one fails.
 */
#ifndef VF_TABLE_H
#define VF_TABLE_H

#include <voxflow/base.h>

VF_BEGIN_DECLS

/** Counted. Several threads may read one table; one that writes must be alone. */
typedef struct vf_table vf_table;

/** An empty table. `columns` ends with NULL and is copied. The caller owns the result. */
VF_API vf_table *vf_table_new(const char *const *columns);

VF_API vf_table *vf_table_ref(vf_table *table);

/** Accepts NULL. */
VF_API void vf_table_unref(vf_table *table);
VF_DEFINE_AUTO(vf_table, vf_table_unref)

VF_API size_t vf_table_column_count(const vf_table *table);
VF_API size_t vf_table_row_count(const vf_table *table);

/** NULL past the last column. */
VF_API const char *vf_table_column_name(const vf_table *table, size_t column);

/** Appends a row of one number per column, or of NaN if `numbers` is NULL. Returns its index. */
VF_API size_t vf_table_add_row(vf_table *table, const double *numbers);

/** Copies the text. */
VF_API void vf_table_set_text(vf_table *table, size_t row, size_t column, const char *text);

/** NaN for a cell that holds text. */
VF_API double vf_table_number(const vf_table *table, size_t row, size_t column);

/** NULL for a cell that holds a number. */
VF_API const char *vf_table_text(const vf_table *table, size_t row, size_t column);

VF_END_DECLS
#endif
