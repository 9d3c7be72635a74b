/* The fields that we use of a NIfTI-1, NIfTI-2 or Analyze 7.5 header, apart from their layout. */
#ifndef VF_IO_NIFTI_HEADER_H
#define VF_IO_NIFTI_HEADER_H

#include "io/common/format.h"

enum { VF_NIFTI1_BYTES = 348, VF_NIFTI2_BYTES = 540 };
enum { VF_NIFTI_ALIGNED = 2 }; /* a transform's code */

/* Names are the standard's. Doubles hold every value within our limits exactly. */
typedef struct vf_nifti_header {
    int version; /* 0 for Analyze */
    bool big_endian;
    bool single_file;

    double dim[8], pixdim[8];
    double datatype, bitpix, intent_code, xyzt_units;
    double intent_p[3], vox_offset;
    double scl_slope, scl_inter;
    double qform_code, sform_code;
    double quatern[3], qoffset[3];
    double srow[12];
    char descrip[81];
    char intent_name[17];

    double calibrated_range[2], stored_range[2]; /* cal_max, cal_min, glmax and glmin of Analyze */
    double spm_origin[3]; /* only in Analyze: the voxel, from 1, at the world's origin; or 0 */
} vf_nifti_header;

/* The size of the header that starts with these four bytes, or 0 if none does. */
size_t vf_nifti_header_size(const unsigned char *bytes);

/* False for version 2 without its signature, which has line ends so that a change of them shows. */
bool vf_nifti_header_is_intact(const unsigned char *bytes);

void vf_nifti_header_decode(const unsigned char *bytes, vf_nifti_header *header);

/* Little-endian, into zeroed bytes. */
void vf_nifti_header_encode(const vf_nifti_header *header, unsigned char *bytes);

double vf_nifti_millimetres_per_unit(const vf_nifti_header *header);

/* Places a grid whose size is set. *code is that of the transform that it used, or 0. */
vf_status vf_nifti_get_geometry(const vf_nifti_header *header, const vf_read_request *request,
                                vf_grid *grid, int *code, vf_error **err);

/*
 * Sets pixdim[0] to [3], the sform, and the qform unless the grid is sheared. Code 0 holds only a
 * spacing, so a grid that needs more gets the code "aligned" in its place.
 */
void vf_nifti_set_geometry(vf_nifti_header *header, const vf_grid *grid, int code);

#endif
