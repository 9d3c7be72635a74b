/* The rows of a grid that pass through a box, which may lie at any angle to it. */
#ifndef VF_IO_DICOM_ROWS_H
#define VF_IO_DICOM_ROWS_H

#include <voxflow/image.h>

/* Moves a centre that is on a border to one side of it, so that rounding errors do not decide. */
#define DICOM_NUDGE 1e-6

/* Each coordinate is from `low` up to, but without, `high`. */
typedef struct dicom_box {
    double low[3], high[3];
} dicom_box;

typedef struct dicom_row {
    int64_t start;      /* the number of its voxel x = 0 in the grid */
    int64_t first, end; /* the x of the voxels whose centres are in the box */
    double at[3];       /* where x = 0 lies */
    double step[3];
} dicom_row;

/* Keeps the voxels whose coordinate along that axis is from `low` up to `high`. */
void dicom_row_clip(dicom_row *row, int axis, double low, double high);

typedef void dicom_row_fn(void *user, const dicom_row *row);

/* `to_box` takes a voxel's index to the coordinates of the box. */
void dicom_visit_rows(const vf_grid *grid, const vf_affine *to_box, const dicom_box *box,
                      dicom_row_fn *visit, void *user);

/* Whether a point, given as an index, lies more than `slack` beyond the outer voxels' centres. */
bool dicom_is_beyond(const vf_grid *grid, const double index[3], double slack);

#endif
