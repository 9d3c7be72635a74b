/* The `write` node. It opens its file on the first frame and gives it its name on the last. */
#include "core/base/text.h"
#include "core/data/grid.h"
#include "core/tiling/likeness.h"
#include "io/common/notes.h"
#include "io/common/plan_warnings.h"
#include "io/formats/formats.h"
#include "io/formats/mesh/mesh_file.h"
#include "io/formats/nrrd/nrrd_axes.h"
#include "io/formats/table/table_file.h"
#include "io/stream/numbered.h"
#include "io/stream/spool.h"

struct write {
    const char *path;
    vf_encoding encoding;
    vf_keep keep;
    double reconnect;
    vf_pyramid pyramid;
    int64_t quality;
    bool force, rescale;
};

enum { USUAL_QUALITY = 90 };

static const char *const encoding_names[] = { "auto", "raw", "gzip", "text", "jpeg", NULL };

struct writing {
    vf_table_file *table;
    vf_mesh *mesh;
    vf_sink sink;
    vf_shape shape;
    const char *path;
};

static void release_writing(void *data)
{
    struct writing *writing = data;
    vf_table_file_free(writing->table);
    vf_mesh_unref(writing->mesh);
    vf_sink_clear(&writing->sink);
    g_free(writing);
}

static vf_status check_mesh(vf_plan *plan, const struct write *w)
{
    vf_error **err = vf_plan_error(plan);
    if (!(vf_plan_input_kind(plan, 0) & VF_MESH))
        return vf_fail(err, VF_EUSAGE,
                       "%s: this is an image, and only a mesh such as that of 'surface' goes there",
                       w->path);
    if (vf_plan_frames(plan).count > 1)
        return vf_fail(err, VF_EUSAGE, "%s: a file holds one mesh; pick its image with 'frame'",
                       w->path);
    return vf_mesh_file_check_write(w->path, w->encoding, err);
}

static vf_status check(vf_plan *plan, const void *args)
{
    const struct write *w = args;
    vf_error **err = vf_plan_error(plan);
    if ((w->keep != VF_KEEP_EVERY || w->reconnect >= 0) && !vf_is_link_address(w->path))
        return vf_fail(err, VF_EUSAGE, "keep= and reconnect= are only for OpenIGTLink");
    if (w->quality >= 0 && w->encoding != VF_ENCODING_JPEG)
        return vf_fail(err, VF_EUSAGE, "%s: quality= is for TIFF with encoding=jpeg", w->path);
    if (w->pyramid == VF_PYRAMID_ALWAYS && !vf_is_tiff_name(w->path))
        return vf_fail(err, VF_EUSAGE, "%s: pyramid=true is for TIFF", w->path);
    if (vf_plan_input_kind(plan, 0) == VF_TABLE) {
        if (vf_is_table_name(w->path) && w->encoding == VF_ENCODING_AUTO)
            return VF_OK;
        return vf_fail(err, VF_EUSAGE, "%s: a table is written as .csv or .json%s", w->path,
                       w->encoding == VF_ENCODING_AUTO ? "" : ", with no encoding=");
    }
    if (vf_plan_input_kind(plan, 0) == VF_MESH || vf_is_mesh_name(w->path))
        return check_mesh(plan, w);
    const vf_format_entry *format = vf_format_for(w->path, true);
    if (!format) {
        g_autofree char *formats = vf_formats_text();
        return vf_fail(err, VF_EUSAGE, "%s: %s; the formats are %s, and FOLDER/ for a DICOM series",
                       w->path,
                       vf_is_table_name(w->path)
                           ? "this is an image, and only a table such as that of 'stats' goes there"
                           : "no image format has this extension",
                       formats);
    }
    if (vf_is_video_name(w->path))
        return vf_fail(err, VF_EUSAGE,
                       "%s: video is only read; write numbered pictures, as in frame_%%04d.png",
                       w->path);
    if (format == &vf_slide_format)
        return vf_fail(err, VF_EUSAGE, "%s: scanners' formats are only read; write a slide as .tif",
                       w->path);
    if (w->rescale && g_strcmp0(format->module, "dicom") != 0)
        return vf_fail(err, VF_EUSAGE, "%s: rescale=true is for DICOM", w->path);
    if (w->encoding != VF_ENCODING_AUTO && !(format->encodings & 1U << w->encoding))
        return vf_fail(err, VF_EUSAGE, "%s: encoding=%s is no choice for %s", w->path,
                       encoding_names[w->encoding], format->name);
    return VF_OK;
}

static vf_write_request request_for(vf_plan *plan, const struct write *w, const vf_shape *shape,
                                    const vf_warnings *warnings)
{
    vf_write_request request = {
        .path = w->path,
        .shape = *shape,
        .frames = vf_plan_frames(plan),
        .warnings = warnings,
        .encoding = w->encoding,
        .plan = plan,
        .keep = w->keep,
        .reconnect = w->reconnect,
        .pyramid = w->pyramid,
        .quality = w->quality < 0 ? USUAL_QUALITY : (int)w->quality,
        .force = w->force,
        .rescale = w->rescale,
    };
    if (shape->labels && vf_type_is_float(shape->type))
        request.shape.type = VF_I32;
    return request;
}

