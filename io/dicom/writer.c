#include "io/dicom/writer.h"

#include "core/base/parallel.h"
#include "io/dicom/derived.h"
#include "io/dicom/inherited.h"
#include "io/dicom/series_output.h"
#include "io/geometry.h"

#include <string.h>

struct writer {
    char *path;
    int64_t frames_written;
    dicom_series_output *output;
    dicom_derived *series;
};

struct frame_job {
    const struct writer *writer;
    const vf_image *image;
    const void *voxels;
    dicom_storage storage;
};

static size_t slice_samples(const vf_shape *shape)
{
    return shape->grid.size[0] * shape->grid.size[1] * shape->components;
}

vf_status dicom_check_write(const vf_write_request *request, vf_error **err)
{
    const vf_shape *shape = &request->shape;
    const char *problem = NULL;
    if (shape->components != 1 && (shape->components != 3 || shape->type != VF_U8))
        problem = "holds grey values or uint8 RGB only; write .nrrd or .nii.gz, or cast three "
                  "components to type=uint8";
    else if (vf_type_is_float(shape->type))
        problem = "holds whole numbers only; round with `cast type=int16`, after scaling with "
                  "`math` if the fractions matter, or write .nii.gz or .nrrd";
    else if (vf_grid_is_sheared(&shape->grid))
        problem = "cannot hold a sheared grid; `resample` onto the grid of an image with "
                  "orthogonal axes, or write .nii.gz or .nrrd";
    else if (MAX(shape->grid.size[0], shape->grid.size[1]) > UINT16_MAX ||
             slice_samples(shape) > INT32_MAX)
        problem = "holds slices of at most 65535 pixels a side and 2^31 samples; `resample` to "
                  "fewer, or write .nrrd";
    return problem ? vf_fail(err, VF_EDATA, "%s: DICOM %s", request->path, problem) : VF_OK;
}

/* Wider integers are written if their values fit, which is known only now. */
static vf_status choose_storage(struct frame_job *job, vf_error **err)
{
    const vf_shape *shape = vf_image_shape(job->image);
    dicom_storage *storage = &job->storage;
    const dicom_range range = storage->range =
        dicom_voxel_range(shape->type, job->voxels, slice_samples(shape) * shape->grid.size[2]);
    if (shape->type == VF_U8 && !dicom_derived_needs_words(job->writer->series))
        storage->type = VF_U8;
    else if (vf_type_min(shape->type) < 0 && range.low >= INT16_MIN && range.high <= INT16_MAX)
        storage->type = VF_I16;
    else if (range.low >= 0 && range.high <= UINT16_MAX)
        storage->type = VF_U16;
    else
        return vf_fail(err, VF_EDATA,
                       "%s: DICOM holds 16 bits, too few for values from %.0f to %.0f; `clamp` "
                       "them, or write .nii.gz or .nrrd",
                       job->writer->path, range.low, range.high);
    return VF_OK;
}

static void copy_slice(const struct frame_job *job, size_t z, void *pixels)
{
    const vf_shape *shape = vf_image_shape(job->image);
    const size_t count = slice_samples(shape), size = vf_type_size(shape->type);
    const void *voxels = (const uint8_t *)job->voxels + z * count * size;
    if (size == vf_type_size(job->storage.type)) {
        memcpy(pixels, voxels, count * size);
        return;
    }
#define TO_WORDS(voxel)                                                                            \
    for (size_t i = 0; i < count; i++)                                                             \
    ((uint16_t *)pixels)[i] = (uint16_t)(int32_t)((const voxel *)voxels)[i]
    FOR_VOXEL_TYPE(shape->type, TO_WORDS)
}

/* Files are numbered along the normal: a reader that trusts their order would else flip the
 * patient. */
static vf_status write_slice(void *user, size_t place, vf_error **err)
{
    const struct frame_job *job = user;
    const struct writer *writer = job->writer;
    const vf_shape *shape = vf_image_shape(job->image);
    const int64_t slices = shape->grid.size[2];
    const int64_t z =
        vf_grid_handedness(&shape->grid) < 0 ? slices - 1 - (int64_t)place : (int64_t)place;
    const int64_t index = writer->frames_written * slices + (int64_t)place;
    VF_AUTO(dicom_file) file = dicom_file_new();
    dicom_item *dataset = dicom_file_dataset(file);
    dicom_derived_describe(writer->series, job->image, &job->storage, writer->frames_written, z,
                           index + 1, dataset);
    void *pixels = dicom_new_pixels(dataset, slice_samples(shape), vf_type_size(job->storage.type));
    if (!pixels)
        return vf_fail(err, VF_ENOMEM, "%s: out of memory for a slice", writer->path);
    copy_slice(job, z, pixels);

    vf_output_file *output = NULL;
    VF_TRY(dicom_series_output_add(writer->output, index, &output, err));
    VF_TRY(dicom_file_save(file, output, err));
    return vf_output_file_close(output, err);
}

static vf_status write_frame(void *data, vf_image *frame, vf_error **err)
{
    struct writer *writer = data;
    struct frame_job job = { .writer = writer, .image = frame };
    VF_TRY(vf_image_read(frame, &job.voxels, err));
    VF_TRY(choose_storage(&job, err));
    VF_TRY(vf_parallel_try(vf_image_shape(frame)->grid.size[2], write_slice, &job, err));
    writer->frames_written++;
    return VF_OK;
}

static vf_status commit(void *data, vf_error **err)
{
    return dicom_series_output_commit(((struct writer *)data)->output, err);
}

static void close_writer(void *data)
{
    struct writer *writer = data;
    dicom_series_output_free(writer->output);
    dicom_derived_free(writer->series);
    g_free(writer->path);
    g_free(writer);
}

vf_status dicom_create(const vf_write_request *request, vf_sink *sink, vf_error **err)
{
    dicom_series_output *output = NULL;
    int64_t files = request->shape.grid.size[2] * MAX(request->frames.count, 1);
    VF_TRY(dicom_series_output_new(request->path, files, &output, err));
    g_autofree char *study = dicom_inherited_value(request->first_frame, TAG_STUDY_INSTANCE_UID);
    if (!study)
        vf_warn(
            request->warnings,
            "%s: the series gets no patient and a new study; a filter passes those on from its "
            "first input, so start from the DICOM scan, as in `math scan other expr=b type=int16`",
            request->path);
    struct writer *writer = g_new(struct writer, 1);
    *writer = (struct writer){
        .path = g_strdup(request->path),
        .series = dicom_derived_new(request->first_frame, request->frames),
        .output = output,
    };
    *sink = (vf_sink){ write_frame, commit, close_writer, writer };
    return VF_OK;
}
