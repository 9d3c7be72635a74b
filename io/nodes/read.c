/* The `read` node. What it does for each kind of value is a row of kinds.c. */
#include "core/private/transform_file.h"
#include "io/nodes/keys.h"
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

const vf_filter vf_filter_read = {
    VF_FILTER_ABI,
    .name = "read",
    .summary = "Read an image, a mesh, a table or a transform from a file or a folder",
    .details =
        "Reads DICOM, NIfTI, Analyze, NRRD, MetaImage, OME-Zarr, PNG, JPEG, TIFF, slides, a "
        "folder of "
        "numbered pictures, and raw voxels. DICOM's SEG and RTSTRUCT give named labels. A fourth "
        "axis, numbered files, video and "
        "OpenIGTLink images flow as frames. STL and legacy "
        "VTK files give a mesh. CSV, TSV, JSON and Slicer's markups give a table. "
        "The files of ITK, ANTs, Slicer, FSL, FreeSurfer, SPM and NiftyReg give a transform.",
    .example = "read path=scan.nii",
    .inputs = VF_PORTS({ "like", VF_IMAGE,
                         "The grid for a SEG or an RTSTRUCT, or a transform's fixed image",
                         .optional = true, .any_grid = true, .grid_only = true },
                       { "moving", VF_IMAGE, "For a transform: its moving image", .optional = true,
                         .any_grid = true, .grid_only = true }),
    .outputs = VF_PORTS({ "out", VF_ANY_KIND, "An image has its voxels in the file's order" }),
    .params = vf_read_params,
    .args_size = sizeof(vf_read_args),
    .flags = VF_ON_HOST,
    .check = check,
    .plan = plan_read,
    .run = run,
    .output_kind = vf_read_args_kind,
};
