/* The `read` node. It plans from the headers; voxels are read when something asks for them. */
#include "core/base/lock.h"
#include "core/data/image.h"
#include "core/job/plan.h"
#include "core/tiling/levels.h"
#include "io/common/plan_warnings.h"
#include "io/formats/formats.h"
#include "io/formats/mesh/mesh_file.h"
#include "io/nodes/identity.h"
#include "io/stream/numbered.h"
#include "io/stream/player.h"

/* Counted, because an image that is not loaded yet may outlive its node. */
struct opened {
    vf_source source;
    GMutex lock;
    vf_player *player; /* NULL unless it gives the frames */
    char *identity;
};

struct pending_frame {
    struct opened *opened;
    int64_t index;
};

static void clear_opened(void *data)
{
    struct opened *opened = data;
    vf_player_free(opened->player);
    vf_source_clear(&opened->source);
    g_free(opened->identity);
    g_mutex_clear(&opened->lock);
}

static void release_opened(void *opened)
{
    g_atomic_rc_box_release_full(opened, clear_opened);
}

static vf_status load_frame(void *user, void *voxels, vf_error **err)
{
    const struct pending_frame *frame = user;
    const vf_source *source = &frame->opened->source;
    VF_HOLD(&frame->opened->lock);
    return source->read_frame(source->reader, frame->index, voxels, err);
}

static vf_status load_region(void *user, const vf_region *region, void *voxels, vf_error **err)
{
    const struct pending_frame *frame = user;
    const vf_source *source = &frame->opened->source;
    return source->read_region(source->reader, frame->index, region, voxels, err);
}

static void release_frame(void *user)
{
    struct pending_frame *frame = user;
    release_opened(frame->opened);
    g_free(frame);
}

static vf_status new_image(struct pending_frame *frame, vf_image **out, vf_error **err)
{
    const vf_source *source = &frame->opened->source;
    if (source->levels) {
        vf_status status = vf_image_placed(source->levels, &source->shape, out, err);
        release_frame(frame);
        return status;
    }
    if (!source->read_region)
        return vf_image_new_deferred(&source->shape, load_frame, release_frame, frame, out, err);
    vf_lazy_voxels voxels = {
        .size = sizeof voxels,
        .load = load_region,
        .release = release_frame,
        .user = frame,
        .chunk = { source->chunk[0], source->chunk[1], source->chunk[2] },
        .in_order = source->in_order,
    };
    return vf_image_new_lazy(&source->shape, &voxels, out, err);
}

static vf_status check(vf_plan *plan, const void *args)
{
    return vf_read_args_check(args, vf_plan_error(plan));
}

static vf_status verify(vf_plan *plan)
{
    const struct opened *opened = vf_plan_state(plan);
    if (!opened || !opened->source.verify)
        return VF_OK;
    return opened->source.verify(opened->source.reader, vf_plan_error(plan));
}

static vf_status plan_read(vf_plan *plan, const void *args)
{
    if (vf_read_args_kind(args) == VF_MESH)
        return vf_mesh_file_check_read(((const vf_read_args *)args)->path, vf_plan_error(plan));

    struct opened *opened = g_atomic_rc_box_new0(struct opened);
    g_mutex_init(&opened->lock);
    vf_plan_set_state(plan, opened, release_opened);

    vf_warnings warnings = vf_plan_warnings(plan);
    const char *format = NULL;
    VF_TRY(vf_open_files(args, false, &warnings, &opened->source, &format, vf_plan_error(plan)));
    vf_plan_set_files(plan, opened->source.files);
    plan->verify = opened->source.verify ? verify : NULL;
    vf_plan_emit_frames(plan, opened->source.frames);
    opened->identity =
        vf_input_identity(((const vf_read_args *)args)->path, format, opened->source.files);
    opened->player = vf_player_new(&opened->source, args);
    bool has_shape = opened->source.shape.components > 0;
    return has_shape ? vf_plan_output(plan, 0, &opened->source.shape) : VF_OK;
}

static vf_status read_mesh(vf_job *job, const vf_read_args *args)
{
    VF_AUTO(vf_mesh) mesh = NULL;
    VF_TRY(vf_mesh_file_read(args->path, &mesh, vf_job_error(job)));
    vf_job_set_output_mesh(job, 0, mesh);
    return VF_OK;
}

static vf_status defer_frame(struct opened *opened, int64_t index, vf_image **out, vf_error **err)
{
    struct pending_frame *frame = g_new(struct pending_frame, 1);
    *frame = (struct pending_frame){ g_atomic_rc_box_acquire(opened), index };
    VF_TRY(new_image(frame, out, err));
    vf_image_set_metadata(*out, opened->source.metadata);
    vf_image_set_metadata(*out, json_array_get(opened->source.frame_metadata, index));
    return VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    if (vf_read_args_kind(args) == VF_MESH)
        return read_mesh(job, args);

    struct opened *opened = vf_plan_state(vf_job_plan(job));
    VF_AUTO(vf_image) image = NULL;
    VF_TRY(opened->player ? vf_player_fetch(opened->player, job, &image)
                          : defer_frame(opened, vf_job_frame(job), &image, vf_job_error(job)));
    vf_image_set_meta(image, VF_SOURCE_KEY, opened->identity);
    vf_job_set_output(job, 0, image);
    return VF_OK;
}

