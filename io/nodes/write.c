/* The `write` node. What it does for each kind of value is a row of kinds.c. */
#include "io/nodes/keys.h"
#include "io/nodes/kinds.h"

static vf_status check(vf_plan *plan, const void *args)
{
    vf_write_args asked = *(const vf_write_args *)args;
    /* Every format can do without a pyramid. */
    if (asked.pyramid == VF_PYRAMID_NEVER)
        asked.pyramid = VF_PYRAMID_AUTO;
    return vf_check_write_keys(plan, &asked);
}

static vf_status plan_write(vf_plan *plan, const void *args)
{
    const vf_kind_files *files = vf_files_to_write(plan);
    return files && files->plan_write ? files->plan_write(plan, args) : VF_OK;
}

static vf_status run(vf_job *job, const void *args)
{
    return vf_files_to_write(vf_job_plan(job))->write(job, args);
}

static vf_status finish(vf_job *job, const void *args)
{
    VF_TRY(vf_files_to_write(vf_job_plan(job))->commit(job, args));
    vf_plan_set_state(vf_job_plan(job), NULL, NULL);
    return VF_OK;
}

const vf_filter vf_filter_write = {
    VF_FILTER_ABI,
    .name = "write",
    .summary = "Write an image, a mesh, a table or a transform to a file",
    .details =
        "Writes images as NIfTI, NRRD, MetaImage, OME-Zarr, PNG, JPEG, TIFF or DICOM, "
        "meshes as STL, "
        "PLY, OBJ or legacy VTK, and tables as "
        "CSV, TSV, JSON or Slicer's markups. Frames go into one file, which appears whole "
        "or not at all, or into "
        "numbered files, as in frame_%04d.png, or to an OpenIGTLink address. A transform "
        "goes into a file of ITK, FSL or FreeSurfer, or as a displacement field into an image.",
    .example = "write scan path=results/scan.nii.gz",
    .inputs = VF_PORTS(
        { "in", VF_ANY_KIND, "An image, a mesh, a table or a transform", .by_region = true },
        { "like", VF_IMAGE, "The scan that DICOM output belongs to, or a transform's fixed image",
          .optional = true, .any_grid = true, .grid_only = true },
        { "moving", VF_IMAGE, "For a transform: its moving image", .optional = true,
          .any_grid = true, .grid_only = true }),
    .params = vf_write_params,
    .args_size = sizeof(vf_write_args),
    .flags = VF_ON_HOST,
    .check = check,
    .plan = plan_write,
    .run = run,
    .finish = finish,
};
