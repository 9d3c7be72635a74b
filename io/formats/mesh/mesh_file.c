#include "io/formats/mesh/mesh_file.h"

#include "core/base/byte_order_mark.h"
#include "io/files/bulk.h"
#include "io/files/input_file.h"
#include "io/files/paths.h"
#include "io/formats/mesh/label_paths.h"
#include "io/formats/mesh/mesh_format.h"
#include "io/formats/vtk/legacy.h"

#include <math.h>
#include <string.h>

static const vf_mesh_format *const formats[] = {
    &vf_stl_format,
    &vf_ply_format,
    &vf_obj_format,
    &vf_vtk_format,
};

static const vf_mesh_format *format_for(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (vf_path_has_extension(path, formats[i]->extension))
            return formats[i];
    }
    return NULL;
}

static bool takes_name(const char *path)
{
    return format_for(path) != NULL;
}

static bool is_file(const vf_read_args *args)
{
    const vf_mesh_format *format = format_for(args->path);
    return format && !(format == &vf_vtk_format && vf_is_vtk_image(args->path));
}

static vf_status check_write(vf_plan *plan, const vf_write_args *args)
{
    vf_error **err = vf_plan_error(plan);
    const char *path = args->path;
    vf_encoding encoding = args->encoding;
    const vf_mesh_format *format = format_for(path);
    if (vf_plan_frames(plan).count > 1)
        return vf_fail(err, VF_EUSAGE, "%s: a file holds one mesh; pick it with 'frame'", path);
    if (encoding == VF_ENCODING_GZIP || encoding == VF_ENCODING_JPEG ||
        (encoding == VF_ENCODING_RAW && format->is_text_only))
        return vf_fail(err, VF_EUSAGE, "%s: encoding= must be %s for %s", path,
                       format->is_text_only ? "text" : "raw or text", format->name);
    return VF_OK;
}

static void release_mesh(void *mesh)
{
    vf_mesh_unref(mesh);
}

static vf_status keep_mesh(vf_job *job, const vf_write_args *args)
{
    (void)args;
    vf_plan_set_state(vf_job_plan(job), vf_mesh_ref(vf_job_input_mesh(job, 0)), release_mesh);
    return VF_OK;
}

static vf_status add_file(vf_output *output, const char *path, vf_mesh *mesh,
                          const vf_write_args *args, vf_error **err)
{
    vf_mesh_writer writer = { .vertex_count = vf_mesh_vertex_count(mesh),
                              .triangle_count = vf_mesh_triangle_count(mesh),
                              .as_text = args->encoding == VF_ENCODING_TEXT,
                              .err = err };
    VF_TRY(vf_mesh_read(mesh, &writer.vertices, &writer.triangles, err));
    VF_TRY(vf_output_add(output, path, &writer.file, err));
    VF_TRY(format_for(args->path)->write(&writer));
    return vf_output_file_close(writer.file, err);
}

static vf_status add_file_for_each_label(vf_output *output, vf_mesh *mesh,
                                         const vf_write_args *args, vf_error **err)
{
    g_autoptr(GPtrArray) paths = vf_paths_of_labels(args->path, vf_mesh_label_set(mesh));
    for (guint i = 0; i < paths->len; i++) {
        VF_AUTO(vf_mesh) surface = NULL;
        if (vf_mesh_label_set(mesh))
            VF_TRY(vf_mesh_of_label(mesh, i, &surface, err));
        VF_TRY(add_file(output, paths->pdata[i], surface ? surface : mesh, args, err));
    }
    return VF_OK;
}

static vf_status commit(vf_job *job, const vf_write_args *args)
{
    vf_error **err = vf_job_error(job);
    vf_mesh *mesh = vf_plan_state(vf_job_plan(job));
    VF_AUTO(vf_output) output = vf_output_new();
    VF_TRY(vf_is_path_of_labels(args->path) ? add_file_for_each_label(output, mesh, args, err)
                                            : add_file(output, args->path, mesh, args, err));
    return vf_output_commit(output, err);
}

static vf_status open_file(const char *path, vf_input_file **file, vf_error **err)
{
    VF_TRY(vf_input_file_open(path, file, err));
    const vf_mesh_format *format = format_for(path);
    if (!format || !format->read)
        return vf_fail(err, VF_EFORMAT, "%s: meshes are read only from .stl and .vtk files", path);
    return VF_OK;
}

static vf_status plan_read(vf_plan *plan, const vf_read_args *args)
{
    VF_AUTO(vf_input_file) file = NULL;
    return open_file(args->path, &file, vf_plan_error(plan));
}

