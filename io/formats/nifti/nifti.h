/* What the reader and the writer of NIfTI share. */
#ifndef VF_IO_NIFTI_H
#define VF_IO_NIFTI_H

#include "io/formats/nifti/nifti_header.h"

enum { NIFTI_EXTENSION_FLAG_BYTES = 4 };
enum {
    NIFTI_UNIT_MM = 2,
    NIFTI_TIME_BITS = 0x38,
    NIFTI_UNIT_SECOND = 8,
    NIFTI_UNIT_MILLISECOND = 16,
    NIFTI_UNIT_MICRO = 24
};
enum {
    NIFTI_INTENT_LABEL = 1002,
    NIFTI_INTENT_NEURONAME = 1003,
    NIFTI_INTENT_DISPLACEMENT = 1006,
    NIFTI_INTENT_VECTOR = 1007,
    NIFTI_INTENT_POINTS = 1008,
    NIFTI_INTENT_FSL_FIRST_WARP = 2006,
    NIFTI_INTENT_FNIRT_CUBIC = 2007,
    NIFTI_INTENT_FNIRT_QUADRATIC = 2009,
    NIFTI_INTENT_FSL_LAST_WARP = 2018,
    NIFTI_INTENT_FIRST_CIFTI = 3000,
    NIFTI_INTENT_LAST_CIFTI = 3099,
};

typedef struct vf_nifti_datatype {
    int code;
    vf_type type;
    int components;
} vf_nifti_datatype;

/* Ended by the code 0. Writing takes the first that fits. */
extern const vf_nifti_datatype vf_nifti_datatypes[];

/* Whether the path names that half of a pair, ".hdr" or ".img", compressed or not. */
bool vf_nifti_is_half(const char *path, const char *half);

/* The path of one half of a pair, given that of either, and compressed if that is. */
char *vf_nifti_half_path(const char *path, const char *half);

/* The file that has the header of the image at `path`. Free it with g_free. */
char *vf_nifti_header_path(const char *path);

/* Of the image at `path`, which may be either half of a pair. */
vf_status vf_nifti_read_header(const char *path, vf_nifti_header *header, vf_error **err);

/* Whether it holds fnirt's spline coefficients, and other things in place of a geometry. */
bool vf_nifti_has_coefficients(const vf_nifti_header *header);

vf_status vf_nifti_open(const vf_read_request *request, vf_source *source, vf_error **err);
vf_status vf_nifti_check_write(const vf_write_request *request, vf_error **err);
vf_status vf_nifti_create(const vf_write_request *request, vf_sink *sink, vf_error **err);

#endif
