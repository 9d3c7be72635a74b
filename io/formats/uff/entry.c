/* What the library knows of the format without loading its module. */
#include "io/common/format.h"

const vf_format_entry vf_uff_format = {
    .name = "UFF",
    .extensions = VF_WORDS(".uff"),
    .why_only_read = "UFF is only read; write the frames as .nrrd or .nii.gz",
    .module = "hdf5",
};
