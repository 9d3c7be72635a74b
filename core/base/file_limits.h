/* What a file may claim, beside the limits of voxflow/image.h. docs/formats.md lists them all. */
#ifndef VF_CORE_FILE_LIMITS_H
#define VF_CORE_FILE_LIMITS_H

#include <stdint.h>

enum {
    /* A header of NRRD or MetaImage, a file of Zarr metadata, or a DICOM attribute. */
    VF_MOST_HEADER_BYTES = 16 << 20,
    VF_MOST_HEADER_LINES = 1 << 18,
    VF_MOST_LINE_BYTES = 1 << 20,
    VF_MOST_DATA_FILES = 1 << 18,

    /* In a compressed stream beside the voxels: before them, and after them. */
    VF_MOST_PACKED_HEADER_BYTES = 256 << 20,
    VF_MOST_SPARE_BYTES = 16 << 20,

    /* Deflate cannot pack tighter than this. Other codecs can, so a large picture has a limit. */
    VF_MOST_DEFLATE_RATIO = 1032,
    VF_MOST_PACKING_RATIO = 1 << 18,
    VF_MOST_BYTES_AT_ANY_RATIO = 256 << 20,

    VF_MOST_ZARR_JSON_VALUES = 1 << 20,
    VF_MOST_ZARR_CHUNK_BYTES = 1 << 30,
    VF_MOST_ZARR_SHARD_CHUNKS = 1 << 22,
    VF_MOST_ZARR_LEVELS = 64,

    VF_MOST_TABLE_BYTES = 256 << 20,
    VF_MOST_TABLE_CELLS = 1 << 24,
    VF_MOST_TABLE_JSON_VALUES = 1 << 22,

    /* The labels that a file names, and the bytes that they take as JSON. */
    VF_MOST_FILE_LABELS = 1 << 15,
    VF_MOST_NAMES_BYTES = 4 << 20,

    VF_MOST_DICOM_FRAMES = 1 << 17,
    VF_MOST_DEFLATED_DICOM_ELEMENTS = 1 << 18,
    VF_MOST_DICOM_REGRID_GROWTH = 1000,

    /* Of a segmentation or a structure set; of one ROI; among which its scan is looked for. */
    VF_MOST_STRUCTURE_LAYERS = 256,
    VF_MOST_CONTOUR_DIRECTIONS = 256,
    VF_MOST_NEARBY_FILES = 20000,

    /* A transform file other than HDF5; the numbers in HDF5 or in fnirt's field; a list. */
    VF_MOST_TRANSFORM_BYTES = 1 << 30,
    VF_MOST_TRANSFORM_NUMBERS = 1 << 30,
    VF_MOST_TRANSFORMS = 1 << 16,
};

/* Of a Zarr array that has no chunk at all. */
#define VF_MOST_EMPTY_ZARR_BYTES (INT64_C(1) << 39)

#endif
