/* ITK's .h5 files. The module "hdf5" defines this, so that only they load libhdf5. */
#ifndef VF_IO_TRANSFORM_ITK_HDF5_H
#define VF_IO_TRANSFORM_ITK_HDF5_H

#include "io/files/input_file.h"
#include "io/files/output_file.h"
#include "io/formats/transform/itk_entry.h"

#define VF_HDF5_SIGNATURE "\x89HDF\r\n\x1a\n"

typedef struct vf_itk_hdf5 {
    vf_status (*read)(const vf_input_file *file, GArray *entries, vf_error **err);
    vf_status (*write)(const GArray *entries, vf_output_file *file, vf_error **err);
} vf_itk_hdf5;

VF_API extern const vf_itk_hdf5 vf_module_itk_hdf5;

#endif
