/* The `read` node: its keys. What it does for each kind of value is a row of kinds.c. */
#include "core/private/transform_file.h"
#include "io/nodes/kinds.h"

static vf_status check(vf_plan *plan, const void *args)
{
    VF_TRY(vf_check_read_keys(args, vf_plan_error(plan)));
    return vf_check_read_inputs(plan, args);
}

static vf_status plan_read(vf_plan *plan, const void *args)
{
    return vf_files_to_read(args)->plan_read(plan, args);
}

static vf_status run(vf_job *job, const void *args)
{
    return vf_files_to_read(args)->read(job, args);
}

static const vf_param params[] = {
    { VF_PARAM(PATH, vf_read_args, path), .required = true,
      .help = "A file, a folder, numbered files as in frame_%04d.png, or an OpenIGTLink address" },
    { VF_PARAM(BOOL, vf_read_args, labels), .def = "false",
      .help = "The values name regions, even if the header does not say so" },
    { VF_PARAM(PATH, vf_read_args, names),
      .help = "Names for the labels: a table of ITK-SNAP, FreeSurfer, MRIcron, BIDS or Slicer, or "
              "a CSV" },
    { VF_PARAM(TEXT, vf_read_args, segment), .help = "Keep only the label of this number or name" },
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
    { VF_PARAM(CHOICE, vf_read_args, decimal), .def = "auto",
      .choices = VF_WORDS("auto", "point", "comma"),
      .help = "For a table: the mark before decimals, if the file leaves that in doubt" },
    { VF_PARAM(TEXT, vf_read_args, columns),
      .help = "Gives a table from any text file, with these headings: x,y,z for points in LPS mm" },
    { VF_PARAM(CHOICE, vf_read_args, convention), .choices = VF_CONVENTION_NAMES,
      .help = "Gives a transform: what a bare matrix or a field means, or auto if the file says" },
    { VF_PARAM(PATH, vf_read_args, inverse),
      .help = "Gives a transform: the field that undoes this one, such as ANTs' InverseWarp" },
    { 0 },
};

const vf_filter vf_filter_read = {
    VF_FILTER_ABI,
    .name = "read",
    .summary = "Read an image, a mesh, a table or a transform from a file or a folder",
    .details =
        "Reads DICOM, NIfTI, Analyze, NRRD, MetaImage, OME-Zarr, PNG, JPEG, TIFF, slides, a "
        "folder of "
        "numbered pictures, and raw voxels. A fourth axis, numbered files, video and "
        "OpenIGTLink images flow as frames. STL and legacy "
        "VTK files give a mesh. CSV, TSV, JSON and Slicer's markups give a table. "
        "The files of ITK, ANTs, Slicer, FSL, FreeSurfer, SPM and NiftyReg give a transform.",
    .example = "read path=scan.nii",
    .inputs = VF_PORTS({ "like", VF_IMAGE, "For a transform: its fixed image", .optional = true,
                         .any_grid = true, .grid_only = true },
                       { "moving", VF_IMAGE, "For a transform: its moving image", .optional = true,
                         .any_grid = true, .grid_only = true }),
    .outputs = VF_PORTS({ "out", VF_ANY_KIND, "An image has its voxels in the file's order" }),
    .params = params,
    .args_size = sizeof(vf_read_args),
    .flags = VF_ON_HOST,
    .check = check,
    .plan = plan_read,
    .run = run,
    .output_kind = vf_read_args_kind,
};
