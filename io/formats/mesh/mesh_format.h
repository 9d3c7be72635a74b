/* What every mesh format provides. The table of formats is in mesh_file.c. */
#ifndef VF_IO_MESH_FORMAT_H
#define VF_IO_MESH_FORMAT_H

#include "io/files/output_file.h"
#include "io/formats/mesh/cursor.h"

#include <voxflow/mesh.h>

/* No format has a field for the axes. 3D Slicer looks for this in a title or a comment. */
#define VF_MESH_TITLE "voxflow output. SPACE=LPS"

/* A mesh on the host, and the file that it goes to. */
typedef struct vf_mesh_writer {
    const float *vertices;
    const uint32_t *triangles;
    int64_t vertex_count, triangle_count;
    bool as_text;
    vf_output_file *file;
    vf_error **err;
} vf_mesh_writer;

typedef struct vf_mesh_format {
    const char *name;
    const char *extension;
    bool is_text_only;
    vf_status (*write)(const vf_mesh_writer *writer);

    /*
     * Optional. Gives the file's own coordinates, and where it may have a note on their axes.
     * The caller checks the values and names the file. It owns *out, also after a failure.
     */
    vf_status (*read)(vf_cursor *file, vf_cursor *title, vf_mesh **out, vf_error **err);
} vf_mesh_format;

extern const vf_mesh_format vf_stl_format, vf_ply_format, vf_obj_format, vf_vtk_format;

/* records.c */

vf_status vf_mesh_print(const vf_mesh_writer *writer, const char *format, ...) VF_PRINTF(2, 3);

enum { VF_MOST_RECORD_BYTES = 320 };

/* Puts the record of one vertex or triangle at `to`, and returns its end. */
typedef char *vf_record_fn(const vf_mesh_writer *writer, int64_t index, char *to);

/* Appends `count` records, which are made on all cores. */
vf_status vf_mesh_write_records(const vf_mesh_writer *writer, int64_t count, vf_record_fn *record);

/* These put a line that starts with `prefix`, and return its end. Floats read back exactly. */
char *vf_put_point(char *to, const char *prefix, const float point[3]);
char *vf_put_corners(char *to, const char *prefix, const uint32_t corners[3], uint32_t first_index);

#endif
