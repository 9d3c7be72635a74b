#include "io/formats/dicom/write/writer.h"

#include "core/base/parallel.h"
#include "io/common/geometry.h"
#include "io/common/plan_warnings.h"
#include "io/formats/dicom/objects/inherited.h"
#include "io/formats/dicom/write/derived.h"
#include "io/formats/dicom/write/series_output.h"

struct writer {
    char *path;
    vf_warnings warnings;
    bool may_round;
    double error; /* the most that rounding has changed a voxel by */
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
        problem = "holds grey values or uint8 RGB only; write .nrrd or .nii.gz, or scale three "
                  "components with `rescale max=255 type=uint8`";
    else if (vf_grid_is_sheared(&shape->grid))
        problem = "cannot hold a sheared grid; put `resample orthogonal=true` first, or write "
                  ".nii.gz or .nrrd";
    else if (MAX(shape->grid.size[0], shape->grid.size[1]) > UINT16_MAX ||
             slice_samples(shape) > INT32_MAX)
        problem = "holds slices of at most 65535 pixels a side and 2^31 samples; `resample` to "
                  "fewer, or write .nrrd";
    if (problem)
        return vf_fail(err, VF_EDATA, "%s: DICOM %s", request->path, problem);
    return dicom_series_output_check(request, err);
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
    const size_t count = slice_samples(shape);
    void *pixels = dicom_new_pixels(dataset, count, vf_type_size(job->storage.type));
    if (!pixels)
        return vf_fail(err, VF_ENOMEM, "%s: out of memory for a slice", writer->path);
    const void *voxels = (const uint8_t *)job->voxels + z * count * vf_type_size(shape->type);
    dicom_storage_fill(&job->storage, shape->type, voxels, count, pixels);

    vf_output_file *output = NULL;
    VF_TRY(dicom_series_output_add(writer->output, index, &output, err));
    VF_TRY(dicom_file_save(file, false, output, err));
    return vf_output_file_close(output, err);
}

static vf_status write_frame(void *data, vf_image *frame, vf_error **err)
{
    struct writer *writer = data;
    struct frame_job job = { .writer = writer, .image = frame };
    VF_TRY(vf_image_read(frame, &job.voxels, err));
    vf_status status = dicom_storage_choose(vf_image_shape(frame), job.voxels,
                                            dicom_derived_needs_words(writer->series),
                                            writer->may_round, &job.storage, err);
    if (status != VF_OK) {
        vf_error_prefix(err, "%s: ", writer->path);
        return status;
    }
    writer->error = MAX(writer->error, job.storage.error);
    VF_TRY(vf_parallel_try(vf_image_shape(frame)->grid.size[2], write_slice, &job, err));
    writer->frames_written++;
    return VF_OK;
}

static vf_status commit(void *data, vf_error **err)
{
    const struct writer *writer = data;
    VF_TRY(dicom_series_output_commit(writer->output, err));
    if (writer->error > 0)
        vf_warn(&writer->warnings, "%s: the values were rounded to 16 bits, by at most %.3g",
                writer->path, writer->error);
    return VF_OK;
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
    VF_TRY(dicom_series_output_new(request, &output, err));
    g_autofree char *study = dicom_inherited_value(
        request->like ? request->like : request->first_frame, TAG_STUDY_INSTANCE_UID);
    if (!study)
        vf_warn(request->warnings,
                "%s: the series gets no patient and a new study; give the DICOM scan that it "
                "belongs to, as in `write other scan`",
                request->path);
    struct writer *writer = g_new(struct writer, 1);
    *writer = (struct writer){
        .path = g_strdup(request->path),
        .warnings = vf_warnings_or_plans(request->warnings, request->plan),
        .may_round = request->rescale,
        .series = dicom_derived_new(request->first_frame, request->like, request->frames),
        .output = output,
    };
    *sink = (vf_sink){ write_frame, commit, close_writer, writer };
    return VF_OK;
}
