#include "io/formats/dicom/write/grey_frames.h"

#include "io/common/geometry.h"

vf_status dicom_grey_frames_check(const vf_write_request *request, size_t sample_bytes,
                                  vf_error **err)
{
    const vf_grid *grid = &request->shape.grid;
    if (request->shape.components != 1)
        return vf_fail(err, VF_EDATA, "%s holds one value a voxel; take a component with `split`",
                       request->path);
    if (MAX(grid->size[0], grid->size[1]) > UINT16_MAX ||
        (uint64_t)vf_grid_voxels(grid) * sample_bytes >= UINT32_MAX)
        return vf_fail(err, VF_EDATA,
                       "%s holds less than 4 GiB, in slices of at most 65535 pixels a side; `crop` "
                       "or `resample` to fewer",
                       request->path);
    return dicom_object_check(request, err);
}

int64_t dicom_slice_of_frame(const vf_grid *grid, int64_t frame)
{
    return vf_grid_handedness(grid) < 0 ? grid->size[2] - 1 - frame : frame;
}

void dicom_grey_frames_describe(const vf_grid *grid, size_t sample_bytes, dicom_item *dataset)
{
    dicom_set_number(dataset, TAG_SAMPLES_PER_PIXEL, 1);
    dicom_set_text(dataset, TAG_PHOTOMETRIC_INTERPRETATION, "MONOCHROME2");
    dicom_set_number(dataset, TAG_COLUMNS, (double)grid->size[0]);
    dicom_set_number(dataset, TAG_ROWS, (double)grid->size[1]);
    dicom_set_number(dataset, TAG_BITS_ALLOCATED, 8 * (double)sample_bytes);
}

void dicom_set_position(const vf_grid *grid, int64_t frame, dicom_item *item)
{
    const vf_affine to_world = vf_grid_index_to_world(grid);
    double position[3] = { 0, 0, (double)dicom_slice_of_frame(grid, frame) };
    vf_affine_apply(&to_world, position, position);
    dicom_set_numbers(item, TAG_POSITION, position, 3);
}

void dicom_set_orientation(const vf_grid *grid, dicom_item *item)
{
    const double *d = grid->direction;
    dicom_set_numbers(item, TAG_ORIENTATION, (double[]){ d[0], d[3], d[6], d[1], d[4], d[7] }, 6);
}

void dicom_set_measures(const vf_grid *grid, dicom_item *item)
{
    dicom_set_numbers(item, TAG_PIXEL_SPACING, (double[]){ grid->spacing[1], grid->spacing[0] }, 2);
    dicom_set_number(item, TAG_SLICE_THICKNESS, grid->spacing[2]);
}
