#include "io/formats/vtk/image_data.h"

#include "io/common/geometry.h"
#include "io/common/notes.h"

#include <math.h>
#include <string.h>

vf_status vf_vtk_place(const char *path, const vf_vtk_lattice *lattice, const char *text,
                       vf_source *source, vf_error **err)
{
    int64_t size[3];
    vf_affine matrix = { 0 };
    for (int row = 0; row < 3; row++)
        matrix.m[row][3] = lattice->origin[row];
    for (size_t axis = 0; axis < 3; axis++) {
        double first = lattice->extent[2 * axis], cells = lattice->extent[2 * axis + 1] - first;
        if (!(cells >= 0 && cells < VF_MAX_AXIS_SIZE) || cells != floor(cells))
            return vf_fail(err, VF_EFORMAT,
                           "%s: the header must state 1 to %d points along each axis", path,
                           VF_MAX_AXIS_SIZE);
        bool between = lattice->of_cells && cells > 0;
        size[axis] = (int64_t)cells + !between;
        for (size_t row = 0; row < 3; row++) {
            matrix.m[row][axis] = lattice->direction[3 * row + axis] * lattice->spacing[axis];
            matrix.m[row][3] += matrix.m[row][axis] * (between ? first + 0.5 : first);
        }
    }
    bool is_ras = strstr(text, "SPACE=RAS") != NULL;
    for (int row = 0; row < 2 && is_ras; row++)
        vf_affine_mirror(&matrix, row);
    source->shape.grid = vf_grid_make(size[2] > 1 ? 3 : 2, size[0], size[1], size[2]);
    vf_grid_place_stated(&source->shape.grid, &matrix);

    source->shape.labels = strstr(text, VF_LABELS_KEY "=true") != NULL;
    for (const char *const *key = VF_WORDS(VF_SPACE_NOTE, VF_VECTORS_NOTE); *key; key++) {
        g_autofree char *value = vf_find_note(text, *key);
        vf_source_take_note(source, *key, value);
    }
    if (!is_ras && !strstr(text, "SPACE=LPS"))
        vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    return VF_OK;
}

void vf_vtk_append_notes(GString *text, const vf_write_request *request, bool keeps_place)
{
    g_string_append(text, request->shape.labels ? "voxflow " VF_LABELS_KEY "=true " : "voxflow ");
    /* The first note of a name holds. */
    g_string_append(text, keeps_place ? "SPACE=LPS " : VF_SPACE_NOTE "=" VF_ASSUMED_SPACE " ");
    vf_append_notes(text, request, "=", " ");
}

vf_status vf_vtk_check_one_frame(const vf_write_request *request, vf_error **err)
{
    if (request->frames.count <= 1)
        return VF_OK;
    return vf_fail(err, VF_EDATA,
                   "%s: a VTK file holds one frame; write .nii.gz, or number the files, as in "
                   "frame_%%04d.vti",
                   request->path);
}
