/* FSL's .bval and .bvec, which lie beside a NIfTI file. */
#ifndef VF_IO_GRADIENT_FILES_H
#define VF_IO_GRADIENT_FILES_H

#include "core/data/directions.h"
#include "io/common/format.h"
#include "io/files/output_file.h"

/* The most frames that may have gradients, and the largest file beside an image. */
enum { VF_MOST_GRADIENTS = 1 << 16, VF_MOST_BYTES_BESIDE = 8 << 20 };

/* The image's path with another extension in place of its own, be that .nii or .nii.gz. */
char *vf_path_beside(const char *image_path, const char *extension);

/* The file's text without a byte order mark, or NULL if there is no such file. */
vf_status vf_read_text_beside(const char *path, char **out, vf_error **err);

/* Gives one of the source's frames a b-value and a gradient in LPS, which may have any length. */
void vf_source_set_weighting(vf_source *source, size_t frame, vf_weighting weighting);

/* For a source with its grid and frames. It does nothing if no such files are there. */
vf_status vf_read_gradient_files(const vf_read_request *request, vf_source *source, vf_error **err);

/* `weightings` has a vf_weighting for each frame. */
vf_status vf_add_gradient_files(vf_output *output, const char *image_path, const vf_grid *grid,
                                const GArray *weightings, vf_error **err);

vf_status vf_output_add_text(vf_output *output, const char *path, const char *text, vf_error **err);

#endif
