/* Fits a frame's voxels into samples of at most 16 bits, with a slope and intercept if need be. */
#ifndef VF_IO_DICOM_STORAGE_H
#define VF_IO_DICOM_STORAGE_H

#include "io/formats/dicom/write/lattice.h"

typedef struct dicom_storage {
    vf_type type;      /* uint8, uint16 or int16 */
    dicom_range range; /* of the voxels */
    dicom_lattice lattice;
    double error; /* the most that a voxel changes by */
} dicom_storage;

/* Fails for voxels that cannot be held exactly, unless `may_round` and they are no labels. */
vf_status dicom_storage_choose(const vf_shape *shape, const void *voxels, bool needs_words,
                               bool may_round, dicom_storage *storage, vf_error **err);

bool dicom_storage_is_rescaled(const dicom_storage *storage);

void dicom_storage_fill(const dicom_storage *storage, vf_type type, const void *voxels,
                        size_t count, void *samples);

#endif
