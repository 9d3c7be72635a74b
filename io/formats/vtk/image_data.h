/* What VTK's legacy and XML files of images share. */
#ifndef VF_IO_VTK_IMAGE_DATA_H
#define VF_IO_VTK_IMAGE_DATA_H

#include "io/common/format.h"

/* The corners of cells, which are the voxels unless the values belong to the cells. */
typedef struct vf_vtk_lattice {
    double extent[6]; /* the first and last index along each axis */
    double spacing[3], origin[3], direction[9];
    bool of_cells;
} vf_vtk_lattice;

#define VF_VTK_LATTICE                                                                             \
    {                                                                                              \
        .spacing = { 1, 1, 1 }, .direction = { 1, 0, 0, 0, 1, 0, 0, 0, 1 }                         \
    }

/* Gives the source its grid, and what the notes in the text say. */
vf_status vf_vtk_place(const char *path, const vf_vtk_lattice *lattice, const char *text,
                       vf_source *source, vf_error **err);

/* Words for a title or a comment: the space, and whether the values are labels. */
void vf_vtk_append_notes(GString *text, const vf_write_request *request, bool keeps_place);

vf_status vf_vtk_check_one_frame(const vf_write_request *request, vf_error **err);

#endif