static const vf_format_entry *writer_for(const vf_write_request *request)
{
    static const vf_format_entry direct = { .check_write = vf_format_check_write,
                                            .create = vf_format_create };
    if (vf_writes_numbered(request))
        return &vf_numbered_format;
    bool needs_count = request->frames.count == VF_OPEN_ENDED && !vf_is_link_address(request->path);
    return needs_count ? &vf_spool_format : &direct;
}

static vf_status plan_write(vf_plan *plan, const void *args)
{
    const vf_shape *shape = vf_plan_input(plan, 0);
    if (!shape)
        return VF_OK;
    vf_warnings warnings = vf_plan_warnings(plan);
    vf_write_request request = request_for(plan, args, shape, &warnings);
    return writer_for(&request)->check_write(&request, vf_plan_error(plan));
}

/* Atlases often come as floats, but viewers take only integers for labels. */
static vf_status labels_as_integers(vf_image *image, const char *path, vf_image **out,
                                    vf_error **err)
{
    const vf_shape *shape = vf_image_shape(image);
    vf_shape whole = *shape;
    whole.type = VF_I32;
    const void *from = NULL;
    void *to = NULL;
    VF_TRY(vf_image_read(image, &from, err));
    VF_TRY(vf_image_new(&whole, out, err));
    VF_TRY(vf_image_write(*out, &to, err));
    for (size_t i = 0, count = vf_shape_bytes(&whole) / sizeof(int32_t); i < count; i++) {
        double value = vf_type_load(shape->type, from, i);
        if (!(value >= INT32_MIN && value <= INT32_MAX) || value != (int32_t)value)
            return vf_fail(err, VF_EDATA,
                           "%s: labels are written as integers, and this image holds %s; round "
                           "them with 'cast type=int64', or keep them as values with 'math expr=a'",
                           path, vf_number_text(value).text);
        ((int32_t *)to)[i] = (int32_t)value;
    }
    const char *key;
    for (size_t i = 0; (key = vf_image_meta_key(image, i)); i++)
        vf_image_set_meta(*out, key, vf_image_meta(image, key));
    return VF_OK;
}

/* A sink without `write_part` gets the whole frame. */
static vf_status write_part(void *user, const vf_region *region, vf_image *part, vf_error **err)
{
    const struct writing *writing = user;
    const vf_sink *sink = &writing->sink;
    VF_AUTO(vf_image) integers = NULL;
    if (writing->shape.labels && vf_type_is_float(writing->shape.type)) {
        VF_TRY(labels_as_integers(part, writing->path, &integers, err));
        part = integers;
    }
    return sink->write_part ? sink->write_part(sink->writer, region, part, err)
                            : sink->write_frame(sink->writer, part, err);
}

static vf_status write_frame(struct writing *writing, vf_image *frame, vf_error **err)
{
    const vf_sink *sink = &writing->sink;
    if (!sink->write_part)
        return write_part(writing, NULL, frame, err);
    return vf_image_sweep(frame, sink->block[0] ? sink->block : NULL, write_part, writing, err);
}

static bool may_get_levels(const vf_write_request *request)
{
    const int64_t *size = request->shape.grid.size;
    if (vf_is_tiff_name(request->path))
        return request->pyramid == VF_PYRAMID_ALWAYS ||
               (request->pyramid == VF_PYRAMID_AUTO &&
                MAX(size[0], size[1]) >= VF_LEAST_PYRAMID_SIZE);
    return g_strcmp0(vf_format_for(request->path, true)->module, "zarr") == 0;
}

/* Labels that are not marked must not be blended either. The guess may be wrong, so is not stored.
 */
static vf_status choose_halving(vf_write_request *request, vf_image *image, vf_error **err)
{
    const vf_shape *shape = &request->shape;
    if (shape->labels || vf_type_is_float(shape->type) || request->encoding == VF_ENCODING_JPEG ||
        request->frames.count > 0 || !may_get_levels(request))
        return VF_OK;
    VF_TRY(vf_image_holds_labels(image, &request->looks_like_labels, err));
    if (request->looks_like_labels)
        vf_warn(request->warnings,
                "%s: the voxels look like labels, so no coarser level blends them; if they are, "
                "read them with labels=true to mark the file",
                request->path);
    return VF_OK;
}

static void warn_of_vectors(const vf_write_request *request)
{
    const char *convention = vf_image_meta(request->first_frame, VF_VECTORS_KEY);
    /* FSL keeps the components of a field as frames. */
    if (!convention || (request->shape.components == 1 && request->frames.count <= 1))
        return;
    bool nrrd_says_it = vf_nrrd_has_measurement_frame(request);
    if (!nrrd_says_it || vf_format_for(request->path, true) != &vf_nrrd_format)
        vf_warn(request->warnings,
                "%s: other programs will not know that the vectors' convention is '%s', and may "
                "take them as displacements in LPS mm; %s",
                request->path, convention,
                nrrd_says_it ? "NRRD can tell them" : "give them the original file");
}

