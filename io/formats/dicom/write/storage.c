#include "io/formats/dicom/write/storage.h"

#include "io/formats/dicom/dataset/attributes.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const dicom_lattice WHOLE_NUMBERS = { .slope = 1 };

static bool all_finite(vf_type type, const void *voxels, size_t count)
{
    bool finite = true;
#define CHECK(voxel)                                                                               \
    for (size_t i = 0; i < count; i++)                                                             \
    finite &= fabs((double)((const voxel *)voxels)[i]) <= DBL_MAX
    FOR_VOXEL_TYPE(type, CHECK)
    return finite;
}

/* A zero stays exact, at the cost of at most one bit, since it is the background of most maps. */
static dicom_lattice covering_lattice(dicom_range range)
{
    /* One step is spare, for the rounding of the slope to a decimal string. */
    const double steps = UINT16_MAX - 1;
    if (range.low < 0 && range.high >= 0)
        return (dicom_lattice){ dicom_decimal(MAX(-range.low, range.high) / (steps / 2)) };
    const double intercept = dicom_decimal(range.low);
    return (dicom_lattice){ dicom_decimal((range.high - intercept) / steps), intercept };
}

static vf_status round_to_lattice(const vf_shape *shape, bool may_round, dicom_storage *storage,
                                  vf_error **err)
{
    const dicom_range range = storage->range;
    if (shape->labels)
        return vf_fail(err, VF_EDATA,
                       "DICOM holds 16 bits, too few for labels from %.0f to %.0f; renumber them, "
                       "or write .nii.gz or .nrrd",
                       range.low, range.high);
    storage->lattice = covering_lattice(range);
    storage->error = storage->lattice.slope / 2;
    if (!isnormal(storage->error) || storage->error < 0 ||
        !dicom_lattice_reaches(storage->lattice, range))
        return vf_fail(err, VF_EDATA,
                       "no rescale slope fits values from %g to %g; write .nii.gz or .nrrd",
                       range.low, range.high);
    if (may_round)
        return VF_OK;
    return vf_fail(err, VF_EDATA,
                   "DICOM holds 16 bits, too few for these values from %g to %g; `write "
                   "rescale=true` rounds them by at most %.3g, and .nii.gz or .nrrd keep them",
                   range.low, range.high, storage->error);
}

vf_status dicom_storage_choose(const vf_shape *shape, const void *voxels, bool needs_words,
                               bool may_round, dicom_storage *storage, vf_error **err)
{
    const size_t count = vf_shape_bytes(shape) / vf_type_size(shape->type);
    const bool floats = vf_type_is_float(shape->type);
    if (floats && !all_finite(shape->type, voxels, count))
        return vf_fail(err, VF_EDATA,
                       "DICOM holds no NaN or infinity; replace them, as in `math "
                       "expr=\"where(abs(a) < inf, a, 0)\"`, or write .nii.gz or .nrrd");
    const dicom_range range = dicom_voxel_range(shape->type, voxels, count);
    *storage = (dicom_storage){ .range = range, .lattice = WHOLE_NUMBERS };
    if ((floats || !dicom_lattice_reaches(WHOLE_NUMBERS, range)) &&
        !dicom_lattice_find(shape->type, voxels, count, &storage->lattice))
        VF_TRY(round_to_lattice(shape, may_round, storage, err));

    const bool prefers_sign =
        vf_type_min(shape->type) < 0 || dicom_lattice_index(storage->lattice, range.low) < 0;
    if (shape->type == VF_U8 && !needs_words)
        storage->type = VF_U8;
    else if (prefers_sign && dicom_lattice_index(storage->lattice, range.high) <= INT16_MAX)
        storage->type = VF_I16;
    else
        storage->type = VF_U16;
    return VF_OK;
}

bool dicom_storage_is_rescaled(const dicom_storage *storage)
{
    return storage->lattice.slope != 1 || storage->lattice.intercept != 0;
}

void dicom_storage_fill(const dicom_storage *storage, vf_type type, const void *voxels,
                        size_t count, void *samples)
{
    const dicom_lattice lattice = storage->lattice;
    uint16_t *words = samples;
#define TO_WORDS(voxel)                                                                            \
    for (size_t i = 0; i < count; i++)                                                             \
    words[i] = (uint16_t)(int32_t)((const voxel *)voxels)[i]
#define TO_INDICES(voxel)                                                                          \
    for (size_t i = 0; i < count; i++)                                                             \
    words[i] = (uint16_t)(int32_t)dicom_lattice_index(lattice, (double)((const voxel *)voxels)[i])
    if (dicom_storage_is_rescaled(storage) || storage->error > 0) {
        FOR_VOXEL_TYPE(type, TO_INDICES)
    } else if (vf_type_size(type) == vf_type_size(storage->type)) {
        memcpy(samples, voxels, count * vf_type_size(type));
    } else {
        FOR_VOXEL_TYPE(type, TO_WORDS)
    }
}
