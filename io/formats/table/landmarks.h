/* The table that both of Slicer's formats are read into and written from. */
#ifndef VF_IO_LANDMARKS_H
#define VF_IO_LANDMARKS_H

#include "core/base/error.h"

#include <voxflow/table.h>

/* The columns that all have. A .mrk.json may add `markup` and `markup_type`. */
#define VF_LANDMARK_COLUMNS "label", "x", "y", "z", "description"
enum { VF_LANDMARK_COLUMN_COUNT = 5 };

typedef struct vf_landmark {
    const char *label, *description; /* may be NULL */
    double position[3];              /* NaN if it has not been placed */
    bool is_ras;
    double markup; /* for the next column, if the table has one */
} vf_landmark;

/* Appends a row in LPS, and returns its index. */
size_t vf_landmark_add(vf_table *table, const vf_landmark *landmark);

/* The cell of the column of that name as valid UTF-8, a number too; "" without one. Free it. */
char *vf_landmark_text(const vf_table *table, size_t row, const char *name);

/* Its `name` if it has one, as in a table of named labels, or else its `label`. Free it. */
char *vf_landmark_label(const vf_table *table, size_t row);

/* Warns of the columns other than the coordinates and `kept`. The table must hold points. */
void vf_landmarks_warn_of_rest(const vf_table *table, const char *const *kept, const char *path,
                               const vf_warnings *warnings);

#endif