static vf_status write_image(vf_job *job, const struct write *w, struct writing *writing)
{
    vf_error **err = vf_job_error(job);
    vf_image *image = vf_job_input(job, 0);
    const vf_shape *shape = vf_image_shape(image);
    if (vf_job_is_first_frame(job)) {
        vf_warnings warnings = vf_plan_warnings(vf_job_plan(job));
        vf_write_request request = request_for(vf_job_plan(job), w, shape, &warnings);
        request.first_frame = image;
        VF_TRY(choose_halving(&request, image, err));
        warn_of_vectors(&request);
        VF_TRY(writer_for(&request)->create(&request, &writing->sink, err));
        writing->path = w->path;
    } else if (!writing->sink.takes_any_shape && !vf_shape_equal(shape, &writing->shape)) {
        return vf_fail(err, VF_EDATA,
                       "%s: the frames differ in grid or type; resample them to one, or number the "
                       "files, as in frame_%%04d.mha",
                       w->path);
    }
    writing->shape = *shape;
    return write_frame(writing, image, err);
}

static vf_status write_table(vf_job *job, const struct write *w, struct writing *writing)
{
    vf_error **err = vf_job_error(job);
    if (vf_job_is_first_frame(job))
        VF_TRY(vf_table_file_new(w->path, &writing->table, err));
    return vf_table_file_append(writing->table, vf_job_input_table(job, 0), err);
}

static vf_status run(vf_job *job, const void *args)
{
    const struct write *w = args;
    vf_plan *plan = vf_job_plan(job);
    if (vf_job_is_first_frame(job))
        vf_plan_set_state(plan, g_new0(struct writing, 1), release_writing);
    struct writing *writing = vf_plan_state(plan);
    if (!vf_job_input_mesh(job, 0))
        return (vf_job_input(job, 0) ? write_image : write_table)(job, w, writing);
    vf_mesh_unref(writing->mesh);
    writing->mesh = vf_mesh_ref(vf_job_input_mesh(job, 0));
    return VF_OK;
}

static vf_status commit(const struct write *w, const struct writing *writing, vf_error **err)
{
    if (writing->mesh)
        return vf_mesh_file_write(w->path, w->encoding, writing->mesh, err);
    return writing->table ? vf_table_file_commit(writing->table, err)
                          : writing->sink.commit(writing->sink.writer, err);
}

static vf_status finish(vf_job *job, const void *args)
{
    VF_TRY(commit(args, vf_plan_state(vf_job_plan(job)), vf_job_error(job)));
    vf_plan_set_state(vf_job_plan(job), NULL, NULL);
    return VF_OK;
}

static const vf_param params[] = {
    { VF_PARAM(PATH, struct write, path), .required = true,
      .help = "The file; its extension picks the format, and missing folders are made" },
    { VF_PARAM(CHOICE, struct write, encoding), .def = "auto", .choices = encoding_names,
      .help =
          "How NRRD, MetaImage, OME-Zarr and TIFF store the voxels, and whether a mesh is text" },
    { VF_PARAM(CHOICE, struct write, keep), .def = "every", .choices = VF_KEEP_NAMES,
      .help = "For OpenIGTLink: whether to wait for a slow or absent peer, or drop frames" },
    { VF_PARAM(REAL, struct write, reconnect), .min = 0, .max = 1e9,
      .help = "For OpenIGTLink: seconds to wait for a lost peer; otherwise only a server waits" },
    { VF_PARAM(CHOICE, struct write, pyramid), .def = "auto",
      .choices = VF_WORDS("auto", "true", "false"),
      .help = "Whether TIFF is a tiled pyramid; auto for slides, and from 8192 pixels a side" },
    { VF_PARAM(INTEGER, struct write, quality), .min = 1, .max = 100,
      .help = "For TIFF with encoding=jpeg, if not 90" },
    { VF_PARAM(BOOL, struct write, force), .def = "false",
      .help = "Replace a Zarr, a DICOM series or numbered files, even if that loses other data" },
    { VF_PARAM(BOOL, struct write, rescale), .def = "false",
      .help = "For DICOM: round values that it cannot hold exactly to 16 bits with a slope" },
    { 0 },
};

const vf_filter vf_filter_write = {
    VF_FILTER_ABI,
    .name = "write",
    .summary = "Write an image, a mesh or a table to a file",
    .details = "Writes images as NIfTI, NRRD, MetaImage, OME-Zarr, PNG, JPEG, TIFF or DICOM, "
               "meshes as STL, "
               "PLY, OBJ or legacy VTK, and tables as "
               "CSV or JSON. Frames go into one file, which appears whole or not at all, or into "
               "numbered files, as in frame_%04d.png, or to an OpenIGTLink address.",
    .example = "write scan path=results/scan.nii.gz",
    .inputs = VF_PORTS({ "in", VF_ANY_KIND, "An image, a mesh or a table", .by_region = true }),
    .params = params,
    .args_size = sizeof(struct write),
    .flags = VF_ON_HOST,
    .check = check,
    .plan = plan_write,
    .run = run,
    .finish = finish,
};
