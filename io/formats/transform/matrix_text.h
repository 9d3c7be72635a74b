/* Bare matrices as text, as FSL, greedy, NiftyReg and AFNI write them. */
#ifndef VF_IO_TRANSFORM_MATRIX_TEXT_H
#define VF_IO_TRANSFORM_MATRIX_TEXT_H

#include "core/private/transform_file.h"

/*
 * Adds a transform for each matrix: 4 x 4, 3 x 3 in 2D, or the 12 numbers of three rows on a line.
 * FSL's are inverted, and stay in its coordinates. Cuts the text into pieces.
 */
vf_status vf_matrix_text_parse(char *text, vf_convention convention, GPtrArray *transforms,
                               vf_error **err);

/* The first three of the rows of a square matrix with `width` columns, whose last row it checks. */
vf_status vf_matrix_from_rows(const double *rows, size_t width, vf_affine *affine, vf_error **err);

/* Appends four rows, or three with 2 `dims`. */
void vf_matrix_print(GString *text, const vf_affine *affine, int dims);

#endif