/* RAS is LPS turned about z, so triangles keep their side. */
static vf_status place_vertices(vf_mesh *mesh, vf_cursor title, vf_error **err)
{
    static const char ras_note[] = "SPACE=RAS";
    bool is_ras = memmem(title.at, vf_cursor_left(&title), ras_note, strlen(ras_note)) != NULL;
    float *vertices = NULL;
    uint32_t *triangles = NULL;
    VF_TRY(vf_mesh_write(mesh, &vertices, &triangles, err));
    for (int64_t i = 0, count = 3 * vf_mesh_vertex_count(mesh); i < count; i++) {
        if (!isfinite(vertices[i]))
            return vf_fail(err, VF_EFORMAT, "a coordinate is not a finite number");
        if (is_ras && i % 3 < 2)
            vertices[i] = -vertices[i];
    }
    return VF_OK;
}

static void advise_on_text(const char *text, size_t size, vf_error **err)
{
    if (vf_is_utf16(text))
        vf_error_append(err, "; " VF_UTF16_ADVICE);
    else if (strlen(text) == size && strchr(text, '\r') && !strchr(text, '\n'))
        vf_error_append(err, "; lines end with CR alone, so save it with LF or CRLF");
}

vf_status vf_mesh_file_read(const char *path, vf_mesh **out, vf_error **err)
{
    VF_AUTO(vf_input_file) file = NULL;
    VF_AUTO(vf_bulk) bytes = NULL;
    VF_TRY(open_file(path, &file, err));
    VF_TRY(vf_bulk_new(file->size + 1, &bytes, err));
    VF_TRY(vf_input_file_read(file, 0, bytes, file->size, err));
    bytes[file->size] = 0;

    const vf_mesh_format *format = format_for(path);
    vf_cursor content = { (char *)bytes, (char *)bytes + file->size }, title = { 0 };
    VF_AUTO(vf_mesh) mesh = NULL;
    vf_status status = format->read(&content, &title, &mesh, err);
    if (status == VF_OK)
        status = place_vertices(mesh, title, err);
    if (status == VF_OK) {
        *out = VF_MOVE(mesh);
        return VF_OK;
    }
    vf_error_prefix(err, "%s: cannot be read as %s: ", path, format->name);
    advise_on_text((const char *)bytes, file->size, err);
    return status;
}

static vf_status read_mesh(vf_job *job, const vf_read_args *args)
{
    VF_AUTO(vf_mesh) mesh = NULL;
    VF_TRY(vf_mesh_file_read(args->path, &mesh, vf_job_error(job)));
    vf_job_set_output_mesh(job, 0, mesh);
    return VF_OK;
}

static vf_status describe(const vf_read_args *args, const vf_warnings *warnings, json_t **out,
                          vf_error **err)
{
    (void)warnings;
    const char *path = args->path;
    VF_AUTO(vf_mesh) mesh = NULL;
    const float *vertices = NULL;
    const uint32_t *triangles = NULL;
    VF_TRY(vf_mesh_file_read(path, &mesh, err));
    VF_TRY(vf_mesh_read(mesh, &vertices, &triangles, err));
    int64_t count = vf_mesh_vertex_count(mesh);
    double least[3] = { INFINITY, INFINITY, INFINITY };
    double most[3] = { -INFINITY, -INFINITY, -INFINITY };
    for (int64_t i = 0; i < 3 * count; i++) {
        least[i % 3] = MIN(least[i % 3], vertices[i]);
        most[i % 3] = MAX(most[i % 3], vertices[i]);
    }
    *out = json_pack("{ss sI sI}", "format", format_for(path)->name, "vertices", (json_int_t)count,
                     "triangles", (json_int_t)vf_mesh_triangle_count(mesh));
    if (count > 0) {
        json_object_set_new(*out, "min", json_pack("[fff]", least[0], least[1], least[2]));
        json_object_set_new(*out, "max", json_pack("[fff]", most[0], most[1], most[2]));
    }
    return VF_OK;
}

const vf_kind_files vf_mesh_files = {
    .kind = VF_MESH,
    .noun = "a mesh",
    .maker = "surface",
    .advice = "a mesh is written as .stl, .ply, .obj or .vtk; 'mesh-to-mask' makes an image of it, "
              "and 'mesh-stats' a table",
    .is_file = is_file,
    .plan_read = plan_read,
    .read = read_mesh,
    .describe = describe,
    .write_keys = VF_WORDS("encoding"),
    .takes_name = takes_name,
    .check_write = check_write,
    .write = keep_mesh,
    .commit = commit,
};
