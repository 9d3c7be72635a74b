#ifndef VF_IO_DICOM_VOXEL_LOOPS_H
#define VF_IO_DICOM_VOXEL_LOOPS_H

#include <voxflow/image.h>

/* Runs `statement(C type)` for a vf_type, so that the loop in it is compiled for each type. */
#define FOR_VOXEL_TYPE(type, statement)                                                            \
    switch (type) {                                                                                \
    case VF_U8:                                                                                    \
        statement(uint8_t);                                                                        \
        break;                                                                                     \
    case VF_I8:                                                                                    \
        statement(int8_t);                                                                         \
        break;                                                                                     \
    case VF_U16:                                                                                   \
        statement(uint16_t);                                                                       \
        break;                                                                                     \
    case VF_I16:                                                                                   \
        statement(int16_t);                                                                        \
        break;                                                                                     \
    case VF_U32:                                                                                   \
        statement(uint32_t);                                                                       \
        break;                                                                                     \
    case VF_I32:                                                                                   \
        statement(int32_t);                                                                        \
        break;                                                                                     \
    case VF_U64:                                                                                   \
        statement(uint64_t);                                                                       \
        break;                                                                                     \
    case VF_I64:                                                                                   \
        statement(int64_t);                                                                        \
        break;                                                                                     \
    case VF_F32:                                                                                   \
        statement(float);                                                                          \
        break;                                                                                     \
    case VF_F64:                                                                                   \
        statement(double);                                                                         \
        break;                                                                                     \
    }

typedef struct dicom_range {
    double low, high;
} dicom_range;

/* The least and greatest of `count` voxels, NaN aside, found on all cores. */
dicom_range dicom_voxel_range(vf_type type, const void *voxels, size_t count);

#endif