static const vf_param params[] = {
    { VF_PARAM(PATH, vf_read_args, path), .required = true,
      .help = "A file, a folder, numbered files as in frame_%04d.png, or an OpenIGTLink address" },
    { VF_PARAM(BOOL, vf_read_args, labels), .def = "false",
      .help = "The values name regions, even if the header does not say so" },
    { VF_PARAM(TEXT, vf_read_args, series),
      .help = "Which DICOM series of a folder: its number, description, modality, size or UID" },
    { VF_PARAM(CHOICE, vf_read_args, regrid), .def = "auto",
      .choices = VF_WORDS("auto", "always", "never"),
      .help = "Whether a tilted or uneven DICOM stack is resampled onto a regular grid" },
    { VF_PARAM(TEXT, vf_read_args, accept),
      .help = "Doubts that do not refuse the file: a list of gaps, geometry, order and values" },
    { VF_PARAM(INTEGER, vf_read_args, level), .def = "0", .min = 0, .max = 63,
      .help = "Which resolution of a pyramid: 0 is the finest, and `info` lists them" },
    { VF_PARAM(REAL, vf_read_args, magnification), .min = 0.01, .max = 1000, .slider_max = 40,
      .help = "In place of level: the one within 10% of this, or else a finer one shrunk to it" },
    { VF_PARAM(REALS, vf_read_args, spacing), .min = 1e-9, .max = 1e9,
      .help = "Voxel size in mm, in place of the file's" },
    { VF_PARAM(REALS, vf_read_args, origin),
      .help = "Centre of the first voxel in LPS mm, in place of the file's" },
    { VF_PARAM(REALS, vf_read_args, direction),
      .help = "3 x 3 matrix by rows whose columns are the axes in LPS, in place of the file's" },
    { VF_PARAM(INTEGERS, vf_read_args, size), .min = 1, .max = VF_MAX_AXIS_SIZE,
      .help = "For a file without a header: voxels along x, y and z, then frames" },
    { VF_PARAM(CHOICE, vf_read_args, type), .choices = vf_type_names,
      .help = "For a file without a header: the type of its values" },
    { VF_PARAM(INTEGER, vf_read_args, components), .min = 1, .max = VF_MAX_COMPONENTS,
      .help = "For a file without a header: values in a voxel, if more than one" },
    { VF_PARAM(INTEGER, vf_read_args, offset), .min = 0, .max = (double)VF_MAX_IMAGE_BYTES,
      .help = "For a file without a header: bytes before the first voxel" },
    { VF_PARAM(CHOICE, vf_read_args, endian), .choices = VF_WORDS("little", "big"),
      .help = "For a file without a header: the byte order, if not little" },
    { VF_PARAM(INTEGER, vf_read_args, start), .min = 0, .max = 1e15,
      .help = "The first frame to take, from 0, or the number of the first file" },
    { VF_PARAM(INTEGER, vf_read_args, step), .min = 1, .max = 1e9,
      .help = "From one frame or file number to the next, if not 1" },
    { VF_PARAM(INTEGER, vf_read_args, count), .min = 1, .max = 1e15,
      .help = "The most frames to give" },
    { VF_PARAM(BOOL, vf_read_args, loop), .def = "false",
      .help = "Start again after the last frame" },
    { VF_PARAM(REAL, vf_read_args, rate), .min = 1e-3, .max = 1e6,
      .help = "Play as a live stream of so many frames a second" },
    { VF_PARAM(CHOICE, vf_read_args, keep), .def = "every", .choices = VF_KEEP_NAMES,
      .help = "Whether a live stream waits for a slow pipeline, or drops frames" },
    { VF_PARAM(REAL, vf_read_args, reconnect), .min = 0, .max = 1e9,
      .help = "For OpenIGTLink: seconds to wait for a lost peer; otherwise only a server waits" },
    { 0 },
};

const vf_filter vf_filter_read = {
    VF_FILTER_ABI,
    .name = "read",
    .summary = "Read an image or a mesh from a file or a folder",
    .details = "Reads DICOM, NIfTI, Analyze, NRRD, MetaImage, OME-Zarr, PNG, JPEG, TIFF, slides, a "
               "folder of "
               "numbered pictures, and raw voxels. A fourth axis, numbered files, video and "
               "OpenIGTLink images flow as frames. STL and legacy "
               "VTK files give a mesh.",
    .example = "read path=scan.nii",
    .outputs =
        VF_PORTS({ "out", VF_IMAGE | VF_MESH, "An image has its voxels in the file's order" }),
    .params = params,
    .args_size = sizeof(vf_read_args),
    .flags = VF_ON_HOST,
    .check = check,
    .plan = plan_read,
    .run = run,
    .output_kind = vf_read_args_kind,
};
